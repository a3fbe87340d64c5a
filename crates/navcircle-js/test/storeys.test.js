import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Crowd, NavMap, Walker } from "navcircle";

const LEVEL = JSON.parse(readFileSync(new URL("../../../levels/bridge.json", import.meta.url)));
const BENEATH = { x: 31, y: 20 };
const ABOVE = { ...BENEATH, storey: 1 };

test("a point says its storey, and a path goes round by the ramp", () => {
  const map = new NavMap(new NavMap(LEVEL).toBytes());
  assert.deepEqual([map.storeys(), map.storey("deck")], [["ground", "deck"], 1]);
  const path = map.path(BENEATH, ABOVE, 1);
  assert.ok(path.length > 30);
  assert.deepEqual([path.storeyAt(0), path.pieces().at(-1).storey], [0, 1]);
  assert.deepEqual(
    map.pathsTo([BENEATH, ABOVE], ABOVE, 1).map(({ length }) => Math.round(length)),
    [Math.round(path.length), 0],
  );
  assert.deepEqual(map.nearestPlace(ABOVE, 1), ABOVE);
  assert.deepEqual([...map.storeysAlong([10, 20], [20, 20, 60, 20])], [1, 0]);
  assert.equal(map.outline(1).length, 1);

  const walker = new Walker(path, 1);
  walker.advance(1000);
  assert.equal(walker.storey, 1);
  assert.throws(() => map.storey("roof"), /only ground, deck/);
  assert.throws(() => map.path(BENEATH, { ...BENEATH, storey: 2 }, 1));
});

test("changes, doors and jumps are on one storey", () => {
  const ladder = { from: BENEATH, to: BENEATH, to_storey: "deck", cost: 3 };
  assert.equal(new NavMap({ ...LEVEL, jumps: [ladder] }).path(BENEATH, ABOVE, 1).length, 3);
  const map = new NavMap(LEVEL);
  map.addObstacle({ x: 31, y: 20, radius: 1 }, 1);
  assert.deepEqual([map.clearance(ABOVE), map.clearance(BENEATH)], [0, 4]);
  map.addDoor({ wall: [40, 16, 40, 24], storey: "deck" });
  assert.equal(map.sweep({ x: 44, y: 20, storey: 1 }, [34, 20], 1).storey, 1);
  assert.throws(() => map.addDoor({ wall: [0, 0, 1, 1], storey: "roof" }), /door.storey: "roof"/);
});

test("a train climbs to a goal over somebody's head", () => {
  const [map, crowd] = [new NavMap(LEVEL), new Crowd()];
  const train = crowd.add(map, [10, 20], { radius: 0.5, speed: 5, links: [2, 2] }, ABOVE);
  crowd.add(map, BENEATH, { radius: 1, speed: 1 }, { hold: true });
  for (let step = 0; step < 200; step++) crowd.step(map, 0.05);
  const { state, storeys } = crowd.member(train);
  assert.deepEqual([state, [...storeys], [...crowd.storeys()]], ["arrived", [1, 1, 1], [1, 0]]);
});
