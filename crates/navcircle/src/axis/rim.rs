//! The rim of the space that is open to an agent's center: the walls, moved out by its radius.

use super::bisector::Bisector;
use super::walls::{Joint, Site};
use super::{Axis, Lane};
use crate::geometry::{Segment, Storey};
use crate::tolerance::TOUCH;
use crate::{Bounds, Place, Point};

impl Axis {
    /// The nearest place on the rim, among the links that `admit` accepts: on the storey given, or
    /// straight across a join from it.
    pub fn nearest_on_rim(
        &self,
        Place { point, storey }: Place,
        radius: f64,
        admit: impl Fn(Lane) -> bool,
    ) -> Option<Place> {
        let is_level = |to: Point, there: Storey| {
            storey.is_none_or(|here| {
                here == there.into()
                    || self.walls.seams.carry(here as Storey, Segment::new(point, to)) == there
            })
        };
        let mut best = (f64::MAX, None);
        let least = |bounds: &Bounds| bounds.distance_squared(point).sqrt() - radius - TOUCH;
        self.walls.tree.best_first(best.0, least, |wall| {
            let corner =
                (self.walls.list[wall].joint == Joint::Corner).then_some(Site::corner(wall));
            let lanes = corner
                .into_iter()
                .chain([Site::wall(wall)])
                .flat_map(|site| self.lanes_along(site));
            for lane in lanes {
                let Some(ends) = self.rim_ends(lane, radius) else { continue };
                let nearest = self.nearest_between(lane, ends, radius, point);
                // Of places that tie, the same one wins however the tree was built.
                let distance = nearest.distance(point);
                if distance > best.0 {
                    continue;
                }
                let there = self.walls.storey_before(self.side(lane).site, nearest);
                let found = (distance, Some((there, nearest.x, nearest.y)));
                if found < best && is_level(nearest, there) && admit(lane) {
                    best = found;
                }
            }
            best.0
        });
        best.1.map(|(storey, x, y)| Point::new(x, y).on(storey.into()))
    }

    /// Where a lane's piece of the rim begins and ends. None if its link is too narrow throughout.
    pub fn rim_ends(&self, lane: Lane, radius: f64) -> Option<[Point; 2]> {
        let ends = [self.previous(lane), lane].map(|lane| self.side(lane));
        let end = |at: usize| match ends[at].radius >= radius {
            true => ends[at].contact.moved(radius),
            false => self.center_at(lane, radius),
        };
        ends.iter().any(|end| end.radius >= radius).then(|| [end(0), end(1)])
    }

    /// The center of a link's circle of this radius, which lies between those of its ends.
    fn center_at(&self, lane: Lane, radius: f64) -> Point {
        let (far, near) = (self.side(lane), self.side(lane.back()));
        let curved = Bisector::new(&self.walls, far.site, near.site).and_then(|bisector| {
            let t = bisector.past_waist(radius)?;
            Some(bisector.disc(if far.radius > near.radius { t } else { -t }).center())
        });
        let fraction = (radius - near.radius) / (far.radius - near.radius);
        curved.unwrap_or_else(|| near.circle().center.lerp(far.circle().center, fraction))
    }

    fn nearest_between(
        &self,
        lane: Lane,
        [first, last]: [Point; 2],
        radius: f64,
        point: Point,
    ) -> Point {
        let side = self.side(lane);
        if !side.site.is_corner() {
            return Segment::new(first, last).nearest(point);
        }
        let corner = side.contact.point;
        let out = point - corner;
        if (first - corner).cross(out) > 0.0 && out.cross(last - corner) > 0.0 {
            corner + out.unit() * radius
        } else if first.distance(point) <= last.distance(point) {
            first
        } else {
            last
        }
    }
}
