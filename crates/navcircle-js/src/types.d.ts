/** `[x, y]`, a typed array of two, or any object with `x` and `y`, and perhaps a storey's index. */
export type Point =
  ArrayLike<number> | { readonly x: number; readonly y: number; readonly storey?: number };

/** A point, and the index of its storey. */
export interface Place {
  x: number;
  y: number;
  storey: number;
}

/** An array of points, or a flat one of x, y, x, y... */
export type Line = readonly Point[] | ArrayLike<number>;

/** With x and y at its corner, as in Phaser, PixiJS and the DOM. */
export interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** A circle of ours, or of an engine's. */
export type Disc = Circle | { readonly x: number; readonly y: number; readonly radius: number };

/** A ring, or rings that are filled even-odd. */
export type Shape = Line | { readonly outer: Line; readonly holes?: readonly Line[] };

/** A disc counts as the polygon of 32 sides round it. */
export type Area = Shape | Rectangle | Disc;

/** Up to 64 bits. Past 53 they need a bigint. */
export type Bits = number | bigint;

/** The bigint that was handed out, or its digits. */
export type Id = Bits | string;

/** A radius, or a radius with a bit for each key that it holds, and whether it takes jumps. */
export type Agent =
  | number
  | {
      readonly radius: number;
      readonly keys?: Bits;
      readonly jumps?: boolean;
      readonly costs?: Costs;
    };

/** What a length counts for in each kind of terrain. */
export type Factors = Readonly<Record<string, number | "never">>;

/** Factors that `NavMap.costs` has checked. */
export interface Costs {
  readonly __brand: "Costs";
}

/** Floors less obstacles, with thin walls: the form of a JSON level. */
export interface Level {
  floors: readonly Shape[];
  obstacles?: readonly Shape[];
  walls?: readonly Line[];
  /** These block walking but not sight. */
  see_through?: readonly Barrier[];
  doors?: readonly Door[];
  jumps?: readonly Jump[];
  /** Later ones cover earlier ones. All the rest is `ground`. */
  terrain?: readonly { kind: string; shape: Shape }[];
  /** Floors that lie over one another. The level's own, if it has any, are the first, `ground`. */
  storeys?: readonly Storey<Level>[];
  joins?: readonly Join[];
}

type Storey<L> = Omit<L, "storeys" | "joins"> & { name: string };

/** An edge over which one walks from one of these storeys onto the other. */
export interface Join {
  storeys: readonly string[];
  edge: Line;
}

/** A level as a script may write it. */
export interface Blueprint extends Omit<Level, "floors" | "obstacles" | "terrain" | "storeys"> {
  floors?: readonly Area[];
  obstacles?: readonly Area[];
  terrain?: readonly { kind: string; shape: Area }[];
  storeys?: readonly Storey<Blueprint>[];
}

/** A polygon, a disc, or a polyline without thickness. */
export type Obstacle = Barrier<Area, Disc> | Rectangle | Disc;

/** One that is see-through does not block sight. */
type Barrier<S = Shape, D = Circle> = ({ shape: S } | { disc: D } | { wall: Line }) & {
  see_through?: boolean;
};

/** Blocks while it is shut, except for agents that hold one of its keys. */
export type Door = Barrier & {
  name?: string;
  keys?: Bits;
  open?: boolean;
  storey?: string | number;
};

/** A teleporter, a ladder or a drop. */
export interface Jump {
  from: Point;
  to: Point;
  /** A wide jump's entrance stretches from `from` to here. It is taken where that is cheapest. */
  from_end?: Point;
  /** And its exit from `to` to here. */
  to_end?: Point;
  /** The length that it counts as: by default, the distance. */
  cost?: number;
  two_way?: boolean;
  max_radius?: number;
  /** An agent needs one of these. */
  keys?: Bits;
  /** Comes back in the path's piece. */
  tag?: Bits;
  from_storey?: string | number;
  to_storey?: string | number;
}

/** A tile map, as any engine can describe it. */
export interface Grid {
  columns: number;
  rows: number;
  isFloor: (column: number, row: number) => boolean;
  /** The width and height of a cell. */
  cellSize?: Point;
  origin?: Point;
}

/** One cell of a tile map, and what it is to become. */
export interface Cell {
  column: number;
  row: number;
  floor: boolean;
}

/** A place where a map has changed. */
export interface Change {
  /** The least x and y, then the greatest. */
  bounds: Float64Array;
  /** Whether a way may have been gained here, and not only lost. */
  opens: boolean;
}

export interface Circle {
  x: number;
  y: number;
  r: number;
}

/** Joins the circles with these indices. */
export type CircleLink =
  | [from: number, to: number]
  | { from: number; to: number; one_way?: boolean; cost?: number; closed?: boolean };

/** The form of a JSON circle map. */
export interface Drawing {
  circles: readonly Circle[];
  links?: readonly CircleLink[];
}

export type Style =
  "middles" | "closest-first" | "closest-last" | "closest-to-closest-last" | "shortest";

/** What `found` is on every path. */
export type Found = true;

/** Why a query found no path. */
export interface NoPath {
  found: false;
  status: "unreachable" | "start_blocked" | "goal_blocked" | "link_not_honored";
  message: string;
}

/** A vehicle's search has given up. A way may still exist. */
export interface GaveUp {
  found: false;
  status: "search_limit";
  message: string;
}

/** One part of a path. An arc's sweep is in radians, positive from +x toward +y. */
export type Piece = {
  from: Float64Array;
  to: Float64Array;
  reverse?: true;
  /** Left out on the first storey. */
  storey?: number;
} & (
  | { kind: "line" }
  | { kind: "arc"; center: Float64Array; radius: number; sweep: number }
  | { kind: "jump"; cost: number; tag: bigint }
);

/** The index of a goal, and the path to it. */
export interface Nearest {
  found: true;
  goal: number;
  path: Path;
}

/** A shape whose rings are x, y, x, y... */
export interface Outline {
  outer: Float64Array;
  holes: Float64Array[];
}

/** How far, and which way, an eye looks. By default, all round and up to the walls. */
export interface View {
  range?: number;
  facing?: Point;
  /** The whole width of the cone, in radians. */
  angle?: number;
}

/** A point or a shape to get within a distance of, and to see unless `needsSight` is false. */
export type InRange = ({ near: Point } | { nearShape: Shape }) & {
  distance: number;
  needsSight?: boolean;
};

/** Where a swept agent first runs into a wall. */
export interface Hit {
  distance: number;
  position: Float64Array;
  normal: Float64Array;
  storey: number;
}

/** What a walker made of a change. */
export interface Replanned {
  route: "kept" | "shortened" | "rerouted" | "cut_off" | "reopened";
  /** Whether something was put on it, and it has been moved aside. */
  pushedOut: boolean;
}

/** The build of a snake, a train or a bus. */
export interface Body {
  halfWidth: number;
  /** The lengths of its links, from head to tail. */
  links: ArrayLike<number>;
  /** For the doors on a `bodyPath`. */
  keys?: Bits;
  /** On a `bodyPath`, the greatest angle between neighboring links, in radians. */
  hingeLimit?: number;
}

/** What cannot turn on the spot. Its position is the middle of its rear axle. */
export interface Vehicle {
  /** The radius of its disc, or its half-width. */
  radius: number;
  turningRadius: number;
  /** Gives it a reverse gear, in which each unit of length counts this many times: 1 or more. */
  reverseCost?: number;
  /** From its nose to its rear axle, and then each trailer. */
  links?: ArrayLike<number>;
  /** How far a trailer may swing, in radians. The default is a quarter turn. */
  hingeLimit?: number;
  keys?: Bits;
}

/** Where a vehicle stands and, if that matters, which way it faces. */
export type Pose = Point | { position: Point; heading?: Point };

export interface CrowdOptions {
  /** How many of its nearest neighbors a member steers round. The default is 10. */
  neighbors?: number;
  /** How many seconds ahead a member avoids collisions. The default is 2. */
  horizon?: number;
  /** How much a step may spend on planning, as a multiple of the default. With prepared radii, try 10. */
  planning?: number;
}

export interface MemberOptions {
  /** For a long body, its half-width. */
  radius: number;
  /** In level units a second. */
  speed: number;
  /** The greatest change of velocity in a second. */
  acceleration?: number;
  /** In radians a second. */
  turnRate?: number;
  /** The lower gives way. */
  priority?: number;
  keys?: Bits;
  /** It takes the cheapest route, and its speed is divided by the factor. */
  costs?: Costs;
  /** A bit for each group that it belongs to. */
  groups?: number;
  /** A bit for each group that it avoids. */
  avoids?: number;
  /** The lengths of a long body's links, from head to tail. */
  links?: ArrayLike<number>;
  /** The greatest angle between neighboring links, in radians. */
  hingeLimit?: number;
  /** Makes it a `Vehicle`. */
  turningRadius?: number;
  /** Gives a vehicle a reverse gear. */
  reverseCost?: number;
  /** The way it faces when added: by default, along its route. */
  heading?: Point;
  /** The game moves it, and reports back with `Crowd.place`. */
  ownPhysics?: boolean;
  /** Whether it waits on a jump until `Crowd.endJump`. */
  manualJumps?: boolean;
}

/** What a member is to do. With `null` it stands, and steps aside for others. */
export type Goal =
  | Pose
  /** Get near a point that moves: set it again each frame. */
  | { near: Point; distance?: number; needsSight?: boolean }
  /** Get near a shape, such as a building's. Unless `needsSight` is false, no wall may be between. */
  | { nearShape: Area; distance?: number; needsSight?: boolean }
  /** Keep near another member. */
  | { chase: Id; distance?: number; needsSight?: boolean }
  /** Run from a member or a point whenever it is nearer than `distance`. */
  | { flee: Id | Point; distance: number }
  /** Follow a line of your own. */
  | { through: Line }
  /** Move as a player does, sliding along walls. */
  | { velocity: Point }
  /** Stand, and give way to nobody. Routes go round those who do. */
  | { hold: boolean }
  | null;

/** What many members are to do together. */
export interface Order {
  goal: Goal;
  /** Any but "loose" needs a point as the goal. Places are from that point, with x the way they face. */
  formation?: "loose" | "keep" | "line" | "box" | Line;
  /** By default a formation faces the way from where it stands to its goal. */
  facing?: Point;
  /** Whether they go at the pace of the slowest. By default a formation does. */
  together?: boolean;
}

/** A member of a crowd as it is now. */
export interface Member {
  state: "moving" | "arrived" | "stuck" | "no_path";
  /** Why it has no path. */
  reason?: NoPath | GaveUp;
  radius: number;
  position: Float64Array;
  velocity: Float64Array;
  heading: Float64Array;
  /** Head first. A disc has one. */
  joints: Float64Array;
  /** The storey of each joint. */
  storeys: Uint32Array;
  /** The index of the jump that it is on, or took in the last step. */
  jump?: number;
}
