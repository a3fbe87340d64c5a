import type { NavMap } from "navcircle";
import type { Pen } from "../stage/pen";
import { Crates } from "./crates";
import { Route, type Trip } from "./route";
import { Scenery } from "./scenery";
import { Traffic } from "./traffic";

/** A baked level with all that has been put on it. What follows from it is worked out when shown. */
export class World {
  readonly crates: Crates;
  traffic: Traffic;
  #scenery: { of: bigint; is: Scenery } | undefined;
  #route: { of: string; is: Route } | undefined;

  constructor(
    readonly map: NavMap,
    readonly trip: Trip,
    readonly yUp: boolean,
  ) {
    this.crates = new Crates(map);
    this.traffic = new Traffic(map, trip);
  }

  get scenery(): Scenery {
    const of = this.map.revision;
    if (this.#scenery?.of !== of) this.#scenery = { of, is: new Scenery(this.map) };
    return this.#scenery.is;
  }

  paint(pen: Pen, seconds: number): boolean {
    const of = `${this.map.revision} ${JSON.stringify(this.trip)}`;
    if (this.#route?.of !== of) this.#route = { of, is: new Route(this.map, this.trip) };
    this.crates.paint(pen);
    this.#route.is.paint(pen);
    const isMoving = this.traffic.paint(pen, seconds);
    pen.ends(this.trip.start, this.trip.goal);
    return isMoving;
  }

  clearTraffic(): void {
    this.traffic.free();
    this.traffic = new Traffic(this.map, this.trip);
  }

  free(): void {
    this.traffic.free();
    this.map.free();
  }
}
