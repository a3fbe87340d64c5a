import type { Frame } from "../../wasm/snek";
import type { Plan } from "../draw/plan";
import { byId, setText } from "../page/elements";
import { keep, recall } from "../page/storage";
import { counted } from "../page/wording";

/** The speed at the end of the dial, unless the minimum comes near it. */
const FULL_SCALE = 90;

const ENDINGS: Record<string, string> = {
  "too-slow": "You stayed below the minimum speed.",
  "hit-itself": "You ran into yourself.",
  "hit-wall": "You hit a wall.",
};

const BEST = "best scores";
const SHARED = "My drawing, ";

/** The score, the speedometer, the countdown and the last word. */
export class Scoreboard {
  #contest = "";
  #toBeat = 0;
  #recorded = 0;

  /** At first all drawings shared one score. It goes to the drawing that was kept with it. */
  constructor(drawing: Plan) {
    const scores = Object.entries(bestScores());
    if (!scores.some(([contest]) => contest.startsWith(SHARED))) return;
    const renamed = (contest: string) => contest.replace(SHARED, `${fingerprint(drawing)}, `);
    keep(BEST, Object.fromEntries(scores.map(([contest, score]) => [renamed(contest), score])));
  }

  /** An arena is known by its name, or by its circles and links. */
  begin(arena: string | Plan, rivals: number): void {
    this.#contest = `${typeof arena === "string" ? arena : fingerprint(arena)}, ${rivals}`;
    this.#toBeat = Number(bestScores()[this.#contest]) || 0;
    this.#recorded = 0;
  }

  show(frame: Frame, isLive: boolean): void {
    const { score, speed, minimumSpeed, phase } = frame;
    if (score > this.#recorded) this.#record(score);
    setText("score", score);
    setText("best", Math.max(score, this.#toBeat));
    setText("speed", Math.round(speed));
    setText("minimum-speed", minimumSpeed);
    const [dial, scale] = [byId("speedometer"), Math.max(FULL_SCALE, 1.5 * minimumSpeed)];
    dial.style.setProperty("--speed", `${Math.min(speed / scale, 1)}`);
    dial.style.setProperty("--minimum", `${minimumSpeed / scale}`);
    dial.classList.toggle("slow", phase === "playing" && speed < minimumSpeed);
    byId("snek-tab").style.setProperty("--danger", `${isLive ? frame.danger : 0}`);
    byId("snek-prompt").classList.toggle("counting", phase === "countdown");
    setText("snek-prompt", isLive ? prompt(frame) : "");
  }

  /** Why the game is over and how it went, if it is. */
  verdict({ phase, score }: Frame): string | undefined {
    const record = score > this.#toBeat ? ": a new best!" : ".";
    return ENDINGS[phase] && `${ENDINGS[phase]} You ate ${counted(score, "pellet")}${record}`;
  }

  #record(score: number): void {
    const best = bestScores();
    this.#recorded = score;
    if (score > (Number(best[this.#contest]) || 0)) keep(BEST, { ...best, [this.#contest]: score });
  }
}

/** For each arena and number of rivals. */
function bestScores(): Record<string, number> {
  return recall<Record<string, number>>(BEST, (kept) => ({ ...kept })) ?? {};
}

function fingerprint(drawing: Plan): string {
  const mix = (hash: number, letter: string) => Math.imul(hash ^ letter.charCodeAt(0), 16777619);
  return `Drawing ${[...JSON.stringify(drawing)].reduce(mix, 0x811c9dc5) >>> 0}`;
}

function prompt({ phase, countdown, danger }: Frame): string {
  if (phase === "waiting") return "Hold your pointer in the ring";
  if (phase === "countdown") return `${Math.ceil(countdown)}`;
  return phase === "playing" && danger > 0 ? "Go! Faster!" : "";
}
