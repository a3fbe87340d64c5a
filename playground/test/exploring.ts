/** Working the Explore tab. */

import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { setTimeout } from "node:timers/promises";
import type { Page } from "playwright-core";
import {
  DESKTOP,
  file,
  lookFor,
  PATIENCE,
  type Patch,
  painted,
  pick,
  sees,
  visit,
  type Xy,
} from "./browser";

export const [START, GOAL] = [0x12a150, 0xe8453c];
export const ROOM = "POLYGON ((0 0, 100 0, 100 60, 0 60, 0 0))";

/** Half a second of the game goes by in each frame. */
const HASTE = `Worker = class extends Worker {
  postMessage(message) {
    if (message.job === "advance") message.input[0].seconds = 0.5;
    super.postMessage(message);
  }
}`;

export async function explore(context: TestContext): Promise<Page> {
  const page = await visit(context, "explore", DESKTOP, (page) => page.addInitScript(HASTE));
  await sees(page, "#level-facts", /^pass.json/);
  await painted(page);
  return page;
}

export async function openSample(page: Page, title: string): Promise<void> {
  await pick(page, title);
  await page.locator("#busy").waitFor({ state: "hidden" });
  await painted(page);
}

export async function openText(page: Page, name: string, text: string): Promise<void> {
  await page.setInputFiles("#level-files", file(name, text));
  await sees(page, "#level-facts", new RegExp(`^${name}`));
  await painted(page);
}

export async function length(page: Page): Promise<number> {
  await painted(page);
  return Number((await sees(page, "#path-length", /\d/)).replaceAll(",", ""));
}

/** Tells where the points of a level with these bounds are on the page. `down` is -1 if y is up. */
export async function placer(
  page: Page,
  [left = 0, top = 0, right = 0, bottom = 0]: number[],
  down = 1,
) {
  const stage = (await page.locator("#explore-canvas").boundingBox()) ?? assert.fail("no stage");
  const height = stage.height - 60 - 116;
  const scale = Math.min((stage.width - 36) / (right - left), height / (bottom - top));
  return (x: number, y: number) => ({
    x: stage.x + stage.width / 2 + (x - (left + right) / 2) * scale,
    y: stage.y + 60 + height / 2 + down * (y - (top + bottom) / 2) * scale,
  });
}

/** Waits until all that has this color is as wanted. */
export async function shows(page: Page, color: number, isAsWanted: (it: Patch) => boolean) {
  for (const end = Date.now() + PATIENCE; ; await setTimeout(200)) {
    const patch = await lookFor(page, "#explore-canvas", color);
    if (isAsWanted(patch)) return;
    assert.ok(Date.now() < end, `#${color.toString(16)} stays at ${JSON.stringify(patch)}`);
  }
}

export function pillars(width: number, height: number): string {
  const row = (_: unknown, y: number) => (y % 2 ? ".@" : "..").repeat(width / 2);
  const rows = Array.from({ length: height }, row).join("\n");
  return `type octile\nheight ${height}\nwidth ${width}\nmap\n${rows}\n`;
}

/** What is painted over the map at a place on the page. */
export function tintAt(page: Page, at: Xy): Promise<string> {
  return page.locator("#explore-canvas").evaluate((canvas: HTMLCanvasElement, { x, y }) => {
    const pixel = canvas
      .getContext("2d")
      ?.getImageData(x, y - canvas.getBoundingClientRect().y, 1, 1);
    const [red = 0, , blue = 0, alpha] = pixel?.data ?? [];
    return alpha ? (red > blue ? "yellow" : "blue") : "none";
  }, at);
}
