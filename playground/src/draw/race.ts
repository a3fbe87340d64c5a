import { Path, type Style } from "navcircle";
import { Background } from "../background/background";
import { byId, create, input, setRange, setText } from "../page/elements";
import { figure, sentence } from "../page/wording";
import { line, type Pen } from "../stage/pen";
import { distance, nearestOf, pointAt, points, type Xy } from "../stage/points";
import type { Stage } from "../stage/stage";
import { REACH, type Tool } from "../stage/tool";
import type { Plan } from "./plan";

const STYLES: [Style, color: string, habit: string][] = [
  ["middles", "#f08c00", "Walks from center to center."],
  ["closest-first", "#e0499b", "Heads for each center, and turns at the rim."],
  ["closest-last", "#9b5fe6", "Walks to where it can leave each circle."],
  ["closest-to-closest-last", "#1fae8c", "Heads for that exit, and turns at the rim."],
  ["shortest", "#3b7bf5", "Takes the exact shortest path over the floor."],
];

/** How long the slowest racer takes. */
const SECONDS = 5;

interface Racer {
  color: string;
  row: HTMLElement;
  result: HTMLElement;
  path?: Path | undefined;
  trace?: Path2D;
}

/** The five walking styles, all at one speed from the start to the goal. */
export class Race {
  #start: Xy | undefined;
  #goal: Xy | undefined;
  #seconds = 0;
  readonly #racers = STYLES.map((style) => racer(...style));
  readonly #radius = input("race-radius");
  readonly #background = new Background();

  constructor(
    private readonly stage: Stage,
    private readonly plan: () => Plan,
  ) {
    byId("racers").append(...this.#racers.map(({ row }) => row));
    byId("race-again").onclick = () => this.run();
    this.#radius.oninput = () => setText("race-radius-shown", figure(this.#radius.valueAsNumber));
    this.#radius.onchange = () => this.run();
  }

  readonly tool: Tool = {
    hint: "Click a goal to start the race. Drag the green start to move it.",
    tap: (at) => {
      this.#start ??= this.plan().circles[0];
      this.#goal = at;
      this.run();
    },
    grab: (at) => {
      const isOn = (end?: Xy) => end && distance(end, at) <= 2 * REACH * this.stage.view.pixel;
      const isStart = isOn(this.#start);
      if (!isStart && !isOn(this.#goal)) return undefined;
      const move = (to: Xy) => {
        if (isStart) this.#start = to;
        else this.#goal = to;
        this.stage.repaint();
      };
      return { move, drop: () => this.run(), cancel: () => this.run() };
    },
  };

  /** Picks two ends that lie far apart on a new map. */
  lineUp(): void {
    const { circles } = this.plan();
    const [start] = circles;
    this.#start = start;
    this.#goal =
      start && circles.reduce((a, b) => (distance(b, start) > distance(a, start) ? b : a));
    this.#radius.value = "0";
  }

  /** Takes each end along with the circle that it stood in before an edit. */
  follow(before: Plan): void {
    const { circles } = this.plan();
    const moved = (end: Xy | undefined) => {
      const was =
        end &&
        nearestOf(
          before.circles.filter((it) => distance(it, end) <= it.r),
          end,
        );
      if (!end || !was) return end;
      const isKept = circles.some(({ x, y, r }) => x === was.x && y === was.y && r === was.r);
      if (isKept) return end;
      if (circles.length !== before.circles.length) return nearestOf(circles, end);
      const now = circles[before.circles.indexOf(was)] ?? was;
      const scale = now.r / was.r;
      return { x: now.x + (end.x - was.x) * scale, y: now.y + (end.y - was.y) * scale };
    };
    [this.#start, this.#goal] = [moved(this.#start), moved(this.#goal)];
  }

  async run(): Promise<void> {
    const [plan, start, goal] = [this.plan(), this.#start, this.#goal];
    this.#clear();
    setRange(this.#radius, plan.circles.reduce((most, { r }) => Math.max(most, r / 2), 0) || 1);
    const radius = this.#radius.valueAsNumber;
    setText("race-radius-shown", figure(radius));
    if (!start || !goal || plan.circles.length === 0) {
      return setText("race-note", "Draw some circles, then click a goal with the Race tool.");
    }
    const lanes = await this.#background.run(
      "race",
      plan,
      start,
      goal,
      radius,
      STYLES.map(([style]) => style),
    );
    if (!lanes) return;
    for (const [index, racer] of this.#racers.entries()) {
      const lane = lanes[index];
      if (!lane || "problem" in lane) continue;
      racer.path = new Path(lane.trace);
      racer.trace = line(points(lane.trace));
      racer.result.textContent = figure(lane.length);
    }
    const problems = lanes.flatMap((lane) => ("problem" in lane ? [sentence(lane.problem)] : []));
    setText("race-note", [...new Set(problems)].join(" "));
    this.#seconds = 0;
    this.stage.repaint();
  }

  /** Returns whether anybody is still walking. */
  paint(pen: Pen, seconds: number): boolean {
    this.#seconds += seconds;
    const longest = Math.max(...this.#racers.map(({ path }) => path?.length ?? 0));
    const walked = (longest * this.#seconds) / SECONDS;
    for (const { path, trace, color, row } of this.#racers) {
      row.style.setProperty(
        "--progress",
        `${(100 * Math.min(walked, path?.length ?? 0)) / longest || 0}%`,
      );
      if (trace) pen.stroke(trace, color, 2.5, [walked / pen.pixel, longest / pen.pixel]);
    }
    pen.ends(this.#start, this.#goal);
    const radius = Math.max(this.#radius.valueAsNumber / pen.pixel, 6);
    for (const { path, color } of this.#racers) {
      if (path && walked < path.length) pen.dot(pointAt(path.positionAt(walked)), radius, color);
    }
    return walked < longest;
  }

  #clear(): void {
    this.#background.cancel();
    for (const racer of this.#racers) {
      racer.path?.free();
      Object.assign(racer, { path: undefined, trace: undefined });
      racer.result.textContent = "–";
    }
    this.stage.repaint();
  }
}

function racer(style: Style, color: string, habit: string): Racer {
  const result = create("b");
  const row = create("li", create("span", style), result, create("small", habit));
  row.style.setProperty("--color", color);
  return { color, row, result };
}
