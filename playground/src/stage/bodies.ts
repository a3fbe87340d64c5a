/** The looks of jointed bodies. */

import { COLORS, disc, line, type Pen } from "./pen";
import { distance, pointAt, points } from "./points";

export function paintSnake(pen: Pen, flat: Float64Array, halfWidth: number, hue: number): void {
  const joints = points(flat);
  const width = (2 * halfWidth) / pen.pixel;
  pen.stroke(line(joints), `hsl(${hue} 70% 18%)`, width + 2);
  for (let link = joints.length - 2; link >= 0; link--) {
    const shade = `hsl(${hue + (45 * link) / joints.length} 72% ${link % 2 ? 46 : 56}%)`;
    pen.stroke(line(joints.slice(link, link + 2)), shade, width);
  }
  if (joints.length === 1) pen.fill(disc(pointAt(flat), halfWidth), `hsl(${hue} 72% 56%)`);
  for (const joint of joints.slice(1)) pen.fill(disc(joint, 0.22 * halfWidth), "#ffffff90");
  pen.facing(pointAt(flat, 0), pointAt(flat, 1), halfWidth, () => {
    for (const y of [-0.48, 0.48]) {
      pen.fill(disc({ x: 0, y }, 0.4), COLORS.white);
      pen.fill(disc({ x: -0.13, y }, 0.21), COLORS.wall);
    }
  });
}

export function paintBus(pen: Pen, flat: Float64Array, halfWidth: number, coat: string): void {
  pen.stroke(line(points(flat)), COLORS.wall, (1.6 * halfWidth) / pen.pixel);
  for (let link = 0; link < flat.length / 2 - 1; link++) {
    const [front, back] = [pointAt(flat, link), pointAt(flat, link + 1)];
    const length = distance(front, back) / halfWidth;
    const slab = (from: number, to: number, reach: number, color: string) => {
      const outline = new Path2D();
      outline.roundRect(from, -reach, to - from, 2 * reach, 0.4 * reach);
      pen.fill(outline, color);
    };
    pen.facing(front, back, halfWidth, () => {
      slab(link === 0 ? -0.8 : 0.4, length - 0.2, 1, coat);
      slab(1.2, length - 1, 0.55, "#ffe2a8");
      if (link === 0) slab(-0.4, 0.4, 0.75, COLORS.wall);
    });
  }
}
