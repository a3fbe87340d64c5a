import type { NavMap } from "navcircle";
import { COLORS, disc, line, type Pen, rings } from "../stage/pen";
import { circleAt, distance } from "../stage/points";

/** Circles with a smaller radius in pixels would only be noise. */
const LEAST_SHOWN = 7;

/** A baked map, ready to paint. */
export class Scenery {
  readonly circles: Float64Array;
  readonly #floor: Path2D;
  readonly #axis = new Path2D();

  constructor(map: NavMap) {
    this.#floor = rings(map.outline());
    this.circles = map.circles();
    const links = map.links();
    for (let index = 0; index < links.length; index += 2) {
      const ends = [links[index], links[index + 1]].map((end) => circleAt(this.circles, end));
      // Spokes into the corners of rooms lead nowhere.
      if (ends.every(({ r }) => r > 0)) line(ends, this.#axis);
    }
  }

  /** The floor is shaded where it is too near a wall for the center of a disc of this radius. */
  paint(pen: Pen, radius: number, showsCircles: boolean): void {
    pen.fill(this.#floor, COLORS.floor, "evenodd");
    pen.context.globalCompositeOperation = "source-atop";
    if (radius > 0) pen.stroke(this.#floor, COLORS.margin, (2 * radius) / pen.pixel);
    if (showsCircles) this.#paintCircles(pen);
    pen.context.globalCompositeOperation = "source-over";
    pen.stroke(this.#floor, COLORS.wall, 1.5);
  }

  /** Paints the largest first, and leaves out those that nearly repeat one that is there. */
  #paintCircles(pen: Pen): void {
    const { clientWidth, clientHeight } = pen.context.canvas;
    const middle = pen.view.toLevel({ x: clientWidth / 2, y: clientHeight / 2 });
    const sight = (Math.hypot(clientWidth, clientHeight) / 2) * pen.pixel;
    const candidates = Array.from({ length: this.circles.length / 3 }, (_, index) =>
      circleAt(this.circles, index),
    )
      .filter(
        (circle) =>
          circle.r >= LEAST_SHOWN * pen.pixel && distance(circle, middle) < sight + circle.r,
      )
      .sort((a, b) => b.r - a.r);
    const painted: typeof candidates = [];
    for (const circle of candidates) {
      if (painted.some((other) => distance(other, circle) < 0.8 * other.r)) continue;
      painted.push(circle);
      pen.fill(disc(circle, circle.r), COLORS.disc);
      pen.stroke(disc(circle, circle.r), `${COLORS.circle}58`, 1);
    }
    pen.stroke(this.#axis, `${COLORS.circle}68`, 1);
  }
}
