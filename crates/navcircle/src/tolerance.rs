//! Every tolerance of a baked map. Lengths are in steps of its snapping grid.

/// How far from the grid's origin a floor may reach.
pub(crate) const FLOOR_REACH: f64 = (1 << 24) as f64;

/// How far from the origin anything may reach. Within it, a cross product of two differences of
/// grid points is exact in an `f64`, even if one point lies half way between two others.
pub(crate) const GRID_REACH: f64 = FLOOR_REACH * 1.25;

/// A floor that a wider grid would leave smaller than this has lost its shape.
pub(crate) const LEAST_FLOOR: f64 = 1024.0;

/// A point this near an edge was meant to lie on it: rounding moves each by up to 0.71.
pub(crate) const HEAL: f64 = 1.5;

/// Half the width of the smallest obstacle: the least whole number of steps that healing keeps.
pub(crate) const POST: f64 = 2.0;

/// How far snapping can move a point, at the very most.
pub(crate) const SNAP_REACH: f64 = 8.0;

/// A search shrinks its agent by this much. A gap of exactly twice the radius is then open by a
/// margin, also where snapping has moved its walls.
pub(crate) const SLACK: f64 = 3.0;

/// The radius that a point searches with, so that corners are always discs.
pub(crate) const LEAST_RADIUS: f64 = 0.125;

/// The ends of a search stay this far from touching a wall, so that their tangents have a direction.
pub(crate) const END_MARGIN: f64 = 0.25;

/// What users are told: snapping and [`SLACK`] together.
pub(crate) const PUBLIC: f64 = 2.0 * SLACK;

/// How much deeper an agent that is shrunk by [`SLACK`] gets into a wedge of a tenth of a degree.
pub(crate) const WEDGE: f64 = 4096.0;

/// Lengths that differ by less are equal. Rounding errors at [`GRID_REACH`] are about 1e-8.
pub(crate) const TIE: f64 = 1e-6;

/// Angles, in radians, that differ by less are equal.
pub(crate) const ANGLE_TIE: f64 = 1e-9;

/// Snapping bends a wall by fewer radians than this, unless it is only some hundred steps long.
pub(crate) const BENT: f64 = 0.01;

/// Circles whose centers are this near are one circle.
pub(crate) const SAME_CIRCLE: f64 = 1e-5;

/// A circle this near a wall touches it, for the tracer, which must never miss a wall.
pub(crate) const TOUCH: f64 = 1e-3;

/// How far a circle of a sound map may be from where it belongs.
pub(crate) const SOUND: f64 = 0.05;

/// Every point counts as moved by this when its storey is worked out, so that none lies on a join.
/// It also picks the side of a thin wall for a point on it.
pub(crate) const NUDGE: crate::Point = crate::Point::new(3.137_9e-6, 1.718_3e-6);

/// A wall is looked for from this far in front of it, which [`NUDGE`] cannot undo.
pub(crate) const LIFT: f64 = 1e-4;

/// And from this far within its ends, where a join may begin.
pub(crate) const INSET: f64 = 0.25;

/// This share of its length in from its ends, a wall is more than [`LIFT`] from every seam: snapping
/// keeps the far end of each half a step from the other.
pub(crate) const TAPER: f64 = 8.0 * LIFT;
