import { type Drawing, NavMap } from "navcircle";
import { Background } from "../background/background";
import {
  byId,
  chooseByDigit,
  counted,
  create,
  figure,
  input,
  setRange,
  setText,
} from "../page/elements";
import { type Files, onPick } from "../page/files";
import { dismiss, report } from "../page/notice";
import type { Tab } from "../page/tab";
import type { Pen } from "../stage/pen";
import type { Xy } from "../stage/points";
import { type Scene, Stage, WORKBENCH_MARGINS } from "../stage/stage";
import { installTools } from "../stage/toolbox";
import type { View } from "../stage/view";
import { Picker } from "./picker";
import { someTrip, type Trip } from "./route";
import { SAMPLES } from "./samples";
import { exploreTools } from "./tools";
import { World } from "./world";

/** Explore: any level, baked, with a path and a crowd on it. */
export class ExploreTab implements Tab, Scene {
  readonly #stage = new Stage(byId("explore-canvas"), this);
  readonly #picker = new Picker();
  readonly #background = new Background();
  readonly #samples = byId<HTMLSelectElement>("samples");
  readonly #radius = input("radius");
  #world: World | undefined;
  #jobsRunning = 0;

  constructor(editSketch: (sketch: Drawing) => void) {
    installTools(
      "explore",
      this.#stage,
      exploreTools(this.#stage, () => this.#world),
    );
    this.#samples.append(...SAMPLES.map(({ title }) => create("option", title)));
    this.#samples.append(Object.assign(create("option", "Your files"), { disabled: true }));
    this.#samples.onchange = () => this.#openSample();
    this.#radius.oninput = () => this.#applyRadius();
    onPick("level-open", "level-files", (files) => this.open(files));
    byId("show-circles").onchange = () => this.#stage.repaintAll();
    byId("busy-cancel").onclick = () => this.#background.cancel();
    byId("import-form").onsubmit = (event) => {
      event.preventDefault();
      this.#bake();
    };
    this.#onClick("send-crowd", ({ traffic }) => traffic.releaseCrowd());
    this.#onClick("send-snake", ({ traffic }) => traffic.send("snake"));
    this.#onClick("send-bus", ({ traffic }) => traffic.send("bus"));
    this.#onClick("traffic-clear", (world) => world.clearTraffic());
    this.#onClick("sketch", async ({ map }) => {
      const sketch = await this.#busy("Sketching", this.#background.run("sketch", map.toBytes()));
      if (sketch) editSketch(sketch);
    });
  }

  enter(): void {
    if (this.#picker.files.size === 0) this.#openSample();
  }

  shortcut(event: KeyboardEvent): void {
    chooseByDigit("explore-tools", event);
  }

  open(files: Files): Promise<void> {
    this.#samples.selectedIndex = SAMPLES.length;
    this.#picker.receive(files);
    return this.#bake();
  }

  fit(view: View, screen: Xy): void {
    if (!this.#world) return;
    const orientation = new DOMMatrix().scale(1, this.#world.yUp ? -1 : 1);
    view.fit(this.#world.map.bounds(), screen, WORKBENCH_MARGINS, orientation);
  }

  paintBackdrop(pen: Pen): void {
    this.#world?.scenery.paint(pen, this.#world.trip.radius, input("show-circles").checked);
  }

  paint(pen: Pen, seconds: number): boolean {
    return this.#world?.paint(pen, seconds) ?? false;
  }

  #onClick(id: string, act: (world: World) => unknown): void {
    byId(id).onclick = () => {
      dismiss();
      this.#stage.repaint();
      if (this.#world) act(this.#world);
    };
  }

  #openSample(): void {
    const sample = SAMPLES[this.#samples.selectedIndex];
    if (!sample) return;
    this.#picker.receive(sample.files);
    this.#bake({ ...sample.trip });
  }

  /** Replaces the world with the picked level's, or says why not and leaves it as it is. */
  async #bake(trip?: Trip): Promise<void> {
    const { files, name, options } = this.#picker;
    this.#picker.problem = "";
    dismiss();
    try {
      const baked = await this.#busy(
        `Baking ${name}`,
        this.#background.run("bake", files, name, options),
      );
      if (!baked) return;
      const map = new NavMap(baked.bytes);
      const { scenery } = this.#show(new World(map, trip ?? someTrip(map), baked.yUp));
      const circles = counted(scenery.circles.length / 3, "circle");
      setText(
        "level-facts",
        `${name}: ${baked.format}, baked into ${circles} in ${figure(baked.milliseconds, 2)} ms.`,
      );
      const lines = [
        ...baked.warnings,
        ...baked.layers.map(({ name, effect }) => `${name}: ${effect}`),
      ];
      byId("level-report").replaceChildren(...lines.map((line) => create("li", line)));
      if (baked.warnings.length > 0) report(baked.warnings.join("\n"));
    } catch (error) {
      this.#picker.problem = String(error);
      byId<HTMLDetailsElement>("import").open = true;
      report(error);
    }
  }

  #show(world: World): World {
    const { map, trip } = world;
    this.#world?.free();
    this.#world = world;
    // Enough to close every way between the two ends, and a little more.
    const widest = map.widest(trip.start, trip.goal) || Math.sqrt(map.floorArea) / 100;
    setRange(this.#radius, 2 * widest);
    this.#radius.valueAsNumber = trip.radius;
    this.#applyRadius();
    this.#stage.fit();
    return world;
  }

  #applyRadius(): void {
    if (this.#world) this.#world.trip.radius = this.#radius.valueAsNumber;
    setText("radius-shown", figure(this.#radius.valueAsNumber));
    this.#stage.repaintAll();
  }

  async #busy<T>(doing: string, job: Promise<T>): Promise<T> {
    setText("busy-text", `${doing}…`);
    byId("busy").hidden = false;
    this.#jobsRunning++;
    return job.finally(() => {
      byId("busy").hidden = --this.#jobsRunning === 0;
    });
  }
}
