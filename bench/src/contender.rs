//! What the benchmark asks of each pathfinder.

use navcircle::Point;

pub const PREPARED: &str = "navcircle, prepared";
pub const UNPREPARED: &str = "navcircle, unprepared";
pub const DETOUR: &str = "Detour";
pub const POLYANYA: &str = "polyanya";

/// A pathfinder that is ready for one level and one radius.
pub struct Contender {
    pub name: &'static str,
    pub build_time: f64,
    pub bytes: f64,
    pub finder: Box<dyn Finder>,
}

pub trait Finder {
    /// The timed call, from two points to a finished path. Says whether there is one.
    fn find(&mut self, from: Point, to: Point) -> bool;

    /// The path that was last found, as a polyline.
    fn polyline(&self) -> Vec<Point>;
}
