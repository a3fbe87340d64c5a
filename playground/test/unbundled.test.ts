import assert from "node:assert/strict";
import { test } from "node:test";
import { preview } from "vite";
import { open } from "./browser";

test("without a bundler, the package opens a level and its tileset by URL", async (context) => {
  const server = await preview({
    configFile: false,
    logLevel: "error",
    appType: "mpa",
    build: { outDir: ".." },
    preview: { host: "127.0.0.1", port: 0 },
  });
  context.after(() => server.close());
  const page = await open(context);
  await page.goto(`${server.resolvedUrls?.local[0]}levels/burrow.json`);
  const [bounds, unloaded, unopened] = await page.evaluate<
    [number[], string, string]
  >(`(async () => {
    const { default: init, NavMap } = await import("/crates/navcircle-js/js/core.web.js");
    const { openLevel } = await import("/crates/navcircle-js/js/formats.web.js");
    const { content } = await openLevel("../playground/samples/keep.tmx");
    const unloaded = await init("nowhere.wasm").catch((error) => error.message);
    // A map that is made while a second call is under way has to outlive it.
    const loads = [init(), init()];
    const map = await Promise.race(loads).then(() => new NavMap(content));
    await Promise.all(loads);
    const unopened = await openLevel("nowhere.tmx").catch((error) => error.message);
    return [[...map.bounds()], unloaded, unopened];
  })()`);
  assert.deepEqual(bounds, [16, 16, 624, 384]);
  assert.match(unloaded, /404/);
  assert.match(unopened, /nowhere.tmx: the server answered 404/);
});
