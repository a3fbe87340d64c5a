import type { Costs, NavMap } from "navcircle";
import { ahead, direction, type Xy } from "../stage/points";
import type { Brush } from "./messages";
import { onTop } from "./storeys";

const KINDS = new Map<string, { factor: number | "never"; color: string }>([
  ["road", { factor: 0.4, color: "#d9b98a" }],
  ["wood", { factor: 2, color: "#b5dba0" }],
  ["swamp", { factor: 5, color: "#8fae8b" }],
  ["lake", { factor: "never", color: "#8ec5f0" }],
]);

/** The sides of each round end of a stroke. */
const SIDES = 6;

/** Everybody has the same. A map without these kinds is searched without any. */
export function costsOn(map: NavMap): Costs | undefined {
  const factors = [...KINDS].filter(([kind]) => map.kinds().includes(kind));
  if (factors.length === 0) return undefined;
  return map.costs(Object.fromEntries(factors.map(([kind, { factor }]) => [kind, factor])));
}

export function colorOf(kind: string, index: number): string {
  return KINDS.get(kind)?.color ?? `hsl(${137 * index} 45% 82%)`;
}

export function stroke(map: NavMap, brush: Brush, from: Xy, to: Xy, radius: number): void {
  const { storey } = onTop(map, from);
  const way = direction(from, to);
  const shape = [to, from].flatMap((end, half) =>
    Array.from({ length: SIDES + 1 }, (_, corner) => {
      const angle = Math.atan2(way.y, way.x) + Math.PI * (half + corner / SIDES - 0.5);
      return ahead(end, { x: Math.cos(angle), y: Math.sin(angle) }, radius);
    }),
  );
  if (brush === "dig") map.dig(shape, storey);
  else if (brush === "wall") map.fill(shape, storey);
  else map.paint(brush, shape);
}
