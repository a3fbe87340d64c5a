import { arrowhead, COLORS, disc, line, type Pen } from "../stage/pen";
import { between, points } from "../stage/points";
import type { Editor } from "./editor";
import { endsOf, isClosed, isOneWay } from "./plan";

/** The floor, its circles and their tangents. A picture shows through a floor that is `sheer`. */
export function paintPlan(pen: Pen, { plan, tangents }: Editor["shown"], sheer: boolean): void {
  const [floor, discs, edges, spines] = [new Path2D(), new Path2D(), new Path2D(), new Path2D()];
  const arrows = new Path2D();
  for (const circle of plan.circles) disc(circle, circle.r, discs);
  floor.addPath(discs);
  for (const [index, link] of plan.links.entries()) {
    const [from, to] = endsOf(link).map((end) => plan.circles[end]);
    if (!from || !to) continue;
    line([from, to], spines);
    if (isOneWay(link)) arrowhead(from, between(from, to, 0.55), 12 * pen.pixel, arrows);
    if (isClosed(link)) continue;
    const corners = points(tangents[index] ?? []);
    // Wound the way the discs are, so that where they overlap is filled too.
    line(corners.toReversed(), floor);
    line(corners.slice(0, 2), edges);
    line(corners.slice(2), edges);
  }
  pen.fill(floor, sheer ? `${COLORS.floor}70` : COLORS.floor);
  pen.fill(discs, "#30c0ff30");
  pen.stroke(spines, `${COLORS.circle}70`, 1, [3, 5]);
  pen.stroke(edges, COLORS.circle, 1.5);
  pen.stroke(discs, COLORS.circle, 1.5);
  pen.stroke(arrows, COLORS.oneWay, 3);
  for (const circle of plan.circles) pen.fill(disc(circle, 2.5 * pen.pixel), COLORS.circle);
}

export function paintSelection(pen: Pen, { shown, selected, pulledTo }: Editor): void {
  const circle = shown.plan.circles[selected ?? -1];
  if (!circle) return;
  pen.stroke(disc(circle, circle.r), COLORS.gold, 3.5);
  if (pulledTo) pen.stroke(line([circle, pulledTo]), COLORS.gold, 3, [2, 7]);
}
