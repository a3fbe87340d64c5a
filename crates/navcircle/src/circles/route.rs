//! The cheapest way from circle to circle.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::CircleMap;
use super::floor::{End, Floor};
use crate::{NoPath, Point};

impl CircleMap {
    /// The circles on the cheapest way from the [nearest circle](Self::nearest_circle) of `from`
    /// to that of `to`. A link costs the distance between its centers, times its `cost`.
    ///
    /// If those two are not joined, any other circles whose area or links hold the points will do.
    ///
    /// # Errors
    /// If either point is off the floor for an agent of this radius, or no links lead there.
    pub fn route(
        &self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        radius: f64,
    ) -> Result<Vec<usize>, NoPath> {
        Floor::new(self, radius)?.route(from.into(), to.into()).map(|route| route.circles)
    }
}

pub(super) struct Route {
    /// Never empty.
    pub circles: Vec<usize>,
    pub cost: f64,
}

impl Floor<'_> {
    pub fn route(&self, from: Point, to: Point) -> Result<Route, NoPath> {
        if !(from.is_valid() && to.is_valid()) {
            return Err(NoPath::InvalidPoint);
        }
        let (starts, goals) = (self.circles_for(from, End::Start), self.circles_for(to, End::Goal));
        let start = *starts.first().ok_or(NoPath::StartBlocked)?;
        let goal = *goals.first().ok_or(NoPath::GoalBlocked)?;
        (self.search(&[start], &[goal]))
            .or_else(|| self.search(&starts, &goals))
            .ok_or(NoPath::Unreachable)
    }

    /// A*, toward the first of the goals until it meets any.
    fn search(&self, starts: &[usize], goals: &[usize]) -> Option<Route> {
        let center = |circle: usize| self.map.circles[circle].center;
        // Numbers that are not negative are in the order of their bits.
        let entry = |circle: usize, cost: f64, before: Option<usize>| {
            let estimate = cost + center(circle).distance(center(goals[0]));
            Reverse((estimate.to_bits(), circle, cost.to_bits(), before))
        };
        let mut queue: BinaryHeap<_> = starts.iter().map(|&at| entry(at, 0.0, None)).collect();
        let mut came_from = BTreeMap::new();
        while let Some(Reverse((_, circle, cost, before))) = queue.pop() {
            if came_from.contains_key(&circle) {
                continue;
            }
            came_from.insert(circle, before);
            if goals.contains(&circle) {
                let mut circles: Vec<_> =
                    std::iter::successors(Some(circle), |at| came_from[at]).collect();
                circles.reverse();
                return Some(Route { circles, cost: f64::from_bits(cost) });
            }
            for link in self.map.links_at[circle].iter().map(|&link| &self.map.links[link]) {
                if let Some(next) = link.leads_from(circle)
                    && self.circle(next).radius >= 0.0
                    && !came_from.contains_key(&next)
                {
                    let step = center(circle).distance(center(next)) * link.cost;
                    queue.push(entry(next, f64::from_bits(cost) + step, Some(circle)));
                }
            }
        }
        None
    }
}
