import { COLORS, disc, type Pen } from "./pen";
import type { Xy } from "./points";
import type { Stage } from "./stage";
import type { Drag, Tool } from "./tool";

const ARROWS: Record<string, Xy> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const ZOOMS: Record<string, number> = { "+": 1.25, "=": 1.25, "-": 0.8 };

/** The pixels from the edge at which the cursor stops, and the view pans instead. */
const EDGE = 24;

/** A pointer that is worked from the keyboard, so that every tool can be. */
export class Cursor {
  #at: Xy | undefined;
  #held: { drag: Drag; moved: boolean } | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly tool: () => Tool,
  ) {
    stage.overlay = (pen) => this.#paint(pen);
    stage.canvas.addEventListener("blur", () => this.#putAway());
    stage.canvas.addEventListener("pointerdown", () => this.#putAway(), { capture: true });
    stage.canvas.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !this.#obey(event)) return;
      event.preventDefault();
      stage.repaint();
    };
  }

  #obey({ key, shiftKey }: KeyboardEvent): boolean {
    const at = this.#at ?? { x: this.stage.size.x / 2, y: this.stage.size.y / 2 };
    const [arrow, zoom] = [ARROWS[key], ZOOMS[key]];
    if (arrow) this.#move(at, arrow, shiftKey ? 2 : 16);
    else if (zoom) this.stage.shift(at, at, zoom);
    else if (key === "Enter" || key === " ") this.#press(at, key === " ");
    else if (key === "Escape") this.#putAway();
    else return false;
    return true;
  }

  #move(from: Xy, arrow: Xy, pixels: number): void {
    const { size, view } = this.stage;
    const wanted = { x: from.x + arrow.x * pixels, y: from.y + arrow.y * pixels };
    const within = (value: number, most: number) => Math.min(Math.max(value, EDGE), most - EDGE);
    this.#at = { x: within(wanted.x, size.x), y: within(wanted.y, size.y) };
    if (this.#at.x !== wanted.x || this.#at.y !== wanted.y) this.stage.shift(wanted, this.#at);
    if (!this.#held) return;
    this.#held.moved = true;
    this.#held.drag.move(view.toLevel(this.#at));
  }

  #press(screen: Xy, holds: boolean): void {
    const [at, held] = [this.stage.view.toLevel(screen), this.#held];
    this.#at = screen;
    this.#held = undefined;
    const drag = held?.drag ?? this.tool().grab?.(at);
    if (!drag) this.tool().tap?.(at);
    else if (holds && !held) this.#held = { drag, moved: false };
    else drag.drop?.(at, held?.moved ?? false);
  }

  letGo(): void {
    const held = this.#held;
    this.#held = undefined;
    held?.drag.cancel?.();
  }

  #putAway(): void {
    this.letGo();
    this.#at = undefined;
    this.stage.repaint();
  }

  #paint(pen: Pen): void {
    if (!this.#at) return;
    const ring = disc(this.stage.view.toLevel(this.#at), (this.#held ? 5 : 9) * pen.pixel);
    pen.stroke(ring, COLORS.wall, 6);
    pen.stroke(ring, COLORS.gold, 3);
  }
}
