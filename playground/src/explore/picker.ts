import type { ImportOptions } from "navcircle/formats";
import { byId, create } from "../page/elements";
import type { Files } from "../page/files";

/** Of several files, the level is the one of the earliest kind here. The rest serve it. */
const KINDS = [
  /\.world$/i,
  /\.(tmx|tmj|ldtk|navc)$/i,
  /\.(ya?ml|map|mesh|wkt|geojson)$/i,
  /\.json$/i,
  /\.(svg|ldtkl|csv)$/i,
  /\.(png|bmp|jpe?g|p[gbp]m)$/i,
];

/** The files at hand, which of them is the level, and how to read it. */
export class Picker {
  files: Files = new Map();
  /** Why the last attempt failed. It names the file that was lacking, if one was. */
  problem = "";
  readonly #list = byId<HTMLSelectElement>("import-file");
  readonly #form = byId<HTMLFormElement>("import-form");

  get name(): string {
    return this.#list.value;
  }

  get options(): ImportOptions {
    const form = new FormData(this.#form);
    const text = (name: string) => String(form.get(name)).trim() || undefined;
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
      level: text("level"),
      depth: number("depth"),
      tolerance: number("tolerance"),
      simplify: number("simplify"),
      project: [...this.files.keys()].find((name) => /\.tiled-project$/i.test(name)),
    };
  }

  /** Takes the files as a new level, unless the last one asked for one of them. */
  receive(files: Files): void {
    const isLacked = ({ name }: File) => !this.files.has(name) && this.problem.includes(name);
    if ([...files.values()].some(isLacked)) {
      this.files = new Map([...this.files, ...files]);
      return;
    }
    const kind = (name: string) => [...KINDS, /$/].findIndex((pattern) => pattern.test(name));
    const names = [...files.keys()].sort((a, b) => kind(a) - kind(b));
    const levels = names.filter((name, index) => index === 0 || kind(name) < KINDS.length);
    this.files = files;
    this.#form.reset();
    this.#list.replaceChildren(
      ...levels.map((name) => Object.assign(create("option", name), { value: name })),
    );
  }
}
