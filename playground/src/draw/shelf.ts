/** The drawings that this browser keeps, each under a name of its own so that none replaces another. */

import type { Drawing } from "navcircle";
import burrow from "../../../levels/burrow.json?raw";
import { keep, keptNames, recall } from "../page/storage";
import type { Placed } from "./picture";
import { type Plan, survey } from "./plan";

/** A drawing with all that belongs to it. */
export interface Sheet {
  /** What follows "drawing" and "picture" in the names that it is kept under. */
  id: string;
  name: string;
  plan: Plan;
  yUp: boolean;
  picture?: Placed | undefined;
  /** The sample is kept only once it has been changed. */
  isSample?: boolean;
}

type Kept = Drawing & Partial<Pick<Sheet, "name" | "yUp">>;

export function newSheet(wanted: string, drawing: Drawing, yUp = false): Sheet {
  const taken = shelved().map(({ name }) => name);
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted} ${number}`;
  return { id: ` #${Date.now()}`, name, plan: survey(drawing).plan, yUp };
}

export function sampleSheet(): Sheet {
  return { ...newSheet("Burrow", JSON.parse(burrow)), isSample: true };
}

/** The one that this tab had before a reload, or else the last to be worked on. */
export function firstSheet(): Sheet {
  const ids = [history.state?.drawing, recall("last drawing", String), shelved()[0]?.id];
  for (const id of ids) {
    const sheet = typeof id === "string" && load(id);
    if (sheet) return sheet;
  }
  return { ...sampleSheet(), id: "", picture: pictureOf("") };
}

export function shelved(): { id: string; name: string }[] {
  return keptNames().flatMap((key) => {
    const id = key.match(/^drawing( #\d+|)$/)?.[1];
    const name = id !== undefined && recall(key, nameOf);
    return name ? { id, name } : [];
  });
}

export function load(id: string): Sheet | undefined {
  return recall(`drawing${id}`, (kept: Kept) => {
    const { plan } = survey({ circles: kept.circles, links: kept.links });
    return { id, name: nameOf(kept), plan, yUp: kept.yUp === true, picture: pictureOf(id) };
  });
}

export function keyOf({ id }: Sheet): string {
  return `drawing${id}`;
}

/** Keeps a sheet that was last kept as `before`. */
export function shelve(sheet: Sheet, before?: Sheet): void {
  const { id, name, plan, yUp, picture } = sheet;
  const keeps = !sheet.isSample && (plan.circles.length > 0 || picture !== undefined);
  keep(keyOf(sheet), keeps ? { ...plan, name, yUp } : undefined);
  if (picture !== before?.picture) keep(`picture${id}`, picture);
  if (keeps) keep("last drawing", id);
}

/** Notes which one this tab shows, for a reload. */
export function bookmark({ id }: Sheet): void {
  if (history.state?.drawing !== id) history.replaceState({ drawing: id }, "");
}

function nameOf({ name = "My drawing" }: Kept): string {
  return String(name);
}

function pictureOf(id: string): Placed | undefined {
  return recall(`picture${id}`, ({ url, width, height }: Placed) => ({ url, width, height }));
}
