//! The outline of all that a spread reaches within a limit.
//!
//! A cell that the front does not cross counts whole, and the chords between such cells cancel.
//! Any other gives a piece for each of its slices. The bake's own resolver unites them.

mod polygon;
mod sampled;
mod union;

use std::f64::consts::{FRAC_PI_4, TAU};

use polygon::Polygon;
use union::{Sheet, Union};

use crate::frame::Frame;
use crate::geometry::{Segment, Storey};
use crate::search::{CellId, Departure, Hand, Hull, Rim, Slice, Space, Ways};
use crate::tolerance::{GRID_REACH, PUBLIC};
use crate::{Bounds, Error, Point, Shape};

/// How much longer than the straight line the way past one disc can be, in radii: π − 2.
const DETOUR: f64 = 1.15;

/// An allowed error, in steps.
pub(super) fn checked_error(max_error: f64, frame: Frame) -> Result<f64, Error> {
    match max_error > 0.0 {
        true => Ok((max_error / frame.step).clamp(PUBLIC, GRID_REACH)),
        false => Err(Error::invalid("max_error", format_args!("{max_error} is not above zero"))),
    }
}

/// The widest angle for which an arc is within `error` of its chord, and of its two tangents.
pub(super) fn flat_turn(radius: f64, error: f64) -> f64 {
    (2.0 * libm::acos(radius / (radius + error))).min(FRAC_PI_4)
}

pub(super) fn middle(points: &[Point]) -> Point {
    points.iter().fold(Point::ZERO, |sum, &point| sum + point) / points.len() as f64
}

/// All its lengths are in steps.
pub(super) struct Outline<'a> {
    space: Space<'a>,
    ways: &'a Ways,
    limit: f64,
    error: f64,
    /// The only one to draw.
    storey: Option<Storey>,
    hull: Hull,
    /// The angle between the sides of a front, and of a corner's disc.
    turns: [f64; 2],
    union: Union,
}

impl<'a> Outline<'a> {
    pub fn new(
        space: Space<'a>,
        ways: &'a Ways,
        limit: f64,
        error: f64,
        storey: Option<Storey>,
    ) -> Self {
        let front = flat_turn(limit.min(4.0 * GRID_REACH), error);
        let turns = [TAU / (TAU / front).ceil(), flat_turn(space.radius, error)];
        Self {
            space,
            ways,
            limit,
            error,
            storey,
            hull: Hull::default(),
            turns,
            union: Union::default(),
        }
    }

    /// Takes all the slices of one cell.
    pub fn add_cell(&mut self, slices: &[Slice]) {
        self.hull.set(self.space, slices[0].cell);
        if self.most_cost(slices) <= self.limit {
            return self.add_whole(slices[0].cell);
        }
        let (mut found, mut has_front) = (Vec::with_capacity(slices.len()), false);
        for slice in slices {
            let from = self.ways.departure(self.space, slice.origin);
            let mut piece = self.polygon(slice.hugs.then_some(&from));
            for hand in [Hand::Left, Hand::Right] {
                if !(slice.hugs && hand == from.root.hand()) {
                    piece.keep_inside(&from.root, slice.rays[hand as usize], hand);
                }
            }
            has_front |= self.cut_at_front(&mut piece, slice, &from);
            if piece.0.len() < 3 {
                continue;
            }
            let mut pieces = vec![piece];
            for rim in self.hull.rims.iter().filter(|rim| rim.site != from.root.site) {
                self.cut_out_shadows(&mut pieces, slice, &from, rim);
            }
            found.push((slice.origin, pieces));
        }
        if !has_front && !found.is_empty() {
            return self.add_whole(slices[0].cell);
        }
        for (origin, pieces) in found {
            self.add_pieces(slices[0].cell, Sheet::Seen(origin), pieces);
        }
    }

    fn add_whole(&mut self, cell: CellId) {
        let sheet = if self.space.axis.walls.is_flat() { Sheet::Cells } else { Sheet::Own(cell) };
        self.add_pieces(cell, sheet, vec![self.polygon(None)]);
    }

    /// Cut along the joins of the storey that is wanted, each piece lies on it or not at all.
    fn add_pieces(&mut self, cell: CellId, sheet: Sheet, mut pieces: Vec<Polygon>) {
        if let Some(storey) = self.storey {
            let Bounds { min, max } = self.hull.bounds();
            let seams = &self.space.axis.walls.seams;
            seams.each_near(storey, Segment::new(min, max), min.distance(max) / 2.0, |seam| {
                let halves = pieces.iter().flat_map(|piece| piece.split(seam.segment));
                pieces = halves.filter(|half| half.0.len() > 2).collect();
            });
            pieces.retain(|piece| cell.spot(self.space, middle(&piece.0)).storey == storey);
        }
        pieces.iter().for_each(|piece| self.union.add(sheet, piece));
    }

    pub fn into_shapes(self, frame: Frame) -> Result<Vec<Shape>, Error> {
        self.union.into_shapes(frame, self.error)
    }

    /// No point of the hull's cell costs more.
    fn most_cost(&self, slices: &[Slice]) -> f64 {
        let Hull { corners, rims } = &self.hull;
        let discs = rims.iter().filter(|rim| rim.site.is_corner()).count() as f64;
        let middle = middle(corners);
        let is_free = rims.iter().all(|rim| rim.clearance(middle) >= self.space.radius);
        let mut points = is_free.then_some(middle).into_iter().chain(corners.iter().copied());
        let by_way_of = |point: Point| {
            let across = corners.iter().map(|corner| corner.distance(point)).fold(0.0, f64::max);
            Some(self.ways.cheapest(self.space, slices, point)?.0 + across)
        };
        points.find_map(by_way_of).unwrap_or(f64::INFINITY) + discs * DETOUR * self.space.radius
    }

    /// The hull's cell, less the stretch of arc that lies before the arrival of `hugging`.
    fn polygon(&self, hugging: Option<&Departure>) -> Polygon {
        if self.hull.rims.is_empty() {
            return Polygon(self.hull.corners.clone());
        }
        let mut polygon = Polygon(Vec::with_capacity(16));
        for mut rim in self.hull.rims.iter().copied() {
            if let Some(from) = hugging.filter(|from| from.root.site == rim.site)
                && let Some(start) = from.heading().map(|heading| from.root.origin(heading))
                && is_on_arc(&rim, start - rim.point)
            {
                rim.ends[usize::from(from.root.hand() == Hand::Left)] = start;
            }
            polygon.follow(&rim, self.turns[1]);
        }
        polygon
    }

    /// The front of a point is a circle, and that of a disc its involute. Either is square to each
    /// line from the root, so it is cut as half-planes. All slices use the same directions for
    /// those, so that their pieces of the front meet. Returns whether it cut anything off.
    fn cut_at_front(&self, piece: &mut Polygon, slice: &Slice, from: &Departure) -> bool {
        let mut is_cut = false;
        let ([left, right], step) = (slice.rays, self.turns[0]);
        let first = right.angle();
        let sweep = if right == Point::ZERO { TAU } else { Hand::Left.turn(right, left) };
        let (spare, inward) = (self.limit - from.cost, libm::cos(step / 2.0));
        let (hand, radius) = (from.root.hand(), from.root.reach.abs());
        let turned = from.heading().map_or(0.0, |heading| hand.turn(heading, right));
        for side in (first / step).floor() as i32..=((first + sweep) / step).ceil() as i32 {
            if piece.0.is_empty() {
                break;
            }
            let angle = f64::from(side) * step;
            let length = spare - radius * (turned + hand.sign() * (angle - first));
            let (direction, length) = match from.heading() {
                // The front ends on the root's own arc.
                Some(heading) if length < 0.0 && spare > 0.0 => {
                    (heading.rotated(hand.sign() * spare / radius), 0.0)
                }
                _ if length <= 0.0 => {
                    piece.0.clear();
                    return true;
                }
                _ => (Point::from_angle(angle), length * inward),
            };
            is_cut |= piece.keep(|point| length - direction.dot(point - from.root.center));
        }
        is_cut
    }

    /// What a corner's disc hides within the cell lies beyond the tangent to it, and past it.
    fn cut_out_shadows(
        &self,
        pieces: &mut Vec<Polygon>,
        slice: &Slice,
        from: &Departure,
        rim: &Rim,
    ) {
        for hand in [Hand::Left, Hand::Right].into_iter().filter(|_| rim.site.is_corner()) {
            let Some((tangent, _)) = from.root.tangent(rim.point, hand.sign() * self.space.radius)
            else {
                continue;
            };
            let is_passed_by = hand.sign() * tangent.cross(slice.rays[hand as usize]) < 0.0;
            if is_passed_by || !is_on_arc(rim, hand.normal_at(tangent)) {
                continue;
            }
            for index in 0..pieces.len() {
                let mut before = pieces[index].clone();
                pieces[index].keep_inside(&from.root, tangent, hand);
                before.keep_inside(&from.root, tangent, hand.other());
                before.keep(|point| tangent.dot(rim.point - point));
                pieces.push(before);
            }
        }
    }
}

/// Whether a direction from a rim's corner points at its arc, which runs clockwise.
fn is_on_arc(rim: &Rim, out: Point) -> bool {
    let [first, last] = rim.ends.map(|end| end - rim.point);
    out.cross(first) >= 0.0
        && last.cross(out) >= 0.0
        && out.unit().dot((first + last).unit()) > -0.5
}
