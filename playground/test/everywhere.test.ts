/** The main things that each tab does. These run in Firefox too. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { drag, file, painted, pick, sees, spot, visit } from "./browser";
import { drawVee, kept } from "./drawing";
import { explore, GOAL, length, placer, ROOM, START, shows } from "./exploring";

test("circles move, resize and go; undo, redo and a reload keep up", async (context) => {
  const page = await visit(context, "draw");
  await drawVee(page);
  const [before] = (await kept(page)).circles;
  await pick(page, "Circle");
  await drag(page, { x: 200, y: 250 }, { x: 280, y: 250 });
  await drag(page, { x: 360, y: 250 }, { x: 320, y: 250 });
  const [after] = (await kept(page)).circles;
  assert.ok(
    Math.abs(after.x - before.x - before.r) < 0.3 && Math.abs(after.r - before.r / 2) < 0.3,
  );

  await pick(page, "Erase");
  await page.mouse.click(600, 385);
  await sees(page, "#draw-count", /^3 circles, 1 link$/);
  await page.keyboard.press("Control+z");
  await page.mouse.click(280, 250);
  await page.click("#undo");
  await sees(page, "#draw-count", /^3 circles, 2 links$/);
  await page.click("#redo");
  await page.reload();
  await sees(page, "#draw-count", /^2 circles, 1 link$/);
  assert.deepEqual((await kept(page)).links, [[0, 1]]);
});

test("a Tiled map asks for its tileset, and reroutes as the radius closes its gaps", async (context) => {
  const page = await explore(context);
  await page.setInputFiles("#level-files", "samples/keep.tmx");
  await sees(page, "#notice-text", /^keep.tmx also needs stone.tsx. Add it/);
  await sees(page, "#level-facts", /^pass.json/);
  await page.setInputFiles("#level-files", "samples/stone.tsx");
  await sees(page, "#level-facts", /^keep.tmx: Tiled map/);
  await painted(page);

  const at = await placer(page, [16, 16, 624, 384]);
  // Two rooms, joined by a door one tile wide and by a detour with wider ones.
  await drag(page, await spot(page, "#explore-canvas", START), at(376, 112));
  await painted(page);
  await drag(page, await spot(page, "#explore-canvas", GOAL), at(376, 160));
  await page.fill("#radius", "7");
  assert.ok((await length(page)) < 60);
  await page.fill("#radius", "9");
  assert.ok((await length(page)) > 300);
  await sees(page, "#path-time", /^[\d.,]+ [µm]s$/);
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
  await pick(page, "Obstacle");
  await page.mouse.click(450, 400);
  assert.ok((await length(page)) > straight + 0.1);
  await drag(page, { x: 450, y: 400 }, { x: 450, y: 250 });
  assert.equal(await length(page), straight);
  await drag(page, { x: 450, y: 250 }, { x: 450, y: 400 });
  assert.ok((await length(page)) > straight + 0.1);
  await pick(page, "Erase");
  await page.mouse.click(450, 400);
  assert.equal(await length(page), straight);
});

test("units are boxed, and march in a line to where they are sent", async (context) => {
  const page = await explore(context);
  const at = await placer(page, [0, 0, 120, 72]);
  await drag(page, at(14, 44), at(30, 56));
  await pick(page, "Line");
  await page.mouse.click(at(96, 50).x, at(96, 50).y);
  await drag(page, { x: at(96, 50).x + 44, y: at(96, 50).y }, at(96, 20));
  // 32 archers side by side, facing up the page.
  const width = at(31 * 2.5 * 0.55 + 1.1, 0).x - at(0, 0).x;
  await shows(
    page,
    0x1f9d8a,
    (it) => Math.hypot(it.x - at(96, 50).x, it.y - at(96, 50).y, it.width - width) < 12,
  );
  assert.ok((await spot(page, "#explore-canvas", 0x2f6fe4)).x < at(30, 0).x, "the others stay");
});

test("a snake that stands still is too slow", async (context) => {
  const page = await visit(context, "snek");
  await page.click("#play");
  await sees(page, "#snek-prompt", /in the ring/);
  await painted(page);
  const { x, y } = await spot(page, "#snek-canvas", 0x5ee89a);
  await page.mouse.move(x, y);
  await sees(page, "#snek-text", /below the minimum speed/);
});
