//! The shortest walk between two spots, by the fastest means at hand.

use super::Layer;
use crate::axis::Spot;
use crate::geometry::Segment;
use crate::prepared::{Begun, Lookup, Prepared};
use crate::search::{Bend, Flood};

/// What one agent walks on.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub layer: &'a Layer,
    pub prepared: Option<&'a Prepared>,
    /// The agent's true radius, in steps.
    pub radius: f64,
}

impl Ground<'_> {
    pub fn is_cut_off(&self, [a, b]: &[Spot; 2]) -> bool {
        self.layer.connects(a, b, self.radius) == Some(false)
    }

    pub fn is_in_sight(&self, [a, b]: &[Spot; 2]) -> bool {
        let radius = self.layer.space(self.radius, None).radius;
        self.layer.axis.walls.is_clear(Segment::new(a.point, b.point), radius)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Leg {
    pub flood: Flood,
    lookup: Lookup,
    stage: Stage,
    /// The corners, once they are found.
    pub bends: Vec<Bend>,
}

#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    #[default]
    Unreachable,
    Found,
    Looking,
    Flooding(Spot),
}

impl Leg {
    pub fn begin(&mut self, ground: Ground, spots: &[Spot; 2]) {
        self.bends.clear();
        self.stage = if ground.is_cut_off(spots) {
            Stage::Unreachable
        } else if ground.is_in_sight(spots) {
            Stage::Found
        } else {
            let look_up =
                |prepared| self.lookup.begin(&ground.layer.axis, prepared, spots, &mut self.bends);
            match ground.prepared.map_or(Begun::Declined, look_up) {
                Begun::Found => Stage::Found,
                Begun::Searching => Stage::Looking,
                Begun::Declined => self.begin_flood(ground, spots),
            }
        };
    }

    /// Searches on for about `budget` steps, and deducts them. Once it has finished, tells whether
    /// there is a way.
    pub fn run(&mut self, ground: Ground, budget: &mut usize) -> Option<bool> {
        match self.stage {
            Stage::Unreachable => return Some(false),
            Stage::Found => return Some(true),
            Stage::Looking => {
                self.lookup.run(ground.prepared?, budget, &mut self.bends).then_some(())?
            }
            Stage::Flooding(goal) => {
                let space = ground.layer.space(ground.radius, Some(&goal));
                self.flood.run(space, budget).then_some(())?;
                self.bends.extend(self.flood.bends_back_from(space, 0).into_iter().flatten());
                self.bends.reverse();
            }
        }
        Some(!self.bends.is_empty())
    }

    fn begin_flood(
        &mut self,
        Ground { layer, radius, .. }: Ground,
        [start, goal]: &[Spot; 2],
    ) -> Stage {
        self.bends.clear();
        self.flood.begin(layer.space(radius, Some(goal)), start, Some(goal.point));
        self.flood.add_goal(layer.space(radius, Some(start)), goal);
        Stage::Flooding(*goal)
    }
}
