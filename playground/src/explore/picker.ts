import type { ImportOptions } from "navcircle/formats";
import { byId, create } from "../page/elements";
import type { Files } from "../page/files";
import type { Sample } from "./samples";

/** Of several files, the level is the one of the earliest kind here. The rest serve it. */
const KINDS = [
  /\.world$/i,
  /\.(tmx|tmj|ldtk|navc)$/i,
  /\.(ya?ml|map|mesh|wkt|geojson)$/i,
  /\.json$/i,
  /\.(svg|ldtkl|csv)$/i,
  /\.(png|bmp|jpe?g|p[gbp]m)$/i,
];

/** Files that only ever serve a level. As JSON, they say so near their start or their end. */
const SERVANT = /\.(ts[xj]|t[xj]|tiled-project)$/i;
const SERVANT_JSON = /"type"\s*:\s*"(tileset|template)"/;

/** A file that may be a level, with all that it takes to read it. */
export interface Source {
  name: string;
  /** Shared by those that came together. */
  files: Files;
  /** What stands in the boxes of the import options. */
  boxes: Record<string, string>;
  sample?: Sample | undefined;
}

/** The files at hand: those of the level that is shown, and those that were tried since. */
export class Picker {
  #shown: Source[] = [];
  #tried: Source[] = [];
  /** The last to fail, if that was for lack of files. */
  #lacking: { source: Source; missing: string[] } | undefined;
  readonly #list = byId<HTMLSelectElement>("import-file");
  readonly #form = byId<HTMLFormElement>("import-form");

  constructor(read: (source: Source) => void) {
    this.#list.onchange = () => this.display(this.#listed[this.#list.selectedIndex]);
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      const source = this.#listed[this.#list.selectedIndex];
      if (!source) return;
      for (const { name, value } of this.#form.querySelectorAll("input"))
        source.boxes[name] = value;
      read(source);
    };
  }

  /** The level among some new files, or the one that they were added for. */
  async receive(files: Files, shown: Source | undefined): Promise<Source | undefined> {
    const levels = await levelsAmong(files);
    const { source, missing = [] } = this.#lacking ?? {};
    const wanted = missing.map((path) => path.split("/").at(-1)?.toLowerCase());
    const isWanted = (path = "") => wanted.includes(files.get(path)?.name.toLowerCase());
    const isImage = (path = "") => kindOf(path) === KINDS.length - 1;
    const [best] = levels;
    const serves = !best || isWanted(best) || (isImage(best) && missing.some(isImage));
    const served = serves && (source ?? (shown?.sample ? undefined : shown));
    if (!served) return this.take(files, best ? levels : [...files.keys()]);
    for (const [path, file] of files) served.files.set(path, file);
    return served;
  }

  /** Lists these as levels, and returns the first. */
  take(files: Files, names: string[], sample?: Sample): Source | undefined {
    this.#lacking = undefined;
    this.#tried = names.map((name) => ({ name, files, boxes: {}, sample }));
    return this.#tried[0];
  }

  opened(source: Source): void {
    if (this.#tried.includes(source)) [this.#shown, this.#tried] = [this.#tried, []];
    this.#lacking = undefined;
    this.display(source);
  }

  failed(source: Source, missing: string[]): void {
    this.#lacking = missing.length > 0 ? { source, missing } : undefined;
  }

  /** Fills the import options with a source's. */
  display(source: Source | undefined): void {
    const option = (it: Source) =>
      Object.assign(create("option", it.name), { selected: it === source });
    this.#list.replaceChildren(...this.#listed.map(option));
    for (const box of this.#form.querySelectorAll("input"))
      box.value = source?.boxes[box.name] ?? "";
  }

  get #listed(): Source[] {
    return [...this.#shown, ...this.#tried];
  }
}

export function optionsOf({ boxes, files }: Source): ImportOptions {
  const text = (name: string) => boxes[name]?.trim() || undefined;
  const list = (name: string) =>
    text(name)
      ?.split(/\s*,\s*/)
      .filter(Boolean);
  const number = (name: string) => (text(name) ? Number(text(name)) : undefined);
  return {
    blocked: list("blocked"),
    floor: list("floor"),
    ignore: list("ignore"),
    doors: list("doors"),
    terrain: list("terrain"),
    level: text("level"),
    depth: number("depth"),
    tolerance: number("tolerance"),
    simplify: number("simplify"),
    project: [...files.keys()].find((name) => /\.tiled-project$/i.test(name)),
  };
}

function kindOf(name: string): number {
  return [...KINDS, /$/].findIndex((pattern) => pattern.test(name));
}

/** The names of those that may be levels, the likeliest first. */
async function levelsAmong(files: Files): Promise<string[]> {
  const names: string[] = [];
  for (const [name, file] of files) {
    const ends = () => new Blob([file.slice(0, 500), file.slice(-500)]).text();
    const isServant =
      SERVANT.test(name) || (/\.json$/i.test(name) && SERVANT_JSON.test(await ends()));
    if (!isServant) names.push(name);
  }
  names.sort((a, b) => kindOf(a) - kindOf(b));
  return names.filter((name, index) => index === 0 || kindOf(name) < KINDS.length);
}
