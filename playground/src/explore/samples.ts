import burrow from "../../../levels/burrow.json?raw";
import market from "../../../levels/market.json?raw";
import temple from "../../../levels/temple.json?raw";
import keep from "../../samples/keep.tmx?raw";
import stone from "../../samples/stone.tsx?raw";
import { byName, type Files } from "../page/files";
import type { Trip } from "./route";

export interface Sample {
  title: string;
  files: Files;
  trip: Trip;
}

function sample(
  title: string,
  texts: Record<string, string>,
  numbers: [number, number, number, number, number],
): Sample {
  const [x, y, goalX, goalY, radius] = numbers;
  const files = byName(Object.entries(texts).map(([name, text]) => new File([text], name)));
  return { title, files, trip: { start: { x, y }, goal: { x: goalX, y: goalY }, radius } };
}

export const SAMPLES = [
  sample("Temple", { "temple.json": temple }, [14, 52, 102, 30, 1]),
  sample("Market", { "market.json": market }, [4, 30, 94, 53, 0.8]),
  sample("Burrow", { "burrow.json": burrow }, [6, 8, 94, 46, 0.8]),
  sample("Keep (Tiled)", { "keep.tmx": keep, "stone.tsx": stone }, [64, 64, 576, 336, 6]),
];
