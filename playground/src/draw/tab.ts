import type { Drawing } from "navcircle";
import { Background } from "../background/background";
import { button, byId, chooseByDigit, counted, input, isTyping, setText } from "../page/elements";
import { download, type Files, onPick } from "../page/files";
import { dismiss } from "../page/notice";
import type { Tab } from "../page/tab";
import type { Pen } from "../stage/pen";
import type { Xy } from "../stage/points";
import { type Scene, Stage, WORKBENCH_MARGINS } from "../stage/stage";
import { installTools } from "../stage/toolbox";
import type { View } from "../stage/view";
import { Editor } from "./editor";
import { paintPlan, paintSelection } from "./paint";
import { Picture } from "./picture";
import { EMPTY, fileText, type Plan, withCircle, withoutCircle } from "./plan";
import { Race } from "./race";
import { circleTool, eraseTool, linkTool } from "./tools";

const MEASURES = ["x", "y", "r"] as const;

/** Draw: an editor for circle maps. */
export class DrawTab implements Tab, Scene {
  readonly #stage = new Stage(byId("draw-canvas"), this);
  readonly #editor = new Editor((isFinal) => this.#changed(isFinal));
  readonly #race = new Race(this.#stage, () => this.#editor.plan);
  readonly #picture = new Picture(this.#stage);
  readonly #reader = new Background();

  constructor() {
    const [editor, { view }] = [this.#editor, this.#stage];
    installTools("draw", this.#stage, {
      circle: circleTool(editor, view),
      link: linkTool(editor, view),
      erase: eraseTool(editor, view),
      race: this.#race.tool,
      pan: { hint: "Drag to pan. Scroll or pinch to zoom." },
    });
    byId("draw-tools").addEventListener("change", () => editor.select(undefined));
    button("undo").onclick = () => editor.undo();
    button("redo").onclick = () => editor.redo();
    button("draw-new").onclick = () => this.replace(EMPTY);
    button("draw-save").onclick = () => download("map.json", fileText(editor.plan));
    onPick("draw-open", "draw-file", (files) => this.#openMap(files));
    onPick("picture-open", "picture-file", (files) => this.#openPicture(files));
    byId("selection").onchange = () => this.#applyMeasures();
    this.#race.lineUp();
  }

  get drawing(): Plan {
    return this.#editor.plan;
  }

  enter(): void {
    this.#changed(true);
  }

  shortcut(event: KeyboardEvent): void {
    const [editor, key] = [this.#editor, event.key.toLowerCase()];
    chooseByDigit("draw-tools", event);
    if (isTyping(event)) return;
    if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
      event.preventDefault();
      if (key === "y" || event.shiftKey) editor.redo();
      else editor.undo();
    } else if ((key === "delete" || key === "backspace") && editor.selected !== undefined) {
      const plan = withoutCircle(editor.plan, editor.selected);
      editor.select(undefined);
      editor.commit(plan);
    }
  }

  /** Starts on another drawing. Undo brings the last one back. */
  replace(drawing: Drawing): void {
    dismiss();
    this.#editor.select(undefined);
    this.#editor.commit(drawing);
    this.#race.lineUp();
    this.#race.run();
    this.#stage.fit();
  }

  open(files: Files): Promise<void> {
    const [file] = files.values();
    return file?.type.startsWith("image/") ? this.#openPicture(files) : this.#openMap(files);
  }

  fit(view: View, screen: Xy): void {
    const { plan, bounds } = this.#editor.shown;
    const boxes = [plan.circles.length > 0 ? bounds : undefined, this.#picture.bounds];
    const side = (index: number) => boxes.flatMap((box) => box?.[index] ?? []);
    const both = [
      Math.min(...side(0)),
      Math.min(...side(1)),
      Math.max(...side(2)),
      Math.max(...side(3)),
    ];
    view.fit(this.#picture.bounds ? both : bounds, screen, WORKBENCH_MARGINS);
  }

  paintBackdrop(pen: Pen): void {
    this.#picture.paint(pen);
    paintPlan(pen, this.#editor.shown, this.#picture.bounds !== undefined);
  }

  paint(pen: Pen, seconds: number): boolean {
    paintSelection(pen, this.#editor);
    return this.#race.paint(pen, seconds);
  }

  async #openMap(files: Files): Promise<void> {
    const [name = ""] = files.keys();
    const drawing = await this.#reader.run("readDrawing", files, name);
    if (drawing) this.replace(drawing);
  }

  async #openPicture(files: Files): Promise<void> {
    const [file] = files.values();
    dismiss();
    if (file) await this.#picture.open(file);
  }

  #applyMeasures(): void {
    const { plan, selected } = this.#editor;
    const [x = 0, y = 0, r = 0] = MEASURES.map((name) => input(`selection-${name}`).valueAsNumber);
    dismiss();
    if (selected !== undefined) this.#editor.commit(withCircle(plan, selected, { x, y, r }));
  }

  #changed(isFinal: boolean): void {
    const { shown, selected, canUndo, canRedo } = this.#editor;
    const { circles, links } = shown.plan;
    const circle = circles[selected ?? -1];
    byId("selection").hidden = !circle;
    for (const name of MEASURES) input(`selection-${name}`).value = `${circle?.[name] ?? ""}`;
    setText("draw-count", `${counted(circles.length, "circle")}, ${counted(links.length, "link")}`);
    button("undo").disabled = !canUndo;
    button("redo").disabled = !canRedo;
    button("draw-save").disabled = circles.length === 0;
    this.#stage.repaintAll();
    if (isFinal) this.#race.run();
  }
}
