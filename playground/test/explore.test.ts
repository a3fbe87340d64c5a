import assert from "node:assert/strict";
import { test } from "node:test";
import { drag, painted, pick, sees, spot } from "./browser";
import {
  explore,
  GOAL,
  length,
  openSample,
  openText,
  placer,
  ROOM,
  shows,
  tintAt,
} from "./exploring";

const [BLUE, RED] = [0x2f6fe4, 0xe8453c];

test("a crowd, a snake and a bus, sent together, arrive on every sample", async (context) => {
  const page = await explore(context);
  for (const title of await page.locator("#samples label").allTextContents()) {
    await context.test(title, async () => {
      await openSample(page, title);
      assert.ok((await length(page)) > 50);
      await page.evaluate(`for (const it of document.querySelectorAll("[id^=send-]")) it.click()`);
      await sees(page, "#traffic-note", /^0 on the way, 122 arrived$/);
    });
  }
});

test("two armies that are set on each other fight until one is gone", async (context) => {
  const page = await explore(context);
  await openSample(page, "Battle");
  const red = await spot(page, "#explore-canvas", RED);
  await page.mouse.click(red.x, red.y);
  await shows(page, BLUE, ({ x }) => x > 350);
  const isGone = (color: number) => shows(page, color, ({ width }) => width < 0);
  await Promise.any([isGone(BLUE), isGone(RED)]);
});

test("digging shortens a way, building closes it, and the notes say so", async (context) => {
  const page = await explore(context);
  await openText(
    page,
    "bend.wkt",
    "POLYGON ((0 0, 100 0, 100 60, 80 60, 80 20, 20 20, 20 60, 0 60, 0 0))",
  );
  const at = await placer(page, [0, 0, 100, 60], -1);
  await page.fill("#radius", "1");
  await painted(page);
  await drag(page, await spot(page, "#explore-canvas", GOAL), at(90, 50));
  await drag(page, await spot(page, "#explore-canvas", 0x12a150), at(10, 50));
  assert.ok((await length(page)) > 120);
  await pick(page, "Brush");
  await drag(page, at(15, 50), at(85, 50));
  assert.ok(Math.abs((await length(page)) - 80) < 0.5);
  await pick(page, "Build");
  await drag(page, at(75, 60), at(75, -5));
  await sees(page, "#path-length", /No path/);
  await page.click("#send-bus");
  await sees(page, "#notice-text", /^The bus stays behind: no way/);
  await page.click("#send-crowd");
  await sees(page, "#traffic-note", /120 with no way wide enough/);
  await pick(page, "Route");
  await page.mouse.click(at(50, 35).x, at(50, 35).y);
  await sees(page, "#traffic-note", /120 with no room at the goal/);
});

test("a path takes a painted road, and goes round a swamp", async (context) => {
  const page = await explore(context);
  await openText(page, "room.wkt", ROOM);
  const at = await placer(page, [0, 0, 100, 60], -1);
  await page.fill("#radius", "1");
  await painted(page);
  await drag(page, await spot(page, "#explore-canvas", GOAL), at(90, 20));
  await drag(page, await spot(page, "#explore-canvas", 0x12a150), at(10, 20));
  const straight = await length(page);
  await pick(page, "Brush");
  await pick(page, "Swamp");
  await drag(page, at(50, 10), at(50, 30));
  const round = await length(page);
  await pick(page, "Road");
  await drag(page, at(10, 40), at(90, 40));
  const byRoad = await length(page);
  assert.ok(round > straight + 2 && byRoad > round + 10, `${straight}, ${round}, ${byRoad}`);
});

test("the lorry backs into the bay that is clicked", async (context) => {
  const page = await explore(context);
  await openSample(page, "Lorry");
  const at = await placer(page, [0, 0, 100, 62]);
  await page.mouse.click(at(54, 4).x, at(54, 4).y);
  await shows(page, BLUE, ({ x, y }) => Math.hypot(x - at(54, 9).x, y - at(54, 9).y) < 12);
});

test("a scout sees over a hedge that it cannot cross, and takes its sight along", async (context) => {
  const page = await explore(context);
  await openSample(page, "Scout");
  const at = await placer(page, [0, 0, 100, 60]);
  const tint = (x: number, y: number) => tintAt(page, at(x, y));
  await painted(page);
  assert.deepEqual(
    [await tint(36, 32), await tint(59, 33), await tint(90, 33)],
    ["blue", "yellow", "none"],
  );
  await page.mouse.click(at(62, 6).x, at(62, 6).y);
  await shows(page, 0x1f9d8a, ({ x, y }) => Math.hypot(x - at(62, 6).x, y - at(62, 6).y) < 4);
  assert.equal(await tint(36, 32), "none");
});

test("a company passes under the bridge, and then climbs onto it", async (context) => {
  const page = await explore(context);
  await openSample(page, "Bridge");
  const at = await placer(page, [0, 0, 72, 40]);
  await pick(page, "Loose");
  // Beneath the deck their color would be another.
  for (const goal of [at(36, 33), at(22, 20)]) {
    await page.mouse.click(goal.x, goal.y);
    await shows(
      page,
      BLUE,
      ({ x, y, width }) => Math.hypot(x - goal.x, y - goal.y) < 30 && width > 60,
    );
  }
  await pick(page, "Route");
  await drag(page, at(4, 3), at(31, 3));
  await drag(page, at(52, 34), at(31, 38));
  assert.ok(Math.abs((await length(page)) - 35) < 0.2);
});
