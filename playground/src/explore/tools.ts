import { carried, distance, type Xy } from "../stage/points";
import type { Stage } from "../stage/stage";
import { type Drag, REACH, type Tool } from "../stage/tool";
import type { World } from "./world";

/** Half the width of a new obstacle, in pixels. */
const CRATE_REACH = 20;

export function exploreTools(stage: Stage, current: () => World | undefined): Record<string, Tool> {
  const grab = (at: Xy) => {
    const world = current();
    return world && (grabEnd(stage, world, at) ?? grabCrate(stage, world, at));
  };
  const onTap = (act: (world: World, at: Xy) => void) => (at: Xy) => {
    const world = current();
    if (world) act(world, at);
    stage.repaintAll();
  };
  return {
    route: {
      hint: "Drag the start or the goal, or click a new goal.",
      grab,
      tap: onTap(({ trip, traffic }, at) => {
        trip.goal = at;
        traffic.redirect(at);
      }),
    },
    crate: {
      hint: "Click to drop an obstacle, and drag it about.",
      grab,
      tap: onTap(({ crates }, at) => crates.add(at, CRATE_REACH * stage.view.pixel)),
    },
    erase: {
      hint: "Click one of your obstacles to take it away.",
      tap: onTap(({ crates }, at) => {
        const crate = crates.under(at);
        if (crate) crates.remove(crate);
      }),
    },
  };
}

function grabEnd(stage: Stage, world: World, at: Xy): Drag | undefined {
  const { trip } = world;
  const end = distance(trip.start, at) < distance(trip.goal, at) ? "start" : "goal";
  const origin = trip[end];
  if (distance(origin, at) > 2 * REACH * stage.view.pixel) return undefined;
  const place = (point: Xy) => {
    trip[end] = point;
    stage.repaint();
  };
  return {
    move: (to) => place(carried(origin, at, to)),
    drop: () => world.traffic.redirect(trip.goal),
    cancel: () => place(origin),
  };
}

function grabCrate(stage: Stage, { crates }: World, at: Xy): Drag | undefined {
  const crate = crates.under(at);
  if (!crate) return undefined;
  const origin = crate.center;
  const place = (center: Xy) => {
    crates.move(crate, center);
    stage.repaintAll();
  };
  return { move: (to) => place(carried(origin, at, to)), cancel: () => place(origin) };
}
