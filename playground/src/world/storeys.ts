/** The playground shows a map from above: the ground, and all other storeys as decks over it. */

import type { NavMap, Path, Place } from "navcircle";
import { distance, points, type Xy } from "../stage/points";

/** A point on the storey that is seen there. */
export function onTop(map: NavMap, { x, y }: Xy): Place {
  const hasFloor = (_: string, storey: number) =>
    storey === 0 || map.clearance({ x, y, storey }) > 0;
  return { x, y, storey: map.storeys().findLastIndex(hasFloor) };
}

/** The rings of each deck. */
export function decksOf(map: NavMap): Float64Array[][] {
  return map
    .storeys()
    .slice(1)
    .map((_, deck) => map.outline(deck + 1));
}

/** The lines of a path's trace that are on a deck. */
export function raisedParts(path: Path, trace: Float64Array): Xy[][] {
  const corners = points(trace);
  let walked = 0;
  return corners.slice(1).flatMap((to, index) => {
    const from = corners[index] ?? to;
    walked += distance(from, to);
    return path.storeyAt(walked - distance(from, to) / 2) > 0 ? [[from, to]] : [];
  });
}
