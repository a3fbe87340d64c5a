import { type NavMap, Refresher } from "navcircle";
import { messageOf, sentence } from "../page/wording";
import { Battle } from "./battle";
import { Crates } from "./crates";
import type { Command, News, Outlook, Route, Setting, Trip, Wishes } from "./messages";
import { outlookOf } from "./outlook";
import { routeOf, someTrip } from "./route";
import { Scenery } from "./scenery";
import { decksOf, onTop } from "./storeys";
import { costsOn, stroke } from "./terrain";
import { Traffic } from "./traffic";
import { Units } from "./units";

const STEP = 1 / 60;

/** A baked level with all that has been put on it. */
export class World {
  readonly #crates: Crates;
  readonly #scenery: Scenery;
  readonly #units: Units;
  readonly #traffic: Traffic;
  readonly #battle: Battle;
  readonly #refresher = new Refresher();
  #trip: Trip;
  /** What the last route was found for. */
  #routed = "";
  #outlook: { of?: string; is?: Outlook | undefined } = {};
  /** The revision whose decks the page has. */
  #decked: bigint | undefined;
  #unspent = 0;

  constructor(
    private readonly map: NavMap,
    { trip, squads }: Setting,
  ) {
    this.#trip = trip ?? someTrip(map);
    this.#crates = new Crates(map);
    this.#scenery = new Scenery(map);
    this.#units = new Units(map);
    this.#traffic = new Traffic(map, this.#units);
    this.#battle = new Battle(this.#units);
    this.#units.costs = costsOn(map);
    for (const squad of squads) this.#units.raise(squad);
  }

  /** What the page has to know before it can show anything. */
  survey(): { trip: Trip; bounds: Float64Array; circles: number; widest: number } {
    const [{ map }, trip] = [this, this.#trip];
    const widest = map.widest(trip.start, trip.goal) || Math.sqrt(map.floorArea) / 100;
    return { trip, bounds: map.bounds(), circles: map.circles().length / 3, widest };
  }

  advance(wishes: Wishes): News {
    const said: Pick<News, "problems" | "refused" | "saved"> = { problems: [], refused: [] };
    this.#trip = wishes.trip;
    const attempt = (work: () => void) => {
      try {
        work();
      } catch (error) {
        said.problems.push(sentence(messageOf(error)));
      }
    };
    for (const command of wishes.commands) {
      if (command.is === "save") said.saved = this.map.toBytes();
      else attempt(() => this.#obey(command));
    }
    this.#crates.arrange(wishes.crates, said);
    const isLively = this.#units.all.length > 0;
    if (isLively) this.#play(wishes.seconds);
    return {
      ...said,
      ...this.#units.news(),
      backdrop: this.#scenery.paint(wishes),
      decks: this.#newDecks(),
      route: this.#newRoute(),
      outlook: this.#outlookOf(wishes.watched),
      blows: this.#battle.blows,
      tally: this.#traffic.tally(),
      bounds: this.map.bounds(),
      isLively,
    };
  }

  #obey(command: Command): void {
    if (command.is === "send") this.#traffic.send(command.who, this.#trip);
    else if (command.is === "redirect") this.#traffic.redirect(onTop(this.map, this.#trip.goal));
    else if (command.is === "clear") this.#traffic.clear();
    else if (command.is === "attack") this.#battle.begin(command.ids, command.army);
    else if (command.is === "order") {
      this.#units.order(
        command.ids,
        onTop(this.map, command.to),
        command.facing,
        command.formation,
      );
    } else if (command.is === "stroke") {
      stroke(this.map, command.brush, command.from, command.to, command.radius);
      this.#units.costs = costsOn(this.map);
    }
  }

  #play(seconds: number): void {
    this.#refresher.update(this.map);
    // Rounded, so that frames of about a step each get exactly one.
    for (this.#unspent += seconds; this.#unspent > STEP / 2; this.#unspent -= STEP) {
      this.#units.step(STEP);
      this.#battle.step(STEP);
    }
  }

  #outlookOf(id: bigint | undefined): Outlook | undefined {
    const [unit] = this.#units.named(id === undefined ? [] : [id]);
    const of = [id, unit?.x, unit?.y, this.map.revision].join();
    if (of !== this.#outlook.of)
      this.#outlook = { of, is: unit && outlookOf(this.map, this.#units, unit) };
    return this.#outlook.is;
  }

  #newDecks(): Float64Array[][] | undefined {
    if (this.#decked === this.map.revision) return undefined;
    this.#decked = this.map.revision;
    return decksOf(this.map);
  }

  #newRoute(): Route | undefined {
    const asked = `${this.map.revision} ${JSON.stringify(this.#trip)}`;
    if (asked === this.#routed) return undefined;
    this.#routed = asked;
    return routeOf(this.map, this.#trip, this.#units.costs);
  }
}
