import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, NavMap, replacer } from "navcircle";

const box = (x, y, width, height) => ({ x, y, width, height });
const PERSON = { radius: 0.5, speed: 5 };

function play(crowd, map, steps) {
  for (let step = 0; step < steps; step++) crowd.step(map, 1 / 30);
}

test("ids and points go through JSON, and still name what they did", () => {
  const [map, crowd] = [new NavMap({ floors: [box(0, 0, 20, 10)] }), new Crowd()];
  const barrel = map.addObstacle({ x: 10, y: 5, radius: 1 });
  assert.ok(barrel > Number.MAX_SAFE_INTEGER);
  const [guard, thief] = [2, 18].map((x) => crowd.add(map, [x, 5], PERSON));
  const state = { barrel, guard, thief, all: crowd.ids(), post: crowd.member(guard).position };
  const saved = JSON.parse(JSON.stringify(state, replacer));
  const [loadedMap, loaded] = [new NavMap(map.toBytes()), Crowd.fromBytes(crowd.toBytes())];
  loadedMap.removeObstacle(saved.barrel);
  assert.equal(loadedMap.floorArea, 200);
  loaded.order(saved.all, { goal: saved.post });
  loaded.setGoal(saved.guard, { chase: saved.thief });
  assert.deepEqual([...loaded.member(saved.thief).position], [18, 5]);
  for (const id of ["", "1.5", "-1", "0x1"]) assert.throws(() => loaded.member(id), /whole number/);
});

test("a crowd tells how all are doing, where one is headed, and why another has no path", () => {
  const [map, crowd] = [new NavMap({ floors: [box(0, 0, 20, 10), box(30, 0, 5, 5)] }), new Crowd()];
  const goals = [[18, 8], [32, 2], null, [25, 2]];
  const ids = goals.map((goal, index) => crowd.add(map, [2, 2 + 2 * index], PERSON, goal));
  play(crowd, map, 5);
  assert.deepEqual(crowd.states(), ["moving", "no_path", "arrived", "no_path"]);
  const reasons = ids.map((id) => crowd.member(id).reason?.status);
  assert.deepEqual(reasons, [undefined, "unreachable", undefined, "goal_blocked"]);
  assert.deepEqual([...crowd.waypoints(ids[0]).slice(-2)], [18, 8]);
});

test("painted terrain comes back as rings", () => {
  const map = new NavMap({ floors: [box(0, 0, 20, 10)] });
  assert.deepEqual(map.terrain("mud"), []);
  map.paint("mud", box(2, 2, 4, 3));
  const [outer, ...holes] = map.terrain("mud");
  assert.equal(new NavMap({ floors: [{ outer, holes }] }).floorArea.toFixed(3), "12.000");
});
