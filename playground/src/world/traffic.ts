import type { Goal, MemberOptions, NavMap } from "navcircle";
import { distance, points, type Xy } from "../stage/points";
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

/** How far from the start a body has to be for the next to set off, in half-widths. */
const HEADWAY = 12;

/** How much wider a gathering is than a disc with the area of all its members. */
const LOOSENESS = 1.4;

/** Those who have been sent to the trip's goal. */
export class Traffic {
  /** A radius at which a crowd has room on this map. */
  readonly #scale: number;
  #seed = 0;
  /** How many have arrived and left. */
  #gone = 0;
  /** Bodies set off one by one, each when the last has left the start. */
  #waiting: { from: Xy; to: Xy; options: MemberOptions; build: Badge["build"] }[] = [];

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

  /** Call it once a frame. */
  direct(): void {
    this.#makeWay();
    this.#letOneGo();
  }

  /** A body that has arrived would bar a door for those who are still to come, so it leaves. */
  #makeWay(): void {
    const [{ crowd, all }, travelers] = [this.units, this.#travelers];
    const states = crowd.states();
    const hasArrived = (unit: Unit) => states[all.indexOf(unit)] === "arrived";
    const body = travelers.find((unit) => unit.badge.build !== "disc" && hasArrived(unit));
    if (!body || travelers.every(hasArrived)) return;
    this.units.remove(body);
    this.#gone++;
  }

  #letOneGo(): void {
    const [next] = this.#waiting;
    if (!next) return;
    const { from, to, options, build } = next;
    const isNear = (joint: Xy) => distance(joint, from) < HEADWAY * options.radius;
    const isInTheWay = ({ badge }: Unit) => {
      const body = badge.build !== "disc" && this.units.crowd.member(badge.id);
      return body && body.state === "moving" && points(body.joints).some(isNear);
    };
    if (this.#travelers.some(isInTheWay)) return;
    this.#waiting.shift();
    this.#add(from, options, { build, coat: "#f08c00" }, this.#parkingAt(to));
  }

  redirect(goal: Xy): void {
    this.#gone = 0;
    for (const body of this.#waiting) body.to = goal;
    for (const { badge } of this.#travelers)
      this.units.crowd.setGoal(badge.id, badge.build === "disc" ? goal : this.#parkingAt(goal));
  }

  clear(): void {
    this.#waiting = [];
    this.#gone = 0;
    for (const unit of this.#travelers) this.units.remove(unit);
  }

  tally(): Tally {
    const [{ crowd, all }, tally]: [Units, Tally] = [this.units, {}];
    if (this.#gone > 0) tally.arrived = this.#gone;
    if (this.#waiting.length > 0) tally.moving = this.#waiting.length;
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

  /** A body pulls up at the rim of a gathering, and does not plough through to its middle. */
  #parkingAt(goal: Xy): Goal {
    const discs = this.#travelers.filter(({ badge }) => badge.build === "disc");
    const packed = Math.hypot(...discs.map(({ badge }) => badge.r));
    return packed > 0 ? { near: goal, distance: LOOSENESS * packed } : goal;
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
        this.#waiting.push({ from, to, options, build });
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
