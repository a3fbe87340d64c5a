import type { Circle } from "navcircle";
import { rings } from "../stage/pen";
import { carried, distance, type Xy } from "../stage/points";
import { type Drag, REACH, type Tool } from "../stage/tool";
import type { View } from "../stage/view";
import type { Editor } from "./editor";
import { withCircle, withLinkToggled, withoutCircle, withoutLink } from "./plan";

/** The radius of a circle that is placed with a click, and the least by dragging, in pixels. */
const CLICKED_RADIUS = 36;
const LEAST_RADIUS = 4;

export function circleTool(editor: Editor, view: View): Tool {
  /** Drags the circle with this index into the shapes that `shape` gives. */
  const reshape = (index: number, shape: (to: Xy) => Circle, clicked?: Circle): Drag => {
    const planWith = (circle: Circle) =>
      withCircle(editor.plan, index, rounded(circle, view.pixel));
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
  const sized = (center: Xy) => (to: Xy) => ({
    ...center,
    r: Math.max(distance(center, to), LEAST_RADIUS * view.pixel),
  });
  return {
    hint: "Click or drag to place a circle. Drag its middle to move it, or its rim to resize it.",
    grab(at) {
      const { circles } = editor.plan;
      const index = circleUnder(editor, at, view);
      const circle = circles[index ?? -1];
      if (index === undefined || !circle) {
        return reshape(circles.length, sized(at), { ...at, r: CLICKED_RADIUS * view.pixel });
      }
      const isOnRim =
        distance(at, circle) > Math.max(circle.r - REACH * view.pixel, 0.7 * circle.r);
      return reshape(
        index,
        isOnRim ? sized(circle) : (to) => ({ ...carried(circle, at, to), r: circle.r }),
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
  const probe = new OffscreenCanvas(1, 1).getContext("2d");
  return {
    hint: "Click a circle or a link to delete it.",
    tap(at) {
      const circle = circleUnder(editor, at, view);
      const link = editor.shown.tangents.findIndex((corners) =>
        probe?.isPointInPath(rings([corners]), at.x, at.y),
      );
      if (circle !== undefined) editor.commit(withoutCircle(editor.plan, circle));
      else if (link >= 0) editor.commit(withoutLink(editor.plan, link));
    },
  };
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
function rounded({ x, y, r }: Circle, pixel: number): Circle {
  const digits = Math.max(Math.ceil(-Math.log10(pixel)), 0);
  const round = (value: number) => Number(value.toFixed(digits));
  return { x: round(x), y: round(y), r: round(r) };
}
