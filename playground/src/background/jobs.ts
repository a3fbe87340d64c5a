/** The work that could freeze the page. It runs in a worker. */

import { CircleMap, type Drawing, NavMap, type Style } from "navcircle";
import initFormats, { type ImportOptions, type Opened, readLevel, sketch } from "navcircle/formats";
import type { Files } from "../page/files";
import type { Xy } from "../stage/points";

declare const FileReaderSync: new () => { readAsArrayBuffer(file: Blob): ArrayBuffer };

/** One style's way to the goal, or why it has none. */
export type Lane = { trace: Float64Array; length: number } | { problem: string };

export const jobs = {
  async bake(files: Files, name: string, options: ImportOptions) {
    const { content, objects: _, ...account } = await read(files, name, options);
    const began = performance.now();
    const map = naming(name, () => new NavMap(content));
    const milliseconds = performance.now() - began;
    return { ...account, milliseconds, bytes: freeing(map, () => map.toBytes()) };
  },

  async readDrawing(files: Files, name: string): Promise<Drawing> {
    const { content, format } = await read(files, name, {});
    if ("circles" in content) return content;
    throw new Error(
      `${name}: this ${format} is no circle map. Open it in Explore, and edit it as a sketch.`,
    );
  },

  async sketch(bytes: Uint8Array): Promise<Drawing> {
    await initFormats();
    return sketch(bytes);
  },

  race(drawing: Drawing, from: Xy, to: Xy, radius: number, styles: Style[]): Lane[] {
    const map = new CircleMap(drawing);
    const lane = (style: Style): Lane => {
      const path = map.path(from, to, radius, style);
      if (!path.found) return { problem: path.message };
      const { length } = path;
      return freeing(path, () => ({ trace: path.polyline(length / 20_000 || 1), length }));
    };
    return freeing(map, () => styles.map(lane));
  },
};

async function read(files: Files, name: string, options: ImportOptions): Promise<Opened> {
  await initFormats();
  const fileName = (path: string) => path.split("/").at(-1)?.toLowerCase();
  const content = (path: string) => {
    // Files that were picked one by one have lost their folders.
    const file =
      files.get(path) ?? [...files.values()].find((file) => fileName(file.name) === fileName(path));
    if (!file) throw new Error("it is not among the files. Add it, or drop the whole folder.");
    return new FileReaderSync().readAsArrayBuffer(file);
  };
  try {
    const opened = readLevel(name, content(name), { ...options, files: content });
    return { ...opened, warnings: opened.warnings.map(namingBoxes) };
  } catch (error) {
    throw new Error(namingBoxes((error as Error).message));
  }
}

/** The page has a box for each of the readers' options. */
function namingBoxes(message: string): string {
  const box = (_: string, initial: string) => `the box ${initial.toUpperCase()}`;
  return message.replace(/\boptions\.([a-z])/g, box);
}

function naming<T>(name: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new Error(`${name}: ${(error as Error).message}`);
  }
}

function freeing<T>(object: { free(): void }, work: () => T): T {
  try {
    return work();
  } finally {
    object.free();
  }
}
