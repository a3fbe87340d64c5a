import type { Frame } from "../../wasm/snek";
import { byId, counted, setText } from "../page/elements";
import { keep, recall } from "../page/storage";

/** The speed at the end of the dial, unless the minimum comes near it. */
const FULL_SCALE = 90;

const ENDINGS: Record<string, string> = {
  "too-slow": "You stayed below the minimum speed.",
  "hit-itself": "You ran into yourself.",
  "hit-wall": "You hit a wall.",
};

/** The score, the speedometer, the countdown and the last word. */
export class Scoreboard {
  /** The best score for each arena and number of rivals. */
  readonly #best = recall<Record<string, number>>("best scores", (kept) => ({ ...kept })) ?? {};
  #contest = "";
  #toBeat = 0;

  begin(contest: string): void {
    this.#contest = contest;
    this.#toBeat = Number(this.#best[contest]) || 0;
  }

  show(frame: Frame, isLive: boolean): void {
    const { score, speed, minimumSpeed, phase } = frame;
    if (score > this.#toBeat && score !== this.#best[this.#contest]) {
      this.#best[this.#contest] = score;
      keep("best scores", this.#best);
    }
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
}

function prompt({ phase, countdown, danger }: Frame): string {
  if (phase === "waiting") return "Hold your pointer in the ring";
  if (phase === "countdown") return `${Math.ceil(countdown)}`;
  return phase === "playing" && danger > 0 ? "Go! Faster!" : "";
}
