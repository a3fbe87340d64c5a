import type { Costs, NavMap, NoPath, Path, Place } from "navcircle";
import { circleAt, distance, pointAt, type Xy } from "../stage/points";
import type { Route, Trip } from "./messages";
import { onTop, raisedParts } from "./storeys";

/** A browser's clock is too coarse for one query, so it is repeated for this many milliseconds. */
const BATCH_MILLISECONDS = 2;
const BATCHES = 3;

/** From the roomiest place to one far off, at a radius that just passes. */
export function someTrip(map: NavMap): Trip {
  const circles = map.circles();
  let start = circleAt(circles);
  for (let index = 1; index < circles.length / 3; index++) {
    if (circleAt(circles, index).r > start.r) start = circleAt(circles, index);
  }
  const goal = Array.from({ length: 24 }, (_, seed) => map.randomPoint(start, start.r / 20, seed))
    .flatMap((place) => (place ? [pointAt(place)] : []))
    .reduce<Xy>((a, b) => (distance(b, start) > distance(a, start) ? b : a), start);
  return { start, goal, radius: (map.widest(start, goal) ?? 0) / 2 };
}

/** A disc may shift off a wall, as long as it still covers the end. */
export function fitted(map: NavMap, end: Xy, radius: number): Place {
  const place = map.nearestPlace(onTop(map, end), radius);
  return place && distance(place, end) <= radius ? place : onTop(map, end);
}

export function routeOf(map: NavMap, { start, goal, radius }: Trip, costs?: Costs): Route {
  const [from, to] = [fitted(map, start, radius), fitted(map, goal, radius)];
  const { result, microseconds } = timed(() => map.path(from, to, { radius, costs }));
  const outcome = result.found ? result.length : result.message;
  const shown = result.found ? result : map.pathToward(from, to, { radius, costs });
  const trace = shown.found ? shown.polyline(radius / 500 || 1) : new Float64Array();
  const raised = shown.found ? raisedParts(shown, trace) : [];
  if (shown.found) shown.free();
  return { trace, raised, outcome, microseconds };
}

/** The fastest batch counts, since whatever interrupts the worker makes one slower. */
function timed(query: () => Path | NoPath): { result: Path | NoPath; microseconds: number } {
  // The first run may have to wait for the browser's compiler.
  let result = query();
  let fastest = Infinity;
  for (let batch = 0; batch < BATCHES; batch++) {
    const began = performance.now();
    let [count, elapsed] = [0, 0];
    for (; elapsed < BATCH_MILLISECONDS; count++) {
      if (result.found) result.free();
      result = query();
      elapsed = performance.now() - began;
    }
    fastest = Math.min(fastest, elapsed / count);
    // A query this slow is timed well enough by one run.
    if (fastest > 10 * BATCH_MILLISECONDS) break;
  }
  return { result, microseconds: 1000 * fastest };
}
