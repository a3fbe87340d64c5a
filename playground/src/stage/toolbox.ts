import { byId, chosen, setText } from "../page/elements";
import { Cursor } from "./cursor";
import { listenToPointers } from "./pointers";
import type { Stage } from "./stage";
import type { Tool } from "./tool";

/** Connects a tab's tool buttons, hint and "show all" button to its stage. */
export function installTools(tab: string, stage: Stage, tools: Record<string, Tool>): void {
  const tool = () => tools[chosen(`${tab}-tools`)] ?? { hint: "" };
  const showHint = () => setText(`${tab}-hint`, tool().hint);
  byId(`${tab}-tools`).addEventListener("change", showHint);
  byId(`${tab}-fit`).onclick = () => stage.fit();
  showHint();
  listenToPointers(stage, tool);
  new Cursor(stage, tool);
}
