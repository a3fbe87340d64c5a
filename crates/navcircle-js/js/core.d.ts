export type {
  Agent,
  Area,
  Bits,
  Blueprint,
  Body,
  Cell,
  Change,
  Circle,
  CircleLink,
  Costs,
  CrowdOptions,
  Disc,
  Door,
  Drawing,
  Factors,
  GaveUp,
  Goal,
  Grid,
  Hit,
  Id,
  InRange,
  Join,
  Jump,
  Level,
  Line,
  Member,
  MemberOptions,
  Nearest,
  NoPath,
  Obstacle,
  Order,
  Outline,
  Piece,
  Place,
  Point,
  Pose,
  Rectangle,
  Replanned,
  Shape,
  Style,
  Vehicle,
  View,
} from "../wasm/core.js";
export {
  BodyPath,
  Chain,
  CircleMap,
  Crowd,
  Driver,
  Field,
  gridLevel,
  NavMap,
  Path,
  Refresher,
  Search,
  Walker,
} from "../wasm/core.js";

/**
 * For `JSON.stringify(state, replacer)`. It writes ids as their digits and typed arrays as plain
 * ones, and every call takes both back as they come from `JSON.parse`.
 */
export function replacer(key: string, value: unknown): unknown;

/**
 * Loads the WebAssembly module, once however often it is called. In a browser, wait for it before
 * anything else. `source` is the address or the content of the `.wasm` file, if it has been moved.
 */
export default function init(source?: string | URL | ArrayBuffer | Uint8Array): Promise<void>;
