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

/** @type {typeof import("./core.js").replacer} */
export function replacer(_key, value) {
  if (typeof value === "bigint") return `${value}`;
  const isList = ArrayBuffer.isView(value) && Symbol.iterator in value;
  return isList ? Array.from(/** @type {Iterable<unknown>} */ (value)) : value;
}

export default loader(instantiate);
