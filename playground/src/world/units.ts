import { type Costs, Crowd, type Goal, type MemberOptions, type NavMap } from "navcircle";
import { pointAt, type Xy } from "../stage/points";
import type { Badge, Formation, News, Squad } from "./messages";

/** What a unit is doing of its own accord. An order ends it. */
export type Duty =
  | { is: "traveling" }
  | { is: "shuttling"; to: Xy; from: Xy }
  | { is: "fighting"; foe?: Unit | undefined };

export interface Unit extends Xy {
  badge: Badge;
  options: MemberOptions;
  duty?: Duty | undefined;
  /** From 1 down to 0. */
  health: number;
}

/** How far apart a squad stands, in radii. */
const SPACING = 2.7;

/** Everybody on the map. They are one crowd, so they avoid each other. */
export class Units {
  readonly crowd = new Crowd({ planning: 10 });
  /** In the crowd's own order. */
  readonly all: Unit[] = [];
  readonly #byId = new Map<bigint, Unit>();
  #costs: Costs | undefined;
  #isRosterStale = true;

  constructor(private readonly map: NavMap) {}

  get costs(): Costs | undefined {
    return this.#costs;
  }

  set costs(costs: Costs | undefined) {
    if (costs === this.#costs) return;
    this.#costs = costs;
    for (const { badge, options } of this.all) {
      this.crowd.setOptions(this.map, badge.id, { ...options, costs });
    }
  }

  add(at: Xy, options: MemberOptions, looks: Omit<Badge, "id" | "r">, goal?: Goal): Unit {
    const id = this.crowd.add(this.map, at, { ...options, costs: this.#costs }, goal);
    const unit = {
      x: at.x,
      y: at.y,
      badge: { ...looks, id, r: options.radius },
      options,
      health: 1,
    };
    this.all.push(unit);
    this.#byId.set(id, unit);
    this.#isRosterStale = true;
    return unit;
  }

  raise({ middle, columns, rows, options, errand, ...looks }: Squad): void {
    const [gap, build] = [SPACING * options.radius, options.links ? "bus" : "disc"] as const;
    for (let index = 0; index < columns * rows; index++) {
      const x = middle.x + gap * ((index % columns) - (columns - 1) / 2);
      const y = middle.y + gap * (Math.floor(index / columns) - (rows - 1) / 2);
      const unit = this.add({ x, y }, options, { ...looks, build }, errand);
      unit.duty = errand && { is: "shuttling", to: errand, from: middle };
    }
  }

  remove(unit: Unit): void {
    this.crowd.remove(unit.badge.id);
    this.#byId.delete(unit.badge.id);
    const last = this.all.pop();
    if (last && last !== unit) this.all[this.all.indexOf(unit)] = last;
    this.#isRosterStale = true;
  }

  /** Those of them who are still there. */
  named(ids: Iterable<bigint>): Unit[] {
    return [...ids].flatMap((id) => this.#byId.get(id) ?? []);
  }

  order(ids: bigint[], to: Xy, facing: Xy | undefined, formation: Formation): void {
    const onFoot: bigint[] = [];
    for (const unit of this.named(ids)) {
      unit.duty = undefined;
      if (!unit.options.turningRadius) onFoot.push(unit.badge.id);
      else this.crowd.setGoal(unit.badge.id, { position: to, heading: facing });
    }
    if (onFoot.length > 0) this.crowd.order(onFoot, { goal: to, facing, formation });
  }

  step(seconds: number): void {
    this.crowd.step(this.map, seconds);
    const positions = this.crowd.positions();
    for (const [index, unit] of this.all.entries()) Object.assign(unit, pointAt(positions, index));
    for (const unit of this.named(this.crowd.changed())) {
      const { duty, badge } = unit;
      if (duty?.is !== "shuttling" || this.crowd.member(badge.id)?.state !== "arrived") continue;
      unit.duty = { is: "shuttling", to: duty.from, from: duty.to };
      this.crowd.setGoal(badge.id, duty.from);
    }
  }

  news(): Pick<News, "roster" | "positions" | "joints" | "raised"> {
    const roster = this.#isRosterStale ? this.all.map(({ badge }) => badge) : undefined;
    this.#isRosterStale = false;
    const joints = new Map<bigint, Float64Array>();
    const [storeys, raised] = [this.crowd.storeys(), new Set<bigint>()];
    for (const [index, { badge }] of this.all.entries()) {
      const body = badge.build === "disc" ? undefined : this.crowd.member(badge.id);
      if (body) joints.set(badge.id, body.joints);
      if (storeys[index] || body?.storeys.some(Boolean)) raised.add(badge.id);
    }
    return { roster, positions: this.crowd.positions(), joints, raised };
  }
}
