/** A tour of the three tabs in WebKit. Playwright drives only its own build, so this speaks WebDriver. */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { preview } from "vite";

const PATIENCE = 1000 * Number(process.env.TEST_PATIENCE ?? 600);

const serve = () => preview({ preview: { host: "127.0.0.1", port: 0 } });
const [site, placeholder] = [await serve(), await serve()];
// The driver has to be told a free port.
const driverUrl = new URL(placeholder.resolvedUrls?.local[0] ?? "");
await placeholder.close();
const driver = spawn("WebKitWebDriver", [`--port=${driverUrl.port}`], { stdio: "ignore" });

async function ask(path: string, body?: object, method = body ? "POST" : "GET") {
  const response = await fetch(new URL(path, driverUrl), { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  assert.ok(response.ok, value?.message);
  return value;
}

async function eventually<T>(check: () => Promise<T>): Promise<T> {
  for (const end = Date.now() + PATIENCE; ; await setTimeout(200)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

await eventually(() => ask("status"));
const session = `session/${(await ask("session", { capabilities: {} })).sessionId}`;
after(async () => {
  await ask(session, undefined, "DELETE").finally(() => driver.kill());
  await site.close();
});

const run = (script: string) => ask(`${session}/execute/sync`, { script, args: [] });
const sees = (selector: string, pattern: RegExp) =>
  eventually(async () =>
    assert.match(await run(`return document.querySelector("${selector}").textContent`), pattern),
  );

/** With the mouse, some pixels from the element's middle. */
async function click(selector: string, x = 0, y = 0): Promise<void> {
  const origin = await ask(`${session}/element`, { using: "css selector", value: selector });
  const presses = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
  const actions = [{ type: "pointerMove", origin, x, y }, ...presses];
  await ask(`${session}/actions`, { actions: [{ type: "pointer", id: "mouse", actions }] });
}

test("in WebKit a drawing is raced on and kept, a snake arrives, and a game begins", async () => {
  await ask(`${session}/window/rect`, { width: 1200, height: 900 });
  await ask(`${session}/url`, { url: site.resolvedUrls?.local[0] });
  await sees("#racers li:last-child b", /^110.4$/);
  await click("#draw-canvas", 0, -280);
  await ask(`${session}/refresh`, {});
  await sees("#draw-count", /^21 circles/);

  await click("[href='#explore']");
  await sees("#path-length", /^115.4$/);
  await click("[value=Lorry]");
  await sees("#level-facts", /^depot.json/);
  await click("#send-snake");
  await sees("#traffic-note", /^0 on the way, 1 arrived$/);

  await click("[href='#snek']");
  await click("#play");
  await sees("#snek-prompt", /in the ring/);
  assert.ok(await run("return document.getElementById('notice').hidden"));
});
