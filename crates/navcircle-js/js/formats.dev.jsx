// Vite 7's dev server copies a package's scripts away from their `.wasm` file, unless the entry
// has an ending such as this one's.
export * from "./formats.web.js";
export { default } from "./formats.web.js";
