import { chosen } from "../page/elements";
import { dismiss } from "../page/notice";
import { carried, distance, holds, type Xy } from "../stage/points";
import type { Stage } from "../stage/stage";
import { type Drag, REACH, type Tool } from "../stage/tool";
import type { Brush, Crate } from "../world/messages";
import { grabForCommand } from "./command";
import type { Bay } from "./samples";
import type { Session } from "./session";

/** Half the width of a new obstacle, in pixels. */
const CRATE_REACH = 20;

/** The brush's radius, as a share of the stage's width. */
const BRUSH_SHARE = 1 / 55;

let cratesMade = 0;

export function exploreTools(
  stage: Stage,
  current: () => Session | undefined,
  bays: () => Bay[],
): Record<string, Tool> {
  /** Whatever is done to a level clears the last message, and is shown. */
  const acting =
    <Input extends unknown[], Result>(act: (...input: Input) => Result) =>
    (...input: Input) => {
      dismiss();
      stage.repaint();
      return act(...input);
    };
  const onTap = (act: (session: Session, at: Xy) => void) =>
    acting((at: Xy) => {
      const session = current();
      if (session) act(session, at);
    });
  const onGrab =
    (grab: (session: Session, at: Xy, pixel: number) => Drag | undefined) => (at: Xy) => {
      const session = current();
      const drag = session && grab(session, at, stage.view.pixel);
      if (!drag) return undefined;
      const { move, drop = () => {}, cancel = () => {} } = drag;
      return { move: acting(move), drop: acting(drop), cancel: acting(cancel) };
    };
  const grab = onGrab(
    (session, at, pixel) => grabEnd(session, at, pixel) ?? grabCrate(session, at),
  );
  return {
    route: {
      hint: "Drag the start or the goal, or click a new goal.",
      grab,
      tap: onTap((session, at) => {
        session.work.trip.goal = at;
        session.command({ is: "redirect" });
      }),
    },
    command: {
      hint: "Drag a box round units, and click where they go. Drag the arrow's tip to turn them.",
      grab: onGrab((session, at, pixel) => grabForCommand(session, bays(), at, pixel)),
    },
    brush: {
      hint: "Drag to dig, to build, or to paint the ground.",
      grab: onGrab((session, at, pixel) => brush(session, at, BRUSH_SHARE * stage.size.x * pixel)),
    },
    crate: {
      hint: "Click to drop an obstacle, and drag it about.",
      grab,
      tap: onTap(({ work }, center) => {
        work.crates.push({ key: cratesMade++, center, reach: CRATE_REACH * stage.view.pixel });
      }),
    },
    erase: {
      hint: "Click one of your obstacles to take it away.",
      tap: onTap((session, at) => {
        const crate = crateUnder(session, at);
        session.work.crates = session.work.crates.filter((other) => other !== crate);
      }),
    },
  };
}

function grabEnd(session: Session, at: Xy, pixel: number): Drag | undefined {
  const { trip } = session.work;
  const end = distance(trip.start, at) < distance(trip.goal, at) ? "start" : "goal";
  const origin = trip[end];
  if (distance(origin, at) > 2 * REACH * pixel) return undefined;
  const place = (point: Xy) => Object.assign(trip, { [end]: point });
  return {
    move: (to) => place(carried(origin, at, to)),
    drop: () => session.command({ is: "redirect" }),
    cancel: () => place(origin),
  };
}

function crateUnder({ work }: Session, at: Xy): Crate | undefined {
  return work.crates.findLast(({ center, reach }) =>
    holds({ low: center, high: center }, at, reach),
  );
}

function grabCrate(session: Session, at: Xy): Drag | undefined {
  const crate = crateUnder(session, at);
  if (!crate) return undefined;
  const origin = crate.center;
  const place = (center: Xy) => Object.assign(crate, { center });
  return { move: (to) => place(carried(origin, at, to)), cancel: () => place(origin) };
}

function brush(session: Session, at: Xy, radius: number): Drag {
  let from = at;
  const stroke = (to: Xy) => {
    session.command({ is: "stroke", brush: chosen("brushes") as Brush, from, to, radius });
    from = to;
  };
  // Longer strokes leave fewer corners.
  return { move: (to) => distance(from, to) >= radius && stroke(to), drop: stroke };
}
