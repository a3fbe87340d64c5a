/** The boxes for the selected circle's x, y and r. */

import { byId, input } from "../page/elements";
import { report } from "../page/notice";
import type { Editor } from "./editor";
import { withCircle } from "./plan";

const MEASURES = ["x", "y", "r"] as const;

export function listenToMeasures(editor: Editor): void {
  for (const name of MEASURES) {
    const box = input(`selection-${name}`);
    box.onchange = () => {
      const [{ plan, selected = -1 }, value] = [editor, box.valueAsNumber];
      const circle = plan.circles[selected];
      if (!circle) return;
      try {
        if (Number.isNaN(value)) throw new Error(`Type a number for ${name}.`);
        if (name === "r" && value <= 0) throw new Error("The radius has to be above 0.");
        editor.commit(withCircle(plan, selected, { ...circle, [name]: value }));
      } catch (error) {
        report(error);
        showMeasures(editor);
      }
    };
  }
}

export function showMeasures({ shown, selected = -1 }: Editor): void {
  const circle = shown.plan.circles[selected];
  byId("selection").hidden = !circle;
  for (const name of MEASURES) input(`selection-${name}`).value = `${circle?.[name] ?? ""}`;
}
