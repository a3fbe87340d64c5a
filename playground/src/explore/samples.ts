import bridge from "../../../levels/bridge.json?raw";
import burrow from "../../../levels/burrow.json?raw";
import county from "../../../levels/county.json?raw";
import market from "../../../levels/market.json?raw";
import temple from "../../../levels/temple.json?raw";
import depot from "../../samples/depot.json?raw";
import fords from "../../samples/fords.json?raw";
import keep from "../../samples/keep.tmx?raw";
import mine from "../../samples/mine.json?raw";
import pass from "../../samples/pass.json?raw";
import stone from "../../samples/stone.tsx?raw";
import village from "../../samples/village.json?raw";
import type { Box, Xy } from "../stage/points";
import type { Brush, Squad, Trip } from "../world/messages";

/** A place to park in, and how a lorry's rear axle stands there. */
export interface Bay {
  box: Box;
  position: Xy;
  heading: Xy;
}

export interface Sample {
  /** What to try. */
  blurb: string;
  /** The level first. */
  texts: Record<string, string>;
  trip: Trip;
  tool?: "command" | "brush";
  brush?: Brush;
  squads?: Squad[];
  bays?: Bay[];
}

const [BLUE, TEAL, RED, ORANGE] = ["#2f6fe4", "#1f9d8a", "#e8453c", "#f08c00"];

const at = (x: number, y: number): Xy => ({ x, y });
const trip = (start: Xy, goal: Xy, radius: number): Trip => ({ start, goal, radius });

function squad(
  middle: Xy,
  columns: number,
  rows: number,
  coat: string,
  more: Partial<Squad>,
): Squad {
  return { middle, columns, rows, coat, options: { radius: 0.7, speed: 9 }, ...more };
}

const SOLDIER = { radius: 0.7, speed: 11 };
const LORRY = { radius: 1.25, speed: 11, turningRadius: 6, links: [3.5, 8], reverseCost: 1.5 };

function dock(x: number): Bay {
  return {
    box: { low: at(x - 3, 0.5), high: at(x + 3, 16) },
    position: at(x, 11),
    heading: at(0, 1),
  };
}

export const SAMPLES: Record<string, Sample> = {
  Army: {
    blurb:
      "The blue company is selected. Click beyond the wall to march it there, in any formation.",
    texts: { "pass.json": pass },
    trip: trip(at(8, 8), at(110, 62), 1),
    tool: "command",
    squads: [
      squad(at(22, 26), 8, 8, BLUE, { isSelected: true }),
      squad(at(22, 50), 8, 4, TEAL, { options: { radius: 0.55, speed: 11 } }),
      squad(at(8, 50), 1, 2, ORANGE, { options: { radius: 1.8, speed: 7 } }),
    ],
  },
  Battle: {
    blurb: "Two armies of 500. Blue is selected: click on red to attack.",
    texts: { "fords.json": fords },
    trip: trip(at(8, 6), at(188, 108), 1.5),
    tool: "command",
    squads: [
      squad(at(36, 60), 20, 25, BLUE, { army: "blue", options: SOLDIER, isSelected: true }),
      squad(at(164, 60), 20, 25, RED, { army: "red", options: SOLDIER }),
    ],
  },
  Mine: {
    blurb: "The miners go the long way round. Dig them a short cut, or wall up a tunnel.",
    texts: { "mine.json": mine },
    trip: trip(at(21, 7), at(106, 58), 0.7),
    tool: "brush",
    brush: "dig",
    squads: [
      squad(at(14, 13), 5, 4, ORANGE, { options: { radius: 0.6, speed: 13 }, errand: at(105, 13) }),
    ],
  },
  Roads: {
    blurb:
      "Roads are fast, woods and swamps slow, and nobody swims. Paint a road through the wood.",
    texts: { "county.json": county },
    trip: trip(at(5, 52), at(114, 50), 0.6),
    tool: "brush",
    brush: "road",
    squads: [
      squad(at(6, 28), 3, 4, RED, { options: { radius: 0.6, speed: 6 }, errand: at(114, 28) }),
    ],
  },
  Bridge: {
    blurb:
      "Red crosses the bridge. Blue is selected: click south of it to send them underneath, or on it to send them up.",
    texts: { "bridge.json": bridge },
    trip: trip(at(4, 3), at(52, 34), 0.6),
    tool: "command",
    squads: [
      squad(at(36, 7), 10, 5, BLUE, { options: { radius: 0.45, speed: 6 }, isSelected: true }),
      squad(at(7, 20), 4, 4, RED, { options: { radius: 0.45, speed: 7 }, errand: at(65, 20) }),
    ],
  },
  Lorry: {
    blurb:
      "Click a bay, and the lorry backs its trailer in. Or click anywhere, and turn the arrow.",
    texts: { "depot.json": depot },
    trip: trip(at(6, 56), at(88, 52), 0.9),
    tool: "command",
    squads: [
      squad(at(22, 44), 1, 1, BLUE, { options: { ...LORRY, heading: at(1, 0) }, isSelected: true }),
    ],
    bays: [30, 42, 54, 66].map(dock),
  },
  Scout: {
    blurb:
      "Blue is where the scout can be in 2.5 seconds, and yellow what it sees, also over the hedge. Click to move it.",
    texts: { "village.json": village },
    trip: trip(at(5, 30), at(90, 28), 0.8),
    tool: "command",
    squads: [
      squad(at(40, 32), 1, 1, TEAL, {
        options: { radius: 0.9, speed: 9, heading: at(1, 0), turnRate: 6 },
        isSelected: true,
      }),
    ],
  },
  Temple: {
    blurb: "Raise the radius, and watch the path give up the narrow ways.",
    texts: { "temple.json": temple },
    trip: trip(at(14, 52), at(102, 30), 1),
  },
  Market: {
    blurb: "Send a crowd, a snake and a bus between the stalls.",
    texts: { "market.json": market },
    trip: trip(at(4, 30), at(94, 53), 0.8),
  },
  Burrow: {
    blurb: "A map that was drawn as circles and links.",
    texts: { "burrow.json": burrow },
    trip: trip(at(6, 8), at(94, 46), 0.8),
  },
  Keep: {
    blurb: "A Tiled map with its tileset.",
    texts: { "keep.tmx": keep, "stone.tsx": stone },
    trip: trip(at(64, 64), at(576, 336), 6),
  },
};
