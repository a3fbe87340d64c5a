import type { NavMap } from "navcircle";
import { COLORS, disc, line, Pen, rings, type Viewport } from "../stage/pen";
import {
  type Box,
  boxRound,
  circleAt,
  distance,
  grown,
  holds,
  meets,
  points,
} from "../stage/points";
import type { Backdrop, Wishes } from "./messages";
import { colorOf } from "./terrain";

/** Circles, and links between circles, with a smaller radius in pixels would only be noise. */
const LEAST_CIRCLE = 7;
const LEAST_LINK = 4;

/** So would the outlines of walls with fewer pixels than this for each corner. */
const LEAST_ROOM = 30;

/** Paints a map. After a change it paints the floor again only where that was. */
export class Scenery {
  readonly #floor = blank();
  readonly #whole = blank();
  #pen: Pen | undefined;
  #painted = { look: "", revision: 0n, showsCircles: false };
  #walls: { ring: Float64Array; box: Box }[] = [];

  constructor(private readonly map: NavMap) {}

  /** The picture, unless it is the same as last time. */
  paint({ viewport, margin, showsCircles }: Wishes): Backdrop | undefined {
    const [before, { revision }] = [this.#painted, this.map];
    const look = JSON.stringify([viewport, margin]);
    this.#painted = { look, revision, showsCircles };
    if (revision !== before.revision) {
      this.#walls = this.map.outline(0).map((ring) => ({ ring, box: boxRound(points(ring)) }));
    }
    if (look !== before.look || !this.#pen) {
      this.#pen = new Pen(this.#floor, viewport);
      this.#paintFloor(this.#pen, this.#pen.visible, margin);
    } else if (revision !== before.revision) {
      const changed = this.map.changesSince(before.revision)?.flatMap((it) => points(it.bounds));
      this.#paintFloor(this.#pen, changed ? boxRound(changed) : this.#pen.visible, margin);
    } else if (showsCircles === before.showsCircles) return undefined;
    return this.#compose(viewport, showsCircles);
  }

  /** The floor is shaded where it is too near a wall for the center of a disc of this radius. */
  #paintFloor(pen: Pen, changed: Box, margin: number): void {
    const reach = margin + 3 * pen.pixel;
    const area = grown(changed, reach);
    const [heeded, { size }] = [grown(area, reach), pen.viewport];
    const floor = rings(this.#walls.filter(({ box }) => meets(box, heeded)).map((it) => it.ring));
    const inSight = pen.visible;
    const corners = this.#walls.reduce(
      (sum, { ring, box }) => sum + (meets(box, inSight) ? ring.length / 2 : 0),
      0,
    );
    pen.context.save();
    wipeAndClip(pen, area);
    pen.fill(floor, COLORS.floor, "evenodd");
    pen.context.globalCompositeOperation = "source-atop";
    for (const [index, kind] of this.map.kinds().entries()) {
      if (kind !== "ground")
        pen.fill(rings(this.map.terrain(kind)), colorOf(kind, index), "evenodd");
    }
    if (margin > pen.pixel) pen.stroke(floor, COLORS.margin, (2 * margin) / pen.pixel);
    pen.context.globalCompositeOperation = "source-over";
    if (corners * LEAST_ROOM < size.x * size.y) pen.stroke(floor, COLORS.wall, 1.5);
    pen.context.restore();
  }

  #compose(viewport: Viewport, showsCircles: boolean): Backdrop | undefined {
    if (!this.#floor || !this.#whole) return undefined;
    const pen = new Pen(this.#whole, viewport);
    pen.paste(this.#floor.canvas, viewport);
    pen.context.globalCompositeOperation = "source-atop";
    if (showsCircles) paintCircles(pen, this.map);
    return { image: this.#whole.canvas.transferToImageBitmap(), viewport };
  }
}

/** One that is painted here and now. The graphics card's queue is shared with the page. */
function blank(): OffscreenCanvasRenderingContext2D | null {
  return new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
}

/** Keeps to whole pixels, or the patch would have a seam. */
function wipeAndClip({ context }: Pen, { low, high }: Box): void {
  const transform = context.getTransform();
  const onCanvas = boxRound([low, high].map((corner) => transform.transformPoint(corner)));
  const [x, y] = [Math.floor(onCanvas.low.x), Math.floor(onCanvas.low.y)];
  const patch = [x, y, Math.ceil(onCanvas.high.x) - x, Math.ceil(onCanvas.high.y) - y] as const;
  context.resetTransform();
  context.clearRect(...patch);
  context.beginPath();
  context.rect(...patch);
  context.clip();
  context.setTransform(transform);
}

/** Paints the largest first, and leaves out those that nearly repeat one that is there. */
function paintCircles(pen: Pen, map: NavMap): void {
  const [flat, links, { visible }] = [map.circles(), map.links(), pen];
  const shown = (index: number | undefined, least: number) => {
    const circle = circleAt(flat, index);
    return circle.r >= least * pen.pixel && holds(visible, circle, circle.r);
  };
  const candidates = [];
  for (let index = 0; index < flat.length / 3; index++) {
    if (shown(index, LEAST_CIRCLE)) candidates.push(circleAt(flat, index));
  }
  const painted: typeof candidates = [];
  for (const circle of candidates.sort((a, b) => b.r - a.r)) {
    if (painted.some((other) => distance(other, circle) < 0.8 * other.r)) continue;
    painted.push(circle);
    pen.fill(disc(circle, circle.r), COLORS.disc);
    pen.stroke(disc(circle, circle.r), `${COLORS.circle}58`, 1);
  }
  const axis = new Path2D();
  for (let index = 0; index < links.length; index += 2) {
    if (!shown(links[index], LEAST_LINK) && !shown(links[index + 1], LEAST_LINK)) continue;
    const ends = [circleAt(flat, links[index]), circleAt(flat, links[index + 1])];
    // Spokes into the corners of rooms lead nowhere.
    if (ends.every(({ r }) => r > 0)) line(ends, axis);
  }
  pen.stroke(axis, `${COLORS.circle}68`, 1);
}
