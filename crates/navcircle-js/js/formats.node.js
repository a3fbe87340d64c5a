import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import base64 from "../wasm/formats.base64.js";
import { initSync, readLevel } from "../wasm/formats.js";

initSync({ module: Buffer.from(base64, "base64") });

export { default, readLevel, sketch } from "./formats.web.js";

/** @type {typeof import("./formats.js").openLevel} */
export async function openLevel(location, options) {
  const path = location instanceof URL ? fileURLToPath(location) : location;
  // The readers know no folder separator but the forward slash.
  const name = process.platform === "win32" ? path.replaceAll("\\", "/") : path;
  const isTiled = /\.(tmx|tmj|world|json)$/i.test(name);
  const project = options?.project ?? (isTiled ? nearestProject(resolve(path)) : undefined);
  return readLevel(name, readFileSync(path), { ...options, project, files: readFileSync });
}

/**
 * The Tiled project beside `path`, or in the nearest folder above it.
 * @param {string} path
 * @returns {string | undefined}
 */
function nearestProject(path) {
  const folder = dirname(path);
  if (folder === path) return undefined;
  try {
    const names = readdirSync(folder).filter((name) => /\.tiled-project$/i.test(name));
    const [first] = names.sort();
    if (first) return join(folder, first);
  } catch {
    // A folder that cannot be listed has none.
  }
  return nearestProject(folder);
}
