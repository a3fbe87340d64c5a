import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { DESKTOP, PHONE, painted, pick, sees, spot, touch, visit, type Xy } from "./browser";

const [RING, PELLET] = [0x5ee89a, 0xffc53d];
const A_DAY = 86_400_000;

/** Plays up to the end of the countdown. The page's clock runs only when told to. */
async function start(context: TestContext, ...choices: string[]) {
  const page = await visit(context, "snek", DESKTOP, (page) => page.clock.install());
  for (const name of choices) await page.getByRole("radio", { name }).check();
  await page.click("#play");
  await sees(page, "#snek-prompt", /in the ring/);
  await page.clock.pauseAt(Date.now() + A_DAY);
  const [ring, pellet] = [
    await spot(page, "#snek-canvas", RING),
    await spot(page, "#snek-canvas", PELLET),
  ];
  await move(page, ring);
  await sees(page, "#snek-prompt", /^3$/);
  await page.clock.fastForward(3000);
  // The snake starts out facing the pellet, and the ring is about four links across.
  const [angle, link] = [Math.atan2(pellet.y - ring.y, pellet.x - ring.x), ring.width / 4.3];
  const at = (ahead: number, aside: number) => ({
    x: ring.x + link * (ahead * Math.cos(angle) - aside * Math.sin(angle)),
    y: ring.y + link * (ahead * Math.sin(angle) + aside * Math.cos(angle)),
  });
  return { page, pellet, at };
}

/** One pointer event, however far it goes. */
async function move(page: Page, { x, y }: Xy): Promise<void> {
  await page.mouse.move(x, y);
  await page.clock.fastForward(40);
}

test("a pellet scores and raises the minimum; stopping ends the game; the best is kept", async (context) => {
  const { page, pellet } = await start(context);
  const minimum = Number(await page.textContent("#minimum-speed"));
  await move(page, pellet);
  await sees(page, "#score", /^1$/);
  assert.ok(Number(await page.textContent("#minimum-speed")) > minimum);
  assert.ok(Number(await page.textContent("#speed")) > minimum);
  await page.clock.fastForward(3000);
  await sees(page, "#snek-text", /below the minimum speed. You ate 1 pellet: a new best/);
  await page.clock.resume();
  await page.reload();
  await sees(page, "#best", /^1$/);
});

test("the positions that the browser has folded into one event all count", async (context) => {
  const { page, pellet, at } = await start(context);
  // Chromium folds real events only when a frame comes late, which a test cannot arrange.
  await page.evaluate(
    (way) => {
      const moves = way.map(({ x, y }) => ({ clientX: x, clientY: y, pointerId: 1 }));
      const coalescedEvents = moves.map((move) => new PointerEvent("pointermove", move));
      dispatchEvent(new PointerEvent("pointermove", { ...moves.at(-1), coalescedEvents }));
    },
    [pellet, at(0, 0)],
  );
  await page.clock.fastForward(40);
  await sees(page, "#score", /^1$/);
});

test("a flick across the body ends the game", async (context) => {
  const { page, at } = await start(context);
  for (const corner of [at(0, 1.2), at(-1.5, 1.2), at(-1.5, -6)]) await move(page, corner);
  await sees(page, "#snek-text", /ran into yourself/);
});

test("a flick out of one's own drawing ends at its wall", async (context) => {
  const { page, at } = await start(context, "My drawing", "Three rivals");
  const { width, height } = DESKTOP.viewport;
  const isOnPage = ({ x, y }: Xy) => x > 0 && y > 0 && x < width && y < height;
  const ahead = Array.from({ length: 200 }, (_, step) => at(step / 4, 0));
  await move(page, ahead.findLast(isOnPage) ?? at(0, 0));
  await sees(page, "#snek-text", /hit a wall/);
});

test("every arena can be played with a finger, in real time", async (context) => {
  const page = await visit(context, "snek", PHONE);
  for (const name of ["Stadium", "Circuit", "Clover"]) {
    await page.getByRole("radio", { name }).tap();
    await page.tap("#play");
    await sees(page, "#snek-prompt", /in the ring/);
    await painted(page);
    await touch(page, [await spot(page, "#snek-canvas", RING)]);
    await page.locator("#snek-menu").waitFor();
    await sees(page, "#snek-text", /below the minimum speed/);
  }
});

test("Escape and Menu show the rules again, not the last game", async (context) => {
  const { page } = await start(context);
  await page.clock.fastForward(3000);
  await sees(page, "#snek-text", /below the minimum/);
  for (const leave of [() => page.keyboard.press("Escape"), () => page.click("#snek-quit")]) {
    await page.press("#play", "Enter");
    await page.locator("#snek-menu").waitFor({ state: "hidden" });
    await leave();
    await sees(page, "#snek-menu:visible #snek-text", /^Your pointer is the snake's head/);
  }
});

test("scores of the first release stay with their drawing, and another tab's are kept", async (context) => {
  const { page, pellet } = await start(context);
  // As another tab would, behind this one's back.
  await page.evaluate(
    `localStorage["navcircle.best scores"] = '{"Clover, 0": 5, "My drawing, 0": 7}'`,
  );
  await move(page, pellet);
  await sees(page, "#score", /^1$/);
  await page.clock.resume();
  await page.reload();
  for (const [arena, best] of Object.entries({ Stadium: 1, Clover: 5, "My drawing": 7 })) {
    await pick(page, arena);
    await sees(page, "#best", new RegExp(`^${best}$`));
  }
  await page.getByRole("link", { name: "Draw" }).click();
  await page.mouse.click(480, 650);
  await page.getByRole("link", { name: "Speed Snek" }).click();
  await sees(page, "#best", /^0$/);
});

test("a resting thumb is no hindrance, and turning the phone pauses the game", async (context) => {
  const page = await visit(context, "snek", PHONE, (page) => page.clock.install());
  await page.tap("#play");
  await sees(page, "#snek-prompt", /in the ring/);
  await page.clock.pauseAt(Date.now() + A_DAY);
  const [thumb, ring] = [{ x: 5, y: 770 }, await spot(page, "#snek-canvas", RING)];
  await touch(page, [thumb], [thumb, ring], [{ x: 9, y: 760 }, ring]);
  await page.clock.fastForward(40);
  await sees(page, "#snek-prompt", /^3$/);
  await page.clock.fastForward(3100);
  await sees(page, "#snek-prompt", /Faster/);
  await page.setViewportSize({ width: 780, height: 390 });
  await touch(page, [{ x: 700, y: 10 }]);
  await page.clock.fastForward(5000);
  await sees(page, "#snek-prompt", /in the ring/);
});
