/** The figures and notes beside the map. */

import { setText } from "../page/elements";
import { figure, sentence } from "../page/wording";
import type { Route, Tally } from "../world/messages";

const PLIGHTS: [keyof Tally, string][] = [
  ["stuck", "stuck"],
  ["unreachable", "with no way wide enough"],
  ["goal_blocked", "with no room at the goal"],
  ["start_blocked", "with no room where they stand"],
  ["search_limit", "that found no way"],
];

export function showRoute({ outcome, microseconds }: Route): void {
  const isFound = typeof outcome === "number";
  setText("path-length", isFound ? figure(outcome) : "No path");
  setText("path-note", isFound ? "" : sentence(outcome));
  const [time, unit] = microseconds < 1000 ? [microseconds, "µs"] : [microseconds / 1000, "ms"];
  setText("path-time", `${figure(time, 2)} ${unit}`);
}

export function showTally(tally: Tally): void {
  const plights = PLIGHTS.flatMap(([key, words]) => (tally[key] ? `${tally[key]} ${words}` : []));
  const parts = [`${tally.moving ?? 0} on the way`, `${tally.arrived ?? 0} arrived`, ...plights];
  setText("traffic-note", Object.keys(tally).length > 0 ? parts.join(", ") : "");
}
