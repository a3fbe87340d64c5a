//! Getting out of sight.

use super::border::{Curve, Region};
use super::sight::shadow_edges;
use crate::axis::Spot;
use crate::geometry::Segment;
use crate::tolerance::{PUBLIC, SLACK};
use crate::{Agent, NavMap, NoPath, Path, Place, Point};

impl NavMap {
    /// The shortest path to a place where no threat [sees](Self::sees) any of the agent's disc. It is
    /// empty if the start is one. A threat that is inside a wall sees nothing.
    ///
    /// # Errors
    ///
    /// If there are no threats, the start is blocked, or no such place can be reached.
    pub fn path_into_hiding(
        &self,
        from: impl Into<Place>,
        threats: &[impl Into<Place> + Copy],
        agent: impl Into<Agent>,
    ) -> Result<Path, NoPath> {
        let (from, threats, agent) = (from.into(), self.checked_places(threats)?, agent.into());
        self.locate(from, agent, NoPath::StartBlocked)?;
        let (axis, radius) = (&self.opaque_layer().axis, agent.radius / self.frame.step);
        // A line of sight may end a little way into a wall, and so reaches what is right behind one.
        let least_clearance = 2.0 * PUBLIC;
        let (mut shadows, mut border) = (Vec::new(), Vec::new());
        for eye in threats.iter().filter_map(|&it| self.eye(it)) {
            for edge in shadow_edges(axis, &eye, f64::INFINITY) {
                let (near, out) =
                    (edge.from.length().min(edge.to.length()), -edge.span().perp().unit());
                // A line may graze a corner by the tolerance, so that is hidden too.
                let depth = |end: Point| radius.max(least_clearance) + PUBLIC * end.length() / near;
                let moved = |end: Point| eye.point + end + out * depth(end);
                border.push(Curve::Line(Segment::new(moved(edge.from), moved(edge.to))));
                shadows.push((eye, Segment::new(eye.point + edge.from, eye.point + edge.to)));
            }
        }
        let holds = |spot: &Spot| {
            let (place, margin) = (self.place_of(spot), (radius - SLACK).max(0.0));
            let touches = |(eye, edge): &(Spot, Segment)| {
                let foot = edge.nearest(spot.point);
                let storey_from =
                    |it: &Spot| axis.walls.seams.carry(it.storey, Segment::new(it.point, foot));
                foot.distance(spot.point) < margin && storey_from(eye) == storey_from(spot)
            };
            !shadows.iter().any(touches) && !threats.iter().any(|&threat| self.sees(threat, place))
        };
        let region =
            Region { border, has_crossings: true, least_clearance, bound: None, holds: &holds };
        self.path_into(from, &region, agent)
    }
}
