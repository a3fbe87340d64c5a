import type { Frame, Snek } from "../../wasm/snek";
import { paintSnake } from "../stage/bodies";
import { COLORS, disc, type Pen, rings } from "../stage/pen";
import { circleAt, pointAt } from "../stage/points";

const PLAYER_HUE = 135;
const RIVAL_HUES = [290, 15, 200];
const RING = "#5ee89a";

export function paintArena(pen: Pen, game: Snek): void {
  const floor = rings(game.outline());
  for (const glow of [22, 13, 7]) pen.stroke(floor, "#4fd1e816", glow);
  pen.fill(floor, "#18213f", "evenodd");
  pen.context.save();
  pen.context.clip(floor, "evenodd");
  const dots = new Path2D();
  for (let x = 2; x < 100; x += 4) for (let y = 2; y < 100; y += 4) disc({ x, y }, 0.13, dots);
  pen.fill(dots, "#ffffff24");
  pen.context.restore();
  pen.stroke(floor, "#4fd1e8", 2.5);
}

export function paintFrame(pen: Pen, frame: Frame, rivals: Float64Array[], seconds: number): void {
  const { phase, halfWidth, snake } = frame;
  const [pellet, ring] = [circleAt(frame.pellet), circleAt(frame.ring)];
  const pulse = 0.5 + 0.5 * Math.sin(5 * seconds);
  if (phase === "waiting" || phase === "countdown") {
    pen.fill(disc(ring, ring.r), `${RING}20`);
    pen.stroke(disc(ring, ring.r), RING, 3, phase === "waiting" ? [6, 8] : []);
  }
  pen.fill(disc(pellet, pellet.r * (1.7 + 0.6 * pulse)), `${COLORS.gold}24`);
  pen.fill(disc(pellet, pellet.r), COLORS.gold);
  pen.context.globalAlpha = 0.8;
  for (const [index, rival] of rivals.entries())
    paintSnake(pen, rival, halfWidth, RIVAL_HUES[index] ?? 0);
  pen.context.globalAlpha = 1;
  if (phase.startsWith("hit")) pen.fill(disc(pointAt(snake), 4 * halfWidth), "#ff6b6b80");
  paintSnake(pen, snake, halfWidth, PLAYER_HUE - 85 * frame.danger);
}
