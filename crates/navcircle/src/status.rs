//! The numbers and names by which every language reports an outcome.

use crate::{Error, NoPath};

/// How a call ended. Finding nothing is an answer, above zero; errors are below zero.
/// The numbers and the names never change, though later versions may add to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(i32)]
pub enum Status {
    /// It did what was asked.
    Ok = 0,
    /// The agent does not fit at the start.
    StartBlocked = 1,
    /// The agent does not fit at the goal.
    GoalBlocked = 2,
    /// No way is open to the agent and wide enough.
    Unreachable = 3,
    /// The shortest way over a drawn map would break the rules of one of its links.
    LinkNotHonored = 4,
    /// The search for a manoeuvre gave up.
    SearchLimit = 5,
    /// There is no such place, wall or thing as was looked for.
    NotFound = 6,
    /// A value makes no sense.
    Invalid = -1,
    /// The input is past one of the limits.
    TooLarge = -2,
    /// Nothing could be walked on.
    NoFloor = -3,
    /// A fault in navcircle.
    Unsound = -4,
    /// Saved data is cut off, damaged, or something else altogether.
    Corrupt = -5,
    /// The data comes from a later version of navcircle, or has an unknown format.
    Unsupported = -6,
    /// An id names something that has been removed, or was never there.
    StaleHandle = -7,
    /// A file could not be read or written.
    Io = -8,
    /// A file is sound, but the options must say more about how to read it.
    NeedsChoice = -9,
}

const NAMES: [(Status, &str); 16] = [
    (Status::Ok, "ok"),
    (Status::StartBlocked, "start_blocked"),
    (Status::GoalBlocked, "goal_blocked"),
    (Status::Unreachable, "unreachable"),
    (Status::LinkNotHonored, "link_not_honored"),
    (Status::SearchLimit, "search_limit"),
    (Status::NotFound, "not_found"),
    (Status::Invalid, "invalid"),
    (Status::TooLarge, "too_large"),
    (Status::NoFloor, "no_floor"),
    (Status::Unsound, "unsound"),
    (Status::Corrupt, "corrupt"),
    (Status::Unsupported, "unsupported"),
    (Status::StaleHandle, "stale_handle"),
    (Status::Io, "io"),
    (Status::NeedsChoice, "needs_choice"),
];

impl Status {
    /// The status with this number, if there is one.
    pub fn from_number(number: i32) -> Option<Self> {
        NAMES.iter().map(|entry| entry.0).find(|&status| status as i32 == number)
    }

    /// Its name in snake case, such as `start_blocked`.
    pub fn name(self) -> &'static str {
        NAMES.iter().find(|entry| entry.0 == self).map_or("", |entry| entry.1)
    }

    /// Whether the call was refused, and not answered.
    pub fn is_error(self) -> bool {
        (self as i32) < 0
    }
}

impl Error {
    /// Its stable number and name.
    pub fn status(&self) -> Status {
        match self {
            Self::Invalid { .. } => Status::Invalid,
            Self::TooLarge { .. } => Status::TooLarge,
            Self::NoFloor => Status::NoFloor,
            Self::Unsound(_) => Status::Unsound,
            Self::Corrupt(_) => Status::Corrupt,
            Self::NewerFormat { .. } => Status::Unsupported,
            Self::StaleHandle => Status::StaleHandle,
        }
    }
}

impl NoPath {
    /// Its stable number and name. That [is an error](Status::is_error) if the query made no sense.
    pub fn status(self) -> Status {
        match self {
            Self::StartBlocked => Status::StartBlocked,
            Self::GoalBlocked => Status::GoalBlocked,
            Self::Unreachable => Status::Unreachable,
            Self::LinkNotHonored => Status::LinkNotHonored,
            Self::SearchLimit => Status::SearchLimit,
            Self::InvalidPoint
            | Self::InvalidRadius
            | Self::InvalidHeading
            | Self::BakeFailed
            | Self::NoGoals
            | Self::InvalidDistance => Status::Invalid,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_names_stay_as_released() {
        let names = (-10..8).filter_map(Status::from_number).map(Status::name);
        assert_eq!(
            names.collect::<Vec<_>>().join(" "),
            "needs_choice io stale_handle unsupported corrupt unsound no_floor too_large invalid \
             ok start_blocked goal_blocked unreachable link_not_honored search_limit not_found"
        );
        assert_eq!(Status::from_number(0), Some(Status::Ok));
    }
}
