import { dismiss } from "../page/notice";
import { onKeptElsewhere } from "../page/storage";
import type { Xy } from "../stage/points";
import type { Placed } from "./picture";
import { EMPTY, type Plan, survey } from "./plan";
import { firstSheet, keyOf, load, type Sheet, shelve } from "./shelf";

const MOST_UNDO_STEPS = 500;

function wiped(sheet: Sheet): Sheet {
  return { ...sheet, plan: EMPTY, picture: undefined, isSample: false };
}

/** The drawing with its history. Every step is kept in the browser. */
export class Editor {
  #present = firstSheet();
  #past: Sheet[] = [];
  #future: Sheet[] = [];
  /** What is on the screen, which during a drag is ahead of the history. */
  shown = survey(this.#present.plan);
  /** The index of the selected circle. */
  selected: number | undefined;
  /** Where a link from the selected circle is being pulled to. */
  pulledTo: Xy | undefined;

  /** `onChange` is given the sheet as it was, if the change is a step of the history. */
  constructor(private readonly onChange: (before?: Sheet) => void) {
    onKeptElsewhere((forgotten) => this.#catchUp(forgotten));
  }

  get sheet(): Sheet {
    return this.#present;
  }

  get plan(): Plan {
    return this.#present.plan;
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
    this.onChange();
  }

  preview(plan: Plan): void {
    this.shown = survey(plan);
    this.onChange();
  }

  commit(plan: Plan): void {
    this.open({ ...this.#present, plan: survey(plan).plan, isSample: false });
  }

  setPicture(picture: Placed | undefined): void {
    this.open({ ...this.#present, picture, isSample: false });
  }

  /** Leaves nothing of it on the shelf. */
  wipe(): void {
    this.open(wiped(this.#present));
  }

  /** Goes on with this sheet, or this state of the same one. */
  open(sheet: Sheet): void {
    this.#remember();
    this.#keepAndShow(sheet);
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #travel(from: Sheet[], to: Sheet[]): void {
    const sheet = from.pop();
    if (!sheet) return;
    to.push(this.#present);
    this.selected = undefined;
    // Another tab may have worked on a sheet since this one left it.
    this.#keepAndShow((sheet.id !== this.#present.id && load(sheet.id)) || sheet);
  }

  /** What another tab does to this drawing is shown here too, and can be undone. */
  #catchUp(forgotten?: string): void {
    const present = this.#present;
    const kept = load(present.id) ?? (forgotten === keyOf(present) ? wiped(present) : present);
    const isSame = JSON.stringify(kept.plan) === JSON.stringify(present.plan);
    if (isSame && kept.picture?.url === present.picture?.url) return;
    this.#remember();
    this.selected = undefined;
    this.#show(kept);
  }

  #remember(): void {
    this.#past = [...this.#past.slice(1 - MOST_UNDO_STEPS), this.#present];
    this.#future = [];
  }

  #keepAndShow(sheet: Sheet): void {
    const isAnother = sheet.id !== this.#present.id;
    if (isAnother) this.selected = undefined;
    dismiss();
    shelve(sheet, isAnother ? undefined : this.#present);
    this.#show(sheet);
  }

  #show(sheet: Sheet): void {
    const before = this.#present;
    this.#present = sheet;
    this.shown = survey(sheet.plan);
    this.onChange(before);
  }
}
