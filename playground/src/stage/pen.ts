import { type Box, boxRound, points, type Xy } from "./points";

/** What a canvas shows. It is plain enough to be posted to a worker. */
export interface Viewport {
  /** From the level to CSS pixels. */
  matrix: DOMMatrix;
  size: Xy;
  /** The canvas's pixels for each CSS pixel. */
  density: number;
}

export const COLORS = {
  wall: "#1b2340",
  floor: "#fdfaf2",
  margin: "#ead9b3",
  circle: "#1690b0",
  disc: "#30c0ff1c",
  start: "#12a150",
  goal: "#e8453c",
  path: "#2f6fe4",
  oneWay: "#c2410c",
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

/** Each ends with a line to its start, since `closePath` takes time for all the rings before it. */
export function rings(flats: ArrayLike<number>[]): Path2D {
  const outline = new Path2D();
  for (const corners of flats.map(points)) line(corners.concat(corners.slice(0, 1)), outline);
  return outline;
}

/** The two barbs of an arrow that points from `from` to `tip`. */
export function arrowhead(from: Xy, tip: Xy, size: number, outline = new Path2D()): Path2D {
  const back = Math.atan2(from.y - tip.y, from.x - tip.x);
  const barb = (turn: number) => ({
    x: tip.x + size * Math.cos(back + turn),
    y: tip.y + size * Math.sin(back + turn),
  });
  return line([barb(-0.6), tip, barb(0.6)], outline);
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
  readonly context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

  /** Wipes the canvas, and makes it the viewport's size. */
  constructor(
    context: Pen["context"] | null,
    readonly viewport: Viewport,
  ) {
    if (!context) throw new Error("This browser cannot paint on a canvas.");
    const { matrix, size, density } = viewport;
    const [width, height] = [Math.round(size.x * density), Math.round(size.y * density)];
    if (context.canvas.width === width && context.canvas.height === height) context.reset();
    else Object.assign(context.canvas, { width, height });
    context.setTransform(new DOMMatrix().scale(density).multiply(matrix));
    context.lineCap = "round";
    context.lineJoin = "round";
    this.context = context;
    this.pixel = 1 / Math.hypot(matrix.a, matrix.b);
  }

  /** The part of the level that is on the canvas. */
  get visible(): Box {
    const { matrix, size } = this.viewport;
    return boxRound([{ x: 0, y: 0 }, size].map((at) => matrix.inverse().transformPoint(at)));
  }

  /** Lays down a picture that was painted for some viewport, this one or another. */
  paste(image: CanvasImageSource, { matrix, size }: Viewport): void {
    const { a, b, c, d, e, f } = matrix.inverse();
    this.context.save();
    this.context.transform(a, b, c, d, e, f);
    this.context.drawImage(image, 0, 0, size.x, size.y);
    this.context.restore();
  }

  /** Browsers fill discs one by one much faster than as one outline. */
  discs(circles: Iterable<Xy & { r: number }>, color: string, grownBy = 0): void {
    this.context.fillStyle = color;
    for (const { x, y, r } of circles) {
      this.context.beginPath();
      this.context.arc(x, y, r + grownBy, 0, 2 * Math.PI);
      this.context.fill();
    }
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
