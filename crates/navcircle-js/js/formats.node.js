import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { initSync, readLevel } from "../wasm/formats.js";

initSync({ module: readFileSync(new URL("../wasm/formats_bg.wasm", import.meta.url)) });

export { default, readLevel, sketch } from "./formats.web.js";

/** @type {typeof import("./formats.js").openLevel} */
export async function openLevel(location, options) {
  const path = location instanceof URL ? fileURLToPath(location) : location;
  // The readers know no folder separator but the forward slash.
  const name = process.platform === "win32" ? path.replaceAll("\\", "/") : path;
  return readLevel(name, readFileSync(path), { ...options, files: readFileSync });
}
