//! Putting links that lie together on the map back together in memory, after many repairs.

use super::slots::{Slot, Slots};
use super::{Axis, Lane, Link, NONE, Side};

impl Axis {
    /// Numbers the links depth first, as a bake does, and closes the gaps between them.
    pub fn renumber(&mut self) {
        let mut numbers = vec![NONE; self.links.all().len()];
        let (mut order, mut waiting) = (Vec::new(), Vec::new());
        for seed in self.lanes() {
            waiting.push(seed);
            while let Some(lane) = waiting.pop() {
                for out in self.arriving_with(lane).map(Lane::back) {
                    if numbers[out.link() as usize] == NONE {
                        numbers[out.link() as usize] = order.len() as u32;
                        order.push(out.link());
                        waiting.push(out);
                    }
                }
            }
        }
        // A joint that is no corner any more still names the lane that its corner had.
        let renumbered = |lane: Lane| match numbers.get(lane.link() as usize) {
            Some(&number) if number != NONE => Lane(number * 2 + lane.0 % 2),
            _ => Lane::NONE,
        };
        let moved = |&link: &u32| -> Link {
            self.links[link].map(|side| Side { next: renumbered(side.next), ..side })
        };
        self.links = Slots::new(order.iter().map(moved).collect());
        for id in 0..self.walls.list.all().len() as u32 {
            if !self.walls.list[id].is_vacant() {
                self.walls.list[id].first_lanes = self.walls.list[id].first_lanes.map(renumbered);
            }
        }
    }
}
