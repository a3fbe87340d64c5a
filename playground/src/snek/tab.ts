import init, { Snek } from "../../wasm/snek";
import { endsOf, isClosed, type Plan } from "../draw/plan";
import { button, byId, chosen, create, setText } from "../page/elements";
import { dismiss, report } from "../page/notice";
import type { Tab } from "../page/tab";
import type { Pen } from "../stage/pen";
import { pointAt, type Xy } from "../stage/points";
import { type Scene, Stage } from "../stage/stage";
import type { View } from "../stage/view";
import { ARENAS } from "./arenas";
import { paintArena, paintFrame } from "./paint";
import { Scoreboard } from "./scoreboard";

const OWN_ARENA = "My drawing";
const MARGINS = { top: 20, side: 16, bottom: 24 };

/** Speed Snek. The rules are in Rust: this feeds them the pointer and shows what comes of it. */
export class SnekTab implements Tab, Scene {
  readonly #stage = new Stage(byId("snek-canvas"), this);
  readonly #menu = byId<HTMLFormElement>("snek-menu");
  readonly #scoreboard = new Scoreboard();
  #game: Snek | undefined;

  constructor(private readonly drawing: () => Plan) {
    for (const [index, value] of [...Object.keys(ARENAS), OWN_ARENA].entries()) {
      const radio = Object.assign(create("input"), {
        type: "radio",
        name: "arena",
        value,
        checked: index === 0,
      });
      byId("arenas").append(create("label", radio, value));
    }
    this.#menu.onchange = () => this.#setUp();
    this.#menu.onsubmit = (event) => {
      event.preventDefault();
      this.#setUp();
      this.#menu.hidden = !!this.#game;
    };
    // On the window, so that a flick past the edge of the canvas still counts.
    addEventListener("pointerdown", (event) => this.#follow(event));
    addEventListener("pointermove", (event) => this.#follow(event));
    this.#stage.canvas.oncontextmenu = (event) => event.preventDefault();
  }

  async enter(): Promise<void> {
    button("play").disabled = true;
    await init();
    button("play").disabled = false;
    this.#setUp();
  }

  leave(): void {
    this.#menu.hidden = false;
  }

  shortcut({ key }: KeyboardEvent): void {
    if (key !== "Escape") return;
    this.#menu.hidden = false;
    this.#setUp();
    button("play").focus();
  }

  /** Turns the arena on its side if it is larger that way. */
  fit(view: View, screen: Xy): void {
    if (!this.#game) return;
    const bounds = this.#game.bounds();
    const size = pointAt(bounds, 1);
    const turns = size.x > size.y !== screen.x > screen.y;
    view.fit(bounds, screen, MARGINS, new DOMMatrix().rotate(turns ? 90 : 0));
  }

  paintBackdrop(pen: Pen): void {
    if (this.#game) paintArena(pen, this.#game);
  }

  paint(pen: Pen): boolean {
    if (!this.#game) return false;
    const [seconds, isLive] = [performance.now() / 1000, this.#isLive];
    const frame = this.#game.advance(seconds);
    const verdict = this.#scoreboard.verdict(frame);
    if (verdict && isLive) this.#showEnding(verdict);
    paintFrame(pen, frame, this.#game.rivals(), seconds);
    this.#scoreboard.show(frame, this.#isLive);
    frame.free();
    return this.#isLive;
  }

  get #isLive(): boolean {
    return this.#menu.hidden === true;
  }

  #setUp(): void {
    const [arena, rivals] = [chosen("arenas"), Number(chosen("rivals"))];
    const { circles, links } = ARENAS[arena] ?? this.drawing();
    dismiss();
    this.#game?.free();
    this.#game = undefined;
    this.#scoreboard.begin(`${arena}, ${rivals}`);
    this.#stage.fit();
    try {
      this.#game = new Snek(
        Float64Array.from(circles.flatMap(({ x, y, r }) => [x, y, r])),
        Uint32Array.from(links.filter((link) => !isClosed(link)).flatMap(endsOf)),
        rivals,
        Math.random() * 2 ** 32,
      );
    } catch (error) {
      report(`${arena} makes no arena: ${(error as Error).message}. Change it in Draw.`);
    }
  }

  #follow(event: PointerEvent): void {
    if (!this.#isLive || !event.isPrimary) return;
    // A frame's worth of movement comes as one event, with the positions on the way inside it.
    const samples = event.getCoalescedEvents?.() ?? [];
    for (const sample of samples.length > 0 ? samples : [event]) {
      const { x, y } = this.#stage.view.toLevel(this.#stage.locate(sample));
      this.#game?.point(sample.timeStamp / 1000, x, y);
    }
  }

  #showEnding(verdict: string): void {
    setText("snek-title", "Game over");
    setText("snek-text", verdict);
    setText("play", "Play again");
    this.#menu.classList.add("over");
    this.#menu.hidden = false;
    button("play").focus();
  }
}
