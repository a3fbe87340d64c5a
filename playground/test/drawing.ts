/** Working the Draw tab. */

import type { Circle } from "navcircle";
import type { Page } from "playwright-core";
import { drag, painted, pick, sees } from "./browser";

type Saved = { circles: [Circle, Circle, Circle]; links: number[][] };

/** The drawing that the browser has kept last. */
export function kept(page: Page): Promise<Saved> {
  return page.evaluate(`JSON.parse(localStorage["navcircle.drawing" + history.state.drawing])`);
}

export async function startAfresh(page: Page): Promise<void> {
  await page.click("#draw-new");
  await painted(page);
}

/** Three circles, linked into a V. */
export async function drawVee(page: Page): Promise<void> {
  await startAfresh(page);
  await drag(page, { x: 200, y: 250 }, { x: 280, y: 250 });
  await drag(page, { x: 450, y: 520 }, { x: 450, y: 570 });
  await page.mouse.click(750, 250);
  await pick(page, "Link");
  await drag(page, { x: 200, y: 250 }, { x: 450, y: 520 });
  await page.mouse.click(450, 520);
  await page.mouse.click(750, 250);
  await sees(page, "#draw-count", /^3 circles, 2 links$/);
}
