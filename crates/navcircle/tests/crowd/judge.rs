//! Plain geometry that knows nothing of how a crowd works.

use navcircle::{Crowd, Member, NavMap, Point};

pub type Line = [Point; 2];

fn distance_to(line: Line, point: Point) -> f64 {
    let span = line[1] - line[0];
    let share =
        if span == Point::ZERO { 0.0 } else { (point - line[0]).dot(span) / span.dot(span) };
    point.distance(line[0] + span * share.clamp(0.0, 1.0))
}

pub fn gap(a: Line, b: Line) -> f64 {
    let parts = |a: Line, b: Line| {
        (a[1] - a[0]).cross(b[0] - a[0]) * (a[1] - a[0]).cross(b[1] - a[0]) < 0.0
    };
    // Rounding can make two lines that lie end to end seem to part each other.
    let reaches = |a: Line, b: Line| {
        a[0].x.max(a[1].x) >= b[0].x.min(b[1].x) && a[0].y.max(a[1].y) >= b[0].y.min(b[1].y)
    };
    if parts(a, b) && parts(b, a) && reaches(a, b) && reaches(b, a) {
        return 0.0;
    }
    let from_ends = |a: Line, b: Line| distance_to(a, b[0]).min(distance_to(a, b[1]));
    from_ends(a, b).min(from_ends(b, a))
}

/// The links between these joints, or a disc's center as a line of no length.
pub fn spines(joints: &[Point]) -> impl Iterator<Item = Line> + '_ {
    let backs = joints.iter().skip(usize::from(joints.len() > 1));
    joints.iter().zip(backs).map(|(&front, &back)| [front, back])
}

/// A member's spines, without a link that has an end on either side of a jump.
pub fn whole_spines(member: &Member) -> impl Iterator<Item = Line> + '_ {
    let lengths = member.options().links.iter().chain(&[0.0]);
    spines(member.joints())
        .zip(lengths)
        .filter(|([a, b], length)| a.distance(*b) < 1.001 * *length + 1e-9)
        .map(|it| it.0)
}

pub struct Walls {
    lines: Vec<Line>,
    tolerance: f64,
}

impl Walls {
    pub fn of(map: &NavMap) -> Self {
        let edges = |ring: &Vec<Point>| {
            (0..ring.len()).map(|at| [ring[at], ring[(at + 1) % ring.len()]]).collect::<Vec<_>>()
        };
        Self { lines: map.outline().iter().flat_map(edges).collect(), tolerance: map.tolerance() }
    }

    pub fn clearance(&self, line: Line) -> f64 {
        self.lines.iter().map(|&wall| gap(wall, line)).fold(f64::MAX, f64::min)
    }

    #[track_caller]
    pub fn assert_clear(&self, joints: &[Point], radius: f64) {
        for spine in spines(joints) {
            let clearance = self.clearance(spine);
            assert!(
                clearance >= radius - self.tolerance && clearance > 0.0,
                "{spine:?} is {clearance} from a wall, not {radius}"
            );
        }
    }
}

/// The deepest overlap of two members, as a share of the smaller radius.
pub fn worst_overlap(crowd: &Crowd) -> f64 {
    let mut parts = Vec::new();
    for member in crowd.members() {
        let radius = member.radius();
        parts.extend(
            whole_spines(member)
                .map(|[a, b]| (a.x.min(b.x) - radius, a.x.max(b.x) + radius, [a, b], member)),
        );
    }
    parts.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut worst = 0.0_f64;
    for (index, &(_, right, spine, member)) in parts.iter().enumerate() {
        let beside = parts[index + 1..].iter().take_while(|other| other.0 < right);
        for &(_, _, other_spine, other) in beside.filter(|other| other.3.id() != member.id()) {
            let depth = member.radius() + other.radius() - gap(spine, other_spine);
            worst = worst.max(depth / member.radius().min(other.radius()));
        }
    }
    worst
}
