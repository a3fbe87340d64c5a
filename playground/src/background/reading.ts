/** Reading a level from the files that a person has handed over. */

import initFormats, { type ImportOptions, type Opened, readLevel } from "navcircle/formats";
import type { Files } from "../page/files";
import { messageOf } from "../page/wording";

declare const FileReaderSync: new () => { readAsArrayBuffer(file: Blob): ArrayBuffer };

export interface Failed {
  failure: string;
  /** The paths of the files that it needs, and that are not there. */
  missing: string[];
}

/** How Tiled and LDtk refer to the files that a level needs. */
const REFERENCE =
  /\b(?:source|template|fileName|externalRelPath)"?\s*[=:]\s*"([^":]+\.(?:t[sm]?[xj]|json|ldtkl))"/g;

export async function read(
  files: Files,
  name: string,
  options: ImportOptions,
): Promise<Opened | Failed> {
  await initFormats();
  const folder = new Folder(files);
  try {
    return readLevel(name, folder.read(name), { ...options, files: (path) => folder.read(path) });
  } catch (error) {
    const failure = messageOf(error);
    if (!failure.includes(LACKING)) return { failure, missing: [] };
    const missing = await folder.allMissing();
    const advice = missing.some((path) => folder.hasNamesake(path))
      ? "The one of that name here is from another folder. Drop the folder that holds them all."
      : `Add ${missing.length > 1 ? "them" : "it"}, or drop the whole folder.`;
    return { failure: `${name} also needs ${missing.join(", ")}. ${advice}`, missing };
  }
}

const LACKING = "it is not among the files";

/** Files that may have lost their outer folders, or all of them, on the way into the browser. */
class Folder {
  /** The path that each file has been taken for. */
  readonly #roles = new Map<File, string>();
  readonly #missing = new Set<string>();

  constructor(private readonly files: Files) {}

  read(path: string): ArrayBuffer {
    const file = this.#find(path);
    if (!file) throw new Error(LACKING);
    try {
      return new FileReaderSync().readAsArrayBuffer(file);
    } catch {
      throw new Error(`${path} has changed or gone since it was opened. Open it again.`);
    }
  }

  /** A reader stops at the first, so the others are looked for in the text. */
  async allMissing(): Promise<string[]> {
    for (const [file, path] of this.#roles) {
      for (const [, reference = ""] of (await file.text()).matchAll(REFERENCE)) {
        this.#find(`${path}/../${reference.replaceAll("\\/", "/")}`);
      }
    }
    return [...this.#missing];
  }

  hasNamesake(path: string): boolean {
    return [...this.files.values()].some(({ name }) => endsAlike(name, path));
  }

  #find(written: string): File | undefined {
    const path = tidied(written);
    const isFree = (file: File) => (this.#roles.get(file) ?? path) === path;
    const alike = () => [...this.files].filter(([key]) => endsAlike(key, path));
    // Of several that it could be, none is guessed at.
    const [file, rival] = this.files.has(path)
      ? [this.files.get(path)]
      : alike().map(([, it]) => it);
    if (!file || rival || !isFree(file)) return void this.#missing.add(path);
    this.#roles.set(file, path);
    return file;
  }
}

function tidied(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]+/)) {
    if (part === ".." && (parts.at(-1) ?? "..") !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** Whether two paths agree in the name, and in as many folders as both tell. */
function endsAlike(first: string, second: string): boolean {
  const [a = [], b = []] = [first, second].map((path) =>
    path
      .toLowerCase()
      .split("/")
      .filter((part) => part !== "..")
      .reverse(),
  );
  return a.every((part, index) => part === (b[index] ?? part));
}
