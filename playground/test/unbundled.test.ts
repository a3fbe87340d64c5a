import assert from "node:assert/strict";
import { test } from "node:test";
import { preview } from "vite";
import { browser } from "./browser";

test("without a bundler, the package opens a level and its tileset by URL", async (context) => {
  const server = await preview({
    configFile: false,
    logLevel: "error",
    appType: "mpa",
    build: { outDir: ".." },
    preview: { host: "127.0.0.1", port: 0 },
  });
  const page = await browser.newPage();
  context.after(() => page.close().then(() => server.close()));
  await page.goto(`${server.resolvedUrls?.local[0]}levels/burrow.json`);
  const [bounds, missing] = await page.evaluate<[number[], string]>(`(async () => {
    const { default: init, NavMap } = await import("/crates/navcircle-js/wasm/core.js");
    const { openLevel } = await import("/crates/navcircle-js/js/formats.web.js");
    await init();
    const map = new NavMap((await openLevel("../playground/samples/keep.tmx")).content);
    return [[...map.bounds()], await openLevel("nowhere.tmx").catch((error) => error.message)];
  })()`);
  assert.deepEqual(bounds, [16, 16, 624, 384]);
  assert.match(missing, /nowhere.tmx: the server answered 404/);
});
