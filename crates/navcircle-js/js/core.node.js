// Node cannot fetch a file, so the module is loaded here, and `init` has nothing left to do.
import { readFileSync } from "node:fs";
import { initSync } from "../wasm/core.js";

initSync({ module: readFileSync(new URL("../wasm/core_bg.wasm", import.meta.url)) });

export * from "../wasm/core.js";
export { default } from "../wasm/core.js";
