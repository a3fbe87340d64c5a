import { points, type Xy } from "./points";
import type { View } from "./view";

export const COLORS = {
  wall: "#1b2340",
  floor: "#fdfaf2",
  margin: "#ead9b3",
  circle: "#1690b0",
  disc: "#30c0ff1c",
  start: "#12a150",
  goal: "#e8453c",
  path: "#2f6fe4",
  gold: "#ffc53d",
  white: "#ffffff",
};

export function line(corners: Xy[], outline = new Path2D()): Path2D {
  for (const [index, { x, y }] of corners.entries()) {
    if (index === 0) outline.moveTo(x, y);
    else outline.lineTo(x, y);
  }
  return outline;
}

export function rings(flats: ArrayLike<number>[]): Path2D {
  const outline = new Path2D();
  for (const flat of flats) line(points(flat), outline).closePath();
  return outline;
}

export function disc({ x, y }: Xy, radius: number, outline = new Path2D()): Path2D {
  outline.moveTo(x + radius, y);
  outline.arc(x, y, radius, 0, 2 * Math.PI);
  return outline;
}

/** Paints on a canvas in the level's coordinates. */
export class Pen {
  /** The size of a CSS pixel in the level. */
  readonly pixel: number;

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly view: View,
  ) {
    context.reset();
    context.setTransform(new DOMMatrix().scale(devicePixelRatio).multiply(view.matrix));
    context.lineCap = "round";
    context.lineJoin = "round";
    this.pixel = view.pixel;
  }

  fill(outline: Path2D, color: string, rule: CanvasFillRule = "nonzero"): void {
    this.context.fillStyle = color;
    this.context.fill(outline, rule);
  }

  /** The width and the dashes are in pixels. */
  stroke(outline: Path2D, color: string, width: number, dashes: number[] = []): void {
    this.context.setLineDash(dashes.map((dash) => dash * this.pixel));
    this.context.strokeStyle = color;
    this.context.lineWidth = width * this.pixel;
    this.context.stroke(outline);
  }

  /** A white-rimmed dot with a radius in pixels. */
  dot(at: Xy, radius: number, color: string): void {
    this.fill(disc(at, (radius + 2) * this.pixel), COLORS.white);
    this.fill(disc(at, radius * this.pixel), color);
  }

  /** The handles on a trip's two ends. */
  ends(start: Xy | undefined, goal: Xy | undefined): void {
    for (const [at, color] of [
      [start, COLORS.start],
      [goal, COLORS.goal],
    ] as const) {
      if (!at) continue;
      this.fill(disc(at, 16 * this.pixel), `${color}38`);
      this.dot(at, 8, color);
    }
    if (goal) this.fill(disc(goal, 3 * this.pixel), COLORS.white);
  }

  /** Paints with the origin at `at`, +x toward `ahead`, and a unit of `size`. */
  facing(at: Xy, ahead: Xy, size: number, paint: () => void): void {
    this.context.save();
    this.context.translate(at.x, at.y);
    this.context.rotate(Math.atan2(ahead.y - at.y, ahead.x - at.x));
    this.context.scale(size, size);
    paint();
    this.context.restore();
  }
}
