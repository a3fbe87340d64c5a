//! Jumps that come and go on a baked map.

use super::history::Subject;
use super::{Change, NavMap};
use crate::saved::{Saved, save_all};
use crate::{Agent, Error, Jump, Place};

impl NavMap {
    /// The level's jumps in its order, and then those that were added.
    pub fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    /// Adds a jump, and returns its index in [`jumps`](Self::jumps).
    ///
    /// # Errors
    ///
    /// If the jump is not valid, or the map has [`MAX_JUMPS`](crate::limits::MAX_JUMPS) already.
    pub fn add_jump(&mut self, jump: Jump) -> Result<usize, Error> {
        jump.check("the jump")?;
        jump.storeys.into_iter().flatten().try_for_each(|it| self.checked_storey(it).map(drop))?;
        Jump::check_count(self.jumps.iter().chain([&jump]))?;
        self.jumps.push(jump);
        self.record_jump(self.jumps.len() - 1, true);
        Ok(self.jumps.len() - 1)
    }

    /// Takes a jump away. Those after it move up by one, as in a `Vec`.
    ///
    /// # Errors
    ///
    /// If there is no such jump.
    pub fn remove_jump(&mut self, jump: usize) -> Result<Jump, Error> {
        Error::unless_among(jump, self.jumps.len(), "jump")?;
        self.record_jump(jump, false);
        Ok(self.jumps.remove(jump))
    }

    fn record_jump(&mut self, index: usize, opens: bool) {
        let (jump, mut given) = (self.jumps[index], vec![u8::from(opens)]);
        index.save(&mut given);
        jump.save(&mut given);
        save_spans(&[jump], &mut given);
        (!self.is_flat()).then(|| jump.storeys.save(&mut given));
        let [entrance, exit] = jump.bounds();
        let change = Change { bounds: entrance.union(exit), opens };
        self.record(&given, [(Subject::Other, change)], |_| true);
        self.prepared.iter_mut().flat_map(|entry| &mut entry.made).for_each(|it| it.network = None);
    }

    /// The index of a jump by which the agent may get from one point to the other.
    pub(crate) fn jump_between(&self, ends: [Place; 2], agent: Agent) -> Option<usize> {
        self.jumps
            .iter()
            .position(|jump| agent.may_take(jump) && jump.joins(ends, self.tolerance()))
    }
}

/// Writes the spans of all the jumps, if one is wide.
pub(super) fn save_spans(jumps: &[Jump], bytes: &mut Vec<u8>) {
    if jumps.iter().any(Jump::is_wide) {
        save_all(jumps.iter().map(|jump| jump.spans), bytes);
    }
}
