import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { PARSED } from "./parsed-map.js";

const folder = mkdtempSync(join(tmpdir(), "navcircle-"));
after(() => rmSync(folder, { recursive: true }));

const run = (command) => execSync(command, { cwd: folder, encoding: "utf8" }).trim();
const installed = (name) => readFileSync(join(folder, "node_modules/navcircle", name), "utf8");
const blocks = (page, language) =>
  Array.from(page.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs")), ([, code]) => code);

function runModule(...parts) {
  writeFileSync(join(folder, "example.mjs"), parts.join("\n"));
  return run("node example.mjs");
}

// The modules are built already, and the other tests are reading them.
const tarball = run(`npm pack --loglevel=error --ignore-scripts "${process.cwd()}"`);
run(`npm install --loglevel=error --offline --no-audit --prefix . ./${tarball}`);

const size = (name) =>
  [`js/${name}.web.js`, "js/loader.js", `wasm/${name}.js`, `wasm/${name}_bg.wasm`]
    .map((file) => gzipSync(readFileSync(file)).length)
    .reduce((sum, bytes) => sum + bytes);

test("the core is at most 450 KB gzipped", { todo: "it is over its budget" }, () => {
  assert.ok(size("core") <= 450_000);
});

test("meanwhile it grows no further", (context) => {
  context.diagnostic(`core ${size("core")} bytes, formats ${size("formats")} bytes`);
  assert.ok(size("core") <= 780_000);
});

test("the package has its licenses, and those of what is compiled in", () => {
  assert.match(installed("LICENSE-MIT"), /navcircle contributors/);
  assert.match(installed("LICENSE-APACHE"), /Apache License/);
  assert.match(installed("LICENSE-THIRD-PARTY"), /==== .*\blibm v/);
});

test("packed and installed in an empty folder, it runs the README's example", () => {
  const readme = installed("README.md");
  assert.equal(runModule(...blocks(readme, "js")), blocks(readme, "text").join("").trim());
});

test("the manual's examples run, one after the other, in a stand-in for a game", () => {
  const samples = "../../playground/samples";
  for (const name of readdirSync(samples)) {
    cpSync(join(samples, name), join(folder, "maps", name.replace("keep", "town")));
  }
  const game = `
    const scene = { cache: { tilemap: new Map([["town", { data: ${JSON.stringify(PARSED)} }]]) } };
    const tilemap = { width: 4, height: 2, tileWidth: 10, tileHeight: 5 };
    const layer = { getTileAt: (column, row) => (column + row === 0 ? { collides: true } : null) };
    const [cart, player, den] = [{ x: 90, y: 90 }, { x: 576, y: 336 }, { x: 600, y: 40 }];
    let guards, links;
    const [drawGuards, drawSnake] = [(all) => (guards = all), (all) => (links = all)];`;
  const play = `
    for (let count = 0; count < 1200; count++, cart.x += 0.01) frame(1 / 30);
    const isNear = ([x, y], place) => Math.hypot(x - place.x, y - place.y) < 20;
    console.log(new NavMap(content).floorArea, new NavMap(level).floorArea);
    console.log(isNear(guards, player), isNear(links, den));`;
  const manual = readFileSync("../../docs/javascript.md", "utf8");
  assert.equal(runModule(game, ...blocks(manual, "js"), play), "500 350\ntrue true");
});
