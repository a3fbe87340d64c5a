import type { Drawing } from "navcircle";
import { Background } from "../background/background";
import {
  byId,
  choose,
  chooseByDigit,
  chosen,
  create,
  input,
  offer,
  setRange,
  setText,
} from "../page/elements";
import { byName, type Files, onPick } from "../page/files";
import { dismiss, report } from "../page/notice";
import type { Tab } from "../page/tab";
import { counted, figure, messageOf, namesAnOption, plainly } from "../page/wording";
import type { Pen } from "../stage/pen";
import type { Xy } from "../stage/points";
import { type Scene, Stage, WORKBENCH_MARGINS } from "../stage/stage";
import { Toolbox } from "../stage/toolbox";
import type { View } from "../stage/view";
import type { Command, News } from "../world/messages";
import { repeatOrder } from "./command";
import {
  paintBays,
  paintBlows,
  paintCrates,
  paintDecks,
  paintFigures,
  paintOrder,
  paintOutlook,
  paintRaisedRoute,
  paintRoute,
} from "./paint";
import { showRoute, showTally } from "./panel";
import { optionsOf, Picker, type Source } from "./picker";
import { type Bay, SAMPLES } from "./samples";
import { Session } from "./session";
import { exploreTools } from "./tools";

/** Leaves room for a tool's options too. */
const MARGINS = { ...WORKBENCH_MARGINS, bottom: 116 };

/** Explore: any level, baked, with a game in play on it. */
export class ExploreTab implements Tab, Scene {
  readonly #stage = new Stage(byId("explore-canvas"), this);
  readonly #picker = new Picker((source) => this.#open(source));
  readonly #radius = input("radius");
  readonly #toolbox = new Toolbox(
    "explore",
    this.#stage,
    exploreTools(
      this.#stage,
      () => this.#session,
      () => this.#bays,
    ),
  );
  #session: Session | undefined;
  #source: Source | undefined;
  /** The bake or the sketch that is under way. */
  #job: Background | undefined;
  #isUntouched = true;

  constructor(private readonly editSketch: (sketch: Drawing, name: string, yUp: boolean) => void) {
    offer("samples", Object.keys(SAMPLES));
    // A click, since picking the same sample starts it over.
    byId("samples").onclick = ({ target }) =>
      target instanceof HTMLInputElement && this.#openSample();
    this.#radius.oninput = () => this.#applyRadius();
    onPick("level-open", "level-files", (files) => this.open(files));
    byId("show-circles").onchange = () => this.#stage.repaint();
    byId("formations").onchange = () => this.#session && repeatOrder(this.#session);
    byId("busy-cancel").onclick = () => this.#job?.end();
    byId("traffic-clear").onclick = () => this.#command({ is: "clear" });
    byId("sketch").onclick = () => this.#command({ is: "save" });
    for (const who of ["crowd", "snake", "bus"] as const) {
      byId(`send-${who}`).onclick = () => {
        if (!this.#showsTrip) this.#toolbox.pick("route");
        this.#command({ is: "send", who });
      };
    }
  }

  enter(): void {
    if (this.#isUntouched) this.#openSample();
  }

  shortcut(event: KeyboardEvent): void {
    chooseByDigit("explore-tools", event);
  }

  async open(files: Files): Promise<void> {
    this.#isUntouched = false;
    await this.#open(await this.#picker.receive(files, this.#source));
  }

  fit(view: View, screen: Xy): void {
    if (!this.#session) return;
    const orientation = new DOMMatrix().scale(1, this.#session.yUp ? -1 : 1);
    view.fit(this.#session.bounds, screen, MARGINS, orientation);
  }

  paintBackdrop(pen: Pen): void {
    const backdrop = this.#session?.backdrop;
    if (!backdrop) return;
    pen.paste(backdrop.image, backdrop.viewport);
    paintBays(pen, this.#bays);
  }

  paint(pen: Pen, seconds: number): boolean {
    const session = this.#session;
    if (!session) return false;
    const { trip, crates } = session.work;
    const margin = this.#showsTrip ? trip.radius : 0;
    const look = { margin, showsCircles: input("show-circles").checked };
    this.#stage.canvas.ariaBusy = `${!session.advance(pen.viewport, look, seconds)}`;
    if (this.#showsTrip) paintRoute(pen, session);
    if (session.news?.outlook) paintOutlook(pen, session.news.outlook);
    paintFigures(pen, session, false);
    paintDecks(pen, session);
    if (this.#showsTrip) paintRaisedRoute(pen, session);
    paintCrates(pen, crates);
    paintFigures(pen, session, true);
    paintBlows(pen, session.news?.blows ?? []);
    if (this.#showsTrip) pen.ends(trip.start, trip.goal);
    else paintOrder(pen, session);
    return session.news?.isLively ?? false;
  }

  get #showsTrip(): boolean {
    return this.#toolbox.picked !== "command";
  }

  get #bays(): Bay[] {
    return this.#source?.sample?.bays ?? [];
  }

  #command(command: Command): void {
    dismiss();
    this.#session?.command(command);
    this.#stage.repaint();
  }

  #hear({ backdrop, route, tally, problems, saved }: News): void {
    if (backdrop) this.#stage.repaintAll();
    else this.#stage.repaint();
    if (route) showRoute(route);
    showTally(tally);
    if (problems.length > 0) report([...new Set(problems)].join("\n"));
    if (saved) this.#sketch(saved);
  }

  async #sketch(saved: Uint8Array): Promise<void> {
    const [name = "", yUp = false] = [this.#source?.name, this.#session?.yUp];
    const job = new Background();
    const sketch = await this.#busy("Sketching", job, job.run("sketch", saved)).finally(() =>
      job.end(),
    );
    if (sketch) this.editSketch(sketch, `Sketch of ${name}`, yUp);
  }

  #openSample(): void {
    const sample = SAMPLES[chosen("samples")];
    if (!sample) return;
    this.#isUntouched = false;
    const texts = Object.entries(sample.texts);
    const files = byName(texts.map(([name, text]) => new File([text], name)));
    this.#open(this.#picker.take(files, [...files.keys()].slice(0, 1), sample));
  }

  /** Replaces the level with this one, or says why not and leaves all as it is. */
  async #open(source: Source | undefined): Promise<void> {
    if (!source) return;
    const { files, name, sample } = source;
    const work = source === this.#source ? this.#session?.work : undefined;
    const setting = { trip: work?.trip ?? sample?.trip, squads: sample?.squads ?? [] };
    const job = new Background();
    dismiss();
    const opening = job.run("open", files, name, optionsOf(source), setting);
    const opened = await this.#busy(`Baking ${name}`, job, opening).catch((error) => ({
      failure: messageOf(error),
      missing: [],
    }));
    if (!opened || "failure" in opened) {
      job.end();
      this.#stayAsBefore(source, opened);
      return;
    }
    const { trip, bounds, yUp, format, circles, milliseconds, warnings, layers } = opened;
    const fresh = { trip, crates: [], strokes: [] };
    this.#session?.end();
    this.#session = new Session(job, work ?? fresh, bounds, yUp, (news) => this.#hear(news));
    this.#source = source;
    this.#picker.opened(source);
    if (!work) this.#setUp(trip.radius, opened.widest);
    this.#showSample();
    this.#stage.canvas.ariaBusy = "true";
    this.#stage.fit();
    const baked = `baked into ${counted(circles, "circle")} in ${figure(milliseconds, 2)} ms`;
    setText("level-facts", `${name}: ${format}, ${baked}.`);
    const lines = [...warnings, ...layers.map(({ name, effect }) => `${name}: ${effect}`)];
    byId("level-report").replaceChildren(...lines.map((line) => create("li", plainly(line))));
    if (warnings.length > 0) report(warnings.join("\n"));
  }

  #stayAsBefore(tried: Source, failed: { failure: string; missing: string[] } | undefined): void {
    // Another has taken its place.
    if (this.#job) return;
    const needsOptions = namesAnOption(failed?.failure ?? "");
    this.#picker.failed(tried, failed?.missing ?? []);
    this.#picker.display(needsOptions ? tried : this.#source);
    this.#showSample();
    if (needsOptions) byId<HTMLDetailsElement>("import").open = true;
    if (failed) report(failed.failure);
  }

  /** Sets the controls for a new level. */
  #setUp(radius: number, widest: number): void {
    const { tool, brush } = this.#source?.sample ?? {};
    this.#toolbox.pick(tool ?? "route");
    if (brush) choose("brushes", brush);
    input("show-circles").checked = !tool;
    // Enough to close every way between the two ends, and a little more.
    setRange(this.#radius, 2 * widest);
    this.#radius.valueAsNumber = radius;
    this.#applyRadius();
  }

  #showSample(): void {
    const sample = this.#source?.sample;
    choose(
      "samples",
      Object.keys(SAMPLES).find((title) => SAMPLES[title] === sample),
    );
    setText("blurb", sample?.blurb ?? "");
  }

  #applyRadius(): void {
    if (this.#session) this.#session.work.trip.radius = this.#radius.valueAsNumber;
    if (!this.#showsTrip && document.activeElement === this.#radius) this.#toolbox.pick("route");
    setText("radius-shown", figure(this.#radius.valueAsNumber));
    this.#stage.repaint();
  }

  /** Shows a job as under way, and calls off the one before it. */
  #busy<T>(doing: string, job: Background, outcome: Promise<T>): Promise<T> {
    this.#job?.end();
    this.#job = job;
    setText("busy-text", `${doing}…`);
    byId("busy").hidden = false;
    return outcome.finally(() => {
      if (this.#job === job) this.#job = undefined;
      byId("busy").hidden = !this.#job;
    });
  }
}
