//! Ways of walking from circle to circle.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// How an agent crosses the circles of a [`CircleMap`](crate::CircleMap).
///
/// A circle's *exit* is the point of its rim that is closest to the next circle's center.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Walks to each center.
    Middles,
    /// Heads for each center, and turns to the next on reaching the rim.
    ClosestFirst,
    /// Walks to each exit.
    ClosestLast,
    /// Heads for each exit, and turns to the next on reaching the rim.
    ClosestToClosestLast,
    /// Takes the shortest path over the whole floor, also where unlinked circles overlap.
    #[default]
    Shortest,
}

impl Style {
    /// Every style.
    pub const ALL: &[Self] = &[
        Self::Middles,
        Self::ClosestFirst,
        Self::ClosestLast,
        Self::ClosestToClosestLast,
        Self::Shortest,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Middles => "middles",
            Self::ClosestFirst => "closest-first",
            Self::ClosestLast => "closest-last",
            Self::ClosestToClosestLast => "closest-to-closest-last",
            Self::Shortest => "shortest",
        }
    }
}

/// Writes a name such as `closest-first`.
impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a name such as `closest-first`.
impl FromStr for Style {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|style| style.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|style| style.name()).collect();
            Error::invalid("style", format_args!("{name:?} is none of {}", names.join(", ")))
        })
    }
}
