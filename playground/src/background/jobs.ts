/** The work that could freeze the page. It runs in a worker. */

import { CircleMap, type Drawing, NavMap, type Style } from "navcircle";
import initFormats, { type ImportOptions, sketch } from "navcircle/formats";
import type { Files } from "../page/files";
import { messageOf, namesAnOption } from "../page/wording";
import type { Xy } from "../stage/points";
import type { Setting, Wishes } from "../world/messages";
import { World } from "../world/world";
import { read } from "./reading";

/** One style's way to the goal, or why it has none. */
export type Lane = { trace: Float64Array; length: number } | { problem: string };

/** The level that this worker has opened. */
let world: World | undefined;

export const jobs = {
  /** Bakes a level, and keeps it for `advance`. */
  async open(files: Files, name: string, options: ImportOptions, setting: Setting) {
    const opened = await read(files, name, options);
    if ("failure" in opened) return opened;
    const { content, objects: _, ...account } = opened;
    try {
      const began = performance.now();
      const map = new NavMap(content);
      const milliseconds = performance.now() - began;
      world = new World(map, setting);
      return { ...account, milliseconds, ...world.survey() };
    } catch (error) {
      return { failure: `${name}: ${messageOf(error)}`, missing: [] };
    }
  },

  advance: (wishes: Wishes) => world?.advance(wishes),

  /** The circle map in a file, or null if that holds a level of another kind. */
  async readDrawing(files: Files, name: string): Promise<Drawing | null> {
    const opened = await read(files, name, {});
    if (!("failure" in opened)) return "circles" in opened.content ? opened.content : null;
    if (opened.missing.length > 0 || namesAnOption(opened.failure)) return null;
    throw new Error(opened.failure);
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

function freeing<T>(object: { free(): void }, work: () => T): T {
  try {
    return work();
  } finally {
    object.free();
  }
}
