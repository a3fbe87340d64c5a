//! A disc swept along a line, against the walls.

use super::Spot;
use super::walls::{Joint, Wall, Walls};
use crate::frame::grid_key;
use crate::geometry::{Segment, Storey};
use crate::tolerance::{END_MARGIN, LEAST_RADIUS, SLACK};
use crate::{Bounds, Circle, Point};

impl Walls {
    /// Whether a disc that fits at the start of `line`, on this storey, can follow all of it.
    pub fn is_clear(&self, line: Segment, storey: Storey, radius: f64) -> bool {
        let counts = |wall: &Wall| {
            self.is_flat() || {
                let is_there = wall.segment.distance_squared(line.from) < radius * radius;
                let touch = if is_there { Some(0.0) } else { wall.hit(line, radius) };
                // Coming from behind the wall, it may touch only beyond the line's end.
                touch.is_some_and(|at| at <= 1.0 && self.is_beside_line(line, storey, at, wall))
            }
        };
        let mut clear = true;
        self.along(line, radius, |wall| {
            clear = clear && (wall.segment.gap(line) >= radius || !counts(wall));
            if clear { 1.0 } else { -1.0 }
        });
        clear
    }

    /// Whether the straight line from one spot is clear, and leads to the other.
    #[inline]
    pub fn is_in_sight(&self, [a, b]: &[Spot; 2], radius: f64) -> bool {
        self.leads(Segment::new(a.point, b.point), [a.storey, b.storey], radius)
    }

    /// Whether a line is clear, and leads from one of these storeys to the other.
    #[inline]
    pub fn leads(&self, line: Segment, [from, to]: [Storey; 2], radius: f64) -> bool {
        self.seams.carry(from, line) == to && self.is_clear(line, from, radius)
    }

    /// Whether a wall counts for one who has come this fraction of the way along a line.
    #[inline]
    fn is_beside_line(&self, line: Segment, storey: Storey, fraction: f64, wall: &Wall) -> bool {
        self.is_flat() || {
            let there = line.from.lerp(line.to, fraction);
            self.is_beside(there, self.seams.carry(storey, Segment::new(line.from, there)), wall)
        }
    }

    /// Whether a disc that fits at both ends of an arc, and keeps its radius from the arc's
    /// center, can follow it. The arc runs counter-clockwise, half a turn at most, on one storey.
    pub fn is_clear_round(
        &self,
        around: Circle,
        [first, last]: [Point; 2],
        storey: Storey,
        radius: f64,
    ) -> bool {
        let mut clear = true;
        self.tree.overlapping(around.bounds().grown(radius), |wall| {
            let segment = self.list[wall].segment;
            for point in [segment.from, segment.to, segment.nearest(around.center)] {
                let out = point - around.center;
                let is_beside = first.cross(out) > 0.0 && out.cross(last) > 0.0;
                clear &= !is_beside
                    || (out.length() - around.radius).abs() >= radius
                    || !(self.is_flat() || {
                        let there = around.center + out.unit() * around.radius;
                        self.is_beside(there, self.settled(there, storey), &self.list[wall])
                    });
            }
        });
        clear
    }

    /// Whether a point that comes along one line can go on along the next: it cannot if walls
    /// touch the bend from both sides.
    pub fn is_clear_at(
        &self,
        bend: Point,
        storeys: [Storey; 2],
        [arriving, leaving]: [Point; 2],
    ) -> bool {
        let hand = if arriving.cross(leaving) < 0.0 { -1.0 } else { 1.0 };
        let mut touched = [false; 2];
        self.tree.overlapping(Bounds::around([bend]).grown(END_MARGIN), |wall| {
            let segment = self.list[wall].segment;
            if segment.distance_squared(bend) > END_MARGIN * END_MARGIN
                || !storeys.contains(&self.list[wall].storey)
            {
                return;
            }
            for out in [segment.from - bend, segment.to - bend] {
                let heights = [
                    hand * arriving.cross(out),
                    hand * leaving.cross(out),
                    out.dot(leaving - arriving),
                ];
                let is_inside = heights.iter().all(|&height| height >= -SLACK);
                touched[usize::from(is_inside)] |= out.length() > SLACK;
            }
        });
        touched != [true; 2]
    }

    /// The wall that an agent of this true radius runs into first, going deeper than [`SLACK`].
    /// `standing` is where [`locate`](super::Axis::locate) puts the start of the line.
    pub fn first_hit(&self, line: Segment, standing: &Spot, radius: f64) -> Option<&Wall> {
        let mut first: (f64, Option<&Wall>) = (1.0, None);
        let ends = |wall: &Wall| [wall.segment.from, wall.segment.to].map(grid_key);
        self.along(line, radius.max(SLACK), |wall| {
            let hit = match radius > SLACK + LEAST_RADIUS {
                true => wall.hit(line, radius - SLACK),
                false => self.point_hit(wall, line, standing.point),
            };
            // A point's line may lie on the walls, so its storey is taken from a hair before them.
            let counts = |&hit: &f64| {
                self.is_flat() || {
                    let there = line.from.lerp(line.to, hit);
                    let there =
                        if radius > SLACK + LEAST_RADIUS { there } else { wall.foot(there) };
                    self.is_beside_line(
                        Segment::new(standing.point, there),
                        standing.storey,
                        1.0,
                        wall,
                    )
                }
            };
            // Of walls that tie, the same one wins however the tree was built.
            let is_first = |&hit: &f64| (hit, Some(ends(wall))) < (first.0, first.1.map(ends));
            if let Some(fraction) = hit.filter(is_first).filter(counts) {
                first = (fraction, Some(wall));
            }
            first.0
        });
        first.1
    }

    /// A point may slide along a wall and graze a corner, but not slip between two walls that meet.
    fn point_hit(&self, wall: &Wall, line: Segment, standing: Point) -> Option<f64> {
        let (near, far) = (wall.height(line.from).max(0.0), wall.height(line.to));
        if wall.height(standing) <= 0.0 || far >= -SLACK {
            return None;
        }
        // A wall that faces the line runs from its right to its left.
        let margin = SLACK * line.span().length();
        let (right, left) = (-line.side(wall.segment.from), line.side(wall.segment.to));
        let stays_across = |forward: bool| {
            let mut at = wall;
            for _ in 0..self.list.all().len() {
                let next = &self.list[if forward { at.next } else { at.previous }];
                let (joint, beyond) = match forward {
                    true => (next.joint, line.side(next.segment.to)),
                    false => (at.joint, -line.side(next.segment.from)),
                };
                if joint == Joint::Nook {
                    // The line may pass a thin wall's nook on the outside.
                    let is_inside = next.height(standing) > 0.0;
                    let is_beside = next.segment.distance_squared(standing) <= SLACK * SLACK;
                    return is_inside || beyond > margin || (beyond >= -margin && !is_beside);
                }
                if beyond.abs() > margin || next.length > 4.0 * SLACK {
                    return beyond > margin;
                }
                at = next;
            }
            false
        };
        let reaches =
            |side: f64, forward| side > margin || (side >= -margin && stays_across(forward));
        let is_across = right.max(left) > margin && reaches(right, false) && reaches(left, true);
        is_across.then(|| near / (near - far))
    }

    /// Visits the walls that may be within `reach` of `line`, from its start on. Each visit
    /// returns the fraction of the line that still matters.
    fn along<'a>(&'a self, line: Segment, reach: f64, mut visit: impl FnMut(&'a Wall) -> f64) {
        let rate = |span: f64| if span == 0.0 { 1e100 } else { 1.0 / span };
        let rate = Point::new(rate(line.span().x), rate(line.span().y));
        let entry = |bounds: &Bounds| {
            let Bounds { min, max } = bounds.grown(reach);
            let slab = |min: f64, max: f64, rate: f64| match rate > 0.0 {
                true => (min * rate, max * rate),
                false => (max * rate, min * rate),
            };
            let (min, max) = (min - line.from, max - line.from);
            let (x, y) = (slab(min.x, max.x, rate.x), slab(min.y, max.y, rate.y));
            let entry = x.0.max(y.0).max(0.0);
            if entry <= x.1.min(y.1) { entry } else { f64::INFINITY }
        };
        self.tree.best_first(1.0, entry, |wall| visit(&self.list[wall]));
    }
}

impl Wall {
    /// The fraction of `line` at which a disc, moving closer, touches the wall's face or an end.
    /// It is 0 if the disc touches already.
    pub fn hit(&self, line: Segment, radius: f64) -> Option<f64> {
        let (span, height) = (line.span(), self.height(line.from));
        let closing = -self.normal.dot(span);
        let face = (closing > 0.0 && height >= 0.0).then(|| (height - radius).max(0.0) / closing);
        let face = face.filter(|&fraction| {
            let along = self.direction().dot(line.from + span * fraction - self.segment.from);
            (0.0..=self.length).contains(&along)
        });
        let end = |end: Point| {
            let (to, squared) = (end - line.from, span.length_squared());
            let (ahead, aside) = (to.dot(span), to.cross(span));
            let chord = radius * radius * squared - aside * aside;
            (ahead > 0.0 && chord >= 0.0).then(|| (ahead - chord.sqrt()).max(0.0) / squared)
        };
        [face, end(self.segment.from), end(self.segment.to)].into_iter().flatten().reduce(f64::min)
    }
}
