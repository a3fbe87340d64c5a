//! The rim of the space that is open to an agent's center: the walls, moved out by its radius.

use super::bisector::Bisector;
use super::walls::{Joint, Nearest, Site};
use super::{Axis, Lane};
use crate::geometry::{Segment, Storey};
use crate::tolerance::{GRID_REACH, LIFT, TOUCH};
use crate::{Bounds, Place, Point};

impl Axis {
    /// The nearest place with this much room, among the links that `admit` accepts, to one that is
    /// not such a place. It is on the storey given, or straight across a join from it.
    ///
    /// That is on the rim, unless it is where a storey begins, or right above or beneath a bare point.
    pub fn nearest_with_room(
        &self,
        place: Place,
        radius: f64,
        admit: impl Fn(Lane) -> bool,
    ) -> Option<Place> {
        let (point, seams) = (place.point, &self.walls.seams);
        let on_rim = self.nearest_on_rim(place, radius, &admit);
        if seams.is_flat() {
            return on_rim;
        }
        let rank = |(to, there): (Point, Storey)| (to.distance(point), there, to.x, to.y);
        let mut best = on_rim.and_then(|it| Some((it.point, it.short()?)));
        let reach = best.map_or(4.0 * GRID_REACH + point.length(), |best| rank(best).0);
        let mut consider = |to: Point, there: Storey| {
            let has_room = |nearest: Nearest| {
                nearest.clearance() >= radius && admit(self.lane_beside(to, &nearest))
            };
            if best.is_none_or(|best| rank((to, there)) < rank(best))
                && self.is_level(place, to, there)
                && self.walls.nearest(to, there, f64::INFINITY).is_some_and(has_room)
            {
                best = Some((to, there));
            }
        };
        for storey in 0..seams.storeys() as Storey {
            consider(point, storey);
            seams.each_near(storey, Segment::new(point, point), reach, |seam| {
                let inward = seam.segment.span().perp().unit() * LIFT;
                consider(seam.segment.nearest(point) + inward, storey);
            });
        }
        best.map(|(to, there)| to.on(there.into()))
    }

    /// The nearest place on the rim, with the same conditions.
    pub(super) fn nearest_on_rim(
        &self,
        place: Place,
        radius: f64,
        admit: impl Fn(Lane) -> bool,
    ) -> Option<Place> {
        let (point, mut best) = (place.point, (f64::MAX, None));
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
                if nearest.distance(point) > best.0 || !admit(lane) {
                    continue;
                }
                let storey_at = |to| {
                    let there = self.walls.storey_before(self.side(lane).site, to);
                    self.is_level(place, to, there).then_some(there)
                };
                let mut consider = |to: Point, there: Storey| {
                    // Of places that tie, the same one wins however the tree was built.
                    let found = (to.distance(point), Some((there, to.x, to.y)));
                    best = if found < best { found } else { best };
                };
                if let Some(there) = storey_at(nearest) {
                    consider(nearest, there);
                    continue;
                }
                for part in self.rim_stops(lane, ends, radius, point).windows(2) {
                    let on_part = |it| self.nearest_between(lane, [part[0], part[1]], radius, it);
                    if let Some(there) = storey_at(on_part(part[0].lerp(part[1], 0.5))) {
                        consider(on_part(point), there);
                    }
                }
            }
            best.0
        });
        best.1.map(|(storey, x, y)| Point::new(x, y).on(storey.into()))
    }

    /// The ends of a piece of the rim and, in order between them, where it may pass a seam or a line
    /// from `point` past the end of one.
    fn rim_stops(&self, lane: Lane, ends: [Point; 2], radius: f64, point: Point) -> Vec<Point> {
        let (side, [first, last], mut stops) = (self.side(lane), ends, Vec::from(ends));
        let seams = self.walls.seams.list().iter().map(|seam| seam.segment);
        for line in seams.flat_map(|seam| [seam, Segment::new(point, seam.from)]) {
            if side.site.is_corner() {
                let (corner, along) = (side.contact.point, line.span().unit());
                let aside = along.perp() * along.cross(line.from - corner);
                let half = (radius * radius - aside.length_squared()).sqrt();
                let within = |out: &Point| {
                    (first - corner).cross(*out) > 0.0 && out.cross(last - corner) > 0.0
                };
                let outs = [aside - along * half, aside + along * half].into_iter();
                stops.extend(outs.filter(within).map(|out| corner + out));
            } else {
                let [near, far] = ends.map(|end| line.side(end));
                stops.extend((near * far < 0.0).then(|| first.lerp(last, near / (near - far))));
            }
        }
        crate::compact::sort_by(&mut stops, |a, b| a.distance(first).total_cmp(&b.distance(first)));
        stops.dedup_by(|a, b| a.distance(*b) <= TOUCH);
        stops
    }

    /// Whether a point is on the storey of a place, or straight across joins from it.
    fn is_level(&self, from: Place, to: Point, there: Storey) -> bool {
        from.short().is_none_or(|here| {
            here == there || self.walls.seams.carry(here, Segment::new(from.point, to)) == there
        })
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
