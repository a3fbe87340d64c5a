import instantiate from "../wasm/core.js";
import { loader } from "./loader.js";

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

export default loader(instantiate);
