/** The packed package, in the project of a game. */

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { open } from "./browser";

const PACKAGE = resolve("../crates/navcircle-js");
const folder = mkdtempSync(join(tmpdir(), "navcircle-"));
after(() => rmSync(folder, { recursive: true }));

const run = (command: string) => execSync(command, { cwd: folder, encoding: "utf8" }).trim();
const load = (path: string) => import(pathToFileURL(path).href);

cpSync("test/game", folder, { recursive: true });
const tarball = run(`npm pack --loglevel=error --ignore-scripts "${PACKAGE}"`);
run(`npm install --loglevel=error --ignore-scripts --prefer-offline --no-audit ./${tarball}`);

test("TypeScript's node10 resolution finds the types of both imports", () => {
  run(
    "npx tsc --noEmit --strict --target es2022 --module es2022 --moduleResolution node10 server.ts",
  );
});

test("a bundle for Node runs by itself, as a module and as CommonJS", () => {
  for (const [format, ending] of Object.entries({ esm: "mjs", cjs: "cjs" })) {
    const bundle = `--bundle --platform=node --format=${format} --outfile=out/server.${ending}`;
    run(`npx esbuild server.ts ${bundle} --log-level=error`);
    assert.equal(run(`node out/server.${ending}`), "40");
  }
});

test("a Phaser game runs from Vite 7's dev server", async (context) => {
  const { PARSED } = await load(join(PACKAGE, "test/parsed-map.js"));
  const [tileset] = PARSED.tilesets;
  const tilesets = [
    { ...tileset, image: "land.png", imagewidth: 20, imageheight: 10, margin: 0, spacing: 0 },
  ];
  const layers = PARSED.layers.map((layer: object) => ({ ...layer, x: 0, y: 0 }));
  writeFileSync(
    join(folder, "town.json"),
    JSON.stringify({ ...PARSED, version: "1.10", tilesets, layers }),
  );
  // Serving the built site has set this to production.
  process.env.NODE_ENV = "development";
  const vite = await load(join(folder, "node_modules/vite/dist/node/index.js"));
  const address = { host: "127.0.0.1", port: 0 };
  const server = await vite.createServer({ root: folder, logLevel: "error", server: address });
  context.after(() => server.close());
  const page = await open(context);
  const crash = page.waitForEvent("pageerror").then(assert.ifError);
  await page.goto((await server.listen()).resolvedUrls.local[0]);
  await Promise.race([page.waitForFunction("window.seen"), crash]);
  const { areas, clearances, refusals, guard } =
    await page.evaluate<Record<string, never[]>>("seen");
  assert.deepEqual(areas, [500, 500, 484, 584]);
  assert.deepEqual(
    clearances?.map((it: number) => it.toFixed(1)),
    ["1.0", "1.0"],
  );
  assert.deepEqual(guard?.map(Math.round), [35, 5]);
  for (const refusal of refusals ?? [])
    assert.match(refusal, /its x and y .* its corner: pass its/);
});
