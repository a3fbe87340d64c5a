//! The shortest path of a disc: Dijkstra over every tangent between the discs round all corners.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::TAU;

use navcircle::Point;

use super::{Arc, Floor, Line, places};

/// The answers for one radius on one floor.
pub struct Reference<'a> {
    floor: &'a Floor,
    radius: f64,
    tangents: Graph,
}

#[derive(Clone, Default)]
struct Graph {
    /// For each node, its neighbours and the distances to them.
    edges: Vec<Vec<(usize, f64)>>,
    /// For each corner, the angle and the node of every tangent that touches its disc.
    touches: Vec<Vec<(f64, usize)>>,
}

impl<'a> Reference<'a> {
    /// A point is taken as a tiny disc, which passes neither a thin wall nor the place where two
    /// obstacles meet.
    pub fn new(floor: &'a Floor, radius: f64) -> Self {
        let radius = radius.max(1000.0 * floor.rounding());
        let mut this = Self { floor, radius, tangents: Graph::default() };
        let mut graph = Graph { edges: Vec::new(), touches: vec![Vec::new(); floor.corners.len()] };
        for (first, &from) in floor.corners.iter().enumerate() {
            for (second, &to) in floor.corners[..first].iter().enumerate() {
                for side in [1.0, -1.0] {
                    for (normal, length) in this.clear_tangents(from, to, side * radius) {
                        let ends = [graph.touch(first, normal), graph.touch(second, normal * side)];
                        graph.join(ends, length);
                    }
                }
            }
        }
        this.tangents = graph;
        this
    }

    /// The least and the greatest length of the shortest path when each end may be moved by `play`
    /// to where the disc fits, so to either side of a thin wall. Infinite where there is no path;
    /// `None` if the disc fits nowhere so near.
    pub fn lengths(&self, from: Point, to: Point, play: f64) -> Option<(f64, f64)> {
        let (starts, goals) = (self.places(from, play), self.places(to, play));
        let lengths = starts.iter().flat_map(|&start| self.distances(start, &goals));
        lengths.map(|length| (length, length)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    pub fn fits_within(&self, point: Point, play: f64) -> bool {
        !self.places(point, play).is_empty()
    }

    /// How far `point` is from the nearest place where the disc fits.
    pub fn distance_to_fit(&self, point: Point) -> Option<f64> {
        let nearest = *self.places(point, f64::INFINITY).first()?;
        Some(nearest.distance(point - self.floor.origin))
    }

    /// How near to `to` the disc can get, from the worst start within `play` of `from`.
    pub fn closest_approach(&self, from: Point, to: Point, play: f64) -> Option<f64> {
        let goals = self.places(to, f64::INFINITY);
        let approach = |start: Point| {
            let reached = self.distances(start, &goals).iter().position(|way| way.is_finite());
            reached.map_or(start, |index| goals[index]).distance(to - self.floor.origin)
        };
        self.places(from, play).into_iter().map(approach).reduce(f64::max)
    }

    fn places(&self, point: Point, reach: f64) -> Vec<Point> {
        places::near(self.floor, self.radius, point - self.floor.origin, reach)
    }

    fn distances(&self, start: Point, goals: &[Point]) -> Vec<f64> {
        let mut graph = self.tangents.clone();
        let source = self.attach(&mut graph, start);
        let targets: Vec<usize> = goals.iter().map(|&goal| self.attach(&mut graph, goal)).collect();
        for (&goal, &target) in goals.iter().zip(&targets) {
            if self.is_clear(Line(start, goal)) {
                graph.join([source, target], start.distance(goal));
            }
        }
        self.add_arcs(&mut graph);
        let distances = graph.dijkstra(source);
        targets.iter().map(|&target| distances[target]).collect()
    }

    /// Adds a node at `point`, with its tangents to every corner's disc.
    fn attach(&self, graph: &mut Graph, point: Point) -> usize {
        let node = graph.add_node();
        for (index, &corner) in self.floor.corners.iter().enumerate() {
            for (normal, length) in self.clear_tangents(corner, point, 0.0) {
                let touch = graph.touch(index, normal);
                graph.join([node, touch], length);
            }
        }
        node
    }

    /// Joins the touches that are next to each other round a corner, where no wall is in the way.
    fn add_arcs(&self, graph: &mut Graph) {
        let radius = self.radius;
        for (mut touches, &center) in
            std::mem::take(&mut graph.touches).into_iter().zip(&self.floor.corners)
        {
            let is_near = |wall: &Line| wall.distance(center) < 2.0 * radius;
            let walls: Vec<Line> = self.floor.walls.iter().copied().filter(is_near).collect();
            touches.sort_by(|a, b| a.0.total_cmp(&b.0));
            touches.extend(touches.first().map(|&(angle, node)| (angle + TAU, node)));
            for (&(start, from), &(end, to)) in touches.iter().zip(touches.iter().skip(1)) {
                let arc = Arc { center, radius, start, sweep: end - start };
                if walls.iter().all(|&wall| arc.gap(wall) >= radius - self.floor.rounding()) {
                    graph.join([from, to], radius * arc.sweep);
                }
            }
        }
    }

    /// The tangents from the disc round `corner` to a circle round `other` that no wall blocks, as
    /// the normal at `corner` and the length. A negative radius gives the inner tangents.
    fn clear_tangents(&self, corner: Point, other: Point, other_radius: f64) -> Vec<(Point, f64)> {
        let (distance, along) = (corner.distance(other), (other - corner).unit());
        if distance < self.radius - other_radius - 2.0 * self.floor.rounding() {
            return Vec::new();
        }
        let cosine = ((self.radius - other_radius) / distance).min(1.0);
        let sine = (1.0 - cosine * cosine).sqrt();
        let tangent = |sine: f64| {
            let normal = along * cosine + along.perp() * sine;
            let line = Line(corner + normal * self.radius, other + normal * other_radius);
            self.is_clear(line).then(|| (normal, line.0.distance(line.1)))
        };
        [sine, -sine].into_iter().filter_map(tangent).collect()
    }

    fn is_clear(&self, line: Line) -> bool {
        let rounding = self.floor.rounding();
        self.floor.walls.iter().all(|&wall| {
            !wall.crosses(line, rounding) && wall.gap_at_ends(line) >= self.radius - 2.0 * rounding
        })
    }
}

impl Graph {
    fn add_node(&mut self) -> usize {
        self.edges.push(Vec::new());
        self.edges.len() - 1
    }

    fn touch(&mut self, corner: usize, normal: Point) -> usize {
        let node = self.add_node();
        self.touches[corner].push((normal.angle(), node));
        node
    }

    fn join(&mut self, [a, b]: [usize; 2], length: f64) {
        self.edges[a].push((b, length));
        self.edges[b].push((a, length));
    }

    fn dijkstra(&self, source: usize) -> Vec<f64> {
        let mut distances = vec![f64::INFINITY; self.edges.len()];
        // Numbers that are not negative are in the same order as their bits.
        let mut queue = BinaryHeap::from([Reverse((0, source))]);
        while let Some(Reverse((bits, node))) = queue.pop() {
            if distances[node].is_infinite() {
                distances[node] = f64::from_bits(bits);
                let onward = |&(next, length): &(usize, f64)| {
                    Reverse(((distances[node] + length).to_bits(), next))
                };
                queue.extend(self.edges[node].iter().map(onward));
            }
        }
        distances
    }
}

/// The reference itself, against lengths worked out on paper.
mod tests {
    use std::f64::consts::PI;

    use super::*;

    /// A room of 10 by 10 with these further rings.
    fn floor(rings: &[&[[f64; 2]]]) -> Floor {
        let room: &[[f64; 2]] = &[[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [0.0, 10.0]];
        let ring = |ring: &&[[f64; 2]]| ring.iter().map(|&point| point.into()).collect();
        Floor::new(&rings.iter().chain([&room]).map(ring).collect::<Vec<_>>())
    }

    #[track_caller]
    fn assert_lengths(floor: &Floor, radius: f64, ends: [[f64; 2]; 2], expected: (f64, f64)) {
        let found = Reference::new(floor, radius).lengths(ends[0].into(), ends[1].into(), 1e-8);
        let (least, most) = found.unwrap();
        let same = |a: f64, b: f64| a == b || (a - b).abs() < 1e-7;
        assert!(same(least, expected.0) && same(most, expected.1), "{found:?}, not {expected:?}");
    }

    #[test]
    fn a_gap_of_twice_the_radius_is_open_and_a_narrower_one_is_shut() {
        let floor = floor(&[&[[5.0, 0.0], [5.0, 8.0]]]);
        assert_lengths(&floor, 1.0, [[4.0, 2.0], [6.0, 2.0]], (12.0 + PI, 12.0 + PI));
        assert_lengths(&floor, 1.000001, [[3.0, 2.0], [7.0, 2.0]], (f64::INFINITY, f64::INFINITY));
    }

    #[test]
    fn a_point_goes_round_a_thin_wall_and_may_start_on_either_side() {
        let floor = floor(&[&[[5.0, 0.0], [5.0, 4.0], [5.0, 8.0], [5.0, 4.0]]]);
        assert_lengths(&floor, 0.0, [[2.0, 4.0], [8.0, 4.0]], (10.0, 10.0));
        assert_lengths(&floor, 0.0, [[5.0, 4.0], [8.0, 4.0]], (3.0, 9.0));
    }

    #[test]
    fn obstacles_that_meet_in_a_point_leave_no_gap() {
        let floor = floor(&[
            &[[3.0, 3.0], [3.0, 5.0], [5.0, 5.0], [5.0, 3.0]],
            &[[5.0, 5.0], [5.0, 7.0], [7.0, 7.0], [7.0, 5.0]],
        ]);
        let length = 4.0 + 2.0 * 2f64.sqrt();
        assert_lengths(&floor, 0.0, [[4.0, 6.0], [6.0, 4.0]], (length, length));
    }
}
