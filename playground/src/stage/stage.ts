import { Pen } from "./pen";
import type { Xy } from "./points";
import { type Margins, View } from "./view";

/** Leaves room for the hint and the tools. */
export const WORKBENCH_MARGINS: Margins = { top: 60, side: 18, bottom: 84 };

/** What a stage shows. */
export interface Scene {
  /** Points the view at everything. */
  fit(view: View, screen: Xy): void;
  /** Paints what seldom changes. */
  paintBackdrop(pen: Pen): void;
  /** Paints the rest, `seconds` after the last time. Returns whether it is still moving. */
  paint(pen: Pen, seconds: number): boolean;
}

/** A canvas that is painted only when something has changed, over a backdrop that is kept. */
export class Stage {
  readonly view = new View();
  /** Painted over the scene. */
  overlay: ((pen: Pen) => void) | undefined;
  readonly #backdrop = document.createElement("canvas");
  #isBackdropStale = true;
  #wantsFit = true;
  #isFrameDue = false;
  #lastFrame = 0;

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly scene: Scene,
  ) {
    this.#backdrop.ariaHidden = "true";
    canvas.before(this.#backdrop);
    new ResizeObserver(() => (this.view.moved ? this.repaintAll() : this.fit())).observe(canvas);
  }

  get size(): Xy {
    return { x: this.canvas.clientWidth, y: this.canvas.clientHeight };
  }

  /** Where an event happened, in pixels from the canvas's corner. */
  locate(event: MouseEvent): Xy {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  fit(): void {
    this.#wantsFit = true;
    this.repaintAll();
  }

  shift(from: Xy, to: Xy, zoom = 1): void {
    this.view.shift(from, to, zoom);
    this.repaintAll();
  }

  repaintAll(): void {
    this.#isBackdropStale = true;
    this.repaint();
  }

  repaint(): void {
    if (this.#isFrameDue) return;
    this.#isFrameDue = true;
    requestAnimationFrame((now) => this.#frame(now));
  }

  #frame(now: number): void {
    this.#isFrameDue = false;
    if (this.size.x === 0 || this.size.y === 0) return;
    const seconds = Math.min((now - this.#lastFrame) / 1000, 0.1);
    this.#lastFrame = now;
    if (this.#wantsFit) this.scene.fit(this.view, this.size);
    if (this.#isBackdropStale) this.scene.paintBackdrop(this.#penFor(this.#backdrop));
    this.#wantsFit = false;
    this.#isBackdropStale = false;
    const pen = this.#penFor(this.canvas);
    if (this.scene.paint(pen, seconds)) this.repaint();
    this.overlay?.(pen);
  }

  #penFor(canvas: HTMLCanvasElement): Pen {
    const viewport = { matrix: this.view.matrix, size: this.size, density: devicePixelRatio };
    return new Pen(canvas.getContext("2d"), viewport);
  }
}
