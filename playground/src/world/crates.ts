import type { NavMap } from "navcircle";
import { messageOf, sentence } from "../page/wording";
import { cornersOf, grown } from "../stage/points";
import type { Crate, News } from "./messages";
import { onTop } from "./storeys";

/** Keeps a map's obstacles as the page would have them. */
export class Crates {
  readonly #placed = new Map<number, { id: bigint; as: string }>();

  constructor(private readonly map: NavMap) {}

  arrange(crates: Crate[], news: Pick<News, "problems" | "refused">): void {
    for (const [key, { id }] of this.#placed) {
      if (crates.some((crate) => crate.key === key)) continue;
      this.map.removeObstacle(id);
      this.#placed.delete(key);
    }
    for (const crate of crates) {
      try {
        this.#place(crate);
      } catch (error) {
        news.problems.push(sentence(messageOf(error)));
        news.refused.push(crate.key);
      }
    }
  }

  #place({ key, center, reach }: Crate): void {
    const shape = cornersOf(grown({ low: center, high: center }, reach));
    const [before, as] = [this.#placed.get(key), JSON.stringify(shape)];
    if (before?.as === as) return;
    if (before) this.map.replaceObstacle(before.id, { shape });
    // It stays on the storey that it was dropped on.
    const id = before?.id ?? this.map.addObstacle({ shape }, onTop(this.map, center).storey);
    this.#placed.set(key, { id, as });
  }
}
