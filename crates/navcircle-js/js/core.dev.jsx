// Vite 7's dev server copies a package's scripts away from their `.wasm` file, unless the entry
// has an ending such as this one's.
export * from "./core.web.js";
export { default } from "./core.web.js";
