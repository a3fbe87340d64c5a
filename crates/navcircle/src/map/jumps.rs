//! Jumps that come and go on a baked map.

use super::history::Subject;
use super::reach::hops;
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

    /// A line for each jump that is meant for agents of this radius, but has an end where they do not
    /// fit, whatever their keys.
    pub fn jump_warnings(&self, radius: f64) -> Vec<String> {
        let [agent, point] = [radius, 0.0].map(|radius| Agent::new(radius).with_keys(u64::MAX));
        let warning = |(index, jump): (usize, &Jump)| {
            let layer = self.layer_for(agent);
            let is_dead = hops(&layer.axis, self.frame, &[*jump], agent).next().is_none();
            (agent.may_take(jump) && is_dead).then_some(())?;
            if jump.is_wide() {
                let places = Jump::PLACES;
                return Some(format!(
                    "jumps[{index}] has no room for radius {radius} at any of the {places} places along it"
                ));
            }
            let mut ends = ["starts", "ends"].into_iter().zip(jump.ends());
            let (verb, end) = ends.find(|&(_, end)| self.spot(end, agent).is_none())?;
            let at = end.point;
            Some(match self.spot(end, point) {
                None => format!("jumps[{index}] {verb} off the floor, at {at}"),
                Some(_) => {
                    format!("jumps[{index}] {verb} at {at}, too near a wall for radius {radius}")
                }
            })
        };
        self.jumps.iter().enumerate().filter_map(warning).collect()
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

    /// The index of the cheapest jump by which the agent may get from one point to the other.
    pub(crate) fn jump_between(&self, ends: [Place; 2], agent: Agent) -> Option<usize> {
        let leads =
            |(_, jump): &(usize, &Jump)| agent.may_take(jump) && jump.joins(ends, self.tolerance());
        let jumps = self.jumps.iter().enumerate().filter(leads);
        jumps.min_by(|a, b| a.1.cost.total_cmp(&b.1.cost)).map(|(index, _)| index)
    }
}

/// Writes the spans of all the jumps, if one is wide.
pub(super) fn save_spans(jumps: &[Jump], bytes: &mut Vec<u8>) {
    if jumps.iter().any(Jump::is_wide) {
        save_all(jumps.iter().map(|jump| jump.spans), bytes);
    }
}
