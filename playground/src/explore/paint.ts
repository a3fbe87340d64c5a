import { paintBus, paintSnake } from "../stage/bodies";
import { arrowhead, COLORS, disc, line, type Pen, rings } from "../stage/pen";
import { ahead, cornersOf, grown, pointAt, points, type Xy } from "../stage/points";
import type { Crate, Outlook } from "../world/messages";
import { handleOf } from "./command";
import type { Bay } from "./samples";
import type { Figure, Session } from "./session";

const SELECTED = "#12a150";

export function paintCrates(pen: Pen, crates: Crate[]): void {
  for (const { center, reach } of crates) {
    const square = (reach: number) => cornersOf(grown({ low: center, high: center }, reach));
    const inner = square(0.72 * reach);
    pen.fill(line(square(reach)), "#b5722f");
    const planks = [0, 1, 2, 3, 0, 2, 1, 3].flatMap((corner) => inner[corner] ?? []);
    pen.stroke(line(planks), "#f2c48a", (0.14 * reach) / pen.pixel);
  }
}

export function paintRoute(pen: Pen, { route, work }: Session): void {
  if (!route) return;
  const [{ radius }, corners] = [work.trip, points(route.trace)];
  const isPartial = typeof route.outcome === "string";
  const [trace, color] = [line(corners), isPartial ? COLORS.goal : COLORS.path];
  if (radius > 0) pen.stroke(trace, `${color}30`, (2 * radius) / pen.pixel);
  pen.stroke(trace, color, 3, isPartial ? [4, 7] : []);
  for (const end of [corners[0], corners.at(-1)]) {
    if (end) pen.stroke(disc(end, radius), color, 1.5);
  }
}

export function paintBays(pen: Pen, bays: Bay[]): void {
  for (const { box, position, heading } of bays) {
    const outline = rings([cornersOf(box).flatMap(({ x, y }) => [x, y])]);
    pen.fill(outline, `${COLORS.gold}38`);
    pen.stroke(outline, "#d9a520", 1.5, [6, 5]);
    pen.stroke(arrowhead(ahead(position, heading, -1), position, 1.6), "#d9a520", 2);
  }
}

export function paintOutlook(pen: Pen, { reach, sight }: Outlook): void {
  pen.fill(rings(reach), `${COLORS.path}30`, "evenodd");
  pen.stroke(rings(reach), COLORS.path, 1.5);
  pen.fill(rings([sight]), `${COLORS.gold}50`);
  pen.stroke(rings([sight]), "#d9a520", 1.5);
}

/** Sheer enough to show who passes beneath. */
export function paintDecks(pen: Pen, { decks }: Session): void {
  for (const deck of decks) {
    pen.stroke(deck, `${COLORS.wall}30`, 12);
    pen.fill(deck, "#d9b98acc", "evenodd");
    pen.stroke(deck, "#7a5527", 2.5);
  }
}

export function paintRaisedRoute(pen: Pen, { route }: Session): void {
  for (const part of route?.raised ?? []) pen.stroke(line(part), COLORS.path, 3);
}

/** Those on the ground, or those on a deck. */
export function paintFigures(pen: Pen, session: Session, areRaised: boolean): void {
  const { selected, news } = session;
  const figures = session.figures.filter(({ id }) => news?.raised.has(id) === areRaised);
  const coats = new Map<string, Figure[]>();
  for (const figure of figures) {
    if (figure.build !== "disc") continue;
    if (!coats.get(figure.coat)?.push(figure)) coats.set(figure.coat, [figure]);
  }
  const chosen = figures.filter(({ id, build }) => build === "disc" && selected.has(id));
  pen.discs(chosen, COLORS.gold, Math.min(1.5 * pen.pixel, 0.35 * (chosen[0]?.r ?? 0)));
  for (const [coat, wearers] of coats) pen.discs(wearers, coat);
  for (const { id, build, r, coat } of figures) {
    const joints = build !== "disc" && news?.joints.get(id);
    if (!joints) continue;
    if (selected.has(id)) pen.stroke(line(points(joints)), COLORS.gold, (2 * r) / pen.pixel + 6);
    if (build === "snake") paintSnake(pen, joints, r, 130);
    else paintBus(pen, joints, r, coat);
  }
}

export function paintBlows(pen: Pen, flat: number[]): void {
  const blows = new Path2D();
  for (let index = 0; index < flat.length / 2; index += 2) {
    line([pointAt(flat, index), pointAt(flat, index + 1)], blows);
  }
  pen.stroke(blows, COLORS.gold, 1.5);
}

export function paintOrder(pen: Pen, { order, lasso }: Session): void {
  if (lasso) {
    const outline = rings([cornersOf(lasso).flatMap(({ x, y }) => [x, y])]);
    pen.fill(outline, `${SELECTED}20`);
    pen.stroke(outline, SELECTED, 1.5);
  }
  if (!order) return;
  const tip: Xy = handleOf(order, pen.pixel);
  pen.stroke(arrowhead(order.to, tip, 10 * pen.pixel, line([order.to, tip])), SELECTED, 3);
  pen.dot(order.to, 4, SELECTED);
}
