//! Snakes that hunt the pellets by themselves.

use navcircle::{Chain, ChainLink, Error, NavMap, Path, Point, Walker};

use crate::arena::Arena;
use crate::rules::{ELBOW_ROOM, HALF_WIDTH, TICK};

/// A rival comes about in strides of this length, turning by this many radians after each.
const STRIDE: f64 = 1.0;
const TURN: f64 = 0.35;

/// After a full circle it takes its path however sharp the turn, or it could orbit the pellet.
const MOST_TURNS: u32 = 18;

pub(crate) struct Rival {
    pub chain: Chain,
    walker: Walker,
    heading: Point,
    quarry: Option<Point>,
    turns: u32,
}

impl Rival {
    pub fn new(arena: &Arena, head: Point) -> Result<Self, Error> {
        let heading = Point::new(1.0, 0.0);
        let chain = arena.hatch(head, heading)?;
        let walker = Walker::new(Path::through([head])?, 0.0)?;
        Ok(Self { chain, walker, heading, quarry: None, turns: 0 })
    }

    pub fn head(&self) -> Point {
        self.walker.position()
    }

    pub fn hunt(&mut self, map: &NavMap, pellet: Point, speed: f64) -> Result<(), Error> {
        if self.quarry.replace(pellet) != Some(pellet) {
            self.turns = 0;
            self.plan(map, pellet)?;
        } else if self.walker.has_arrived() {
            self.plan(map, pellet)?;
        }
        self.walker.set_speed(speed)?;
        self.walker.lead(&mut self.chain, TICK);
        if self.walker.heading() != Point::ZERO {
            self.heading = self.walker.heading();
        }
        Ok(())
    }

    /// Sheds the links that have grown past the end of its trail, and into a wall.
    pub fn moult(&mut self, map: &NavMap) {
        let is_in_wall = |link: ChainLink| map.sweep(link.front, link.back, HALF_WIDTH).is_some();
        while self.chain.links().any(is_in_wall) {
            self.chain.shrink();
        }
    }

    /// Takes the shortest path, unless that would fold it back on itself and it has room to turn.
    fn plan(&mut self, map: &NavMap, pellet: Point) -> Result<(), Error> {
        let head = self.head();
        let Ok(path) = map.path(head, pellet, ELBOW_ROOM) else { return Ok(()) };
        let way = path.heading_at(0.0);
        let angle = Point::new(self.heading.dot(way), self.heading.cross(way)).angle();
        let ahead = head + self.heading.rotated(TURN.copysign(angle)) * STRIDE;
        let comes_about = angle.abs() > TURN
            && self.turns < MOST_TURNS
            && map.sweep(head, ahead, ELBOW_ROOM).is_none();
        self.turns += 1;
        self.walker.follow(if comes_about { Path::through([head, ahead])? } else { path });
        Ok(())
    }
}
