/** The built site in a headless browser, and ways to see and touch it as a person would. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { after, type TestContext } from "node:test";
import { type BrowserContextOptions, chromium, firefox, type Page } from "playwright-core";
import { preview } from "vite";

export interface Xy {
  x: number;
  y: number;
}

export const DESKTOP = { viewport: { width: 1280, height: 760 } };
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

/** No test depends on the machine's speed, so this only ends the wait for what will never come. */
export const PATIENCE = 1000 * Number(process.env.TEST_PATIENCE ?? 600);

/** The program named by a variable, or else the first of these on the PATH. */
function find(variable: string, names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? paths.find(existsSync);
  return found ?? assert.fail(`Install ${names[0]}, or set ${variable} to its path.`);
}

const browser = await (process.env.TEST_BROWSER === "firefox"
  ? firefox.launch({
      channel: "moz-firefox",
      executablePath: find("FIREFOX", ["firefox", "firefox-esr"]),
      timeout: PATIENCE,
    })
  : chromium.launch({
      executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
      args: ["--disable-gpu"],
      timeout: PATIENCE,
    }));
const server = await preview({ preview: { host: "127.0.0.1", port: 0 } });
after(() => Promise.all([browser.close(), server.close()]));

/** A blank page. The test fails if anything is thrown on it and not caught. */
export async function open(test: TestContext, device: BrowserContextOptions = DESKTOP) {
  const context = await browser.newContext(device);
  const page = await context.newPage();
  const uncaught: Error[] = [];
  page.on("pageerror", (error) => uncaught.push(error));
  context.setDefaultTimeout(PATIENCE);
  test.after(() => context.close().then(() => assert.deepEqual(uncaught, [])));
  return page;
}

/** A first visit to one of the tabs. `before` runs while the page is still blank. */
export async function visit(
  test: TestContext,
  tab: string,
  device: BrowserContextOptions = DESKTOP,
  before?: (page: Page) => Promise<unknown>,
): Promise<Page> {
  const page = await open(test, device);
  // The same pellets and the same crowd in every run.
  await page.addInitScript("let draws = 0; Math.random = () => (++draws * 0.6180339887) % 1;");
  await before?.(page);
  await page.goto(`${server.resolvedUrls?.local[0]}#${tab}`);
  await page.locator(`#${tab}-tab`).waitFor();
  await painted(page);
  return page;
}

/** The same site in another of the browser's tabs. */
export async function secondTab(page: Page): Promise<Page> {
  const second = await page.context().newPage();
  await second.goto(page.url());
  await second.locator("main > section:visible").waitFor();
  await painted(second);
  return second;
}

export function pick(page: Page, name: string): Promise<void> {
  return page.getByRole("radio", { name, exact: true }).click();
}

/** Waits until an element's text matches, and returns it. */
export async function sees(page: Page, selector: string, pattern: RegExp): Promise<string> {
  const element = page.locator(selector).first();
  await element
    .filter({ hasText: pattern })
    .waitFor()
    .catch(async () => {
      const [text, notice] = [await element.textContent(), await page.textContent("#notice-text")];
      assert.fail(`${selector} says "${text}", not ${pattern}. The notice says "${notice}".`);
    });
  return (await element.textContent()) ?? "";
}

export type Patch = Xy & { width: number };

/** Where on the page a canvas shows this color: the middle of the box round it, and its width. */
export async function spot(page: Page, canvas: string, color: number): Promise<Patch> {
  const found = await lookFor(page, canvas, color);
  assert.ok(found.width > 0, `${canvas} shows no #${color.toString(16)}`);
  return found;
}

/** The width is below 0 if the color is nowhere. */
export function lookFor(page: Page, canvas: string, color: number): Promise<Patch> {
  return page.locator(canvas).evaluate((element: HTMLCanvasElement, color) => {
    const { width, height } = element;
    const pixels = new DataView(
      element.getContext("2d")?.getImageData(0, 0, width, height).data.buffer ?? new ArrayBuffer(0),
    );
    const [xs, ys]: [number[], number[]] = [[], []];
    for (let index = 0; index < width * height; index++) {
      if (pixels.getUint32(4 * index) !== color * 256 + 255) continue;
      xs.push(index % width);
      ys.push(Math.floor(index / width));
    }
    const [left, right] = [Math.min(...xs), Math.max(...xs)];
    const { x, y } = element.getBoundingClientRect();
    return {
      x: x + (left + right) / 2,
      y: y + (Math.min(...ys) + Math.max(...ys)) / 2,
      width: right - left,
    };
  }, color);
}

/** Lets what has been done so far reach the screen. */
export async function painted(page: Page): Promise<void> {
  for (let frame = 0; frame < 2; frame++) await page.evaluate("new Promise(requestAnimationFrame)");
  await page.locator("[aria-busy=true]").waitFor({ state: "hidden" });
}

export async function drag(page: Page, from: Xy, to: Xy): Promise<void> {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
}

/** Puts fingers down on the first list of points, moves them through the others, and lifts them. */
export async function touch(page: Page, first: Xy[], ...moves: Xy[][]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const send = (type: "touchStart" | "touchMove" | "touchEnd", fingers: Xy[]) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: fingers.map(({ x, y }, id) => ({ x, y, id })),
    });
  await send("touchStart", first);
  for (const fingers of moves) await send("touchMove", fingers);
  await send("touchEnd", []);
}

/** Drops files or folders from the disk on the page. */
export async function drop(page: Page, ...paths: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths.map((path) => resolve(path)), dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 400, y: 400, data });
  }
}

export function file(name: string, text: string) {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(text) };
}
