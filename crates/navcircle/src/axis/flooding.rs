//! The links that an agent can get to, found by flooding.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::{Axis, Lane};

impl Axis {
    /// A lane of each link that an agent on `start`'s link can get onto, the nearest first.
    pub fn region(&self, start: Lane, radius: f64) -> impl Iterator<Item = Lane> {
        let mut seen = vec![false; self.links.all().len()];
        seen[start.link() as usize] = true;
        let mut waiting = VecDeque::from([start]);
        std::iter::from_fn(move || {
            let lane = waiting.pop_front()?;
            let onward = self.neighbours(lane, radius);
            waiting.extend(
                onward.filter(|out| !std::mem::replace(&mut seen[out.link() as usize], true)),
            );
            Some(lane)
        })
    }

    /// Floods from both links in step, each toward the other. So an open way is found soon, and a
    /// small enclosure is found out early.
    pub fn connects(&self, a: Lane, b: Lane, radius: f64) -> bool {
        let mut flooded_by = vec![None; self.links.all().len()];
        let mut queues = [a, b].map(|lane| BinaryHeap::from([Reverse((0, lane))]));
        let aims = [b, a].map(|lane| self.side(lane).contact.point);
        flooded_by[a.link() as usize] = Some(false);
        if flooded_by[b.link() as usize].replace(true).is_some() {
            return true;
        }
        for from_b in [false, true].into_iter().cycle() {
            let (queue, aim) = (&mut queues[usize::from(from_b)], aims[usize::from(from_b)]);
            let Some(Reverse((_, lane))) = queue.pop() else { break };
            for out in self.neighbours(lane, radius) {
                match flooded_by[out.link() as usize].replace(from_b) {
                    None => queue
                        .push(Reverse((self.side(out).contact.point.distance(aim) as u32, out))),
                    Some(by) if by != from_b => return true,
                    Some(_) => {}
                }
            }
        }
        false
    }

    /// The ways out of those ends of a link that an agent fits.
    pub(super) fn neighbours(&self, lane: Lane, radius: f64) -> impl Iterator<Item = Lane> {
        let open_ends =
            [lane, lane.back()].into_iter().filter(move |&end| self.side(end).radius >= radius);
        open_ends.flat_map(|end| self.onward(end))
    }
}
