import init from "navcircle";
import { DrawTab } from "./draw/tab";
import { ExploreTab } from "./explore/tab";
import { byId } from "./page/elements";
import { onDrop } from "./page/files";
import { dismiss, report } from "./page/notice";
import type { Tab } from "./page/tab";
import { SnekTab } from "./snek/tab";

addEventListener("error", (event) => report(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => report(event.reason));

await init();

const draw = new DrawTab();
const explore = new ExploreTab((sketch) => {
  location.hash = "draw";
  draw.replace(sketch);
});
const tabs: Record<string, Tab> = { draw, explore, snek: new SnekTab(() => draw.drawing) };
let current: Tab | undefined;

function showTab(): void {
  const wanted = Object.keys(tabs).find((name) => location.hash === `#${name}`) ?? "draw";
  for (const name of Object.keys(tabs)) byId(`${name}-tab`).hidden = name !== wanted;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.ariaCurrent = link.hash === `#${wanted}` ? "page" : null;
  }
  if (current) dismiss();
  current?.leave?.();
  current = tabs[wanted];
  current?.enter();
}

addEventListener("hashchange", showTab);
addEventListener("keydown", (event) => current?.shortcut?.(event));
onDrop((files) => {
  if (current === draw) return draw.open(files);
  location.hash = "explore";
  return explore.open(files);
});
showTab();
