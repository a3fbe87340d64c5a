/**
 * What the page and its world tell each other. The world is a level in play. It lives in a worker,
 * so that no size of level can hold up the page.
 */

import type { GaveUp, Member, MemberOptions, NoPath } from "navcircle";
import type { Viewport } from "../stage/pen";
import type { Xy } from "../stage/points";

export interface Trip {
  start: Xy;
  goal: Xy;
  radius: number;
}

/** Those who are on a sample from the start. */
export interface Squad {
  middle: Xy;
  columns: number;
  rows: number;
  options: MemberOptions;
  coat: string;
  /** Squads of different armies can be set on each other. */
  army?: string;
  /** It goes to and fro between where it starts and here. */
  errand?: Xy;
  isSelected?: boolean;
}

export interface Setting {
  trip?: Trip | undefined;
  squads: Squad[];
}

/** A square obstacle. */
export interface Crate {
  key: number;
  center: Xy;
  reach: number;
}

export type Brush = "dig" | "wall" | "road" | "swamp" | "ground";
export type Formation = "box" | "line" | "keep" | "loose";
export type Traveler = "crowd" | "snake" | "bus";

export type Command =
  | { is: "stroke"; brush: Brush; from: Xy; to: Xy; radius: number }
  | { is: "send"; who: Traveler }
  | { is: "redirect" }
  | { is: "clear" }
  | { is: "order"; ids: bigint[]; to: Xy; facing: Xy | undefined; formation: Formation }
  | { is: "attack"; ids: bigint[]; army: string }
  | { is: "save" };

/** How the page would have things, and what has been done since it last said so. */
export interface Wishes {
  trip: Trip;
  crates: Crate[];
  viewport: Viewport;
  showsCircles: boolean;
  /** The radius for which the floor along the walls is shaded. */
  margin: number;
  /** The unit whose reach and sight are shown. */
  watched: bigint | undefined;
  commands: Command[];
  seconds: number;
}

/** What stays the same about a member of the crowd. */
export interface Badge {
  id: bigint;
  build: "disc" | "snake" | "bus";
  r: number;
  coat: string;
  army?: string | undefined;
  isSelected?: boolean | undefined;
}

export interface Route {
  /** The path or, if there is none, the way to as near as one can get. */
  trace: Float64Array;
  /** Those of its lines that are on a deck. */
  raised: Xy[][];
  /** The length, or why there is no path. */
  outcome: number | string;
  microseconds: number;
}

/** Where a unit can get to soon, and what it sees. */
export interface Outlook {
  reach: Float64Array[];
  sight: Float64Array;
}

export interface Backdrop {
  image: ImageBitmap;
  viewport: Viewport;
}

export type Tally = Partial<Record<Member["state"] | (NoPath | GaveUp)["status"], number>>;

/** How things stand. What is optional comes only when it has changed. */
export interface News {
  backdrop?: Backdrop | undefined;
  route?: Route | undefined;
  /** The rings of each storey above the first. */
  decks?: Float64Array[][] | undefined;
  roster?: Badge[] | undefined;
  /** In the order of the roster. */
  positions: Float64Array;
  /** Who is on a deck, with any part. */
  raised: Set<bigint>;
  /** Of each long body. */
  joints: Map<bigint, Float64Array>;
  /** From each who strikes to the one struck: x, y, x, y. */
  blows: number[];
  outlook: Outlook | undefined;
  /** Of those who were sent to the goal. */
  tally: Tally;
  isLively: boolean;
  bounds: Float64Array;
  problems: string[];
  /** The keys of the crates that the map would not take. */
  refused: number[];
  saved?: Uint8Array | undefined;
}
