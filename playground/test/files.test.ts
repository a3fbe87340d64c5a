import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { drop, file, painted, pick, sees, spot } from "./browser";
import { explore, length, openSample, openText, pillars, placer, ROOM } from "./exploring";

const [KEEP, STONE] = ["keep.tmx", "stone.tsx"].map((name) =>
  readFileSync(`samples/${name}`, "utf8"),
) as [string, string];

test("a dropped folder opens, and import options apply", async (context) => {
  const page = await explore(context);
  await drop(page, "samples");
  const facts = await sees(page, "#level-facts", /^samples\/keep.tmx/);
  await page.click("summary");
  await page.fill("[name=ignore]", "pool");
  await page.press("[name=ignore]", "Enter");
  await sees(page, "#level-facts", new RegExp(`into (?!${facts.match(/\d+ circles/)})`));
});

test("names from a file stay text, and a bad file leaves the level", async (context) => {
  const page = await explore(context);
  await openText(page, "<img src=x>.wkt", ROOM);
  const before = await length(page);
  await page.setInputFiles("#level-files", file("<img src=y>.json", "{"));
  await sees(page, "#notice-text", /^<img src=y>.json: /);
  assert.equal(await page.locator("main img, #notice img").count(), 0);
  assert.equal(await length(page), before);
});

test("all missing files are named at once, and a wrong one loses nothing", async (context) => {
  const page = await explore(context);
  const add = (name: string, text: string) => page.setInputFiles("#level-files", file(name, text));
  await add(
    "keep.tmx",
    KEEP.replace("<layer", '<tileset firstgid="90" source="sets/moss.tsx"/><layer'),
  );
  await sees(page, "#notice-text", /also needs stone.tsx, sets\/moss.tsx. Add them/);
  await add("other.tsx", STONE);
  await add("moss.tsx", STONE);
  await sees(page, "#notice-text", /also needs stone.tsx. Add it/);
  await add("stone.tsx", STONE);
  await sees(page, "#level-facts", /^keep.tmx/);
  assert.ok(await page.isHidden("#notice"));
  await add("old_map.json", "{");
  await sees(page, "#notice-text", /^old_map.json/);
  await openText(page, "map.json", '{"floors": [[[0, 0], [9, 0], [9, 9]]]}');
});

test("a tileset of the same name from another folder is not taken", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "navcircle-"));
  context.after(() => rmSync(folder, { recursive: true }));
  cpSync("samples/keep.tmx", join(folder, "game/maps/keep.tmx"));
  cpSync("samples/stone.tsx", join(folder, "game/old/stone.tsx"));
  const page = await explore(context);
  await drop(page, join(folder, "game"));
  await sees(page, "#notice-text", /needs game\/maps\/stone.tsx.*from another folder/);
});

test("a bad file leaves the options, and reading again leaves the work", async (context) => {
  const page = await explore(context);
  await openSample(page, "Keep");
  await page.click("summary");
  await page.fill("[name=ignore]", "pool");
  await page.fill("#radius", "3");
  const at = await placer(page, [16, 16, 624, 384]);
  await page.mouse.click(at(376, 112).x, at(376, 112).y);
  await pick(page, "Obstacle");
  await page.mouse.click(450, 400);
  const readAgain = async () => {
    await page.getByRole("button", { name: "Read again" }).click();
    await page.locator("#busy").waitFor({ state: "hidden" });
    return [await length(page), await spot(page, "#explore-canvas", 0xb5722f)];
  };
  const before = await readAgain();
  await page.setInputFiles("#level-files", file("bad.json", "{"));
  await sees(page, "#notice-text", /^bad.json/);
  assert.equal(await page.inputValue("[name=ignore]"), "pool");
  assert.deepEqual(await readAgain(), before);
  assert.equal(await page.inputValue("#radius"), "3");
});

test("messages name the page's boxes, and a failed download, and go once it works", async (context) => {
  const page = await explore(context);
  await page.setInputFiles(
    "#level-files",
    file("a.svg", '<svg viewBox="0 0 9 9"><path id="rock" d="M1 1h2v2z"/></svg>'),
  );
  assert.doesNotMatch(await sees(page, "#notice-text", /import option Blocked/), /--|options\./);
  await page.fill("[name=blocked]", "rock");
  await page.press("[name=blocked]", "Enter");
  await sees(page, "#level-facts", /^a.svg/);
  await page.context().route("**/*.wasm", (route) => route.abort());
  await pick(page, "Temple");
  await sees(page, "#notice-text", /could not be downloaded/);
  await page.context().unrouteAll();
  await openSample(page, "Temple");
  assert.ok(await page.isHidden("#notice"));
});

test("a sketch opens in Draw the same way up, and outlasts a reload", async (context) => {
  const page = await explore(context);
  await openText(page, "cone.wkt", "POLYGON ((0 0, 100 0, 50 80, 0 0))");
  await page.click("#sketch");
  await sees(page, "#drawings", /Sketch of cone.wkt/);
  await page.reload();
  await sees(page, "#racers b", /\d/);
  await painted(page);
  // The race starts in the largest circle, which is at the wide end.
  assert.ok((await spot(page, "#draw-canvas", 0x12a150)).y > 400);
});

test("a large bake can be called off, or left to finish and be played on", async (context) => {
  const page = await explore(context);
  await openSample(page, "Temple");
  await page.setInputFiles("#level-files", file("huge.map", pillars(1000, 800)));
  await sees(page, "#busy", /Baking huge.map/);
  await page.click("#busy-cancel");
  await page.locator("#busy").waitFor({ state: "hidden" });
  const before = await length(page);
  await page.fill("#radius", "0");
  assert.ok((await length(page)) < before);
  assert.equal(await page.inputValue("#import-file"), "temple.json");

  await openText(page, "pillars.map", pillars(500, 400));
  assert.ok((await length(page)) > 100);
  await pick(page, "Obstacle");
  await page.mouse.click(450, 400);
  await painted(page);
  await spot(page, "#explore-canvas", 0xb5722f);
  assert.ok(await page.isHidden("#notice"));
});
