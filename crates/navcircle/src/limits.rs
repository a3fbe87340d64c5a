//! The largest input that is accepted. Anything larger is refused at once.

/// The most points in one level, and the most places where its edges may cross.
pub const MAX_POINTS: usize = 4_000_000;

/// The most pairs of edges in one level whose upright bounding rectangles overlap.
pub const MAX_CLOSE_PAIRS: usize = 100_000_000;

/// The most storeys in a level.
pub const MAX_STOREYS: usize = 256;

/// The most joins between the storeys of a level.
pub const MAX_JOINS: usize = 100_000;

/// The most doors in a level.
pub const MAX_DOORS: usize = 10_000;

/// The most jumps in a level. A wide one counts as 17.
pub const MAX_JUMPS: usize = 4_000;

/// The most walks between jumps that preparing a radius stores, at 4 bytes each. A map with more is
/// answered as if it were not prepared for its jumps.
pub(crate) const MAX_WALKS: usize = 16_000_000;

/// The most radii that a map keeps prepared.
pub const MAX_PREPARED: usize = 256;

/// The most cells in a grid.
pub const MAX_GRID_CELLS: usize = 1 << 26;

/// The most circles in a drawn map.
pub const MAX_CIRCLES: usize = 100_000;

/// The most links in a drawn map.
pub const MAX_CIRCLE_LINKS: usize = 200_000;

/// The most links in a chain.
pub const MAX_CHAIN_LINKS: usize = 50_000;

/// The most trailers behind a vehicle.
pub const MAX_TRAILERS: usize = 8;

/// The most poses that a search for a manoeuvre goes on from.
pub const MAX_POSES: usize = 30_000;

/// The most members in a crowd.
pub const MAX_MEMBERS: usize = 4_000_000;

/// The most neighbors that a member of a crowd steers round.
pub const MAX_NEIGHBORS: usize = 64;

/// The longest step of a crowd, in seconds.
pub const MAX_CROWD_STEP: f64 = 1.0;

/// The largest size of a coordinate, radius or length.
pub const MAX_COORDINATE: f64 = 1e12;

/// The least distance across a level.
pub const MIN_EXTENT: f64 = 1e-9;

/// The most tangents that preparing a radius stores, at 24 bytes each. A map with more is still
/// answered, by the search for any radius.
pub const MAX_TANGENTS: usize = 16_000_000;

/// The most entries in a prepared radius's hub labels, at 16 bytes each. A map that needs more is
/// answered by A* over its tangents.
pub const MAX_LABEL_ENTRIES: usize = 6_000_000;

/// The most changes that a map can [tell of](crate::NavMap::changes_since).
pub const MAX_CHANGES_KEPT: usize = 1024;

/// The most kinds of terrain on a map, `ground` among them.
pub const MAX_KINDS: usize = 128;
