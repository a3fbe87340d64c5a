import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, gridLevel, NavMap, Refresher } from "navcircle";

const box = (left, top, right, bottom) => [left, top, right, top, right, bottom, left, bottom];
const GRID = { columns: 4, rows: 1, cellSize: [16, 16], isFloor: (column) => column !== 2 };
const [FROM, TO] = [
  [8, 8],
  [56, 8],
];

test("the floor is dug, filled and grown, and the map tells where", () => {
  const map = new NavMap(gridLevel(GRID));
  const seen = map.revision;
  map.setCells(GRID, [{ column: 2, row: 0, floor: true }]);
  assert.equal(map.path(FROM, TO, 4).length, 48);
  const [{ bounds, opens }] = map.changesSince(seen);
  assert.deepEqual(
    [[...bounds].map((side) => Math.round(side) + 0), opens],
    [[32, 0, 48, 16], true],
  );
  assert.equal(map.changesSince(1n), undefined);

  map.dig(box(64, 0, 5000, 16));
  map.fill(box(0, 0, 16, 16));
  assert.deepEqual([...map.bounds()], [16, 0, 5000, 16]);
  assert.throws(
    () => map.setCells(GRID, [{ column: 0.5, row: 0, floor: true }]),
    /cells\[0\]\.column/,
  );
});

test("a saved map remembers which way y points", () => {
  const map = new NavMap(gridLevel(GRID));
  assert.equal(map.yUp, false);
  map.yUp = true;
  assert.equal(new NavMap(map.toBytes()).yUp, true);
});

test("doors and jumps come and go", () => {
  const map = new NavMap(gridLevel(GRID));
  const jump = map.addJump({ from: [24, 8], to: TO, tag: 7 });
  const door = map.addDoor({ wall: [16, 0, 16, 16], keys: 1 });
  const goes = (keys) => map.path(FROM, TO, { radius: 4, keys }).found;
  assert.deepEqual([goes(0), goes(1), map.jumps()[jump].tag], [false, true, 7n]);
  map.removeDoor(door);
  assert.equal(goes(0), true);
  map.removeJump(jump);
  assert.equal(goes(0), false);
  assert.throws(() => map.removeJump(jump), /the map has 0 jumps/);
});

test("a wide jump is taken on the straight line, and the game ends a climb", () => {
  const map = new NavMap({ floors: [box(0, 0, 10, 20), box(12, 0, 22, 20)] });
  map.addJump({ from: [9, 2], from_end: [9, 18], to: [13, 2], to_end: [13, 18] });
  assert.ok(Math.abs(map.path([1, 7.3], [21, 7.3], 0.5).length - 20) < 1e-6);
  const crowd = new Crowd();
  const id = crowd.add(map, [8, 7], { radius: 0.5, speed: 2, manualJumps: true }, [21, 7]);
  for (let step = 0; step < 50; step++) crowd.step(map, 0.1);
  assert.equal(crowd.member(id).jump, 0);
  crowd.endJump(id);
  crowd.step(map, 0.1);
  assert.ok(crowd.member(id).jump === undefined && crowd.member(id).position[0] > 12);
});

test("a refresher brings a map back to full speed over several frames", () => {
  const isFloor = (column, row) => column % 3 !== 1 || row % 3 !== 1;
  const map = new NavMap(gridLevel({ columns: 30, rows: 30, isFloor }));
  map.prepare(0.4);
  map.dig(box(1, 1, 2, 2));
  const refresher = new Refresher(5000);
  let frames = 0;
  for (; !map.isFresh && frames < 1000; frames++) refresher.update(map);
  assert.ok(map.isFresh && frames > 5, `${frames} frames`);
});
