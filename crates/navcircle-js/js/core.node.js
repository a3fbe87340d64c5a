// The module is loaded here, and `init` has nothing left to do. It comes as a script, since a
// bundler for Node leaves every other file behind.
import base64 from "../wasm/core.base64.js";
import { initSync } from "../wasm/core.js";

initSync({ module: Buffer.from(base64, "base64") });

export * from "./core.web.js";
export { default } from "./core.web.js";
