//! Why a query found no path.

use std::fmt;

/// Why a query found no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoPath {
    /// The agent does not fit at the start.
    StartBlocked,
    /// The agent does not fit at the goal.
    GoalBlocked,
    /// The agent fits at both ends, but no way between them is open to it and wide enough.
    Unreachable,
    /// The start or the goal is not a pair of numbers within the [`limits`](crate::limits), or is
    /// on a storey that the map does not have.
    InvalidPoint,
    /// The radius is negative, or not a number within the [`limits`](crate::limits).
    InvalidRadius,
    /// The shortest way over a drawn map takes a costly link, goes against a one-way link, or
    /// slips past a closed one where its circles overlap. The other styles honor these.
    LinkNotHonored,
    /// A drawn map's outline could not be baked. `CircleMap::baked` says why.
    BakeFailed,
    /// A heading is zero, or not a pair of numbers within the [`limits`](crate::limits).
    InvalidHeading,
    /// A disc as wide has a way, but the search for a manoeuvre gave up after
    /// [`MAX_POSES`](crate::limits::MAX_POSES) poses.
    SearchLimit,
    /// The list of goals, or of threats, is empty.
    NoGoals,
    /// A distance is negative, or not a number.
    InvalidDistance,
}

impl fmt::Display for NoPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::StartBlocked => "the start is off the floor, or too near a wall",
            Self::GoalBlocked => "the goal is off the floor, or too near a wall",
            Self::Unreachable => "no way from the start to the goal is open and wide enough",
            Self::InvalidPoint => {
                "the start or the goal is not a pair of numbers within the limits, on a storey of the map"
            }
            Self::InvalidRadius => "the radius is negative, or not a number within the limits",
            Self::LinkNotHonored => {
                "the shortest style cannot honor a one-way, costly or closed link on the way: \
                 choose another style"
            }
            Self::BakeFailed => "the outline of the circles could not be baked",
            Self::InvalidHeading => "a heading is zero, or not a pair of numbers within the limits",
            Self::NoGoals => "the list of goals, or of threats, is empty",
            Self::InvalidDistance => "the distance is negative, or not a number",
            Self::SearchLimit => {
                let limit = crate::limits::MAX_POSES;
                return write!(f, "no manoeuvre was found within the limit of {limit} poses");
            }
        })
    }
}

impl std::error::Error for NoPath {}
