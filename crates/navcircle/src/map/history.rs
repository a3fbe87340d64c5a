//! Where a map has changed lately.

use std::collections::VecDeque;

use super::{Agent, NavMap};
use crate::geometry::Segment;
use crate::limits::MAX_CHANGES_KEPT;
use crate::random::digest;
use crate::saved::{Saved, save_all, saved_fields, saved_variants};
use crate::{Bounds, Jump, Path, Piece, Point};

/// An edit with more changes of one kind than this is noted as one that holds them all.
const MOST_APART: usize = 32;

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

impl Change {
    /// Whether it may come within `reach` of the line from `start` through these corners.
    pub(super) fn touches(
        &self,
        start: Point,
        corners: impl Iterator<Item = Point>,
        reach: f64,
    ) -> bool {
        let (area, mut from) = (self.bounds.grown(reach), start);
        [start]
            .into_iter()
            .chain(corners)
            .any(|to| Segment::new(std::mem::replace(&mut from, to), to).meets(&area))
    }
}

/// The changes of one edit, those that open first, and few enough to be noted.
pub(super) fn condensed(changes: impl Iterator<Item = Change>) -> Vec<Change> {
    let (opening, closing): (Vec<_>, Vec<_>) = changes.partition(|change| change.opens);
    let joined = |a: Change, b: Change| Change { bounds: a.bounds.union(b.bounds), ..a };
    let few = [opening, closing].map(|alike| match alike.len() > MOST_APART {
        true => Vec::from_iter(alike.into_iter().reduce(joined)),
        false => alike,
    });
    few.concat()
}

/// What a change was to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    Walls,
    /// Walls, by less than the tolerance: that matters only to the last bit of an answer.
    Rounding,
    /// Anything that leaves the walls as they are.
    Other,
    /// No answer. The entry only keeps the revision known.
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// The revision that it led away from.
    from: u64,
    subject: Subject,
    change: Change,
}

#[derive(Clone, Debug)]
pub(super) struct History {
    revision: u64,
    /// The oldest first.
    entries: VecDeque<Entry>,
}

saved_variants!(Subject { Walls, Rounding, Other, Nothing });
saved_fields!(Change { bounds, opens });
saved_fields!(Entry { from, subject, change });

impl Saved for History {
    fn save(&self, bytes: &mut Vec<u8>) {
        self.revision.save(bytes);
        save_all(self.entries.iter().copied(), bytes);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self { revision: Saved::load(bytes)?, entries: Vec::load(bytes)?.into() })
    }
}

impl History {
    pub fn new(revision: u64) -> Self {
        Self { revision, entries: VecDeque::new() }
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Notes one edit, whose input is `given`.
    pub fn record(&mut self, given: &[u8], changes: impl IntoIterator<Item = (Subject, Change)>) {
        let (from, before) = (self.revision, self.entries.len());
        self.entries.extend(changes.into_iter().map(|(subject, change)| Entry {
            from,
            subject,
            change,
        }));
        if self.entries.len() == before {
            let change = Change { bounds: Bounds::around([Point::ZERO]), opens: false };
            self.entries.push_back(Entry { from, subject: Subject::Nothing, change });
        }
        self.revision = digest(from, given.iter().map(|&byte| byte.into()));
        while self.entries.len() > MAX_CHANGES_KEPT {
            let oldest = self.entries[0].from;
            while self.entries.front().is_some_and(|entry| entry.from == oldest) {
                self.entries.pop_front();
            }
        }
    }

    pub fn since(&self, revision: u64) -> Option<impl ExactSizeIterator<Item = &Entry> + Clone> {
        let mut first = self.entries.len();
        if revision != self.revision {
            first = self.entries.iter().rposition(|entry| entry.from == revision)?;
            first -= self.entries.range(..first).rev().take_while(|it| it.from == revision).count();
        }
        Some(self.entries.range(first..))
    }

    /// The changes that moved a wall at all.
    pub fn walls_since(&self, revision: u64) -> Option<impl Iterator<Item = Change> + Clone> {
        self.changes_to([Subject::Walls, Subject::Rounding], revision)
    }

    fn changes_to<const N: usize>(
        &self,
        subjects: [Subject; N],
        revision: u64,
    ) -> Option<impl Iterator<Item = Change> + Clone> {
        Some(
            self.since(revision)?
                .filter(move |it| subjects.contains(&it.subject))
                .map(|it| it.change),
        )
    }
}

impl NavMap {
    /// Where the map has changed since it had this [`revision`](Self::revision), the oldest first.
    /// None if that was another map's, or more than [`MAX_CHANGES_KEPT`] changes ago: then anything
    /// may have changed.
    ///
    /// ```
    /// # use navcircle::{Level, NavMap, Shape};
    /// # let mut map = NavMap::bake(&Level::new().floor(Shape::rectangle([0.0, 0.0], [9.0, 9.0])))?;
    /// let seen = map.revision();
    /// map.dig(Shape::rectangle([9.0, 4.0], [10.0, 5.0]))?;
    /// let changes: Vec<_> = map.changes_since(seen).unwrap().collect();
    /// assert!(changes[0].opens && changes[0].bounds.min.x > 8.9);
    /// # Ok::<(), navcircle::Error>(())
    /// ```
    pub fn changes_since(&self, revision: u64) -> Option<impl Iterator<Item = Change>> {
        self.history.changes_to([Subject::Walls, Subject::Other], revision)
    }

    /// Whether a path that was the agent's shortest at that revision surely still is.
    pub(crate) fn leaves_shortest(&self, revision: u64, path: &Path, agent: Agent) -> bool {
        let reach = 2.0 * (agent.radius + self.tolerance());
        let [least_factor, _] = agent.costs.range();
        let (ends, length) = ([path.start(), path.end()], path.cost() / least_factor + reach);
        let jumps = self.jumps.iter().filter(|jump| agent.may_take(jump));
        let stops = jumps.flat_map(Jump::bounds);
        let nearest = |to: &dyn Fn(Point) -> f64| {
            stops
                .clone()
                .map(|it| to(it.center()) - 0.5 * it.size().length())
                .fold(f64::INFINITY, f64::min)
        };
        let leads = ends.map(|end| nearest(&|stop| stop.distance(end)));
        let spares = |change: Change| {
            if !change.opens {
                let corners = path.pieces().iter().map(Piece::to);
                return !change.touches(ends[0], corners, reach);
            }
            let area = change.bounds.grown(reach);
            let to_area = |point: Point| area.distance_squared(point).sqrt();
            // A way by jumps still has to walk to the first, and from the last.
            let last_walk = nearest(&to_area);
            let least = |end: usize| to_area(ends[end]).min(leads[end] + last_walk);
            least(0) + least(1) > length
        };
        let subjects = [Subject::Walls, Subject::Rounding, Subject::Other];
        self.history.changes_to(subjects, revision).is_some_and(|mut changes| changes.all(spares))
    }
}
