// The scene of src/main.rs, in JavaScript. It is not timed, since WebAssembly is another build.
import { Crowd, NavMap } from "../../crates/navcircle-js/js/core.node.js";
import { openLevel } from "../../crates/navcircle-js/js/formats.node.js";

let hash = 2166136261;
function mix(array) {
  for (const byte of new Uint8Array(array.slice().buffer)) hash = Math.imul(hash ^ byte, 16777619);
}

const [level, count] = [process.argv[2], Number(process.argv[3])];
const map = new NavMap((await openLevel(level)).content);
const [left, top, right, bottom] = map.bounds();
const home = map.nearestPoint([(left + right) / 2, (top + bottom) / 2], 1);
const places = Array.from({ length: count }, (_, seed) => map.randomPoint(home, 1, seed));
const disc = ([x, y], r) => ({ x, y, r });
map.addObstacle({ disc: disc(places[0], 2) });
map.dig(disc(places[1], 4));
map.paint("mud", disc(places[2], 6));
map.prepare(0.5);
mix(map.toBytes());

for (let shift = 1; shift <= 20; shift++) {
  const paths = places.map((from, index) => map.path(from, places[(index + shift) % count], 0.5));
  mix(Float64Array.from(paths, (path) => (path.found ? path.length : Infinity)));
}

const crowd = new Crowd();
const specials = [{ links: [1, 1, 1] }, { costs: map.costs({ mud: 3 }) }];
const ids = places.map((place, index) =>
  crowd.add(map, place, { radius: 0.5, speed: 4, ...specials[index] }, places[(index + 1) % count]),
);
crowd.order(ids.slice(2, 11), { goal: home, formation: "box" });
for (let step = 0; step < 120; step++) {
  crowd.step(map, 1 / 30);
  mix(crowd.positions());
}
mix(crowd.toBytes());
console.log(`hash ${(hash >>> 0).toString(16).padStart(8, "0")}`);
