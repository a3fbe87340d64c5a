import type { Xy } from "./points";

/** How many pixels off a handle still count as on it. */
export const REACH = matchMedia("(pointer: coarse)").matches ? 16 : 9;

/** What the pointer, a finger or the keyboard's cursor does. Points are in the level. */
export interface Tool {
  hint: string;
  /** Takes hold of what is there. If nothing is, the view pans. */
  grab?(at: Xy): Drag | undefined;
  /** A click that grabbed nothing. */
  tap?(at: Xy): void;
}

export interface Drag {
  move(to: Xy): void;
  /** Let go. If it never moved, this was a click. */
  drop?(at: Xy, moved: boolean): void;
  /** It turned out to be a pinch, or was called off. */
  cancel?(): void;
}
