import { distance, type Xy } from "./points";
import type { Stage } from "./stage";
import type { Drag, Tool } from "./tool";

/** A press that strays fewer pixels than this is a click. */
const CLICK_SLOP = 4;

interface Press {
  origin: Xy;
  moved: boolean;
  drag: Drag | undefined;
  taps: boolean;
}

/**
 * One pointer works the tool. Two fingers, the other buttons and the wheel move the view.
 * Returns a way to call off the present drag.
 */
export function listenToPointers(stage: Stage, tool: () => Tool): () => void {
  const { canvas, view } = stage;
  const down = new Map<number, Xy>();
  let press: Press | undefined;

  canvas.onpointerdown = (event) => {
    // What was typed into a box takes effect as that loses the focus, and has to come first.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const origin = stage.locate(event);
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, origin);
    press?.drag?.cancel?.();
    const taps = down.size === 1 && event.button === 0;
    press = {
      origin,
      moved: !taps,
      taps,
      drag: taps ? tool().grab?.(view.toLevel(origin)) : undefined,
    };
    stage.repaint();
  };

  canvas.onpointermove = (event) => {
    const [from, to] = [down.get(event.pointerId), stage.locate(event)];
    if (!from || !press) return;
    press.moved ||= distance(press.origin, to) > CLICK_SLOP;
    if (!press.moved) return;
    down.set(event.pointerId, to);
    const [, other] = [...down].find(([id]) => id !== event.pointerId) ?? [];
    if (other) pinch(stage, other, from, to);
    else if (press.drag) press.drag.move(view.toLevel(to));
    else stage.shift(from, to);
  };

  const release = (event: PointerEvent) => {
    if (!down.delete(event.pointerId) || down.size > 0 || !press) return;
    const { drag, moved, taps } = press;
    const at = view.toLevel(stage.locate(event));
    press = undefined;
    if (event.type === "pointercancel") drag?.cancel?.();
    else if (drag) drag.drop?.(at, moved);
    else if (taps && !moved) tool().tap?.(at);
  };
  canvas.onpointerup = release;
  canvas.onpointercancel = release;
  canvas.oncontextmenu = (event) => event.preventDefault();

  canvas.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A touchpad's pinch comes as small turns of the wheel, with Ctrl held.
    const at = stage.locate(event);
    stage.shift(at, at, 2 ** (-pixels / (event.ctrlKey ? 100 : 400)));
  };

  return () => {
    const drag = press?.drag;
    if (!drag) return;
    press = undefined;
    drag.cancel?.();
  };
}

function pinch(stage: Stage, other: Xy, from: Xy, to: Xy): void {
  const middle = ({ x, y }: Xy) => ({ x: (x + other.x) / 2, y: (y + other.y) / 2 });
  const spread = (finger: Xy) => Math.max(distance(finger, other), 1);
  stage.shift(middle(from), middle(to), spread(to) / spread(from));
}
