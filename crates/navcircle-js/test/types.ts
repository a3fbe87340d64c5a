// What a TypeScript user may write, and what not, in a project without the DOM. It is only compiled.

import init, { type Agent, CircleMap, Crowd, type Level, NavMap, Walker } from "navcircle";
import { openLevel, sketch } from "navcircle/formats";

await init();
const level: Level = { floors: [[0, 0, 9, 0, 9, 9]], doors: [{ wall: [5, 0, 5, 9], keys: 1 }] };
const agent: Agent = { radius: 1, keys: 1n };
const map = new NavMap(level);

const path = map.path([1, 0], { x: 8, y: 2 }, agent);
// @ts-expect-error: there may be no path
new Walker(path, 1);
if (path.found) new Walker(path, 1).advance(0.1) satisfies Float64Array;
else path.message satisfies string;

const crowd = new Crowd();
const id: bigint = crowd.add(map, [1, 0], { radius: 1, speed: 1 });
crowd.member(id)?.joints satisfies Float64Array | undefined;
// @ts-expect-error: a misspelled option
crowd.setOptions(map, id, { radius: 1, speed: 1, turnrate: 2 });

const { content } = await openLevel("town.tmx", { blocked: ["Water"] });
// @ts-expect-error: there is no such style
new CircleMap(sketch(content)).path([0, 0], [1, 1], 0, "straight");
