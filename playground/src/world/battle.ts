import { distance, nearestOf } from "../stage/points";
import type { Unit, Units } from "./units";

/** How far a blow reaches past the rim, in radii. */
const RANGE = 1.2;

/** How many seconds of blows a unit survives. */
const STAMINA = 1.2;

/** Each fighter looks for a nearer foe once in this many steps. */
const GLANCE = 45;

/** Armies that have been set on each other. Each fighter goes for the nearest foe. */
export class Battle {
  /** Of the last step: from each who struck to the one struck. */
  blows: number[] = [];
  #steps = 0;

  constructor(private readonly units: Units) {}

  /** The army that is attacked charges too. */
  begin(ids: bigint[], army: string): void {
    const attacked = this.units.all.filter(({ badge }) => badge.army === army);
    for (const unit of [...this.units.named(ids), ...attacked]) {
      if (unit.badge.army) unit.duty = { is: "fighting" };
    }
  }

  step(seconds: number): void {
    const foesOf = new Map<string | undefined, Unit[]>();
    this.blows = [];
    this.#steps++;
    for (const [index, unit] of this.units.all.entries()) {
      if (unit.duty?.is !== "fighting") continue;
      const { army, id, r } = unit.badge;
      let { foe } = unit.duty;
      if (!foe || foe.health <= 0 || (this.#steps + index) % GLANCE === 0) {
        if (!foesOf.has(army)) foesOf.set(army, this.#foesOf(army));
        foe = nearestOf(foesOf.get(army) ?? [], unit);
        if (!foe) this.units.crowd.setGoal(id, null);
        else if (foe !== unit.duty.foe) {
          this.units.crowd.setGoal(id, { chase: foe.badge.id, distance: (RANGE * r) / 2 });
        }
        unit.duty = foe && { is: "fighting", foe };
      }
      if (!foe || distance(unit, foe) > r + RANGE * r + foe.badge.r) continue;
      foe.health -= seconds / STAMINA;
      this.blows.push(unit.x, unit.y, foe.x, foe.y);
    }
    for (const unit of this.units.all.filter(({ health }) => health <= 0)) this.units.remove(unit);
  }

  #foesOf(army: string | undefined): Unit[] {
    return this.units.all.filter(({ badge }) => badge.army && badge.army !== army);
  }
}
