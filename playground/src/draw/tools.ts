import type { Circle } from "navcircle";
import { between, carried, distance, nearestOf, type Xy } from "../stage/points";
import { type Drag, REACH, type Tool } from "../stage/tool";
import type { View } from "../stage/view";
import type { Editor } from "./editor";
import { endsOf, withCircle, withLinkToggled, withoutCircle, withoutLink } from "./plan";

/** The radius of a circle that is placed with a click, and the least by dragging, in pixels. */
const CLICKED_RADIUS = 36;
const LEAST_RADIUS = 4;

export function circleTool(editor: Editor, view: View): Tool {
  /** Drags the circle with this index into the shapes that `shape` gives. */
  const reshape = (index: number, shape: (to: Xy) => Circle, clicked?: Circle): Drag => {
    const planWith = (circle: Circle) => withCircle(editor.plan, index, circle);
    editor.select(index);
    return {
      move: (to) => editor.preview(planWith(shape(to))),
      drop(at, moved) {
        const circle = moved ? shape(at) : clicked;
        if (circle) editor.commit(planWith(circle));
      },
      cancel: () => editor.preview(editor.plan),
    };
  };
  const round = (value: number) => rounded(value, view.pixel);
  const placed = ({ x, y }: Xy, r: number) => ({ x: round(x), y: round(y), r });
  const sized = (circle: Circle) => (to: Xy) => ({
    ...circle,
    r: round(Math.max(distance(circle, to), LEAST_RADIUS * view.pixel)),
  });
  return {
    hint: "Click or drag to place a circle. Drag its middle to move it, or its rim to resize it.",
    grab(at) {
      const { circles } = editor.plan;
      const index = circleUnder(editor, at, view);
      const circle = circles[index ?? -1];
      if (index === undefined || !circle) {
        const clicked = placed(at, round(CLICKED_RADIUS * view.pixel));
        return reshape(circles.length, sized(clicked), clicked);
      }
      // A small circle has no room for both a middle and a rim, and is only moved.
      const reach = REACH * view.pixel;
      const isOnRim =
        circle.r >= 2 * reach && distance(at, circle) > Math.max(circle.r - reach, 0.7 * circle.r);
      return reshape(
        index,
        isOnRim ? sized(circle) : (to) => placed(carried(circle, at, to), circle.r),
      );
    },
  };
}

export function linkTool(editor: Editor, view: View): Tool {
  return {
    hint: "Drag from one circle to another, or click one and then the other.",
    tap: () => editor.select(undefined),
    grab(at) {
      const [clickedBefore, grabbed] = [editor.selected, circleUnder(editor, at, view)];
      if (grabbed === undefined) return undefined;
      return {
        move: (to) => editor.select(grabbed, to),
        cancel: () => editor.select(undefined),
        drop(at, moved) {
          const [from, to] = [moved ? grabbed : clickedBefore, circleUnder(editor, at, view)];
          editor.select(from === undefined ? to : undefined);
          if (from === undefined || to === undefined || from === to) return;
          editor.commit(withLinkToggled(editor.plan, from, to));
        },
      };
    },
  };
}

export function eraseTool(editor: Editor, view: View): Tool {
  return {
    hint: "Click a circle or a link to delete it.",
    tap(at) {
      // What is right under a finger comes before what is only near it.
      const thing =
        nearestOf(erasable(editor, at, 0), at) ??
        nearestOf(erasable(editor, at, REACH * view.pixel), at);
      if (thing) editor.commit(thing.without(editor.plan, thing.index));
    },
  };
}

/** The circles and links within `slack` of a point, each at its middle. */
function* erasable({ plan, shown }: Editor, at: Xy, slack: number) {
  for (const [index, circle] of plan.circles.entries()) {
    if (distance(at, circle) <= circle.r + slack)
      yield { ...circle, index, without: withoutCircle };
  }
  for (const [index, link] of plan.links.entries()) {
    const [from, to] = endsOf(link).map((end) => plan.circles[end]);
    if (!from || !to || shown.tangents[index]?.length === 0) continue;
    const along = (at.x - from.x) * (to.x - from.x) + (at.y - from.y) * (to.y - from.y);
    const share = along / distance(from, to) ** 2;
    const isOn = distance(at, between(from, to, share)) <= from.r + (to.r - from.r) * share + slack;
    if (isOn && share > 0 && share < 1) yield { ...between(from, to), index, without: withoutLink };
  }
}

/** The index of the smallest circle under the pointer, so that none can hide another. */
function circleUnder(editor: Editor, at: Xy, view: View): number | undefined {
  const within = (slack: number) =>
    [...editor.plan.circles.entries()]
      .filter(([, circle]) => distance(at, circle) <= circle.r + slack)
      .sort(([, a], [, b]) => a.r - b.r)[0]?.[0];
  return within(0) ?? within(REACH * view.pixel);
}

/** Drops the digits that are finer than a pixel, so that saved files stay readable. */
function rounded(value: number, pixel: number): number {
  return Number(value.toFixed(Math.max(Math.ceil(-Math.log10(pixel)), 0)));
}
