import { byId, choose, chosen, setText } from "../page/elements";
import { Cursor } from "./cursor";
import { listenToPointers } from "./pointers";
import type { Stage } from "./stage";
import type { Tool } from "./tool";

/** A tab's tool buttons, hint and "show all" button, connected to its stage. */
export class Toolbox {
  readonly #cursor: Cursor;
  readonly #callOffPointer: () => void;

  constructor(
    private readonly tab: string,
    private readonly stage: Stage,
    private readonly tools: Record<string, Tool>,
  ) {
    this.#cursor = new Cursor(stage, () => this.#tool);
    this.#callOffPointer = listenToPointers(stage, () => this.#tool);
    byId(`${tab}-tools`).addEventListener("change", () => this.pick(this.picked));
    byId(`${tab}-fit`).onclick = () => stage.fit();
    this.pick(this.picked);
  }

  get picked(): string {
    return chosen(`${this.tab}-tools`);
  }

  pick(name: string): void {
    this.letGo();
    choose(`${this.tab}-tools`, name);
    setText(`${this.tab}-hint`, this.#tool.hint);
    for (const options of byId(`${this.tab}-tab`).querySelectorAll<HTMLElement>("[data-tool]")) {
      options.hidden = options.dataset.tool !== name;
    }
    this.stage.repaint();
  }

  /** Calls off any drag: what it holds may have changed or gone. */
  letGo(): void {
    this.#cursor.letGo();
    this.#callOffPointer();
  }

  get #tool(): Tool {
    return this.tools[this.picked] ?? { hint: "" };
  }
}
