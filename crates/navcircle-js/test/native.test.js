// Plays the scene of examples/native.rs in WebAssembly, and compares every bit.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { Crowd, NavMap, Path } from "navcircle";
import { openLevel } from "navcircle/formats";

const hash = (bytes) => createHash("sha256").update(bytes).digest("hex");

function paths(map, places) {
  return places.slice(1).map((to, index) => {
    const found = map.path(places[index], to, [0, 0.5, 0.9][index % 3]);
    const path = found.found ? found : new Path([0, 0]);
    const corners = [...path.pieces().map(({ to }) => to), path.positionAt(path.length / 2)];
    return Float64Array.of(...corners.flatMap((corner) => [...corner]), path.length);
  });
}

function crowdState(map, places) {
  const crowd = new Crowd();
  for (let index = 0; index < places.length / 2; index++) {
    const options = { radius: 0.5, speed: 4, links: index % 25 === 0 ? [1, 1, 1, 1] : [] };
    crowd.add(map, places[2 * index], options, places[2 * index + 1]);
  }
  for (let step = 0; step < 300; step++) crowd.step(map, 1 / 30);
  return crowd.toBytes();
}

for (const name of ["temple", "market", "burrow"]) {
  test(`${name}: paths, the saved map and the crowd's state have the native bits`, async () => {
    const level = `../../levels/${name}.json`;
    const map = new NavMap((await openLevel(level)).content);
    const [left, top, right, bottom] = map.bounds();
    const home = map.nearestPoint([(left + right) / 2, (top + bottom) / 2], 1);
    const places = Array.from({ length: 200 }, (_, seed) => map.randomPoint(home, 1, seed));
    const results = paths(map, places);
    assert.ok(
      results.some((numbers) => numbers.length > 20),
      "some paths go round corners",
    );
    map.prepare(0.5);
    results.push(...paths(map, places), map.toBytes());
    map.addObstacle({ disc: { x: places[0][0], y: places[0][1], r: 2 } });
    results.push(...paths(map, places), crowdState(map, places));

    const command = ["run", "--quiet", "--example", "native", level];
    const lines = execFileSync("cargo", command, { encoding: "utf8", maxBuffer: 1 << 28 });
    const native = lines
      .trim()
      .split("\n")
      .map((line) => hash(Buffer.from(line, "hex")));
    assert.deepEqual(results.map(hash), native);
  });
}
