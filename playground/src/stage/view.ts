import { pointAt, type Xy } from "./points";

/** How far the user can zoom from the view that shows everything. */
const ZOOM_RANGE = { out: 20, in: 2000 };

/** The pixels at each edge that are left to the controls. */
export interface Margins {
  top: number;
  side: number;
  bottom: number;
}

/** Which part of the level is on the screen. */
export class View {
  /** From the level to CSS pixels. */
  matrix = new DOMMatrix();
  /** Whether the user has panned or zoomed since the last fit. */
  moved = false;
  #fittedPixel = 1;

  /** The size of a CSS pixel in the level. */
  get pixel(): number {
    return 1 / Math.hypot(this.matrix.a, this.matrix.b);
  }

  toLevel(screen: Xy): Xy {
    const { x, y } = this.matrix.inverse().transformPoint(screen);
    return { x, y };
  }

  toScreen({ x, y }: Xy): Xy {
    const screen = this.matrix.transformPoint({ x, y });
    return { x: screen.x, y: screen.y };
  }

  /** Shows all of `bounds`, after turning or flipping the level by `orientation`. */
  fit(
    bounds: ArrayLike<number>,
    screen: Xy,
    margins: Margins,
    orientation = new DOMMatrix(),
  ): void {
    const low = orientation.transformPoint(pointAt(bounds, 0));
    const high = orientation.transformPoint(pointAt(bounds, 1));
    const width = Math.max(screen.x - 2 * margins.side, 1);
    const height = Math.max(screen.y - margins.top - margins.bottom, 1);
    const scale = Math.min(width / Math.abs(high.x - low.x), height / Math.abs(high.y - low.y));
    this.matrix = new DOMMatrix()
      .translate(screen.x / 2, margins.top + height / 2)
      .scale(scale)
      .translate(-(low.x + high.x) / 2, -(low.y + high.y) / 2)
      .multiply(orientation);
    this.#fittedPixel = this.pixel;
    this.moved = false;
  }

  /** Brings what is at the screen point `from` to `to`, magnified by `zoom`. */
  shift(from: Xy, to: Xy, zoom = 1): void {
    const zoomed = this.#fittedPixel / this.pixel;
    const allowed = Math.min(Math.max(zoomed * zoom, 1 / ZOOM_RANGE.out), ZOOM_RANGE.in) / zoomed;
    const change = new DOMMatrix().translate(to.x, to.y).scale(allowed).translate(-from.x, -from.y);
    this.matrix = change.multiply(this.matrix);
    this.moved = true;
  }
}
