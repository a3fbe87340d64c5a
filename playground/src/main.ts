import init from "navcircle";
import { DrawTab } from "./draw/tab";
import { ExploreTab } from "./explore/tab";
import { byId } from "./page/elements";
import { type Files, onDrop } from "./page/files";
import { dismiss, report } from "./page/notice";
import type { Tab } from "./page/tab";
import { SnekTab } from "./snek/tab";

addEventListener("error", (event) => report(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => report(event.reason));

await init();

const draw = new DrawTab(openInExplore);
const explore = new ExploreTab((sketch, name, yUp) => {
  location.hash = "draw";
  draw.start(sketch, name, yUp);
});
const tabs: Record<string, Tab> = { draw, explore, snek: new SnekTab(() => draw.sheet) };
let current: Tab | undefined;

function openInExplore(files: Files): Promise<void> {
  const opening = explore.open(files);
  location.hash = "explore";
  showTab();
  return opening;
}

function showTab(): void {
  const wanted = Object.keys(tabs).find((name) => location.hash === `#${name}`) ?? "draw";
  if (tabs[wanted] === current) return;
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
onDrop((files) => (current === draw ? draw.open(files) : openInExplore(files)));
showTab();
