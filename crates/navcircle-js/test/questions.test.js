import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, NavMap } from "navcircle";

const box = (left, top, right, bottom) => [left, top, right, top, right, bottom, left, bottom];
const VALLEY = {
  floors: [box(0, 0, 60, 30)],
  obstacles: [box(10, 0, 12, 20)],
  see_through: [{ shape: box(30, 0, 34, 27) }],
};
const MINES = [13, 5, 2, 13, 50, 5];

test("the nearest goal and fields go by walking", () => {
  const map = new NavMap(VALLEY);
  const { goal, path } = map.pathToNearest([8, 5], MINES, 0.5);
  assert.deepEqual([goal, path.length], [1, 10]);
  assert.deepEqual(
    map.pathsToNearest([8, 5], MINES, 2, 0.5).map((found) => found.goal),
    [1, 0],
  );
  const reach = map.fieldFrom([8, 5], 12, 0.5);
  assert.deepEqual([reach.distance([2, 13]), reach.distance([13, 5])], [10, undefined]);
  assert.equal(reach.shapes(0.01).length, 1);
  assert.equal(map.fieldTo(MINES, Infinity, 0.5).path([58, 5]).length, 8);
  assert.equal(map.fieldFrom([11, 5], 12, 0.5).status, "start_blocked");
  assert.throws(() => map.fieldFrom([8, 5], -1, 0.5), /distance/);
  assert.throws(() => map.pathToNearest([8, 5], [], 0.5), /empty/);
});

test("sight passes what is see-through, and decides range and cover", () => {
  const map = new NavMap(VALLEY);
  map.addObstacle({ wall: [40, 0, 40, 8], see_through: true });
  assert.deepEqual([map.sees([20, 5], [50, 5]), map.sees([20, 5], [8, 5])], [true, false]);
  const { outer } = map.sight([50, 15], { facing: [1, 0], angle: Math.PI / 2 }, 0.01);
  assert.deepEqual([...outer].map(Math.round), [60, 5, 60, 25, 50, 15]);
  const shot = map.pathIntoRange([20, 5], { near: [50, 5], distance: 22 }, 0.5);
  assert.ok(Math.abs(shot.length - 8) < 1e-4);
  const cover = map.pathIntoHiding([14, 22], [[25, 10]], 0.5);
  assert.equal(map.sees([25, 10], cover.positionAt(Infinity)), false);
  assert.ok(map.pathAway([20, 10], [[20, 4]], 15, 0.5).positionAt(Infinity)[1] > 20);
});

test("a member flees from another, and from a point", () => {
  const [map, crowd] = [new NavMap(VALLEY), new Crowd()];
  const options = { radius: 0.5, speed: 4 };
  const wolf = crowd.add(map, [20, 4], options, null);
  const deer = crowd.add(map, [20, 7], options, { flee: wolf, distance: 8 });
  const hare = crowd.add(map, [45, 7], options, { flee: [45, 4], distance: 8 });
  for (let step = 0; step < 100; step++) crowd.step(map, 0.05);
  assert.ok(crowd.member(deer).position[1] > 12 && crowd.member(hare).position[1] > 12);
});
