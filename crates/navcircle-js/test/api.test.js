import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Chain,
  CircleMap,
  Crowd,
  Driver,
  gridLevel,
  NavMap,
  Path,
  Search,
  Walker,
} from "navcircle";

const box = (left, top, right, bottom) => [left, top, right, top, right, bottom, left, bottom];
const near = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) < 1e-4, `${actual} is not ${expected}`);

/** A room 20 by 10, with a gap 2 wide under a block in its middle. */
const LEVEL = { floors: [box(0, 0, 20, 10)], obstacles: [box(8, 2, 12, 10)] };
const [FROM, TO] = [
  [4, 5],
  [16, 5],
];

test("points are taken in every form, and come back in typed arrays", () => {
  const path = new NavMap(LEVEL).path({ x: 4, y: 5, z: 1 }, Float32Array.of(16, 5), { radius: 0 });
  near(path.length, 14);
  assert.deepEqual(path.positionAt(99), Float64Array.of(16, 5));
  assert.deepEqual(path.polyline(0.1), Float64Array.of(4, 5, 8, 2, 12, 2, 16, 5));
});

test("no path is an answer, not an error", () => {
  const map = new NavMap(LEVEL);
  assert.equal(map.path(FROM, TO, 1.1).status, "unreachable");
  assert.equal(map.path(FROM, [10, 5], 0).status, "goal_blocked");
  assert.equal(map.pathToward(FROM, TO, 1.1).status, "partial");
  assert.deepEqual(
    map.pathsTo([FROM, [10, 5]], TO, 0).map(({ found }) => found),
    [true, false],
  );
});

test("questions", () => {
  const map = new NavMap(LEVEL);
  near(map.widest(FROM, TO), 1);
  near(map.clearance(FROM), 4);
  near(map.floorArea, 168);
  near(map.sweep(FROM, TO, 1).distance, 3);
  near(map.nearestPoint([9, 6], 1)[0], 7);
  assert.equal(map.sweep(FROM, [4, 6], 1), undefined);
  assert.equal(map.connects(FROM, TO, 1.1), false);
});

test("obstacles come and go, also across saving", () => {
  const map = new NavMap(LEVEL);
  const path = map.path(FROM, TO, 0.5);
  assert.ok(map.wouldBlock({ wall: [10, -1, 10, 3] }, FROM, TO, 0));
  const id = map.addObstacle({ disc: { x: 10, y: 1, r: 0.5 } });
  assert.equal(map.isClear(path, 0.5), false);
  map.replaceObstacle(id, { shape: box(1, 8, 2, 9) });
  const loaded = new NavMap(map.toBytes());
  near(loaded.floorArea, 167);
  loaded.removeObstacle(id);
  near(loaded.floorArea, 168);
  assert.throws(() => loaded.removeObstacle(id), /may have been removed/);
});

test("a walker replans when an obstacle comes", () => {
  const map = new NavMap(LEVEL);
  const walker = new Walker(map.path(FROM, TO, 0.5), 1);
  assert.equal(walker.replan(map, TO, 0.5).route, "kept");
  map.addObstacle({ wall: [10, -1, 10, 3] });
  assert.equal(walker.replan(map, TO, 0.5).route, "cut_off");
  assert.equal(walker.path().status, "partial");
});

test("doors take keys, and jumps keep their tags", () => {
  const doors = [{ shape: box(9, 0, 11, 2), name: "gate", keys: 1n << 60n }];
  const map = new NavMap({ ...LEVEL, doors, jumps: [{ from: TO, to: FROM, cost: 1, tag: 7 }] });
  assert.equal(map.path(FROM, TO, 0).found, false);
  near(map.path(FROM, TO, { radius: 0, keys: 1n << 60n }).length, 14);
  const snake = { halfWidth: 0.3, links: [1, 1] };
  assert.equal(map.bodyPath(FROM, TO, snake).found, false);
  assert.equal(map.bodyPath(FROM, TO, { ...snake, keys: 1n << 60n }).found, true);
  assert.equal(map.path(TO, FROM, 0).pieces()[0].tag, 7n);
  map.setDoorOpen(
    map.doors().findIndex(({ name }) => name === "gate"),
    true,
  );
  near(map.path(FROM, TO, 0).length, 14);
});

test("a search can be spread over frames", () => {
  const map = new NavMap(LEVEL);
  const search = new Search(map, FROM, TO, 0.5);
  let path;
  while (!path) path = search.resume(map, 1);
  assert.deepEqual(path.pieces(), map.path(FROM, TO, 0.5).pieces());
});

test("a grid is any engine's tile map", () => {
  const tiles = ["...", ".#.", "..."];
  const isFloor = (column, row) => tiles[row][column] === ".";
  const map = new NavMap(
    gridLevel({ columns: 3, rows: 3, cellSize: [16, 8], origin: [100, 0], isFloor }),
  );
  near(map.floorArea, 8 * 16 * 8);
  assert.deepEqual(map.bounds(), Float64Array.of(100, 0, 148, 24));
  assert.throws(() => gridLevel({ columns: 3, rows: 4, isFloor }), TypeError);
});

test("circle maps walk in styles and turn back into JSON", () => {
  const circles = [
    { x: 0, y: 0, r: 3 },
    { x: 8, y: 6, r: 2 },
    { x: 16, y: 0, r: 3 },
  ];
  const drawing = {
    circles,
    links: [[0, 1], { from: 1, to: 2, one_way: true, cost: 1, closed: false }],
  };
  const map = new CircleMap(drawing);
  assert.equal(map.path([0, 0], [16, 0], 0, "middles").length, 20);
  assert.equal(map.path([16, 0], [0, 0], 0, "middles").found, false);
  assert.deepEqual(JSON.parse(JSON.stringify(map)), drawing);
});

test("a walker leads a chain, and a body has its own path", () => {
  const walker = new Walker(new Path([0, 0, 4, 0, 4, 3]), 2);
  const chain = new Chain([-1, 0, 0, 0], { halfWidth: 0.2, links: [3, 3] });
  walker.lead(chain, 10);
  assert.ok(walker.hasArrived);
  assert.deepEqual(chain.joints(), Float64Array.of(4, 3, 4, 0, 1, 0));
  assert.equal(chain.hitsCircle({ x: 2, y: 0, r: 0.1 }), 1);
  const way = new NavMap(LEVEL).bodyPath(FROM, TO, { halfWidth: 0.3, links: [1, 1] });
  assert.deepEqual([...way.jointsAt(way.length).slice(0, 2)], TO);
});

test("a crowd arrives, and a saved one goes on the same", () => {
  const [map, crowd] = [new NavMap(LEVEL), new Crowd()];
  const leader = crowd.add(map, FROM, { radius: 0.4, speed: 3 }, TO);
  crowd.add(map, [2, 2], { radius: 0.4, speed: 3 }, { chase: leader, distance: 1 });
  const copy = Crowd.fromBytes(crowd.toBytes());
  for (let step = 0; step < 600; step++) for (const each of [crowd, copy]) each.step(map, 1 / 30);
  assert.deepEqual(
    [...crowd.ids()].map((id) => crowd.member(id).state),
    ["arrived", "arrived"],
  );
  assert.ok(crowd.positions()[2] > 12);
  assert.deepEqual(copy.positions(), crowd.positions());
});

test("a squad takes one order, and tells whose state has changed", () => {
  const [map, crowd] = [new NavMap(LEVEL), new Crowd({ planning: 2 })];
  const person = { radius: 0.4, speed: 3 };
  const squad = [3, 5, 7].map((y) => crowd.add(map, [2, y], person));
  const archer = crowd.add(map, [6, 8], person, { near: [13, 8], distance: 6, needsSight: false });
  crowd.add(map, [1, 1], person, { hold: true });
  crowd.order(squad, { goal: TO, formation: "line", facing: [0, 1] });
  assert.deepEqual(crowd.states(), ["moving", "moving", "moving", "moving", "arrived"]);
  const changed = [];
  for (let step = 0; step < 600; step++) {
    crowd.step(map, 1 / 30);
    changed.push(...crowd.changed());
  }
  assert.deepEqual(changed.sort(), [...squad, archer]);
  for (const id of squad) assert.ok(Math.abs(crowd.member(id).position[1] - 5) < 0.2);
  assert.ok(crowd.member(archer).position[0] < 8);
  crowd.setGoal(archer, { nearShape: box(8, 2, 12, 10), distance: 0.1 });
  for (let step = 0; step < 60; step++) crowd.step(map, 1 / 30);
  assert.ok(crowd.member(archer).position[0] > 7.45);
  assert.throws(() => crowd.order(squad, { goal: TO, formation: "wedge" }), /none of loose/);
  assert.throws(() => crowd.order(squad, { goal: TO, formation: [[0, 0]] }), /too few/);
  assert.throws(() => crowd.order(squad, {}), /no goal/);
});

test("bad input throws an Error that says what is wrong, and all stays usable", () => {
  const [map, crowd, freed] = [new NavMap(LEVEL), new Crowd(), new NavMap(LEVEL)];
  freed.free();
  const person = { radius: 0.4, speed: 1 };
  const cases = [
    [() => new NavMap({ floors: [] }), /no floor/],
    [() => new NavMap({ floor: [] }), /level: "floor" is none of floors/],
    [
      () =>
        new NavMap({
          floors: [
            [
              [0, 0],
              [1, "2"],
            ],
          ],
        }),
      /level.floors\[0\]\[1\]\[1\]: expected a number/,
    ],
    [() => new NavMap({ floors: [box(0, 0, NaN, 1)] }), /floors\[0\]/],
    [() => new NavMap({ floors: new Array(2 ** 31) }), /too long/],
    [() => new NavMap(map.toBytes().slice(0, 40)), /cannot be read/],
    [() => new NavMap(), /level: expected a level/],
    [() => new CircleMap({ circles: [{ x: 0, y: 0, r: 1 }], links: [[0, -1]] }), /whole number/],
    [() => map.path(FROM, TO, -1), /radius is negative/],
    [() => map.connects(FROM, TO, -1), /agent: the radius is negative/],
    [() => map.clearance([Infinity, 0]), /point\[0\]: expected a number within/],
    [() => map.path(FROM, TO, { radius: 0, key: 1 }), /"key" is none of/],
    [() => crowd.add(map, FROM, person, { velocity: TO, distance: 1 }), /"distance" is none of/],
    [() => map.path(FROM, TO), /agent: expected a radius/],
    [() => map.path([1, 2, 3], TO, 0), /from: expected \[x, y\]/],
    [() => map.addObstacle({ shape: box(-1, -1, 30, 30) }), /no floor/],
    [() => map.addObstacle(box(1, 1, 2, 2)), /obstacle: expected/],
    [() => crowd.add(map, FROM, { ...person, sped: 2 }, TO), /"sped" is none of/],
    [() => crowd.add(map, FROM, person, { chase: 99n }), /names nothing/],
    [() => crowd.step(map, NaN), /seconds: expected a number, found NaN/],
    [() => crowd.step(map, -1), /time step/],
    [() => crowd.step(freed, 0.1), /moved value/],
    [() => crowd.step(crowd, 0.1), /expected instance of NavMap/],
    [() => new Chain([0, 0], { halfWidth: 1, links: [0] }), /length of link 0/],
  ];
  // Often enough to use up the stack, if a throw were to leave any of it behind.
  for (let round = 0; round < 1000; round++) {
    for (const [call, message] of cases) assert.throws(call, { name: "Error", message });
  }
  crowd.add(map, FROM, person, TO);
  crowd.step(map, 0.1);
  near(map.path(FROM, TO, 0).length, 14);
});

test("a car turns round in a street: alone, driven, and in a crowd", () => {
  const street = [0, 0, 60, 0, 60, 8, 0, 8];
  const map = new NavMap({ floors: [street] });
  const car = { radius: 0.9, turningRadius: 4, reverseCost: 1.5, links: [2.7] };
  const goal = { position: [20, 6], heading: [-1, 0] };
  const isThere = (joints) => Math.hypot(joints[0] - 17.3, joints[1] - 6) < 1e-6;
  const path = map.vehiclePath({ position: [30, 2], heading: [1, 0] }, goal, car);
  assert.ok(path.pieces().some((piece) => piece.reverse));
  assert.equal(map.vehiclePath([30, 2], [30, 20], car).status, "goal_blocked");
  assert.throws(() => map.vehiclePath([30, 2], goal, { ...car, reverseCost: 0 }), /reverse cost/);

  const driver = new Driver(car, [30, 2], [1, 0], 5);
  assert.equal(driver.replan(map, goal), undefined);
  driver.advance(60);
  assert.ok(driver.hasArrived && isThere(driver.joints()));

  const crowd = new Crowd();
  const id = crowd.add(map, [30, 2], { ...car, speed: 5, heading: [1, 0] }, goal);
  for (let step = 0; step < 300; step++) crowd.step(map, 1 / 20);
  assert.ok(isThere(crowd.member(id).joints));
});

test("agents weigh the terrain that a level lists, and that is painted", () => {
  const terrain = [{ kind: "swamp", shape: box(8, 0, 12, 10) }];
  const map = new NavMap({ floors: [box(0, 0, 20, 10)], terrain });
  const path = map.path(FROM, TO, { radius: 0.5, costs: map.costs({ swamp: 3 }) });
  near(path.cost, 20);
  assert.deepEqual([path.kindAt(6), map.kinds()], ["swamp", ["ground", "swamp"]]);
  const dry = { radius: 0.5, costs: map.costs({ swamp: "never" }) };
  assert.equal(map.path(FROM, TO, dry).status, "unreachable");
  map.paint("ground", box(8, 4, 12, 6));
  near(map.path(FROM, TO, dry).cost, 12);
  assert.throws(() => map.costs({ swmap: 2 }), /swmap/);
  assert.throws(() => map.path(FROM, TO, { radius: 0, costs: { swamp: 2 } }), /map\.costs/);
});
