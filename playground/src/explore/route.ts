import type { NavMap, NoPath, Path } from "navcircle";
import { figure, sentence, setText } from "../page/elements";
import { COLORS, disc, line, type Pen } from "../stage/pen";
import { circleAt, distance, pointAt, points, type Xy } from "../stage/points";

export interface Trip {
  start: Xy;
  goal: Xy;
  radius: number;
}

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

/** The path of a trip, with its length and its time in the panel. */
export class Route {
  readonly #trace: Xy[] = [];
  readonly #isPartial: boolean = false;

  constructor(
    map: NavMap,
    private readonly trip: Trip,
  ) {
    const { radius } = trip;
    // The disc may shift off a wall, as long as it still covers the end.
    const fitted = (end: Xy) => {
      const place = map.nearestPoint(end, radius);
      return place && distance(pointAt(place), end) <= radius ? place : end;
    };
    const [from, to] = [fitted(trip.start), fitted(trip.goal)];
    const { result, microseconds } = timed(() => map.path(from, to, radius));
    setText("path-length", result.found ? figure(result.length) : "No path");
    setText("path-time", `${figure(microseconds, 2)} µs`);
    setText("path-note", result.found ? "" : sentence(result.message));
    const shown = result.found ? result : map.pathToward(from, to, radius);
    if (!shown.found) return;
    this.#trace = points(shown.polyline(radius / 500 || 1));
    this.#isPartial = !result.found;
    shown.free();
  }

  paint(pen: Pen): void {
    const { radius } = this.trip;
    const [trace, color] = [line(this.#trace), this.#isPartial ? COLORS.goal : COLORS.path];
    if (radius > 0) pen.stroke(trace, `${color}30`, (2 * radius) / pen.pixel);
    pen.stroke(trace, color, 3, this.#isPartial ? [4, 7] : []);
    for (const end of [this.#trace[0], this.#trace.at(-1)]) {
      if (end) pen.stroke(disc(end, radius), color, 1.5);
    }
  }
}

/** The fastest batch counts, since whatever interrupts the page makes one slower. */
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
  }
  return { result, microseconds: 1000 * fastest };
}
