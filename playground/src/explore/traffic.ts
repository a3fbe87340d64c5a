import { Chain, Crowd, type NavMap } from "navcircle";
import { setText } from "../page/elements";
import { paintBus, paintSnake } from "../stage/bodies";
import { COLORS, disc, type Pen } from "../stage/pen";
import { pointAt, type Xy } from "../stage/points";
import type { Trip } from "./route";

const STEP = 1 / 60;
const CROWD_SIZE = 120;
const COATS = ["#e0499b", "#9b4fd6", "#f08c00", "#1f9d8a", "#2f6fe4"];

/** Each body's links, in half-widths. */
const LINKS = { snake: Array<number>(12).fill(2.2), bus: [5, 5] };

type Kind = "disc" | keyof typeof LINKS;

/** Everybody who is on the way to the goal. They are one crowd, so they avoid each other. */
export class Traffic {
  readonly #crowd = new Crowd();
  readonly #members: { id: bigint; kind: Kind }[] = [];
  #unspent = 0;
  /** A radius at which a crowd has room on this map. */
  readonly #scale: number;

  constructor(
    private readonly map: NavMap,
    private readonly trip: Trip,
  ) {
    this.#scale = Math.sqrt(map.floorArea) / 90;
    setText("traffic-note", "");
  }

  releaseCrowd(): void {
    const largest = Math.min(Math.max(this.trip.radius, this.#scale / 4), this.#scale);
    const start = this.map.nearestPoint(this.trip.start, largest) ?? this.trip.start;
    for (let count = 0; count < CROWD_SIZE; count++) {
      const place = this.map.randomPoint(start, largest, this.#members.length) ?? start;
      this.#add("disc", place, largest * (0.65 + 0.35 * Math.random()), 9 + 5 * Math.random());
    }
  }

  /** Sends a body as wide as the trip's disc, or less if only that is sure to get through. */
  send(kind: keyof typeof LINKS): void {
    const { start, goal, radius } = this.trip;
    const model = new Chain([start], { halfWidth: 1, links: LINKS[kind] });
    const sure = (0.98 * (this.map.widest(start, goal) || Infinity)) / model.safeRadius;
    model.free();
    this.#add(kind, start, Math.min(Math.max(radius, this.#scale / 2), sure), 20);
  }

  redirect(goal: Xy): void {
    for (const { id } of this.#members) this.#crowd.setGoal(id, goal);
  }

  /** Returns whether there is anybody to move. */
  paint(pen: Pen, seconds: number): boolean {
    if (this.#members.length === 0) return false;
    // A machine that cannot keep up shows slow motion, and does not fall ever farther behind.
    this.#unspent = Math.min(this.#unspent + seconds, 4 * STEP);
    for (; this.#unspent >= STEP; this.#unspent -= STEP) this.#crowd.step(this.map, STEP);
    const tally = { moving: 0, stuck: 0, arrived: 0, no_path: 0 };
    for (const [index, { id, kind }] of this.#members.entries()) {
      const member = this.#crowd.member(id);
      if (!member) continue;
      tally[member.state]++;
      if (kind === "snake") paintSnake(pen, member.joints, member.radius, 130);
      else if (kind === "bus") paintBus(pen, member.joints, member.radius);
      else
        pen.fill(
          disc(pointAt(member.position), member.radius),
          COATS[index % COATS.length] ?? COLORS.path,
        );
    }
    const barred = tally.no_path > 0 ? `, ${tally.no_path} with no way wide enough` : "";
    setText(
      "traffic-note",
      `${tally.moving + tally.stuck} on the way, ${tally.arrived} arrived${barred}`,
    );
    return true;
  }

  free(): void {
    this.#crowd.free();
  }

  #add(kind: Kind, place: Xy | Float64Array, radius: number, pace: number): void {
    const links = kind === "disc" ? [] : LINKS[kind].map((length) => length * radius);
    const options = { radius, links, speed: pace * this.#scale };
    this.#members.push({ kind, id: this.#crowd.add(this.map, place, options, this.trip.goal) });
  }
}
