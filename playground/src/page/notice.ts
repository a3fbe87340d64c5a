import { byId, setText } from "./elements";

/** Shows what went wrong, until it is closed or something succeeds. */
export function report(problem: unknown): void {
  setText("notice-text", problem instanceof Error ? problem.message : String(problem));
  byId("notice").hidden = false;
}

export function dismiss(): void {
  byId("notice").hidden = true;
}

byId("notice-close").onclick = dismiss;
