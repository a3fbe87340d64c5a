import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { NavMap } from "navcircle";
import { openLevel, readLevel } from "navcircle/formats";
import { PARSED } from "./parsed-map.js";

const KEEP = "../../playground/samples/keep.tmx";

test("a map that an engine has parsed is read with the program's options", () => {
  const { content, objects } = readLevel("town.json", PARSED, { blocked: ["collides"] });
  assert.equal(new NavMap(content).floorArea, 500);
  assert.deepEqual(objects.find(({ name }) => name === "Spawn").point, Float64Array.of(5, 6));
  assert.throws(() => readLevel("town.json", PARSED, { blocked: ["lava"] }), /town.json.*lava/s);
  assert.throws(() => readLevel("town.json", PARSED, { block: [] }), /"block" is none of/);
});

test("a level is opened with the files that it refers to", async () => {
  const floorTiles = readFileSync(KEEP, "utf8").split('"csv">')[1].match(/1/g).length;
  assert.equal(new NavMap((await openLevel(KEEP)).content).floorArea, floorTiles * 16 * 16);
  assert.throws(() => readLevel("keep.tmx", readFileSync(KEEP)), /stone.tsx.*`files`/);
});

test("a baked map is a level file too", () => {
  const map = new NavMap(readLevel("room.wkt", "POLYGON ((0 0, 8 0, 8 5, 0 0))").content);
  assert.equal(new NavMap(readLevel("room.navc", map.toBytes()).content).revision, map.revision);
});

test("all 64 bits of a door's keys come through", () => {
  const door = '{"wall": [[4, 0], [4, 5]], "keys": 18446744073709551615}';
  const { content } = readLevel(
    "a.json",
    `{"floors": [[[0, 0], [8, 0], [8, 5]]], "doors": [${door}]}`,
  );
  assert.equal(new NavMap(content).doors()[0].keys, 2n ** 64n - 1n);
});

test("messages name options, not flags", () => {
  assert.throws(
    () => readLevel("a.svg", '<svg viewBox="0 0 9 9"/>'),
    ({ message }) => message.includes("options.blocked") && !/--|::/.test(message),
  );
  const { warnings } = readLevel("a.wkt", "POLYGON ((0 0, 8 0, 8 5, 0 0))", { depth: 1 });
  assert.match(warnings[0], /^options.depth has no effect/);
});

test("the nearest Tiled project gives its classes' defaults", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "navcircle-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const chest = { name: "Chest", members: [{ name: "gold", value: 5 }] };
  writeFileSync(join(folder, "a.tiled-project"), JSON.stringify({ propertyTypes: [chest] }));
  const layer = '<objectgroup name="Walls"><object id="7" type="Chest"/></objectgroup>';
  const size = 'width="1" height="1" tilewidth="9" tileheight="9"';
  writeFileSync(join(folder, "a.tmx"), `<map ${size}>${layer}</map>`);
  const [{ id, properties }] = (await openLevel(join(folder, "a.tmx"))).objects;
  assert.deepEqual([id, properties], ["7", { gold: "5" }]);
});
