import type { Drawing, Level } from "./core.js";

/** Loads the readers' module, as the core's `init` does its own. `openLevel` sees to it itself. */
export default function init(source?: string | URL | ArrayBuffer | Uint8Array): Promise<void>;

/** The program's import options. */
export interface ImportOptions {
  /** What cannot be walked on: layers, classes, objects, properties, cell values or colors. */
  blocked?: readonly string[];
  /** What can be walked on, in place of the whole map. */
  floor?: readonly string[];
  /** What to leave out, whatever else is said of it. */
  ignore?: readonly string[];
  /** The objects that are doors. */
  doors?: readonly string[];
  /** `KIND=NAME` covers what has that name with a kind of terrain. */
  terrain?: readonly string[];
  /** How far a flattened curve may reach into the floor. */
  tolerance?: number;
  /** How far the walls of an image or a grid may grow to smooth their staircases. */
  simplify?: number;
  /** The one level, or world, to read from an LDtk project. */
  level?: string;
  /** The `worldDepth` to read from an LDtk project. */
  depth?: number;
  /**
   * The path of the `.tiled-project` whose classes give default properties. In Node, `openLevel`
   * finds the nearest by itself.
   */
  project?: string;
}

/** A file's bytes, its text, or the object that an engine has parsed from its JSON. */
export type FileContent = Uint8Array | ArrayBuffer | string | object;

/** A spawn point, a portal or a trigger. It has one of `point`, `line` and `area`. */
export interface LevelObject {
  /** Tiled's number, LDtk's `iid`, or the `id` of SVG and GeoJSON. It may be empty. */
  id: string;
  name: string;
  class: string;
  layer: string;
  properties: Record<string, string>;
  point?: Float64Array;
  line?: Float64Array;
  area?: { outer: Float64Array; holes: Float64Array[] };
}

export interface Opened {
  /** For `new NavMap`. It is plain data, so it can be posted to or from a worker. */
  content: Level | Drawing | Uint8Array;
  format: string;
  /** Whether the format's y axis points up the picture. */
  yUp: boolean;
  /** What each layer added to the level. */
  layers: { name: string; effect: string }[];
  /** Properties of placed tiles that decided nothing: candidates for `blocked`. */
  unusedProperties: string[];
  warnings: string[];
  objects: LevelObject[];
}

/** Opens a level and the files that it refers to: from the disk in Node, or else by URL. */
export function openLevel(location: string | URL, options?: ImportOptions): Promise<Opened>;

/**
 * Reads a level from memory. `files` supplies the tilesets, templates and images that it refers
 * to, by their paths joined to the folder of `name`.
 */
export function readLevel(
  name: string,
  file: FileContent,
  options?: ImportOptions & { files?: (path: string) => FileContent | undefined },
): Opened;

/** A level, or a saved map, thinned to a few large circles that a person can edit. */
export function sketch(level: Opened["content"]): Drawing;
