import instantiate, { Snek } from "../../wasm/snek";
import { endsOf, isClosed } from "../draw/plan";
import type { Sheet } from "../draw/shelf";
import { button, byId, chosen, offer, setText } from "../page/elements";
import { dismiss, report } from "../page/notice";
import type { Tab } from "../page/tab";
import { messageOf } from "../page/wording";
import type { Pen } from "../stage/pen";
import { distance, pointAt, type Xy } from "../stage/points";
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
  readonly #scoreboard: Scoreboard;
  readonly #introduction = byId("snek-text").textContent ?? "";
  #loading: Promise<unknown> | undefined;
  #game: Snek | undefined;
  /** The pointer that has hold of the snake. Other fingers may rest on the screen. */
  #holder: number | undefined;
  /** The size of the stage that the arena was fitted to. */
  #fitted: Xy = { x: 0, y: 0 };

  constructor(private readonly drawing: () => Sheet) {
    this.#scoreboard = new Scoreboard(drawing().plan);
    offer("arenas", [...Object.keys(ARENAS), OWN_ARENA]);
    this.#menu.onchange = () => this.#showMenu();
    this.#menu.onsubmit = async (event) => {
      event.preventDefault();
      await this.#setUp();
      this.#menu.hidden = !!this.#game;
    };
    button("snek-quit").onclick = () => this.#showMenu();
    // On the window, so that a flick past the edge of the canvas still counts.
    addEventListener("pointerdown", (event) => this.#follow(event));
    addEventListener("pointermove", (event) => this.#follow(event));
    for (const type of ["pointerup", "pointercancel"] as const) {
      addEventListener(type, ({ pointerId }) => {
        if (pointerId === this.#holder) this.#holder = undefined;
      });
    }
    this.#stage.canvas.oncontextmenu = (event) => event.preventDefault();
  }

  enter(): void {
    this.#showMenu();
  }

  leave(): void {
    this.#menu.hidden = false;
  }

  shortcut({ key }: KeyboardEvent): void {
    if (key !== "Escape") return;
    this.#showMenu();
    button("play").focus();
  }

  /** Turns the arena on its side if it is larger that way. */
  fit(view: View, screen: Xy): void {
    if (!this.#game) return;
    this.#pauseIfResized();
    this.#fitted = screen;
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

  /** Turning a phone moves the arena under the finger. */
  #pauseIfResized(): void {
    if (distance(this.#fitted, this.#stage.size) > 0) this.#game?.pause();
  }

  #showMenu(): void {
    this.#showCard("Speed Snek", this.#introduction, "Play");
    this.#menu.classList.remove("over");
    this.#setUp();
  }

  async #setUp(): Promise<void> {
    dismiss();
    this.#loading ??= instantiate();
    await this.#loading.catch((error) => {
      this.#loading = undefined;
      throw error;
    });
    const [arena, rivals] = [chosen("arenas"), Number(chosen("rivals"))];
    const { plan, yUp } = this.drawing();
    const { circles, links } = ARENAS[arena] ?? plan;
    const down = arena === OWN_ARENA && yUp ? -1 : 1;
    this.#game?.free();
    this.#game = undefined;
    this.#scoreboard.begin(arena === OWN_ARENA ? plan : arena, rivals);
    this.#stage.fit();
    try {
      this.#game = new Snek(
        Float64Array.from(circles.flatMap(({ x, y, r }) => [x, down * y, r])),
        Uint32Array.from(links.filter((link) => !isClosed(link)).flatMap(endsOf)),
        rivals,
        Math.random() * 2 ** 32,
      );
    } catch (error) {
      const cause = circles.length > 0 ? messageOf(error) : "it has no circles";
      report(`Your drawing makes no arena: ${cause}. Change it in Draw.`);
    }
  }

  #follow(event: PointerEvent): void {
    const game = this.#game;
    if (!this.#isLive || !game) return;
    this.#pauseIfResized();
    // Once the finger is lifted, only one that is put down afresh takes over.
    const isNew = event.pointerType !== "touch" || event.type === "pointerdown";
    if (game.isWaiting || (isNew && this.#holder === undefined)) this.#holder = event.pointerId;
    if (event.pointerId !== this.#holder || event.target === byId("snek-quit")) return;
    // A frame's worth of movement comes as one event, with the positions on the way inside it.
    const samples = event.getCoalescedEvents?.() ?? [];
    for (const sample of samples.length > 0 ? samples : [event]) {
      const { x, y } = this.#stage.view.toLevel(this.#stage.locate(sample));
      game.point(sample.timeStamp / 1000, x, y);
    }
  }

  #showEnding(verdict: string): void {
    this.#showCard("Game over", verdict, "Play again");
    this.#menu.classList.add("over");
    button("play").focus();
  }

  #showCard(title: string, text: string, action: string): void {
    setText("snek-title", title);
    setText("snek-text", text);
    setText("play", action);
    this.#menu.hidden = false;
  }
}
