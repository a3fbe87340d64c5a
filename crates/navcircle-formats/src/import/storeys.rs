//! The storeys of a level that is being read.

use navcircle::limits::MAX_STOREYS;
use navcircle::{Level, Point};

use crate::Error;
use crate::text::quoted;

/// The storey of all that names none.
pub(crate) const GROUND: &str = "ground";

/// Whether an object of this class is a join.
pub(crate) fn is_join(class: &str) -> bool {
    class.eq_ignore_ascii_case("join")
}

/// The level whose own floors are the ground, and the storey that is being filled.
#[derive(Default)]
pub(super) struct Stack {
    pub whole: Level,
    /// An index into its storeys.
    current: Option<usize>,
}

impl Stack {
    pub fn level(&mut self) -> &mut Level {
        match self.current {
            Some(storey) => &mut self.whole.storeys[storey].1,
            None => &mut self.whole,
        }
    }

    pub fn name(&self) -> &str {
        self.current.map_or(GROUND, |storey| &self.whole.storeys[storey].0)
    }

    pub fn enter(&mut self, name: &str) -> Result<(), Error> {
        let storeys = &mut self.whole.storeys;
        self.current = storeys.iter().position(|(known, _)| known == name);
        if self.current.is_none() && name != GROUND {
            if storeys.len() == MAX_STOREYS {
                return Err(Error::too_large("storeys", MAX_STOREYS));
            }
            self.current = Some(storeys.len());
            storeys.push((name.to_owned(), Level::new()));
        }
        Ok(())
    }

    /// Joins the storey that is being filled to another, along each piece of a line.
    pub fn join(&mut self, other: &str, line: &[Point]) {
        let own = self.name().to_owned();
        for ends in line.windows(2).filter(|ends| ends[0] != ends[1]) {
            self.whole = std::mem::take(&mut self.whole).join([&own, other], ends[0], ends[1]);
        }
    }

    pub fn check_floors(&self) -> Result<(), Error> {
        self.whole.storeys.iter().find(|(_, level)| level.floors.is_empty()).map_or(
            Ok(()),
            |(name, _)| {
                let cause = "has no floor: paint tiles on it, or choose its floor with --floor";
                Err(Error::needs_choice(format!("the storey {} {cause}", quoted(name))))
            },
        )
    }
}
