import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Circle } from "navcircle";
import type { Page } from "playwright-core";
import { drag, file, PHONE, painted, sees, touch, visit } from "./browser";

const tool = (page: Page, name: string) => page.getByRole("radio", { name }).check();

async function save(
  page: Page,
): Promise<{ path: string; circles: [Circle, Circle, Circle]; links: number[][] }> {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#draw-save")]);
  const path = await download.path();
  return { path, ...JSON.parse(readFileSync(path, "utf8")) };
}

async function startAfresh(page: Page): Promise<void> {
  await page.click("#draw-new");
  await painted(page);
}

/** Three circles, linked into a V. */
async function drawVee(page: Page): Promise<void> {
  await startAfresh(page);
  await drag(page, { x: 200, y: 250 }, { x: 280, y: 250 });
  await drag(page, { x: 450, y: 520 }, { x: 450, y: 570 });
  await page.mouse.click(750, 250);
  await tool(page, "Link");
  await drag(page, { x: 200, y: 250 }, { x: 450, y: 520 });
  await page.mouse.click(450, 520);
  await page.mouse.click(750, 250);
  await sees(page, "#draw-count", /^3 circles, 2 links$/);
}

test("a drawn map is saved, and the program walks it as the race did", async (context) => {
  const page = await visit(context, "draw");
  await drawVee(page);
  await tool(page, "Race");
  await page.mouse.click(750, 250);
  await sees(page, "#racers b", /\d/);
  const { path, circles } = await save(page);
  const [from, , to] = circles.map(({ x, y }) => `${x},${y}`);
  const rows = await page.locator("#racers li").allTextContents();
  assert.equal(rows.length, 5);
  for (const row of rows) {
    const [, style = "", shown] = row.match(/^([a-z-]+)([\d.]+)$/) ?? [];
    const command = `run --quiet --package navcircle-cli -- walk --json --from ${from} --to ${to} --style ${style}`;
    const { length } = JSON.parse(
      execFileSync("cargo", [...command.split(" "), path], { encoding: "utf8" }),
    );
    assert.ok(Math.abs(length - Number(shown)) < 0.15, `${row} against ${length}`);
  }
});

test("circles move, resize and go; undo, redo and a reload keep up", async (context) => {
  const page = await visit(context, "draw");
  await drawVee(page);
  const [before] = (await save(page)).circles;
  await tool(page, "Circle");
  await drag(page, { x: 200, y: 250 }, { x: 280, y: 250 });
  await drag(page, { x: 360, y: 250 }, { x: 320, y: 250 });
  const [after] = (await save(page)).circles;
  assert.ok(
    Math.abs(after.x - before.x - before.r) < 0.3 && Math.abs(after.r - before.r / 2) < 0.3,
  );

  await tool(page, "Erase");
  await page.mouse.click(600, 385);
  await sees(page, "#draw-count", /^3 circles, 1 link$/);
  await page.keyboard.press("Control+z");
  await page.mouse.click(280, 250);
  await page.click("#undo");
  await sees(page, "#draw-count", /^3 circles, 2 links$/);
  await page.click("#redo");
  await page.reload();
  await sees(page, "#draw-count", /^2 circles, 1 link$/);
  assert.deepEqual((await save(page)).links, [[0, 1]]);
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
  const [first, second] = (await save(page)).circles;
  assert.ok(Math.abs(first.r / second.r - 2) < 0.1, `${first.r} is not twice ${second.r}`);
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth),
    PHONE.viewport.width,
  );
});
