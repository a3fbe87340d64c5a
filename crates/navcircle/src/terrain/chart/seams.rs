//! A chart where storeys meet.
//!
//! Away from seams, a patch's own walls are all that count. Near one, that depends on where the
//! agent stands, so the map's walls are asked. A seam is a gate whose posts stand a step to each
//! side of it, so that every post is plainly on one storey.

use super::patch::Corner;
use super::posts::{Gate, POSTS_ALONG_A_SIDE, Post, changes_weight, spaced};
use super::{Chart, Patch, Square, TOUCH, clipped, too_near};
use crate::Point;
use crate::compact::sort_by;
use crate::geometry::{Segment, Storey};
use crate::terrain::border::Ray;

/// How far a post keeps from a seam.
const ASIDE: f64 = 1.0;

/// The angle between the posts round a corner whose arc may lie on several storeys.
const TURN: f64 = 0.3;

impl Patch {
    #[inline]
    pub fn is_by_a_seam(&self, ray: &Ray, reach: f64) -> bool {
        self.seams.iter().any(|seam| seam.segment.gap(ray.line()) <= reach + ASIDE)
    }
}

impl Chart {
    /// Visits the leaves that a ray passes, on the storeys that it leads to, each with its part of
    /// the ray, until a visit returns false. Returns whether none did.
    #[inline]
    pub(in crate::terrain) fn along(
        &self,
        mut storey: Storey,
        ray: &Ray,
        visit: &mut impl FnMut(&Patch, &Ray) -> bool,
    ) -> bool {
        let (mut rest, mut goes_on) = (*ray, true);
        if !self.walls.is_flat() {
            let [first, last] = ray.range;
            self.walls.seams.follow(storey, ray.line(), |share, next| {
                let at = first + (last - first) * share;
                // A bend on a seam is on both sides of it.
                if at < last - TOUCH {
                    if at > rest.range[0] + TOUCH {
                        let part = Ray { range: [rest.range[0], at], ..rest };
                        goes_on = goes_on && self.along_on(storey, &part, 0.0, visit);
                        rest.range[0] = at;
                    }
                    storey = next;
                }
            });
        }
        goes_on && self.along_on(storey, &rest, 0.0, visit)
    }

    /// Whether a place is on the floor, and no wall is nearer than `room`.
    pub(in crate::terrain) fn has_room(&self, point: Point, storey: Storey, room: f64) -> bool {
        self.walls.nearest(point, storey, f64::INFINITY).is_some_and(|it| it.clearance() >= room)
    }
}

/// To the squares of other storeys.
pub(super) fn gates(chart: &Chart, patch: &Patch) -> Vec<Gate> {
    let mut squares = Vec::new();
    for seam in &patch.seams {
        chart.squares_within(patch.square.bounds().grown(-1.0), seam.beyond, &mut |beyond| {
            squares.extend(shared(seam.segment, [patch.square, beyond]).map(|_| beyond));
        });
    }
    sort_by(&mut squares, Ord::cmp);
    squares.dedup();
    squares.into_iter().map(|beyond| Gate { beyond, posts: 0..0 }).collect()
}

/// The part of a seam in two squares, of which one holds the other.
fn shared(seam: Segment, [a, b]: [Square; 2]) -> Option<Ray> {
    clipped(&Ray::along(seam), if a.size() < b.size() { a } else { b }.bounds())
}

/// Both squares find them as the lesser storey sees them.
pub(super) fn on_gate(chart: &Chart, patch: &Patch, beyond: Square, posts: &mut Vec<Post>) {
    let other = chart.patch_at(beyond.center(), beyond.storey);
    let ([first, second], aside) = if patch.square.storey < beyond.storey {
        ([patch, other], ASIDE)
    } else {
        ([other, patch], -ASIDE)
    };
    let spacing = patch.square.size().min(beyond.size()) / POSTS_ALONG_A_SIDE;
    for seam in first.seams.iter().filter(|seam| seam.beyond == second.square.storey) {
        let Some(mut ray) = shared(seam.segment, [patch.square, beyond]) else { continue };
        ray.range = [ray.range[0] + 2.0 * ASIDE, ray.range[1] - 2.0 * ASIDE];
        let (out, reach) = (ray.direction.perp(), chart.reach + ASIDE);
        let is_free = |point| chart.has_room(point + out * TOUCH, seam.storey, reach - 2.0 * TOUCH);
        let walls = first.walls.iter().chain(&first.foreign);
        let parts = parts(&ray, walls.filter_map(|&wall| too_near(&ray, wall, reach)), is_free);
        let borders = changes_weight(chart, first).chain(changes_weight(chart, second));
        spaced(&ray, spacing, borders, parts, |at| posts.push(Post::at(ray.at(at) + out * aside)));
    }
}

pub(super) fn free_parts(chart: &Chart, patch: &Patch, ray: &Ray) -> Vec<[f64; 2]> {
    let walls = patch.walls.iter().chain(&patch.foreign).map(|&wall| (wall, chart.reach));
    let lines = walls.chain(patch.seams.iter().map(|seam| (seam.segment, ASIDE)));
    let spans = lines.filter_map(|(line, reach)| too_near(ray, line, reach));
    parts(ray, spans, |point| can_stand(chart, patch, point))
}

fn can_stand(chart: &Chart, patch: &Patch, point: Point) -> bool {
    patch.seams.iter().all(|seam| seam.segment.distance_squared(point) >= ASIDE * ASIDE)
        && chart.has_room(point, patch.square.storey, chart.reach)
}

/// The parts of a ray that pass a test, whose answer changes only at the ends of `spans`.
fn parts(
    ray: &Ray,
    spans: impl Iterator<Item = [f64; 2]>,
    test: impl Fn(Point) -> bool,
) -> Vec<[f64; 2]> {
    let [first, last] = ray.range;
    let ends = spans.flatten().chain(ray.range).filter(|at| (first..=last).contains(at));
    let (mut ends, mut parts) = (Vec::from_iter(ends), Vec::<[f64; 2]>::new());
    sort_by(&mut ends, f64::total_cmp);
    ends.dedup();
    for pair in ends.windows(2).filter(|pair| test(ray.at((pair[0] + pair[1]) / 2.0))) {
        match parts.last_mut() {
            Some(part) if part[1] == pair[0] => part[1] = pair[1],
            _ => parts.push([pair[0], pair[1]]),
        }
    }
    parts
}

/// The corners of a polygon round the arc.
pub(super) fn round_corner(chart: &Chart, patch: &Patch, corner: &Corner) -> Vec<Post> {
    let [first, last] = corner.normals;
    let sweep = first.angle_to(last).abs();
    let count = (sweep / TURN).ceil().max(1.0);
    let reach = chart.reach / Point::from_angle(sweep / count).x + 2.0 * ASIDE;
    let place = |it| corner.point + first.rotated(sweep * f64::from(it) / count) * reach;
    let is_inside = |place: &Point| patch.square.bounds().distance_squared(*place) == 0.0;
    let places = (0..=count as u32).map(place).filter(is_inside);
    places.filter(|&place| can_stand(chart, patch, place)).map(Post::at).collect()
}
