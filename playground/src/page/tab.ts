/** One of the playground's three parts. */
export interface Tab {
  enter(): void;
  leave?(): void;
  shortcut?(event: KeyboardEvent): void;
}
