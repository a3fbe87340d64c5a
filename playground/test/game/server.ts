import { NavMap } from "navcircle";
import { readLevel } from "navcircle/formats";

const { content } = readLevel("room.wkt", "POLYGON ((0 0, 8 0, 8 5, 0 5, 0 0))");
console.log(`${new NavMap(content).floorArea}`);
