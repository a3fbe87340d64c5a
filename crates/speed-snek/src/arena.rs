//! The floor that a game is played on.

use navcircle::{Chain, Circle, CircleMap, Error, NavMap, Point};

use crate::rules::{ARENA_SIZE, ELBOW_ROOM, FIRST_LINKS, HALF_WIDTH, LINK_LENGTH};

const LARGEST_RING: f64 = 6.0;

/// The radius that the largest circle needs: 7% of the arena across, less rounding.
const LEAST_HOME: f64 = 0.035 * ARENA_SIZE - 1e-9;

/// How many places are tried for one that is far enough from the snake.
const TRIES: usize = 32;

pub(crate) struct Arena {
    pub map: NavMap,
    /// Where the pointer waits out the countdown. The head fits anywhere in it.
    pub ring: Circle,
    seed: u64,
}

impl Arena {
    /// The drawing, scaled to the common size. None if no circle has room for a snake.
    pub fn new(drawing: &CircleMap, seed: u32) -> Result<Option<Self>, Error> {
        let bounds = drawing.bounds();
        let scale = ARENA_SIZE / bounds.size().x.max(bounds.size().y);
        let circles = (drawing.circles().iter())
            .map(|circle| Circle::new((circle.center - bounds.min) * scale, circle.radius * scale));
        let scaled = CircleMap::new(circles, drawing.links().iter().copied())?;
        let largest = scaled.circles().iter().min_by(|a, b| b.radius.total_cmp(&a.radius));
        let Some(&home) = largest.filter(|home| home.radius >= LEAST_HOME) else {
            return Ok(None);
        };
        let ring = Circle::new(home.center, (home.radius - 2.0 * HALF_WIDTH).min(LARGEST_RING));
        Ok(Some(Self { map: NavMap::bake(&scaled.outline())?, ring, seed: u64::from(seed) << 32 }))
    }

    /// A new snake, clear of the walls and of itself. In a cramped place it has fewer links.
    pub fn hatch(&self, head: Point, heading: Point) -> Result<Chain, Error> {
        let mut snake = Chain::new(head, heading, [LINK_LENGTH; FIRST_LINKS], HALF_WIDTH)?;
        while !(snake.lay_on(&self.map, head, heading) && snake.hits_itself().is_none())
            && snake.shrink().is_some()
        {}
        Ok(snake)
    }

    /// A random place that can be reached from the ring: the first that `room` rates 1 or more, or
    /// else the best of a few.
    pub fn random_place(&mut self, room: impl Fn(Point) -> f64) -> Point {
        let mut best = (f64::NEG_INFINITY, self.ring.center);
        for _ in 0..TRIES {
            self.seed += 1;
            let place = self.map.random_point(self.ring.center, ELBOW_ROOM, self.seed);
            best = place
                .map(|place| (room(place), place))
                .filter(|new| new.0 > best.0)
                .unwrap_or(best);
            if best.0 >= 1.0 {
                break;
            }
        }
        best.1
    }
}
