//! The links that an agent can get to, found by flooding.

use super::{Axis, Lane};

impl Axis {
    /// A lane of each link that an agent on `start`'s link can get onto, the nearest first.
    pub fn region(&self, start: Lane, radius: f64) -> impl Iterator<Item = Lane> {
        let mut seen = vec![false; self.links.all().len()];
        seen[start.link() as usize] = true;
        let mut waiting = std::collections::VecDeque::from([start]);
        std::iter::from_fn(move || {
            let lane = waiting.pop_front()?;
            let open_ends =
                [lane, lane.back()].into_iter().filter(|&end| self.side(end).radius >= radius);
            let onward = open_ends.flat_map(|end| self.onward(end));
            waiting.extend(
                onward.filter(|out| !std::mem::replace(&mut seen[out.link() as usize], true)),
            );
            Some(lane)
        })
    }

    /// Floods from both links in step, so a small enclosure is found out early.
    pub fn connects(&self, a: Lane, b: Lane, radius: f64) -> bool {
        let mut floods = self.region(a, radius).zip(self.region(b, radius));
        floods.any(|(from_a, from_b)| from_a.link() == b.link() || from_b.link() == a.link())
    }
}
