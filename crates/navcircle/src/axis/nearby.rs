//! The links whose cells may reach into a circle, for an agent of any radius.

use super::{Axis, Joint, Lane, Site};
use crate::Circle;
use crate::geometry::Segment;

impl Axis {
    /// A link's cell, and the forks at its ends, lie within the hull of its two circles.
    #[inline]
    pub fn comes_near(&self, lane: Lane, area: Circle) -> bool {
        let [a, b] = [lane, lane.back()].map(|lane| self.side(lane).circle());
        let reach = area.radius + a.radius.max(b.radius);
        Segment::new(a.center, b.center).distance_squared(area.center) <= reach * reach
    }

    /// Each stretch of floor in the circle has a wall there, or else holds its center.
    pub fn links_near(&self, area: Circle, storeys: usize) -> Vec<u32> {
        let nearest = (0..storeys).filter_map(|it| self.walls.nearest_to(area.center.on(it)));
        let mut waiting = Vec::from_iter(nearest.map(|it| self.lane_beside(area.center, &it)));
        self.walls.tree.overlapping(area.bounds(), |wall| {
            let is_corner = self.walls.list[wall].joint == Joint::Corner;
            let sites =
                is_corner.then_some(Site::corner(wall)).into_iter().chain([Site::wall(wall)]);
            waiting.extend(sites.flat_map(|site| self.lanes_along(site)));
        });
        let (mut links, mut is_tried) = (Vec::new(), vec![false; self.lane_count() / 2]);
        while let Some(lane) = waiting.pop() {
            let is_new = !std::mem::replace(&mut is_tried[lane.link() as usize], true);
            if is_new && self.comes_near(lane, area) {
                links.push(lane.link());
                waiting.extend(self.onward(lane).chain(self.onward(lane.back())));
            }
        }
        links
    }
}
