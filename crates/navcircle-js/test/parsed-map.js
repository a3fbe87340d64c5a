/** A Tiled map as Phaser's cache holds it: three tiles by two, one of them water. */
export const PARSED = {
  type: "map",
  orientation: "orthogonal",
  width: 3,
  height: 2,
  tilewidth: 10,
  tileheight: 10,
  tilesets: [
    {
      firstgid: 1,
      name: "land",
      tilewidth: 10,
      tileheight: 10,
      tilecount: 2,
      tiles: [{ id: 1, properties: [{ name: "collides", type: "bool", value: true }] }],
    },
  ],
  layers: [
    { type: "tilelayer", name: "Ground", width: 3, height: 2, data: [1, 2, 1, 1, 1, 1] },
    {
      type: "objectgroup",
      name: "Marks",
      objects: [{ id: 1, name: "Spawn", point: true, x: 5, y: 6 }],
    },
  ],
};
