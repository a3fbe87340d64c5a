import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { type TestContext, test } from "node:test";
import type { Circle } from "navcircle";
import {
  DESKTOP,
  drag,
  drop,
  file,
  PHONE,
  painted,
  pick,
  secondTab,
  sees,
  spot,
  touch,
  visit,
} from "./browser";
import { drawVee, kept, startAfresh } from "./drawing";

test("a drawn map is saved, and the program walks it as the race did", async (context) => {
  const page = await visit(context, "draw");
  await drawVee(page);
  await pick(page, "Race");
  await page.mouse.click(750, 250);
  await sees(page, "#racers b", /\d/);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#draw-save")]);
  const path = await download.path();
  const circles: Circle[] = JSON.parse(readFileSync(path, "utf8")).circles;
  const [from, , to] = circles.map(({ x, y }) => `${x},${y}`);
  const rows = await page.locator("#racers li").allTextContents();
  assert.equal(rows.length, 5);
  for (const row of rows) {
    const [, style = "", shown] = row.match(/^([a-z-]+)([\d.]+)[A-Z].+\.$/) ?? [];
    const command = `run --quiet --package navcircle-cli -- walk --json --from ${from} --to ${to} --style ${style}`;
    const { length } = JSON.parse(
      execFileSync("cargo", [...command.split(" "), path], { encoding: "utf8" }),
    );
    assert.ok(Math.abs(length - Number(shown)) < 0.15, `${row} against ${length}`);
  }
});

test("a bad file loses no work, and a good one can be undone", async (context) => {
  const page = await visit(context, "draw");
  await drawVee(page);
  await page.setInputFiles(
    "#draw-file",
    file("<b>bad.json", '{"circles": [{"x": 0, "y": 0, "r": -1}]}'),
  );
  await sees(page, "#notice-text", /^<b>bad.json: circles\[0\]/);
  await page.setInputFiles("#picture-file", file("bad.png", "no picture"));
  await sees(page, "#notice-text", /^bad.png/);
  await sees(page, "#draw-count", /^3 circles/);
  await page.setInputFiles(
    "#draw-file",
    file("one.json", '{"circles": [{"x": 0, "y": 0, "r": 1}]}'),
  );
  await sees(page, "#draw-count", /^1 circle,/);
  await page.click("#undo");
  await sees(page, "#draw-count", /^3 circles/);
});

test("a picture to trace is shown, also after a reload", async (context) => {
  const page = await visit(context, "draw");
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="60"><path d="M0 0h90v60H0" fill="red"/></svg>';
  await startAfresh(page);
  await page.setInputFiles("#picture-file", { ...file("red.svg", svg), mimeType: "image/svg+xml" });
  await page.locator("#picture-remove:enabled").waitFor();
  await page.reload();
  await page.waitForFunction(() => {
    const backdrop = document.querySelector<HTMLCanvasElement>("#draw-tab canvas[aria-hidden]");
    const [red = 0, green = 0] =
      backdrop?.getContext("2d")?.getImageData(480, 350, 1, 1).data ?? [];
    return red > 200 && green < 50;
  });
});

test("the keyboard alone draws a map", async (context) => {
  const page = await visit(context, "draw");
  await page.press("#draw-new", "Enter");
  await painted(page);
  await page.focus("#draw-canvas");
  const times = (count: number, key: string) => Array<string>(count).fill(key);
  const keys = [
    "Enter",
    ...times(8, "ArrowRight"),
    "Enter",
    "2",
    " ",
    ...times(8, "ArrowLeft"),
    " ",
  ];
  for (const key of keys) await page.keyboard.press(key);
  await sees(page, "#draw-count", /^2 circles, 1 link$/);
});

test("on a phone one finger draws, and two zoom without drawing", async (context) => {
  const page = await visit(context, "draw", PHONE);
  await startAfresh(page);
  const at = (x: number, y: number) => ({ x, y });
  await touch(page, [at(60, 170)], [at(80, 170)], [at(100, 170)]);
  await touch(
    page,
    [at(160, 300), at(240, 300)],
    [at(140, 300), at(260, 300)],
    [at(120, 300), at(280, 300)],
  );
  await touch(page, [at(250, 330)], [at(270, 330)], [at(290, 330)]);
  await sees(page, "#draw-count", /^2 circles/);
  const [first, second] = (await kept(page)).circles;
  assert.ok(Math.abs(first.r / second.r - 2) < 0.1, `${first.r} is not twice ${second.r}`);
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth),
    PHONE.viewport.width,
  );
});

const START = 0x12a150;
const LEGACY = {
  circles: [0, 40].map((x) => ({ x, y: 0, r: 4.25 })),
  links: [{ from: 0, to: 1, one_way: true, cost: 1, closed: false }],
};

/** A visit with `LEGACY` kept as the first release kept it. Its circles are at 100 and 868, 393. */
function withLegacy(context: TestContext, device = DESKTOP) {
  const script = `localStorage["navcircle.drawing"] ??= '${JSON.stringify(LEGACY)}'`;
  return visit(context, "draw", device, (page) => page.addInitScript(script));
}

test("a drawing of the first release opens, outlasts New and a reload, and the sample returns", async (context) => {
  const page = await withLegacy(context);
  await sees(page, "#draw-count", /^2 circles, 1 link$/);
  await spot(page, "#draw-tab canvas[aria-hidden]", 0xc2410c);
  await drawVee(page);
  await page.reload();
  await sees(page, "#draw-count", /^3 circles/);
  await page.selectOption("#drawings", { label: "My drawing" });
  assert.deepEqual((await kept(page)).circles, LEGACY.circles);
  await page.click("#draw-delete");
  await page.click("#undo");
  await sees(page, "#draw-count", /^2 circles/);
  await page.selectOption("#drawings", { label: "Start from the sample" });
  await sees(page, "#draw-count", /^\d\d circles/);
});

test("two tabs of the browser lose none of each other's work", async (context) => {
  const first = await visit(context, "draw");
  await drawVee(first);
  const second = await secondTab(first);
  await second.mouse.click(40, 650);
  await sees(first, "#draw-count", /^4 circles/);
  await startAfresh(second);
  await second.mouse.click(300, 300);
  await first.reload();
  await sees(first, "#draw-count", /^4 circles, 2 links/);
  await second.reload();
  await sees(second, "#draw-count", /^1 circle,/);
});

test("a drawing that another tab deletes goes here too, and can be brought back", async (context) => {
  const first = await visit(context, "draw");
  await drawVee(first);
  await (await secondTab(first)).click("#draw-delete");
  await sees(first, "#draw-count", /^0 circles/);
  await first.bringToFront();
  await first.click("#undo");
  await first.reload();
  await sees(first, "#draw-count", /^3 circles/);
});

test("typed numbers are kept, by a click elsewhere and by a drag", async (context) => {
  const page = await withLegacy(context);
  await page.mouse.click(100, 393);
  await page.fill("#selection-y", "");
  await page.press("#selection-y", "Tab");
  await sees(page, "#notice-text", /^Type a number for y.$/);
  await page.fill("#selection-r", "4.125");
  await page.mouse.click(480, 150);
  assert.deepEqual((await kept(page)).circles[0], { x: 0, y: 0, r: 4.125 });
  assert.ok(await page.isHidden("#notice"));
  await drag(page, { x: 100, y: 393 }, { x: 100, y: 550 });
  assert.equal((await kept(page)).circles[0].r, 4.125);
  await painted(page);
  assert.ok(Math.abs((await spot(page, "#draw-canvas", START)).y - 550) < 3, "the start follows");
});

test("deleting a circle that the keyboard holds leaves the others alone", async (context) => {
  const page = await visit(context, "draw");
  await startAfresh(page);
  await page.mouse.click(484, 405);
  await page.mouse.click(200, 200);
  const [, other] = (await kept(page)).circles;
  await page.focus("#draw-canvas");
  for (const key of [" ", "Delete", "ArrowLeft", " ", "Escape"]) await page.keyboard.press(key);
  assert.deepEqual((await kept(page)).circles, [other]);
});

test("undoing Open shows the drawing again, and races on it", async (context) => {
  const page = await withLegacy(context);
  await page.setInputFiles(
    "#draw-file",
    file("far.json", '{"circles": [{"x": 900, "y": 0, "r": 1}]}'),
  );
  await sees(page, "#draw-count", /^1 circle,/);
  await page.click("#undo");
  await sees(page, "#racers b", /^40$/);
  await painted(page);
  assert.ok(Math.abs((await spot(page, "#draw-canvas", START)).x - 100) < 3);
  await page.getByRole("slider", { name: "Radius" }).waitFor();
});

test("a first picture starts a drawing of its own, at the size of its viewBox", async (context) => {
  const page = await visit(context, "draw");
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2000 1000"/>';
  await page.setInputFiles("#picture-file", {
    ...file("plan.svg", svg),
    mimeType: "image/svg+xml",
  });
  await sees(page, "#draw-count", /^0 circles/);
  await painted(page);
  await page.mouse.click(484, 393);
  const [{ x, y }] = (await kept(page)).circles;
  assert.ok(Math.hypot(x - 1000, y - 500) < 5, `${x}, ${y}`);
});

test("a level that is dropped on Draw opens in Explore", async (context) => {
  const page = await visit(context, "draw");
  await drop(page, "../levels/market.json");
  await sees(page, "#level-facts", /^market.json/);
  assert.ok(await page.isVisible("#explore-tab"));
});

test("on a small phone the tools fit, and a finger moves a small circle and erases its link", async (context) => {
  const page = await visit(context, "draw", { ...PHONE, viewport: { width: 320, height: 640 } });
  await startAfresh(page);
  const at = (x: number, y = 200) => ({ x, y });
  for (const x of [60, 240]) await touch(page, [at(x)], [at(x + 18)], [at(x + 12)]);
  const [{ r }] = (await kept(page)).circles;
  await touch(page, [at(71)], [at(91)], [at(111)]);
  assert.equal((await kept(page)).circles[0].r, r);
  await pick(page, "Link");
  await touch(page, [at(100)], [at(170)], [at(240)]);
  await sees(page, "#draw-count", /^2 circles, 1 link$/);
  await pick(page, "Erase");
  await touch(page, [at(122)]);
  await sees(page, "#draw-count", /^2 circles, 0 links$/);
  for (const tab of ["Draw", "Explore", "Speed Snek"]) {
    await page.getByRole("link", { name: tab }).click();
    await painted(page);
    for (const part of await page.locator(".dock:visible, nav a, .scoreboard > :visible").all()) {
      const { x = 0, width = 0 } = (await part.boundingBox()) ?? {};
      assert.ok(x >= 0 && x + width <= 320, `${await part.textContent()} runs off the screen`);
    }
  }
});
