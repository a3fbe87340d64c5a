import instantiate, { readLevel } from "../wasm/formats.js";
import { loader } from "./loader.js";

const init = loader(instantiate);

export { readLevel, sketch } from "../wasm/formats.js";
export default init;

/** @type {typeof import("./formats.js").openLevel} */
export async function openLevel(location, options) {
  const url = new URL(location, globalThis.document?.baseURI ?? globalThis.location?.href);
  const [file] = await Promise.all([download(url), init()]);
  /** @type {Map<string, ArrayBuffer | Error>} */
  const fetched = new Map();
  // A reader cannot wait, so it runs again for as long as it asks for files that are new.
  for (;;) {
    /** @type {Set<string>} */
    const wanted = new Set();
    const files = (/** @type {string} */ path) => {
      const file = fetched.get(path);
      if (file instanceof Error) throw file;
      if (!file) wanted.add(path);
      return file;
    };
    try {
      const opened = readLevel(decodeURIComponent(url.pathname), file, { ...options, files });
      if (wanted.size === 0) return opened;
    } catch (error) {
      if (wanted.size === 0) throw error;
    }
    for (const path of wanted) {
      const beside = new URL(url);
      beside.pathname = path.split("/").map(encodeURIComponent).join("/");
      fetched.set(path, await download(beside).catch((error) => error));
    }
  }
}

/** @param {URL} url */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.pathname}: the server answered ${response.status}`);
  return response.arrayBuffer();
}
