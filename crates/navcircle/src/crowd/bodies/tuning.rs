//! The numbers that shape how bodies behave. A *beat* is the time in which one goes its half-width.

/// No joint moves more than this many times as fast as the body's speed.
pub const FASTEST_JOINT: f64 = 1.1;

/// The gap, in half-widths, that a new way keeps to the others.
pub const BERTH: f64 = 0.15;

/// The same for a body that is added where another is.
pub const APART: f64 = 2.0;

/// The share of its reserve that a body keeps on a way that was planned past the other.
pub const KEPT: f64 = 0.4;

/// The gap that two leave between them as they pass, in half-widths of the narrower, if they can.
pub const PASSING_BERTHS: [f64; 2] = [0.5, 0.02];

/// The shares of the way aside that one of two takes on, in the order in which they are tried.
pub const SHARES: [f64; 7] = [0.5, 1.0, 0.0, 0.75, 0.25, 0.6, 0.4];

/// Looking ahead, a body counts as this share of its width, so that one which touches another
/// can still slide past.
pub const SLIM: f64 = 0.95;

/// How far ahead others see its way: in its own lengths, and in seconds.
pub const HORIZON: [f64; 2] = [8.0, 6.0];

/// A body that has less than this share of its speed is held up.
pub const HELD: f64 = 0.1;

/// After so many beats, and so many seconds, one that is held up has stalled.
pub const PATIENCE: [f64; 2] = [5.0, 0.5];

/// How many times as long one waits behind another who has stalled too, or for one it gave way to.
pub const LONG_PATIENCE: f64 = 5.0;

/// How often one who has arrived makes room for another whose goal it lies on.
pub const MOST_EVICTIONS: u8 = 2;

/// The same in a gathering, where each time lets only some of the latecomers by.
pub const MOST_RETREATS: u8 = 6;

/// A gathering reaches so many times as far as a disc with the area of all in it: it is loose, and
/// may lie in a corner.
pub const GATHERING: f64 = 2.75;

/// The poses that a search may try: for a new goal, to get past another, and for a steered body.
pub const GOAL_POSES: usize = 12_000;
pub const TRAFFIC_POSES: usize = 1_000;
pub const STEERING_POSES: usize = 200;

/// The most conflicts that are settled in one round, beside one for each so many bodies.
pub const CONFLICTS: [usize; 2] = [4, 16];

/// The places that are tried for a body that does not fit where it is put.
pub const PLACES: usize = 200;

/// A steered body plans again when the way it is steered turns by this many radians.
pub const STEERING_SLACK: f64 = 0.02;

/// One whose speed is under this share of a body's own is overtaken.
pub const WORTH_OVERTAKING: f64 = 0.7;

/// A way past another is checked in steps of at least this many half-widths.
pub const FINEST_LOOK: f64 = 0.03;
