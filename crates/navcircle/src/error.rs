//! Why input was refused.

use std::fmt;

/// Why a level, a map, a setting or a change was refused. Whatever it was meant for is unchanged.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A value makes no sense.
    #[non_exhaustive]
    Invalid {
        /// Where it stands, such as `obstacles[3]`.
        place: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The input is past one of the [`limits`](crate::limits).
    #[non_exhaustive]
    TooLarge {
        /// What there is too much of.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
    },
    /// Nothing in the level can be walked on.
    NoFloor,
    /// A map failed its own check. This is a fault in navcircle.
    Unsound(String),
    /// Saved data is cut off, damaged, or something else altogether.
    Corrupt(String),
    /// Saved data comes from a later version of navcircle.
    #[non_exhaustive]
    NewerFormat {
        /// The format version of the data.
        found: u32,
        /// The newest format version that this library reads.
        supported: u32,
    },
    /// A handle names something that has been removed, or was never there.
    StaleHandle,
}

impl Error {
    pub(crate) fn invalid(place: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self::Invalid { place: place.to_string(), cause: cause.to_string() }
    }

    /// Refuses an index past the end of one of a map's lists.
    pub(crate) fn unless_among(index: usize, count: usize, what: &str) -> Result<(), Self> {
        let missing =
            || Self::invalid(format!("{what} {index}"), format!("the map has {count} {what}s"));
        (index < count).then_some(()).ok_or_else(missing)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid { place, cause } => write!(f, "{place}: {cause}"),
            Self::TooLarge { what, limit } => write!(f, "too many {what}: the limit is {limit}"),
            Self::NoFloor => write!(f, "the level has no floor to walk on"),
            Self::Unsound(fault) => write!(f, "the map failed its check: {fault}"),
            Self::Corrupt(cause) => write!(f, "the saved data cannot be read: {cause}"),
            Self::NewerFormat { found, supported } => write!(
                f,
                "saved in format {found}, but this version of navcircle reads only up to format {supported}"
            ),
            Self::StaleHandle => write!(f, "the handle names nothing: it may have been removed"),
        }
    }
}

impl std::error::Error for Error {}

/// Refuses a number that is not from `least` to `most`, and says that it stands at `place`.
pub(crate) fn check_range(
    place: impl fmt::Display,
    value: f64,
    least: f64,
    most: f64,
) -> Result<(), Error> {
    if (least..=most).contains(&value) {
        return Ok(());
    }
    let short = |limit: f64| format!("{limit:e}").replace("e0", "");
    let cause = format!("{value:?} is not a number from {} to {}", short(least), short(most));
    Err(Error::invalid(place, cause))
}
