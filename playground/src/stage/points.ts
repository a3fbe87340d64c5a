/** Reading the library's flat arrays, and telling what the pointer is on. */

export interface Xy {
  x: number;
  y: number;
}

/** The point with this index in x, y, x, y... */
export function pointAt(flat: ArrayLike<number>, index = 0): Xy {
  return { x: flat[2 * index] ?? 0, y: flat[2 * index + 1] ?? 0 };
}

export function points(flat: ArrayLike<number>): Xy[] {
  return Array.from({ length: flat.length / 2 }, (_, index) => pointAt(flat, index));
}

/** The circle with this index in x, y, r, x, y, r... */
export function circleAt(flat: ArrayLike<number>, index = 0): Xy & { r: number } {
  return { x: flat[3 * index] ?? 0, y: flat[3 * index + 1] ?? 0, r: flat[3 * index + 2] ?? 0 };
}

export function distance(a: Xy, b: Xy): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** Where `point` gets to when the pointer goes from `from` to `to`. */
export function carried(point: Xy, from: Xy, to: Xy): Xy {
  return { x: point.x + to.x - from.x, y: point.y + to.y - from.y };
}

export function between(a: Xy, b: Xy, share = 0.5): Xy {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

/** The unit vector from one point to another, or along x if they are the same. */
export function direction(from: Xy, to: Xy): Xy {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  return { x: Math.cos(angle), y: Math.sin(angle) };
}

export function ahead(from: Xy, way: Xy, length: number): Xy {
  return { x: from.x + way.x * length, y: from.y + way.y * length };
}

export function nearestOf<T extends Xy>(all: Iterable<T>, { x, y }: Xy): T | undefined {
  let [best, least]: [T | undefined, number] = [undefined, Infinity];
  for (const one of all) {
    const squared = (one.x - x) ** 2 + (one.y - y) ** 2;
    if (squared < least) [best, least] = [one, squared];
  }
  return best;
}

/** An upright rectangle. */
export interface Box {
  low: Xy;
  high: Xy;
}

export function boxRound(all: Xy[]): Box {
  const [low, high] = [
    { x: Infinity, y: Infinity },
    { x: -Infinity, y: -Infinity },
  ];
  for (const { x, y } of all) {
    [low.x, low.y] = [Math.min(low.x, x), Math.min(low.y, y)];
    [high.x, high.y] = [Math.max(high.x, x), Math.max(high.y, y)];
  }
  return { low, high };
}

export function grown({ low, high }: Box, by: number): Box {
  return { low: { x: low.x - by, y: low.y - by }, high: { x: high.x + by, y: high.y + by } };
}

export function cornersOf({ low, high }: Box): Xy[] {
  return [low, { x: high.x, y: low.y }, high, { x: low.x, y: high.y }];
}

export function meets(a: Box, b: Box): boolean {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

/** Whether a point is in a box, or within `slack` of it. */
export function holds({ low, high }: Box, { x, y }: Xy, slack = 0): boolean {
  return x >= low.x - slack && x <= high.x + slack && y >= low.y - slack && y <= high.y + slack;
}
