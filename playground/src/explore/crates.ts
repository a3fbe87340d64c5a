import type { NavMap } from "navcircle";
import { line, type Pen } from "../stage/pen";
import type { Xy } from "../stage/points";

/** A square obstacle. */
export interface Crate {
  id: bigint;
  center: Xy;
  reach: number;
}

/** The obstacles that have been dropped on a baked map. */
export class Crates {
  #all: Crate[] = [];

  constructor(private readonly map: NavMap) {}

  under({ x, y }: Xy): Crate | undefined {
    return this.#all.findLast(
      ({ center, reach }) => Math.max(Math.abs(x - center.x), Math.abs(y - center.y)) <= reach,
    );
  }

  add(center: Xy, reach: number): void {
    this.#all.push({ id: this.map.addObstacle({ shape: corners(center, reach) }), center, reach });
  }

  move(crate: Crate, center: Xy): void {
    this.map.replaceObstacle(crate.id, { shape: corners(center, crate.reach) });
    crate.center = center;
  }

  remove(crate: Crate): void {
    this.map.removeObstacle(crate.id);
    this.#all = this.#all.filter((other) => other !== crate);
  }

  paint(pen: Pen): void {
    for (const { center, reach } of this.#all) {
      const inner = corners(center, 0.72 * reach);
      pen.fill(line(corners(center, reach)), "#b5722f");
      const planks = [0, 1, 2, 3, 0, 2, 1, 3].flatMap((corner) => inner[corner] ?? []);
      pen.stroke(line(planks), "#f2c48a", (0.14 * reach) / pen.pixel);
    }
  }
}

function corners({ x, y }: Xy, reach: number): Xy[] {
  return [
    { x: x - reach, y: y - reach },
    { x: x + reach, y: y - reach },
    { x: x + reach, y: y + reach },
    { x: x - reach, y: y + reach },
  ];
}
