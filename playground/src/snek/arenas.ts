import type { CircleLink } from "navcircle";
import type { Plan } from "../draw/plan";

function arena(circles: [x: number, y: number, r: number][], links: CircleLink[]): Plan {
  return { circles: circles.map(([x, y, r]) => ({ x, y, r })), links };
}

export const ARENAS: Record<string, Plan> = {
  Stadium: arena(
    [
      [30, 30, 30],
      [70, 30, 30],
    ],
    [[0, 1]],
  ),
  Circuit: arena(
    [
      [17, 43, 17],
      [13, 11, 10],
      [50, 9, 7],
      [85, 15, 15],
      [88, 49, 11],
      [53, 51, 7.5],
    ],
    [
      [0, 1],
      [1, 2],
      [2, 3],
      [3, 4],
      [4, 5],
      [5, 0],
    ],
  ),
  Clover: arena(
    [
      [50, 30, 15],
      [12, 12, 12],
      [12, 48, 12],
      [88, 12, 12],
      [88, 48, 12],
      [31, 21, 6],
      [31, 39, 6],
      [69, 21, 6],
      [69, 39, 6],
      [7, 30, 5.5],
      [93, 30, 5.5],
    ],
    [
      [0, 5],
      [5, 1],
      [0, 6],
      [6, 2],
      [0, 7],
      [7, 3],
      [0, 8],
      [8, 4],
      [1, 9],
      [9, 2],
      [3, 10],
      [10, 4],
    ],
  ),
};
