//! The walls and borders of one square, in plain lists.

use super::posts::Gate;
use super::{Chart, Square, clipped};
use crate::Point;
use crate::axis::Joint;
use crate::compact::sort_by;
use crate::geometry::{Segment, Storey};
use crate::random::digest;
use crate::resolve::Seam;
use crate::terrain::Kind;
use crate::terrain::border::{Border, Cut, Facing, Ray, by_ends};

/// A point this near a border is on it.
pub(in crate::terrain) const TOUCH: f64 = 0.25;

/// A patch has the borders up to this far outside its square.
const MARGIN: f64 = 2.0;

#[derive(Debug)]
pub(in crate::terrain) struct Patch {
    pub square: Square,
    /// All that an agent can touch while its center is within its radius of the square.
    pub walls: Vec<Segment>,
    /// The seams that lead off its storey within that reach and, if there are any, the walls of all
    /// other storeys there. Which of those count depends on where one stands.
    pub seams: Vec<Seam>,
    pub foreign: Vec<Segment>,
    /// Those of both lists of walls.
    pub corners: Vec<Corner>,
    /// Cut to the square, so that the nearest of these faces a point, as the nearest of all would.
    pub borders: Vec<Border>,
    /// The whole of each.
    pub whole: Vec<Segment>,
    /// The kind, if there are no borders.
    kind: Kind,
}

/// Where the walls jut into the floor.
#[derive(Clone, Copy, Debug)]
pub(in crate::terrain) struct Corner {
    pub point: Point,
    /// The normals of its two walls, counter-clockwise.
    pub normals: [Point; 2],
    /// Those of the same walls.
    pub storeys: [Storey; 2],
}

impl Patch {
    pub(super) fn new(chart: &Chart, square: Square) -> Self {
        let Chart { walls, frame, .. } = chart;
        let terrain = chart.terrain.on(square.storey.into());
        let area = square.bounds().grown(2.0 * chart.reach + MARGIN);
        let mut near = Vec::new();
        walls.tree.overlapping(area, |id| near.push(&walls.list[id]));
        let is_near = |line: Segment| clipped(&Ray::along(line), area).is_some();
        let (mut seams, middle) = (Vec::new(), Segment::new(area.center(), area.center()));
        walls.seams.each_near(square.storey, middle, area.size().x, |seam| {
            seams.extend(is_near(seam.segment).then_some(*seam))
        });
        near.retain(|wall| {
            (wall.storey == square.storey || !seams.is_empty()) && is_near(wall.segment)
        });
        sort_by(&mut near, |a, b| by_ends(a.segment, b.segment));
        let corners = near.iter().filter(|wall| wall.joint == Joint::Corner).map(|wall| Corner {
            point: wall.segment.from,
            normals: [wall.normal, walls.list[wall.previous].normal],
            storeys: [wall.storey, walls.list[wall.previous].storey],
        });
        let corners = corners.filter(|it| area.distance_squared(it.point) == 0.0).collect();

        let (area, mut found) = (square.bounds().grown(MARGIN), Vec::new());
        terrain.tree.overlapping(frame.bounds_to_level(area), |id| {
            let Border { line, kinds, .. } = terrain.borders[id];
            let whole = Segment::new(frame.to_grid(line.from), frame.to_grid(line.to));
            let ray = Ray::along(whole);
            if let Some(Ray { range: [first, last], .. }) = clipped(&ray, area) {
                let to = if last < ray.range[1] { ray.at(last) } else { whole.to };
                let (line, direction) = (Segment::new(ray.at(first), to), ray.direction);
                found.push((whole, Border { line, direction, length: last - first, kinds }));
            }
        });
        sort_by(&mut found, |a, b| by_ends(a.0, b.0));
        let kind =
            if found.is_empty() { terrain.kind_at(frame.to_level(square.center())) } else { 0 };
        let (whole, borders) = found.into_iter().unzip();
        let [walls, foreign] = [true, false].map(|is_own| {
            near.iter()
                .filter(|it| (it.storey == square.storey) == is_own)
                .map(|it| it.segment)
                .collect()
        });
        Self { square, walls, seams, foreign, corners, borders, whole, kind }
    }

    /// A hash of all that its table is made from.
    pub(super) fn digest(&self, chart: &Chart, gates: &[Gate]) -> u64 {
        let gates = gates.iter().flat_map(|gate| [gate.beyond.center(), gate.beyond.bounds().min]);
        let lines = self.walls.iter().chain(&self.whole).flat_map(|line| [line.from, line.to]);
        let lines = lines.chain(self.seams.iter().map(|seam| seam.segment.from));
        let normals = self.corners.iter().map(|corner| corner.normals[1]);
        let places = lines.chain(gates).chain(normals).flat_map(|point| [point.x, point.y]);
        let kinds = self.borders.iter().flat_map(|border| border.kinds).chain([self.kind]);
        let weights = kinds.map(|kind| chart.weight(kind));
        let is_open =
            self.walls.is_empty() && chart.is_on_floor(self.square.center(), self.square.storey);
        digest(is_open.into(), places.chain(weights).chain([chart.keep]).map(f64::to_bits))
    }

    /// On a border, the cheaper side.
    #[inline]
    pub fn kind_at(&self, point: Point, chart: &Chart) -> Kind {
        let mut facing = Facing::nothing(self.kind);
        self.borders.iter().for_each(|border| facing.offer(border, point));
        let [own, other] = facing.kinds;
        let is_on = facing.distance_squared <= TOUCH * TOUCH;
        if is_on && chart.weight(other) < chart.weight(own) { other } else { own }
    }

    /// Visits the end and the weight of each stretch of a ray.
    #[inline]
    pub fn weigh(
        &self,
        ray: &Ray,
        chart: &Chart,
        cuts: &mut Vec<Cut>,
        mut visit: impl FnMut(f64, f64),
    ) {
        self.borders.iter().for_each(|border| ray.cut(border, TOUCH, cuts));
        let kind_at = |point| self.kind_at(point, chart);
        ray.stretches(cuts, TOUCH, kind_at, |end, kind| visit(end, chart.weight(kind)));
    }

    pub fn price(&self, ray: &Ray, chart: &Chart, cuts: &mut Vec<Cut>) -> f64 {
        let (mut cost, mut start) = (0.0, ray.range[0]);
        self.weigh(ray, chart, cuts, |end, weight| {
            cost += weight * (end - std::mem::replace(&mut start, end));
        });
        cost
    }

    /// Whether the agent can go along a ray, and stays on this storey.
    #[inline]
    pub fn is_clear(&self, ray: &Ray, chart: &Chart) -> bool {
        let ([first, last], keep) = (ray.range, chart.keep);
        if self.is_by_a_seam(ray, chart.reach) {
            let (line, storey) = (ray.line(), self.square.storey);
            return chart.walls.leads(line, [storey; 2], keep)
                && chart.walls.seams.carry(storey, line) == storey;
        }
        self.walls.iter().all(|wall| {
            let ends = [wall.from - ray.origin, wall.to - ray.origin];
            let [a, b] = ends.map(|end| ray.direction.cross(end));
            ((a >= keep) & (b >= keep)) | ((a <= -keep) & (b <= -keep)) || {
                let [a, b] = ends.map(|end| ray.direction.dot(end));
                ((a <= first - keep) & (b <= first - keep))
                    | ((a >= last + keep) & (b >= last + keep))
                    || wall.gap(Segment::new(ray.at(first), ray.at(last))) >= keep
            }
        })
    }

    /// The directions from a corner in which a wall is too near for the agent to pass between.
    pub fn pinches(&self, corner: Point, chart: &Chart) -> impl Iterator<Item = Point> {
        let least = (2.0 * chart.keep).powi(2);
        let ways =
            self.walls.iter().chain(&self.foreign).map(move |wall| wall.nearest(corner) - corner);
        ways.filter(move |way| *way != Point::ZERO && way.length_squared() < least)
    }

    pub(super) fn memory(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.walls)
            + size_of_val(&*self.seams)
            + size_of_val(&*self.foreign)
            + size_of_val(&*self.corners)
            + size_of_val(&*self.borders)
            + size_of_val(&*self.whole)
    }
}
