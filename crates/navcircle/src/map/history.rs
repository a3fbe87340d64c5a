//! Where a map has changed lately.

use std::collections::VecDeque;

use super::NavMap;
use crate::Bounds;
use crate::limits::MAX_CHANGES_KEPT;
use crate::random::digest;

/// A place where a map has changed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// Holds all that changed. An agent is affected up to its radius beyond.
    pub bounds: Bounds,
    /// Whether a way may have been gained here, so that paths elsewhere may have a shortcut now.
    /// Otherwise ways were only lost, and a shortest path that keeps clear of it is still one.
    pub opens: bool,
}

#[derive(Clone, Debug)]
pub(super) struct History {
    revision: u64,
    /// The oldest first, each with the revision that it led away from.
    changes: VecDeque<(u64, Change)>,
}

impl History {
    pub fn new(revision: u64) -> Self {
        Self { revision, changes: VecDeque::new() }
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Notes one edit, of which `hash` tells what it was.
    pub fn record(&mut self, hash: u64, changes: impl IntoIterator<Item = Change>) {
        self.changes.extend(changes.into_iter().map(|change| (self.revision, change)));
        self.revision = digest(self.revision, [hash]);
        while self.changes.len() > MAX_CHANGES_KEPT {
            let oldest = self.changes[0].0;
            while self.changes.front().is_some_and(|change| change.0 == oldest) {
                self.changes.pop_front();
            }
        }
    }

    fn since(&self, revision: u64) -> Option<impl Iterator<Item = Change>> {
        let mut first = self.changes.len();
        if revision != self.revision {
            first = self.changes.iter().rposition(|change| change.0 == revision)?;
            first -= self.changes.range(..first).rev().take_while(|it| it.0 == revision).count();
        }
        Some(self.changes.range(first..).map(|change| change.1))
    }
}

impl NavMap {
    /// Where the map has changed since it had this [`revision`](Self::revision), the oldest first.
    /// None if that was another map's, or more than [`MAX_CHANGES_KEPT`] changes ago: then anything
    /// may have changed.
    pub fn changes_since(&self, revision: u64) -> Option<impl Iterator<Item = Change>> {
        self.history.since(revision)
    }
}
