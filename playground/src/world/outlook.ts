import type { NavMap } from "navcircle";
import type { Outlook } from "./messages";
import type { Unit, Units } from "./units";

/** A unit's reach is what it can walk in so many seconds, and it sees as far as in these. */
const [REACH, SIGHT] = [2.5, 5];

/** The width of its view, in radians. */
const CONE = 2;

export function outlookOf(map: NavMap, { crowd, costs }: Units, unit: Unit): Outlook | undefined {
  const member = crowd.member(unit.badge.id);
  if (!member || unit.badge.build !== "disc") return undefined;
  const [{ position, heading, radius }, { speed }] = [member, unit.options];
  const error = radius / 5;
  const sight = map.sight(position, { range: SIGHT * speed, facing: heading, angle: CONE }, error);
  const field = map.fieldFrom(position, REACH * speed, { radius, costs });
  const reach = field.found
    ? field.shapes(error).flatMap(({ outer, holes }) => [outer, ...holes])
    : [];
  if (field.found) field.free();
  return { reach, sight: sight.outer };
}
