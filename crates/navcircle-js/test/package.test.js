import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

test("the core is at most 300 KB gzipped", (context) => {
  const size = (name) =>
    gzipSync(readFileSync(`wasm/${name}.js`)).length +
    gzipSync(readFileSync(`wasm/${name}_bg.wasm`)).length;
  context.diagnostic(`core ${size("core")} bytes, formats ${size("formats")} bytes`);
  assert.ok(size("core") <= 300_000);
});

test("packed and installed in an empty folder, it runs the README's example", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "navcircle-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const run = (command) => execSync(command, { cwd: folder, encoding: "utf8" }).trim();
  // The modules are built already, and the other tests are reading them.
  const tarball = run(`npm pack --silent --ignore-scripts "${process.cwd()}"`);
  run(`npm install --silent --offline --no-audit --prefix . ./${tarball}`);
  const readme = readFileSync(join(folder, "node_modules/navcircle/README.md"), "utf8");
  const [, example, printed] = readme.match(/```js\n(.*?)```.*?```text\n(.*?)```/s);
  writeFileSync(join(folder, "example.mjs"), example);
  assert.equal(run("node example.mjs"), printed.trim());

  writeFileSync(join(folder, "room.wkt"), "POLYGON ((0 0, 8 0, 8 5, 0 0))");
  const opens =
    "import('navcircle/formats').then(m => m.openLevel('room.wkt')).then(l => console.log(l.format))";
  assert.equal(run(`node -e "${opens}"`), "WKT geometry");
});
