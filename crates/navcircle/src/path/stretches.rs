//! The terrain that a path passes through.

use std::sync::Arc;

use super::Path;

/// A part of a path that lies in one kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stretch {
    /// The distance along the path at which it ends.
    pub end: f64,
    pub kind: u16,
    pub factor: f64,
}

/// Empty for a path that was found without costs.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Stretches {
    names: Option<Arc<[String]>>,
    list: Vec<Stretch>,
}

impl Stretches {
    pub fn clear(&mut self) {
        self.names = None;
        self.list.clear();
    }

    pub fn after(&self, distance: f64) -> Self {
        let rest = self.list[self.index_at(distance)..].iter();
        let list = rest.map(|it| Stretch { end: (it.end - distance).max(0.0), ..*it }).collect();
        Self { names: self.names.clone(), list }
    }

    fn index_at(&self, distance: f64) -> usize {
        self.list.partition_point(|it| it.end <= distance).min(self.list.len().saturating_sub(1))
    }
}

impl Path {
    /// Its length in each kind of terrain times the agent's [factor](crate::Costs) for that, and
    /// the cost of its jumps. Without costs, that is its length.
    pub fn cost(&self) -> f64 {
        if self.stretches.list.is_empty() {
            return self.length();
        }
        let mut start = 0.0;
        let costs = self.stretches.list.iter();
        costs.map(|it| it.factor * (it.end - std::mem::replace(&mut start, it.end))).sum()
    }

    /// The kind of terrain at `distance`, as it was when the path was found: along a border, the
    /// cheaper side. None if the agent had no [costs](crate::Costs).
    pub fn kind_at(&self, distance: f64) -> Option<&str> {
        let stretch = self.stretches.list.get(self.stretches.index_at(distance))?;
        Some(&self.stretches.names.as_ref()?[usize::from(stretch.kind)])
    }

    /// How far `cost` takes a walker from `distance` on.
    pub(crate) fn step_for(&self, distance: f64, mut cost: f64) -> f64 {
        let Some((last, rest)) = self.stretches.list.split_last() else { return cost };
        let mut step = 0.0;
        for stretch in &rest[self.stretches.index_at(distance)..] {
            let length = stretch.end - (distance + step);
            if cost < length * stretch.factor {
                return step + cost / stretch.factor;
            }
            (step, cost) = (step + length, cost - length * stretch.factor);
        }
        step + cost / last.factor
    }

    pub(crate) fn forget_terrain(&mut self) {
        self.stretches.clear();
    }

    pub(crate) fn begin_survey(&mut self, names: Arc<[String]>) {
        self.stretches.list.clear();
        self.stretches.names = Some(names);
    }

    /// Adds the next stretch, unless it has no length and is not the only one.
    pub(crate) fn note(&mut self, stretch: Stretch) {
        match self.stretches.list.last_mut() {
            Some(last) if stretch.end <= last.end => {}
            Some(last) if (last.kind, last.factor) == (stretch.kind, stretch.factor) => {
                *last = stretch
            }
            _ => self.stretches.list.push(stretch),
        }
    }
}
