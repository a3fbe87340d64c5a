//! The game's numbers. Lengths are in arena units, and times in seconds.

/// Every arena is scaled so that its longer side has this length.
pub const ARENA_SIZE: f64 = 100.0;
/// Half the width of a snake.
pub const HALF_WIDTH: f64 = 1.1;
/// The length of each link.
pub const LINK_LENGTH: f64 = 2.8;
/// The links that a snake starts with.
pub const FIRST_LINKS: usize = 5;
/// The radius of a pellet.
pub const PELLET_RADIUS: f64 = 1.4;
/// Pellets lie only where a disc of this radius can get to, and rivals plan with it.
pub const ELBOW_ROOM: f64 = 2.4;
/// How long the pointer has to stay in the starting ring.
pub const COUNTDOWN: f64 = 3.0;
/// How long a snake survives below the minimum speed.
pub const GRACE: f64 = 1.5;
/// The most rivals in a game.
pub const MAX_RIVALS: usize = 3;

pub(crate) const TICKS_PER_SECOND: usize = 120;
pub(crate) const TICK: f64 = 1.0 / TICKS_PER_SECOND as f64;

/// The least speed that keeps a snake alive.
pub fn minimum_speed(score: u32) -> f64 {
    10.0 + 2.0 * f64::from(score)
}
