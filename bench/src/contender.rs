//! What the benchmark asks of each pathfinder.

use navcircle::Point;

use crate::timing::timed;

pub const PREPARED: &str = "navcircle, prepared";
pub const UNPREPARED: &str = "navcircle, unprepared";
pub const DETOUR: &str = "Detour";
/// On the coarser mesh that its users mostly choose, which need not have every way.
pub const USUAL_DETOUR: &str = "Detour, usual mesh";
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

    /// The mean time of these queries.
    fn time(&mut self, queries: &[[Point; 2]]) -> f64 {
        let found = || queries.iter().filter(|&&[from, to]| self.find(from, to)).count();
        timed(found).1 / queries.len() as f64
    }
}
