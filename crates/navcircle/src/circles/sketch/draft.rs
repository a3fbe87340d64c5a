//! A sketch in the making. Its hulls are clear of the walls at all times.

use super::Drawing;
use super::corners::Corners;
use crate::circles::hull::Hull;
use crate::{Circle, Error, NavMap, Point};

/// No passage shrinks to less than this share of its width.
const LEAST_SHARE: f64 = 0.86;

/// A link into a concave corner ends this share of its length short of it.
const TIP: f64 = 0.25;

/// A link that is halved this often is shorter than any gap between walls.
const MOST_HALVINGS: u32 = 64;

pub(super) struct Draft<'a> {
    pub corners: &'a Corners,
    pub nodes: Vec<Node>,
}

pub(super) struct Node {
    pub circle: Circle,
    /// The largest radius that is clear of the walls.
    pub most: f64,
    /// How far past its rim the dead ends reach that were merged into it.
    pub overhang: f64,
    /// The largest radius of all that were left out in its favor, and its own.
    pub stands_for: f64,
    /// The least radius that it needs for trips that end in it. Only the widest places have any.
    pub demand: f64,
    pub ways: Vec<Way>,
    /// No merge of it loses less area than this, until its surroundings change.
    pub worth: f64,
    pub is_merged: bool,
}

/// A link, seen from one end.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub to: usize,
    /// The least radius, at either end, that keeps the passage wide enough.
    pub least: f64,
}

impl Node {
    pub fn neighbors(&self) -> impl Iterator<Item = usize> {
        self.ways.iter().map(|way| way.to)
    }

    /// The least radius that suits its links, but for the one to `neighbor`.
    pub fn least_without(&self, neighbor: usize) -> f64 {
        self.ways.iter().filter(|way| way.to != neighbor).map(|way| way.least).fold(0.0, f64::max)
    }
}

impl<'a> Draft<'a> {
    pub fn new(map: &NavMap, corners: &'a Corners) -> Result<Self, Error> {
        let mut draft = Self { corners, nodes: Vec::new() };
        let circles: Vec<Circle> = map.circles().collect();
        let nodes: Vec<_> = circles.iter().map(|&circle| draft.add(circle)).collect();
        for [a, b] in map.links() {
            match [nodes[a], nodes[b]] {
                [Some(a), Some(b)] => draft.join(map, [a, b], MOST_HALVINGS)?,
                [Some(base), None] => draft.add_tip(map, base, circles[b].center),
                [None, Some(base)] => draft.add_tip(map, base, circles[a].center),
                [None, None] => {}
            }
        }
        draft.narrow_ramps();
        Ok(draft)
    }

    /// The nodes that are still there.
    pub fn circles(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|&node| !self.nodes[node].is_merged)
    }

    pub fn smallest_first(&self) -> Vec<usize> {
        let mut nodes: Vec<usize> = self.circles().collect();
        nodes.sort_by(|&a, &b| self.nodes[a].most.total_cmp(&self.nodes[b].most));
        nodes
    }

    pub fn drawing(&self) -> Drawing {
        let nodes: Vec<usize> = self.circles().collect();
        let mut links = Vec::new();
        for (index, &node) in nodes.iter().enumerate() {
            let later = self.nodes[node].neighbors().filter(|&other| other > node);
            links.extend(later.map(|other| [index, nodes.partition_point(|&node| node < other)]));
        }
        links.sort_unstable();
        Drawing { circles: nodes.iter().map(|&node| self.nodes[node].circle).collect(), links }
    }

    /// The largest clear hull of two circles, of a few that shrink neither below its `least`.
    pub fn fit(&self, circles: [Circle; 2], least: [f64; 2]) -> Option<Hull> {
        let with = |first: usize, share: f64| {
            let mut ends = circles;
            ends[first].radius = least[first].max(ends[first].radius * share);
            ends[1 - first].radius = self.corners.room(ends[1 - first], ends[first]);
            (ends[1 - first].radius >= least[1 - first]).then_some(Hull(ends))
        };
        let whole = with(0, 1.0);
        if whole == Some(Hull(circles)) {
            return whole;
        }
        let smallest = with(0, 0.0)?;
        let size = |hull: &Hull| hull.0[0].radius * hull.0[1].radius;
        let others = [whole, with(1, 1.0), with(0, 0.95), with(0, 0.85)].into_iter().flatten();
        others.chain([smallest]).max_by(|a, b| size(a).total_cmp(&size(b)))
    }

    pub fn link(&mut self, from: usize, way: Way) {
        if from != way.to && self.nodes[from].neighbors().all(|neighbor| neighbor != way.to) {
            self.nodes[from].ways.push(way);
            self.nodes[way.to].ways.push(Way { to: from, ..way });
        }
    }

    /// Gives a circle back the radius that it gave up for links that are gone.
    pub fn regrow(&mut self, node: usize) {
        let Node { circle, most, ref ways, .. } = self.nodes[node];
        if circle.radius < most {
            let full = Circle::new(circle.center, most);
            let rooms = ways.iter().map(|way| self.corners.room(full, self.nodes[way.to].circle));
            self.nodes[node].circle.radius = rooms.fold(most, f64::min).max(circle.radius);
        }
    }

    /// Adds a medial circle, unless it is too small to tell from a point.
    fn add(&mut self, medial: Circle) -> Option<usize> {
        let most = medial.radius - self.corners.margin;
        (most > self.corners.margin).then(|| {
            self.nodes.push(Node {
                circle: Circle::new(medial.center, most),
                most,
                overhang: 0.0,
                stands_for: most,
                demand: most * LEAST_SHARE,
                ways: Vec::new(),
                worth: f64::NEG_INFINITY,
                is_merged: false,
            });
            self.nodes.len() - 1
        })
    }

    /// The way up from a door into a room need be no wider than the door.
    fn narrow_ramps(&mut self) {
        for node in self.smallest_first() {
            for Way { to, least } in self.nodes[node].ways.clone() {
                let (low, high) = (&self.nodes[node], &self.nodes[to]);
                if low.ways.len() > 1 && high.most > low.most + self.corners.margin {
                    let least = least.min(low.least_without(to));
                    self.nodes[node].demand = 0.0;
                    for (from, to) in [(node, to), (to, node)] {
                        let ways = self.nodes[from].ways.iter_mut();
                        ways.filter(|way| way.to == to).for_each(|way| way.least = least);
                    }
                }
            }
        }
    }

    /// Reaches from `base` most of the way into a concave corner.
    fn add_tip(&mut self, map: &NavMap, base: usize, corner: Point) {
        let anchor = self.nodes[base].circle;
        let center = corner.lerp(anchor.center, TIP);
        let room = self.corners.room(Circle::new(center, map.clearance(center)), anchor);
        if let Some(tip) = self.add(Circle::new(center, room)) {
            self.link(base, Way { to: tip, least: self.nodes[tip].most * LEAST_SHARE });
        }
    }

    /// Links two neighbors on the axis, through more circles if their hull bulges past a corner.
    fn join(&mut self, map: &NavMap, ends: [usize; 2], halvings: u32) -> Result<(), Error> {
        let circles = ends.map(|end| self.nodes[end].circle);
        let least = ends.map(|end| self.nodes[end].most * LEAST_SHARE);
        if let Some(hull) = self.fit(circles, least) {
            [self.nodes[ends[0]].circle, self.nodes[ends[1]].circle] = hull.0;
            self.link(ends[0], Way { to: ends[1], least: least[0].min(least[1]) });
            return Ok(());
        }
        let medial =
            ends.map(|end| Circle::new(self.nodes[end].circle.center, self.nodes[end].most));
        let middle = self.corners.shared_by(medial).map(|corner| halfway(map, corner, medial));
        let Some(middle) = middle.filter(|_| halvings > 0).and_then(|middle| self.add(middle))
        else {
            let [from, to] = circles.map(|circle| circle.center);
            return Err(Error::Unsound(format!("no circles lead from {from} to {to}")));
        };
        self.join(map, [ends[0], middle], halvings - 1)?;
        self.join(map, [middle, ends[1]], halvings - 1)
    }
}

/// The medial circle between two that touch `corner`: the largest that touches it there too, in
/// the direction halfway between theirs.
fn halfway(map: &NavMap, corner: Point, [a, b]: [Circle; 2]) -> Circle {
    let direction = ((a.center - corner).unit() + (b.center - corner).unit()).unit();
    let (mut fits, mut too_large) = (a.radius.min(b.radius), a.radius.max(b.radius));
    while too_large > fits * 1.001 {
        let radius = (fits * too_large).sqrt();
        if map.clearance(corner + direction * radius) >= radius - map.tolerance() / 16.0 {
            fits = radius;
        } else {
            too_large = radius;
        }
    }
    let center = corner + direction * fits;
    Circle::new(center, map.clearance(center))
}
