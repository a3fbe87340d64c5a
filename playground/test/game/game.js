// A guard walks round a pool, a crate and a barrel, all as Phaser holds them.
import init, { Crowd, gridLevel, NavMap } from "navcircle";
import initFormats, { readLevel } from "navcircle/formats";
import Phaser from "phaser";

await Promise.all([init(), initFormats()]);

const refusal = (work) => {
  try {
    work();
  } catch (error) {
    return error.message;
  }
};

class Town extends Phaser.Scene {
  preload() {
    this.load.tilemapTiledJSON("town", "town.json");
  }

  create() {
    const tilemap = this.make.tilemap({ key: "town" });
    const layer = tilemap.createLayer("Ground", tilemap.addTilesetImage("land", "__WHITE"));
    layer.setCollisionByProperty({ collides: true });
    const { data } = this.cache.tilemap.get("town");
    this.map = new NavMap(readLevel("town.json", data, { blocked: ["collides"] }).content);
    const level = gridLevel({
      columns: tilemap.width,
      rows: tilemap.height,
      cellSize: [tilemap.tileWidth, tilemap.tileHeight],
      isFloor: (column, row) => !layer.getTileAt(column, row)?.collides,
    });
    const areas = [new NavMap(level).floorArea, this.map.floorArea];

    const crate = this.add.rectangle(15, 12, 4, 4);
    this.map.addObstacle(crate.getBounds());
    areas.push(this.map.floorArea);
    this.map.dig(new Phaser.Geom.Rectangle(30, 0, 10, 10));
    areas.push(this.map.floorArea);
    this.map.addObstacle({ disc: new Phaser.Geom.Circle(25, 12, 2) });
    this.map.addObstacle(new Phaser.Geom.Circle(5, 12, 1));
    this.map.fill(new Phaser.Geom.Polygon([0, 20, 2, 20, 0, 18]).points);
    const { body } = this.physics.add.existing(this.add.circle(5, 5, 2));
    const misfits = [crate, new Phaser.Geom.Ellipse(5, 5, 2, 2), { disc: body.setCircle(2) }];
    this.seen = {
      areas,
      clearances: [new Phaser.Math.Vector2(25, 15), [5, 14]].map((at) => this.map.clearance(at)),
      refusals: misfits.map((misfit) => refusal(() => this.map.addObstacle(misfit))),
    };

    this.crowd = new Crowd();
    this.guard = this.add.circle(5, 5, 1);
    const goal = new Phaser.Math.Vector2(35, 5);
    this.id = this.crowd.add(this.map, this.guard, { radius: 1, speed: 100 }, goal);
  }

  update() {
    this.crowd.step(this.map, 1 / 60);
    this.guard.setPosition(...this.crowd.positions());
    if (this.crowd.member(this.id).state !== "arrived") return;
    window.seen = { ...this.seen, guard: [this.guard.x, this.guard.y] };
  }
}

new Phaser.Game({
  type: Phaser.CANVAS,
  scene: Town,
  physics: { default: "arcade" },
  audio: { noAudio: true },
});
