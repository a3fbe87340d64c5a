import type { Goal, MemberOptions, NavMap } from "navcircle";
import type { Xy } from "../stage/points";
import type { Badge, Tally, Traveler, Trip } from "./messages";
import { fitted } from "./route";
import { onTop } from "./storeys";
import type { Unit, Units } from "./units";

const CROWD_SIZE = 120;
const COATS = ["#e0499b", "#9b4fd6", "#f08c00", "#1f9d8a", "#2f6fe4"];

/** Each body's links, in half-widths. */
const LINKS = { snake: Array<number>(8).fill(2.2), bus: [5, 5] };

/** How much of its width a body may give up to get through. */
const SHARES = [1, 0.8, 0.64, 0.5];

/** Those who have been sent to the trip's goal. */
export class Traffic {
  /** A radius at which a crowd has room on this map. */
  readonly #scale: number;
  #seed = 0;

  constructor(
    private readonly map: NavMap,
    private readonly units: Units,
  ) {
    this.#scale = Math.sqrt(map.floorArea) / 90;
  }

  send(who: Traveler, trip: Trip): void {
    if (who === "crowd") this.#releaseCrowd(trip);
    else this.#sendBody(who, trip);
  }

  redirect(goal: Xy): void {
    for (const { badge } of this.#travelers) this.units.crowd.setGoal(badge.id, goal);
  }

  clear(): void {
    for (const unit of this.#travelers) this.units.remove(unit);
  }

  tally(): Tally {
    const [{ crowd, all }, tally]: [Units, Tally] = [this.units, {}];
    for (const [index, state] of crowd.states().entries()) {
      const unit = all[index];
      if (unit?.duty?.is !== "traveling") continue;
      const heading = (state === "no_path" && crowd.member(unit.badge.id)?.reason?.status) || state;
      tally[heading] = (tally[heading] ?? 0) + 1;
    }
    return tally;
  }

  get #travelers(): Unit[] {
    return this.units.all.filter(({ duty }) => duty?.is === "traveling");
  }

  #releaseCrowd({ start, goal, radius }: Trip): void {
    const largest = Math.min(Math.max(radius, this.#scale / 4), 0.75 * this.#scale);
    const agent = { radius: largest, costs: this.units.costs };
    const home = this.map.nearestPlace(onTop(this.map, start), agent) ?? start;
    for (let count = 0; count < CROWD_SIZE; count++) {
      const place = this.map.randomPlace(home, agent, this.#seed++);
      // Few sizes, since terrain is worked out for each.
      const size = largest * (count % 3 ? 0.7 : 1);
      const options = { radius: size, speed: (9 + (count % 7)) * this.#scale };
      const coat = COATS[count % COATS.length] ?? "";
      this.#add(place ?? start, options, { build: "disc", coat }, onTop(this.map, goal));
    }
  }

  /** It is as wide as the trip's disc, or somewhat less if only that gets through. */
  #sendBody(build: keyof typeof LINKS, { start, goal, radius }: Trip): void {
    let why = "";
    for (const share of SHARES) {
      const halfWidth = share * Math.max(radius, this.#scale / 2);
      const links = LINKS[build].map((length) => length * halfWidth);
      const [from, to] = [fitted(this.map, start, halfWidth), fitted(this.map, goal, halfWidth)];
      const way = this.map.bodyPath(from, to, { halfWidth, links });
      if (way.found) {
        way.free();
        const options = { radius: halfWidth, links, speed: 20 * this.#scale };
        this.#add(from, options, { build, coat: "#f08c00" }, to);
        return;
      }
      why = way.message;
    }
    throw new Error(`the ${build} stays behind: ${why}`);
  }

  #add(at: Xy, options: MemberOptions, looks: Omit<Badge, "id" | "r">, goal: Goal): void {
    this.units.add(at, options, looks, goal).duty = { is: "traveling" };
  }
}
