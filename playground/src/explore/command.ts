/** The tool that selects units and orders them about. */

import { chosen } from "../page/elements";
import {
  ahead,
  boxRound,
  direction,
  distance,
  holds,
  nearestOf,
  points,
  type Xy,
} from "../stage/points";
import { type Drag, REACH } from "../stage/tool";
import type { Formation } from "../world/messages";
import type { Bay } from "./samples";
import type { Figure, Session } from "./session";

/** The length in pixels of the arrow that shows which way they are to face. */
const ARROW = 44;

export function handleOf({ to, facing }: { to: Xy; facing: Xy }, pixel: number): Xy {
  return ahead(to, facing, ARROW * pixel);
}

export function grabForCommand(session: Session, bays: Bay[], at: Xy, pixel: number): Drag {
  const { order } = session;
  if (order && distance(handleOf(order, pixel), at) < 1.5 * REACH * pixel) {
    return {
      move: (to) => Object.assign(order, { facing: direction(order.to, to) }),
      drop: (at, moved) => (moved ? repeatOrder(session) : click(session, bays, at, pixel)),
    };
  }
  const lasso = (to?: Xy) => Object.assign(session, { lasso: to && boxRound([at, to]) });
  return {
    move: lasso,
    cancel: () => lasso(),
    drop(to, moved) {
      lasso();
      const box = boxRound([at, to]);
      const isInside = (it: Figure) => jointsOf(session, it).some((at) => holds(box, at, it.r));
      if (moved) select(session, session.figures.filter(isInside));
      else click(session, bays, at, pixel);
    },
  };
}

/** Gives the last order again, in the formation that is chosen now. */
export function repeatOrder(session: Session): void {
  if (session.order) send(session, session.order.to, session.order.facing);
}

function click(session: Session, bays: Bay[], at: Xy, pixel: number): void {
  const ours = session.figures.filter(({ id }) => session.selected.has(id));
  const parts = session.figures.flatMap((it) =>
    jointsOf(session, it).map((at) => ({ ...it, ...at })),
  );
  const nearest = nearestOf(parts, at);
  const hit = nearest && distance(nearest, at) < nearest.r + REACH * pixel ? nearest : undefined;
  const bay = bays.find(({ box }) => holds(box, at));
  if (hit?.army && ours.some(({ army }) => army && army !== hit.army)) {
    session.order = undefined;
    session.command({ is: "attack", ids: [...session.selected], army: hit.army });
  } else if (hit && !session.selected.has(hit.id)) select(session, [hit]);
  else if (bay) send(session, bay.position, bay.heading);
  else send(session, at, undefined);
}

function select(session: Session, figures: Figure[]): void {
  session.selected = new Set(figures.map(({ id }) => id));
  session.order = undefined;
}

function send(session: Session, to: Xy, facing: Xy | undefined): void {
  const ours = session.figures.filter(({ id }) => session.selected.has(id));
  if (ours.length === 0) return;
  const mean = (axis: "x" | "y") => ours.reduce((sum, it) => sum + it[axis], 0) / ours.length;
  session.order = { to, facing: facing ?? direction({ x: mean("x"), y: mean("y") }, to) };
  const formation = chosen("formations") as Formation;
  session.command({ is: "order", ids: [...session.selected], to, facing, formation });
}

function jointsOf({ news }: Session, figure: Figure): Xy[] {
  const joints = news?.joints.get(figure.id);
  return joints ? points(joints) : [figure];
}
