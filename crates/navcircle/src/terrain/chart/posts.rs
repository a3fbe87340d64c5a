//! The places where a rough path may bend: on the sides of a square, on borders, and at corners.

use std::ops::Range;

use super::patch::Corner;
use super::{Chart, Patch, Square, clipped, seams};
use crate::compact::sort_by;
use crate::geometry::Segment;
use crate::search::{Hand, Root};
use crate::terrain::border::{Ray, by_place};
use crate::{Bounds, Point};

/// Posts are at most a square's side over this apart. The error of a path by them goes with the
/// square of their spacing.
pub(super) const POSTS_ALONG_A_SIDE: f64 = 6.0;

/// Posts that are nearer than this many steps are one.
const SAME_POST: f64 = 8.0;

/// Where hundreds of lines meet in a point, splitting cannot thin them out. Some posts then go.
const MOST_INNER_POSTS: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(in crate::terrain) struct Post {
    pub point: Point,
    /// If it stands for a stretch of the arc round a corner, that stretch.
    pub arc: Option<Corner>,
}

/// The side that a square shares with one neighbour, or the seams with one on another storey.
#[derive(Clone, Debug)]
pub(in crate::terrain) struct Gate {
    pub beyond: Square,
    pub posts: Range<usize>,
}

impl Post {
    pub fn at(point: Point) -> Self {
        Self { point, arc: None }
    }

    /// The straight way to another post, and the roots that it is tangent to.
    #[inline]
    pub fn line_to(&self, other: &Self, patch: &Patch, chart: &Chart) -> Option<([Root; 2], Ray)> {
        let reach = chart.reach;
        if self.arc.is_none() && other.arc.is_none() {
            let ray = Ray::along(Segment::new(self.point, other.point));
            return patch
                .is_clear(&ray, chart)
                .then(|| ([self, other].map(|it| Root::point(it.point)), ray));
        }
        let area = patch.square.bounds().grown(reach);
        let mut pairs = self.roots(reach).flat_map(|a| other.roots(reach).map(move |b| [a, b]));
        pairs.find_map(|[a, b]| {
            let direction = a.ray_past(b.center, b.reach);
            let [from, to] = [a, b].map(|root| root.origin(direction));
            let is_open = direction != Point::ZERO
                && self.holds(from)
                && other.holds(to)
                && area.distance_squared(from) + area.distance_squared(to) == 0.0;
            let ray = is_open.then(|| Ray::along(Segment::new(from, to)))?;
            patch.is_clear(&ray, chart).then_some(([a, b], ray))
        })
    }

    fn roots(&self, reach: f64) -> impl Iterator<Item = Root> {
        let round = |hand| self.arc.map(|arc| Root::round((arc.point, hand), reach));
        [round(Hand::Left).unwrap_or(Root::point(self.point))].into_iter().chain(round(Hand::Right))
    }

    fn holds(&self, place: Point) -> bool {
        self.arc.is_none_or(|Corner { point, normals: [first, last], .. }| {
            let (out, give) = (place - point, -1e-3);
            first.cross(out) >= give
                && out.cross(last) >= give
                && out.dot(self.point - point) > -0.5 * out.length_squared()
        })
    }
}

/// Still without their posts.
pub(super) fn gates(chart: &Chart, patch: &Patch) -> Vec<Gate> {
    let (mut gates, square) = (seams::gates(chart, patch), patch.square);
    chart.squares_within(square.bounds().grown(1.0), square.storey, &mut |beyond| {
        let size = shared_side(square, beyond).span();
        if beyond != square && size.x + size.y > 1.0 {
            gates.push(Gate { beyond, posts: 0..0 });
        }
    });
    gates
}

fn shared_side(a: Square, b: Square) -> Segment {
    let (a, b) = (a.bounds(), b.bounds());
    let min = Point::new(a.min.x.max(b.min.x), a.min.y.max(b.min.y));
    Segment::new(min, Point::new(a.max.x.min(b.max.x), a.max.y.min(b.max.y)))
}

/// Those of the gates come first. Both squares of a gate find the same ones.
pub(super) fn posts(chart: &Chart, patch: &Patch, gates: &mut [Gate]) -> Vec<Post> {
    let mut posts = Vec::new();
    for gate in gates {
        let first = posts.len();
        if gate.beyond.storey == patch.square.storey {
            on_gate(chart, patch, shared_side(patch.square, gate.beyond), &mut posts);
        } else {
            seams::on_gate(chart, patch, gate.beyond, &mut posts);
        }
        gate.posts = first..posts.len();
    }
    let mut inner = on_borders(chart, patch);
    inner.extend(patch.corners.iter().flat_map(|corner| round_corner(chart, patch, corner)));
    let stride = inner.len().div_ceil(MOST_INNER_POSTS).max(1);
    posts.extend(inner.into_iter().step_by(stride));
    posts
}

pub(super) fn changes_weight(chart: &Chart, patch: &Patch) -> impl Iterator<Item = Segment> {
    let lines = patch.whole.iter().zip(&patch.borders);
    let weight = |kind| chart.weight(kind);
    lines.filter(move |(_, it)| weight(it.kinds[0]) != weight(it.kinds[1])).map(|(line, _)| *line)
}

fn on_gate(chart: &Chart, patch: &Patch, side: Segment, posts: &mut Vec<Post>) {
    let mut ray = Ray::along(side);
    let (length, spacing) = (ray.range[1], ray.range[1] / POSTS_ALONG_A_SIDE);
    // The very corners would belong to more than two squares.
    ray.range = [1.0, length - 1.0];
    let (borders, parts) = (changes_weight(chart, patch), free_parts(chart, patch, &ray));
    spaced(&ray, spacing, borders, parts, |at| posts.push(Post::at(ray.at(at))));
}

/// Visits places along some parts of a ray, among them all where a border crosses it.
pub(super) fn spaced(
    ray: &Ray,
    spacing: f64,
    borders: impl Iterator<Item = Segment>,
    parts: Vec<[f64; 2]>,
    mut visit: impl FnMut(f64),
) {
    let crossing = |line: Segment| {
        let [a, b] = [line.from, line.to].map(|end| ray.direction.cross(end - ray.origin));
        (a * b < 0.0).then(|| ray.direction.dot(line.from.lerp(line.to, a / (a - b)) - ray.origin))
    };
    let mut crossings: Vec<f64> = borders.filter_map(crossing).collect();
    sort_by(&mut crossings, f64::total_cmp);
    for [first, last] in parts {
        let mut stops = vec![first];
        stops.extend(crossings.iter().filter(|&&at| at > first && at < last));
        stops.push(last);
        stops.dedup_by(|later, earlier| *later - *earlier < SAME_POST);
        filled(&stops, spacing).for_each(&mut visit);
    }
}

fn on_borders(chart: &Chart, patch: &Patch) -> Vec<Post> {
    let (area, spacing) = (patch.square.bounds(), patch.square.size() / POSTS_ALONG_A_SIDE);
    let (inside, mut points) = (area.grown(-TOUCH_OF_A_SIDE), Vec::new());
    for ray in changes_weight(chart, patch).filter_map(|line| clipped(&Ray::along(line), area)) {
        for ends in free_parts(chart, patch, &ray) {
            points.extend(filled(&ends, spacing).map(|at| ray.at(at)));
        }
    }
    points.retain(|&point| inside.distance_squared(point) == 0.0);
    sort_by(&mut points, |a, b| by_place(*a, *b));
    let mut posts: Vec<Post> = Vec::new();
    for point in points {
        let mut level = posts.iter().rev().take_while(|post| point.x - post.point.x < 1.0);
        if level.all(|post| post.point.distance(point) >= 1.0) {
            posts.push(Post::at(point));
        }
    }
    posts
}

/// A border's post this near a side is the gate's.
const TOUCH_OF_A_SIDE: f64 = 0.01;

/// The stops, and as few between them as leave no gap above `spacing`.
fn filled(stops: &[f64], spacing: f64) -> impl Iterator<Item = f64> {
    let gaps = stops.windows(2).flat_map(move |pair| {
        let count = ((pair[1] - pair[0]) / spacing).ceil().max(1.0);
        (0..count as u32).map(move |it| pair[0] + (pair[1] - pair[0]) * (f64::from(it) / count))
    });
    gaps.chain(stops.last().copied())
}

/// One for each stretch of the arc between the gaps that are too narrow.
fn round_corner(chart: &Chart, patch: &Patch, corner: &Corner) -> Vec<Post> {
    let (reach, [first, last]) = (chart.reach, corner.normals);
    let area = patch.square.bounds();
    if patch.is_by_a_seam(&Ray::along(Segment::new(corner.point, corner.point)), 2.0 * reach) {
        return seams::round_corner(chart, patch, corner);
    }
    if area.distance_squared(corner.point) > reach * reach
        || corner.storeys[0] != patch.square.storey
    {
        return Vec::new();
    }
    let is_within = |way: &Point| first.cross(*way) > 0.0 && way.cross(last) > 0.0;
    let pinches = patch.pinches(corner.point, chart).filter(is_within).map(Point::unit);
    let mut ends: Vec<Point> = [first, last].into_iter().chain(pinches).collect();
    sort_by(&mut ends, |a, b| first.dot(*b).total_cmp(&first.dot(*a)));
    let post = |pair: &[Point]| {
        let sweep = pair[0].angle_to(pair[1]).abs();
        let places = [4, 3, 5, 2, 6, 1, 7, 0, 8]
            .into_iter()
            .map(|it| corner.point + pair[0].rotated(sweep * f64::from(it) / 8.0) * reach);
        let mut free =
            places.filter(|&place| patch.is_clear(&Ray::along(Segment::new(place, place)), chart));
        let is_inside = |place: &Point| area.distance_squared(*place) == 0.0;
        let point = free.clone().find(is_inside).or_else(|| {
            let arc = pair.iter().map(|&end| corner.point + end * reach).chain(free.clone());
            Bounds::around(arc).overlaps(&area).then(|| free.next())?
        })?;
        Some(Post { point, arc: Some(Corner { normals: [pair[0], pair[1]], ..*corner }) })
    };
    ends.windows(2).filter_map(post).collect()
}

/// The parts of a ray in a patch where the agent can stand.
fn free_parts(chart: &Chart, patch: &Patch, ray: &Ray) -> Vec<[f64; 2]> {
    if patch.is_by_a_seam(ray, chart.reach) {
        return seams::free_parts(chart, patch, ray);
    }
    let blocked = patch.walls.iter().filter_map(|&wall| too_near(ray, wall, chart.reach));
    let mut blocked: Vec<[f64; 2]> = blocked.collect();
    sort_by(&mut blocked, |a, b| a[0].total_cmp(&b[0]));
    let ([mut from, end], mut parts) = (ray.range, Vec::new());
    for [first, last] in blocked.into_iter().chain([[end, end]]) {
        let to = first.min(end);
        if from < to && chart.is_on_floor(ray.at((from + to) / 2.0), patch.square.storey) {
            parts.push([from, to]);
        }
        from = from.max(last);
    }
    parts
}

/// Where the whole line of a ray is within `reach` of a wall.
#[inline]
pub(in crate::terrain) fn too_near(ray: &Ray, wall: Segment, reach: f64) -> Option<[f64; 2]> {
    let seen = |end: Point| {
        Point::new(ray.direction.dot(end - ray.origin), ray.direction.cross(end - ray.origin))
    };
    let (a, b) = (seen(wall.from), seen(wall.to));
    if (a.y >= reach && b.y >= reach) || (a.y <= -reach && b.y <= -reach) {
        return None;
    }
    let mut span = [f64::INFINITY, f64::NEG_INFINITY];
    let mut include = |at: f64| span = [span[0].min(at), span[1].max(at)];
    for end in [a, b].into_iter().filter(|end| end.y.abs() < reach) {
        let half = (reach * reach - end.y * end.y).sqrt();
        include(end.x - half);
        include(end.x + half);
    }
    let out = (b - a).unit().perp() * reach;
    for (a, b) in [(a + out, b + out), (a - out, b - out)] {
        if a.y * b.y < 0.0 {
            include(a.x + (b.x - a.x) * (a.y / (a.y - b.y)));
        }
    }
    (span[0] < span[1]).then_some(span)
}
