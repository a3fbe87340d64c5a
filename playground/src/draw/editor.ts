import type { Drawing } from "navcircle";
import burrow from "../../../levels/burrow.json?raw";
import { keep, recall } from "../page/storage";
import type { Xy } from "../stage/points";
import { type Plan, survey } from "./plan";

const MOST_UNDO_STEPS = 500;

/** The drawing with its history. Every step is kept in the browser. */
export class Editor {
  /** What is on the screen, which during a drag is ahead of the history. */
  shown = survey(recall<Drawing>("drawing", (kept) => survey(kept).plan) ?? JSON.parse(burrow));
  /** The index of the selected circle. */
  selected: number | undefined;
  /** Where a link from the selected circle is being pulled to. */
  pulledTo: Xy | undefined;
  #past: Plan[] = [];
  #present = this.shown.plan;
  #future: Plan[] = [];

  constructor(private readonly onChange: (isFinal: boolean) => void) {}

  get plan(): Plan {
    return this.#present;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  select(index: number | undefined, pulledTo?: Xy): void {
    this.selected = index;
    this.pulledTo = pulledTo;
    this.onChange(false);
  }

  preview(plan: Plan): void {
    this.shown = survey(plan);
    this.onChange(false);
  }

  commit(plan: Drawing): void {
    this.shown = survey(plan);
    this.#past = [...this.#past.slice(1 - MOST_UNDO_STEPS), this.#present];
    this.#future = [];
    this.#settle();
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #travel(from: Plan[], to: Plan[]): void {
    const plan = from.pop();
    if (!plan) return;
    to.push(this.#present);
    this.shown = survey(plan);
    this.selected = undefined;
    this.#settle();
  }

  #settle(): void {
    this.#present = this.shown.plan;
    keep("drawing", this.#present);
    this.onChange(true);
  }
}
