/** The drawing that is being edited. Each edit makes a new one, which is what makes undo simple. */

import { type Circle, type CircleLink, CircleMap, type Drawing } from "navcircle";

export type Plan = Required<Drawing>;

export const EMPTY: Plan = { circles: [], links: [] };

/** What the library makes of a plan. It throws if the plan makes no sense. */
export function survey(plan: Drawing): {
  plan: Plan;
  tangents: Float64Array[];
  bounds: ArrayLike<number>;
} {
  if (plan.circles.length === 0) return { plan: EMPTY, tangents: [], bounds: [0, 0, 100, 60] };
  const map = new CircleMap(plan);
  const surveyed = { plan: map.toJSON(), tangents: map.tangents(), bounds: map.bounds() };
  map.free();
  return surveyed;
}

export function endsOf(link: CircleLink): [number, number] {
  return Array.isArray(link) ? link : [link.from, link.to];
}

export function isClosed(link: CircleLink): boolean {
  return !Array.isArray(link) && link.closed === true;
}

export function isOneWay(link: CircleLink): boolean {
  return !Array.isArray(link) && link.one_way === true;
}

/** Replaces a circle, or adds one if the index is the next. */
export function withCircle(plan: Plan, index: number, circle: Circle): Plan {
  return { ...plan, circles: plan.circles.toSpliced(index, 1, circle) };
}

export function withoutCircle(plan: Plan, index: number): Plan {
  const renumbered = (link: CircleLink): CircleLink => {
    const [from = 0, to = 0] = endsOf(link).map((end) => (end > index ? end - 1 : end));
    return Array.isArray(link) ? [from, to] : { ...link, from, to };
  };
  return {
    circles: plan.circles.toSpliced(index, 1),
    links: plan.links.filter((link) => !endsOf(link).includes(index)).map(renumbered),
  };
}

export function withoutLink(plan: Plan, index: number): Plan {
  return { ...plan, links: plan.links.toSpliced(index, 1) };
}

export function withLinkToggled(plan: Plan, from: number, to: number): Plan {
  const index = plan.links.findIndex((link) =>
    [from, to].every((end) => endsOf(link).includes(end)),
  );
  return index < 0 ? { ...plan, links: [...plan.links, [from, to]] } : withoutLink(plan, index);
}

/** The text of a circle map file, with an item on each line. */
export function fileText({ circles, links }: Plan): string {
  const list = (items: readonly unknown[]) => items.map((item) => `\n    ${JSON.stringify(item)}`);
  return `{\n  "circles": [${list(circles)}\n  ],\n  "links": [${list(links)}\n  ]\n}\n`;
}
