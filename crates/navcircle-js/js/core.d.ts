export type {
  Agent,
  Bits,
  Body,
  Cell,
  Change,
  Circle,
  CircleLink,
  CrowdOptions,
  Door,
  Drawing,
  Goal,
  Grid,
  Hit,
  InRange,
  Jump,
  Level,
  Line,
  Member,
  MemberOptions,
  Nearest,
  NoPath,
  Obstacle,
  Outline,
  Piece,
  Point,
  Pose,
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
 * Loads the WebAssembly module, once however often it is called. In a browser, wait for it before
 * anything else. `source` is the address or the content of the `.wasm` file, if it has been moved.
 */
export default function init(source?: string | URL | ArrayBuffer | Uint8Array): Promise<void>;
