import { byId, setText } from "./elements";
import { messageOf, plainly } from "./wording";

/** Shows what went wrong, until it is closed or the next thing is done. */
export function report(problem: unknown): void {
  setText("notice-text", plainly(messageOf(problem)));
  byId("notice").hidden = false;
}

export function dismiss(): void {
  byId("notice").hidden = true;
}

byId("notice-close").onclick = dismiss;
