// Node cannot fetch a file, so the module is loaded here, and `init` has nothing left to do.
import { readFileSync } from "node:fs";
import { initSync } from "../wasm/core.js";

initSync({ module: readFileSync(new URL("../wasm/core_bg.wasm", import.meta.url)) });

export * from "./core.web.js";
export { default } from "./core.web.js";
