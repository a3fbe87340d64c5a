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
