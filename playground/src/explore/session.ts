import { replacer } from "navcircle";
import type { Background } from "../background/background";
import { rings, type Viewport } from "../stage/pen";
import { type Box, pointAt, type Xy } from "../stage/points";
import type { Backdrop, Badge, Command, Crate, News, Route, Trip, Wishes } from "../world/messages";

/** A machine that cannot keep up shows slow motion, and does not fall ever farther behind. */
const LONGEST_ADVANCE = 4 / 60;

/** What a person has done to a level. It outlasts reading that again. */
export interface Work {
  trip: Trip;
  crates: Crate[];
  strokes: Command[];
}

export type Figure = Badge & Xy;

/** The page's side of a level in play: what it wants of the world, and what it last heard. */
export class Session {
  backdrop: Backdrop | undefined;
  route: Route | undefined;
  decks: Path2D[] = [];
  news: News | undefined;
  figures: Figure[] = [];
  selected = new Set<bigint>();
  /** The last order to those who are selected. */
  order: { to: Xy; facing: Xy } | undefined;
  /** The box that is being pulled round some units. */
  lasso: Box | undefined;
  #commands: Command[];
  #seconds = 0;
  /** The wishes that were last sent, and last answered. */
  #sent = "";
  #answered = "";
  #isWaiting = false;
  #commandsGiven = 0;

  constructor(
    private readonly background: Background,
    readonly work: Work,
    public bounds: Float64Array,
    readonly yUp: boolean,
    private readonly onNews: (news: News) => void,
  ) {
    this.#commands = [...work.strokes];
  }

  command(command: Command): void {
    if (command.is === "stroke") this.work.strokes.push(command);
    this.#commands.push(command);
    this.#commandsGiven++;
  }

  /**
   * Has the world catch up, unless it is still busy: wishes that come faster than it works are
   * merged. Returns whether it has answered all of them.
   */
  advance(
    viewport: Viewport,
    look: Pick<Wishes, "showsCircles" | "margin">,
    seconds: number,
  ): boolean {
    const { trip, crates } = this.work;
    const [watched] = this.selected.size === 1 ? this.selected : [];
    const wanted = { trip, crates, viewport, watched, ...look };
    const summary = JSON.stringify([wanted, this.#commandsGiven], replacer);
    this.#seconds = Math.min(this.#seconds + seconds, LONGEST_ADVANCE);
    if (!this.#isWaiting && (summary !== this.#sent || this.news?.isLively)) {
      this.#sent = summary;
      this.#send({ ...wanted, commands: this.#commands.splice(0), seconds: this.#seconds });
      this.#seconds = 0;
    }
    return summary === this.#answered;
  }

  end(): void {
    this.background.end();
    this.backdrop?.image.close();
  }

  async #send(wishes: Wishes): Promise<void> {
    this.#isWaiting = true;
    const news = await this.background.run("advance", wishes);
    if (!news) return;
    this.#isWaiting = false;
    this.#answered = this.#sent;
    this.#hear(news);
    this.onNews(news);
  }

  #hear(news: News): void {
    if (news.backdrop) this.backdrop?.image.close();
    this.backdrop = news.backdrop ?? this.backdrop;
    this.route = news.route ?? this.route;
    this.decks = news.decks?.map(rings) ?? this.decks;
    this.bounds = news.bounds;
    this.work.crates = this.work.crates.filter(({ key }) => !news.refused.includes(key));
    if (news.roster) {
      this.figures = news.roster.map((badge) => ({ ...badge, x: 0, y: 0 }));
      const stays = (it: Badge) => (this.news ? this.selected.has(it.id) : it.isSelected);
      this.selected = new Set(news.roster.filter(stays).map(({ id }) => id));
    }
    for (const [index, figure] of this.figures.entries()) {
      Object.assign(figure, pointAt(news.positions, index));
    }
    this.news = news;
  }
}
