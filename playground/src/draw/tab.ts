import type { Drawing } from "navcircle";
import { Background } from "../background/background";
import { button, byId, chooseByDigit, create, isTyping, setText } from "../page/elements";
import { download, type Files, onPick } from "../page/files";
import { onKeptElsewhere } from "../page/storage";
import type { Tab } from "../page/tab";
import { counted } from "../page/wording";
import type { Pen } from "../stage/pen";
import { boxRound, points, type Xy } from "../stage/points";
import { type Scene, Stage, WORKBENCH_MARGINS } from "../stage/stage";
import { Toolbox } from "../stage/toolbox";
import type { View } from "../stage/view";
import { Editor } from "./editor";
import { listenToMeasures, showMeasures } from "./measures";
import { paintPlan, paintSelection } from "./paint";
import { readPicture, Underlay } from "./picture";
import { EMPTY, fileText, withoutCircle } from "./plan";
import { Race } from "./race";
import { bookmark, load, newSheet, type Sheet, sampleSheet, shelved } from "./shelf";
import { circleTool, eraseTool, linkTool } from "./tools";

const SAMPLE = "sample";

/** Draw: an editor for circle maps. */
export class DrawTab implements Tab, Scene {
  readonly #stage = new Stage(byId("draw-canvas"), this);
  readonly #editor = new Editor((before) => this.#changed(before));
  readonly #race = new Race(this.#stage, () => this.#editor.plan);
  readonly #underlay = new Underlay(() => this.#stage.repaintAll());
  readonly #reader = new Background();
  readonly #list = byId<HTMLSelectElement>("drawings");
  readonly #toolbox = new Toolbox("draw", this.#stage, {
    circle: circleTool(this.#editor, this.#stage.view),
    link: linkTool(this.#editor, this.#stage.view),
    erase: eraseTool(this.#editor, this.#stage.view),
    race: this.#race.tool,
    pan: { hint: "Drag to pan. Scroll or pinch to zoom." },
  });

  constructor(private readonly explore: (files: Files) => Promise<void>) {
    const editor = this.#editor;
    byId("draw-tools").addEventListener("change", () => editor.select(undefined));
    button("undo").onclick = () => editor.undo();
    button("redo").onclick = () => editor.redo();
    button("draw-new").onclick = () => this.start(EMPTY, "Drawing");
    button("draw-delete").onclick = () => editor.wipe();
    button("draw-save").onclick = () => download("map.json", fileText(editor.plan));
    button("picture-remove").onclick = () => editor.setPicture(undefined);
    onPick("draw-open", "draw-file", (files) => this.#openMap(files));
    onPick("picture-open", "picture-file", (files) => this.#openPicture(files));
    this.#list.onchange = () => editor.open(load(this.#list.value) ?? sampleSheet());
    onKeptElsewhere(() => this.#showShelf());
    addEventListener("hashchange", () => bookmark(editor.sheet));
    listenToMeasures(editor);
    this.#race.lineUp();
  }

  get sheet(): Sheet {
    return this.#editor.sheet;
  }

  enter(): void {
    this.#changed(this.sheet);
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

  /** Starts on another drawing. The last one stays on the shelf. */
  start(drawing: Drawing, name: string, yUp = false): void {
    this.#editor.open(newSheet(name, drawing, yUp));
  }

  open(files: Files): Promise<void> {
    const [file] = files.values();
    const isPicture = files.size === 1 && file?.type.startsWith("image/");
    return isPicture ? this.#openPicture(files) : this.#openMap(files);
  }

  fit(view: View, screen: Xy): void {
    const { plan, picture, yUp } = this.sheet;
    const drawn = picture && plan.circles.length === 0 ? [] : points(this.#editor.shown.bounds);
    const traced = picture ? points([0, 0, picture.width, picture.height]) : [];
    const { low, high } = boxRound([...drawn, ...traced]);
    const orientation = new DOMMatrix().scale(1, yUp ? -1 : 1);
    view.fit([low.x, low.y, high.x, high.y], screen, WORKBENCH_MARGINS, orientation);
  }

  paintBackdrop(pen: Pen): void {
    const { picture, yUp } = this.sheet;
    if (picture) this.#underlay.paint(pen, picture, yUp);
    paintPlan(pen, this.#editor.shown, picture !== undefined);
  }

  paint(pen: Pen, seconds: number): boolean {
    paintSelection(pen, this.#editor);
    return this.#race.paint(pen, seconds);
  }

  async #openMap(files: Files): Promise<void> {
    const [name = ""] = files.keys();
    const mayBeOne = files.size === 1 && /\.(json|svg)$/i.test(name);
    const drawing = mayBeOne ? await this.#reader.run("readDrawing", files, name) : null;
    if (drawing) this.start(drawing, name);
    else if (drawing === null) await this.explore(files);
  }

  async #openPicture(files: Files): Promise<void> {
    const [file] = files.values();
    if (!file) return;
    const picture = await readPicture(file);
    if (this.sheet.isSample) this.#editor.open({ ...newSheet(file.name, EMPTY), picture });
    else this.#editor.setPicture(picture);
  }

  #changed(before?: Sheet): void {
    const { shown, sheet, canUndo, canRedo } = this.#editor;
    const { circles, links } = shown.plan;
    showMeasures(this.#editor);
    setText("draw-count", `${counted(circles.length, "circle")}, ${counted(links.length, "link")}`);
    this.#stage.repaintAll();
    if (!before) return;
    this.#toolbox.letGo();
    button("undo").disabled = !canUndo;
    button("redo").disabled = !canRedo;
    button("draw-save").disabled = circles.length === 0;
    button("draw-delete").disabled = circles.length === 0 && !sheet.picture;
    button("picture-remove").disabled = !sheet.picture;
    bookmark(sheet);
    this.#showShelf();
    const isAnother = before.id !== sheet.id;
    const isRestored = before.plan.circles.length === 0 && circles.length > 1;
    if (isAnother || isRestored) this.#race.lineUp();
    else this.#race.follow(before.plan);
    if (isAnother || isRestored || (sheet.picture && sheet.picture.url !== before.picture?.url)) {
      this.#stage.fit();
    }
    this.#race.run();
  }

  #showShelf(): void {
    const [{ sheet }, kept] = [this, shelved()];
    const all = kept.some(({ id }) => id === sheet.id) ? kept : [...kept, sheet];
    const sample = sheet.isSample ? [] : [{ id: SAMPLE, name: "Start from the sample" }];
    const option = ({ id, name }: Pick<Sheet, "id" | "name">) =>
      Object.assign(create("option", name), { value: id, selected: id === sheet.id });
    this.#list.replaceChildren(...[...all, ...sample].map(option));
  }
}
