import assert from "node:assert/strict";
import { resolve } from "node:path";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { DESKTOP, drag, file, painted, sees, spot, visit } from "./browser";

const [START, GOAL] = [0x12a150, 0xe8453c];
const ROOM = "POLYGON ((0 0, 100 0, 100 60, 0 60, 0 0))";

async function explore(context: TestContext, before?: (page: Page) => Promise<unknown>) {
  const page = await visit(context, "explore", DESKTOP, before);
  await sees(page, "#level-facts", /^temple.json/);
  return page;
}

async function length(page: Page): Promise<number> {
  await painted(page);
  return Number((await sees(page, "#path-length", /\d/)).replaceAll(",", ""));
}

/** Where a point of the keep, which is 640 by 400, is on the page. */
async function inKeep(page: Page, x: number, y: number) {
  const floor = await page.locator("#explore-canvas").boundingBox();
  assert.ok(floor);
  const scale = (floor.width - 36) / 608;
  return {
    x: floor.x + floor.width / 2 + (x - 320) * scale,
    y: floor.y + (floor.height - 24) / 2 + (y - 200) * scale,
  };
}

test("a Tiled map asks for its tileset, and reroutes as the radius closes its gaps", async (context) => {
  const page = await explore(context);
  await page.setInputFiles("#level-files", "samples/keep.tmx");
  await sees(page, "#notice-text", /stone.tsx.*not among the files/);
  await sees(page, "#level-facts", /^temple.json/);
  await page.setInputFiles("#level-files", "samples/stone.tsx");
  await sees(page, "#level-facts", /^keep.tmx: Tiled map/);
  await painted(page);

  // Two rooms, joined by a door one tile wide and by a detour with wider ones.
  await drag(page, await spot(page, "#explore-canvas", START), await inKeep(page, 376, 112));
  await painted(page);
  await drag(page, await spot(page, "#explore-canvas", GOAL), await inKeep(page, 376, 160));
  await page.fill("#radius", "7");
  assert.ok((await length(page)) < 60);
  await page.fill("#radius", "9");
  assert.ok((await length(page)) > 300);
  await sees(page, "#path-time", /^[\d.,]+ µs$/);
  await page.press("#radius", "End");
  await sees(page, "#path-length", /No path/);
});

test("an obstacle bends the path until it is dragged off it, or erased", async (context) => {
  const page = await explore(context);
  await page.setInputFiles("#level-files", file("room.wkt", ROOM));
  await sees(page, "#level-facts", /^room.wkt/);
  await page.fill("#radius", "1");
  await painted(page);
  await drag(page, await spot(page, "#explore-canvas", START), { x: 200, y: 400 });
  await page.mouse.click(700, 400);
  const straight = await length(page);
  await page.getByRole("radio", { name: "Obstacle" }).check();
  await page.mouse.click(450, 400);
  assert.ok((await length(page)) > straight + 0.1);
  await drag(page, { x: 450, y: 400 }, { x: 450, y: 250 });
  assert.equal(await length(page), straight);
  await drag(page, { x: 450, y: 250 }, { x: 450, y: 400 });
  assert.ok((await length(page)) > straight + 0.1);
  await page.getByRole("radio", { name: "Erase" }).check();
  await page.mouse.click(450, 400);
  assert.equal(await length(page), straight);
});

test("a snake, a bus and a crowd reach the goal", async (context) => {
  const page = await explore(context);
  await page.setInputFiles("#level-files", file("room.wkt", ROOM));
  await sees(page, "#level-facts", /^room.wkt/);
  await page.fill("#radius", "1");
  await page.mouse.click(700, 300);
  for (const [kind, arrived] of [
    ["snake", 1],
    ["bus", 1],
    ["crowd", 120],
  ]) {
    await page.click(`#send-${kind}`);
    await sees(page, "#traffic-note", new RegExp(`^0 on the way, ${arrived} arrived$`));
    await page.click("#traffic-clear");
  }
});

test("every sample has a path, and a sketch opens in Draw", async (context) => {
  const page = await explore(context);
  for (const [index, name] of ["temple", "market", "burrow", "keep"].entries()) {
    await page.selectOption("#samples", { index });
    await sees(page, "#level-facts", new RegExp(`^${name}`));
    assert.ok((await length(page)) > 50);
  }
  const before = await page.textContent("#draw-count");
  await page.click("#sketch");
  assert.notEqual(await sees(page, "#draw-count", /^\d\d+ circles, \d\d+ links/), before);
  await sees(page, "#racers b", /\d/);
});

test("a dropped folder opens, and import options apply", async (context) => {
  const page = await explore(context);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [resolve("samples")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 400, y: 400, data });
  }
  const facts = await sees(page, "#level-facts", /^samples\/keep.tmx/);
  await page.click("summary");
  await page.fill("[name=ignore]", "pool");
  await page.press("[name=ignore]", "Enter");
  await sees(page, "#level-facts", new RegExp(`into (?!${facts.match(/\d+ circles/)})`));
});

test("names from a file stay text, and a bad file leaves the level", async (context) => {
  const page = await explore(context);
  await page.setInputFiles("#level-files", file("<img src=x>.wkt", ROOM));
  await sees(page, "#level-facts", /^<img src=x>.wkt/);
  const before = await length(page);
  await page.setInputFiles("#level-files", file("<img src=y>.json", "{"));
  await sees(page, "#notice-text", /^<img src=y>.json: /);
  assert.equal(await page.locator("main img, #notice img").count(), 0);
  assert.equal(await length(page), before);
});

test("the page answers during a long bake, which can be called off", async (context) => {
  // The worker's answer is held back, so that the bake outlasts the test on any machine.
  const page = await explore(context, (page) =>
    page.addInitScript(`Worker = class extends Worker {
      postMessage(message) {
        if (message.input[1] === "pillars.map") this.onmessage = null;
        super.postMessage(message);
      }
    }`),
  );
  const row = (y: number) => (y % 2 ? ".@" : "..").repeat(500);
  const rows = Array.from({ length: 800 }, (_, y) => row(y)).join("\n");
  await page.setInputFiles(
    "#level-files",
    file("pillars.map", `type octile\nheight 800\nwidth 1000\nmap\n${rows}\n`),
  );
  await sees(page, "#busy", /Baking pillars.map/);
  const before = await length(page);
  await page.fill("#radius", "0");
  assert.ok((await length(page)) < before);
  await page.click("#busy-cancel");
  await page.locator("#busy").waitFor({ state: "hidden" });
  await sees(page, "#level-facts", /^temple.json/);
});
