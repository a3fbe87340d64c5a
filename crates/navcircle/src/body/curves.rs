//! The shortest curves of bounded curvature on open ground: those of Dubins (1957) going forward,
//! and of Reeds and Shepp (1990) with a reverse gear.
//!
//! Each is an arc, a *middle* of a few moves with at most one free length, and another arc. With a
//! radius of 1, the middle alone fixes the vector from the center of the first arc to that of the
//! last, as seen by the driver when it leaves the first: changing from a left turn to a right one
//! moves the center 2 to the driver's right, and a line carries it along. So the distance between
//! the two centers gives the free length, their direction gives the first arc, and the goal's
//! heading the last. Where that heading is free, the goal itself stands in for the last center.
//!
//! Only curves that begin to the left are worked out. The others are those of the mirror image.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::course::{Place, Stride};
use crate::Point;

/// Moves shorter than this many radii are rounding.
const NOTHING: f64 = 1e-9;

const LEFT: f64 = 1.0;
const STRAIGHT: f64 = 0.0;
const RIGHT: f64 = -1.0;

/// A side to steer to, and a length in radii that is negative in reverse.
type Move = (f64, f64);

/// How tightly something turns, and what going backward costs it, if it can.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Steering {
    pub radius: f64,
    pub reverse_cost: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Curve {
    moves: [Move; 5],
    radius: f64,
    pub cost: f64,
}

impl Curve {
    pub fn strides(self, from: Place) -> impl Iterator<Item = Stride> + Clone {
        let moves = self.moves.into_iter().filter(|&(_, length)| length != 0.0);
        moves.scan(from, move |from, (side, length)| {
            let stride =
                Stride { from: *from, curvature: side / self.radius, length: length * self.radius };
            *from = stride.end();
            Some(stride)
        })
    }
}

impl Steering {
    /// What a length costs that is negative in reverse.
    pub fn cost_of(self, length: f64) -> f64 {
        if length < 0.0 { -length * self.reverse_cost.unwrap_or(f64::INFINITY) } else { length }
    }

    /// The `N` cheapest curves to `to`, and to `facing` there if that is given, cheapest first.
    pub(super) fn curves<const N: usize>(
        self,
        from: Place,
        to: Point,
        facing: Option<Point>,
    ) -> impl Iterator<Item = Curve> {
        let mut best =
            [Curve { moves: [(STRAIGHT, 0.0); 5], radius: self.radius, cost: f64::MAX }; N];
        for mirror in [1.0, -1.0] {
            let seen = |way: Point| Point::new(from.sees(way).x, mirror * from.sees(way).y);
            let (to, facing) = (seen(to - from.at) / self.radius, facing.map(seen));
            let heading = facing.map(Point::angle);
            let mut offer = |centers: Point, bridge: Point, middle: &[Move], last: f64| {
                let middle_cost: f64 = middle.iter().map(|&it| self.cheapest(it).1).sum();
                // A middle that does not exist is not a number.
                if middle_cost * self.radius < best[N - 1].cost && bridge.is_valid() {
                    let first = bridge.angle_to(centers);
                    let turned = first + middle.iter().map(|(side, arc)| side * arc).sum::<f64>();
                    let last = (last, heading.map_or(0.0, |heading| last * (heading - turned)));
                    let moves = [(LEFT, first)].into_iter().chain(middle.iter().copied());
                    keep(&mut best, self.curve(moves.chain([last]), mirror));
                }
            };
            let to = to - Point::new(0.0, 1.0);
            let reverses = self.reverse_cost.is_some();
            match facing {
                Some(facing) => {
                    ending_left(to + facing.perp(), reverses, &mut offer);
                    ending_right(to - facing.perp(), reverses, &mut offer);
                }
                None => ending_anyhow(to, reverses, &mut offer),
            }
        }
        best.into_iter().filter(|curve| curve.cost < f64::MAX)
    }

    fn curve(self, moves: impl Iterator<Item = Move>, mirror: f64) -> Curve {
        let mut curve = Curve { moves: [(STRAIGHT, 0.0); 5], radius: self.radius, cost: 0.0 };
        for (slot, (side, length)) in curve.moves.iter_mut().zip(moves) {
            let (length, cost) = self.cheapest((side, length));
            *slot = (side * mirror, length);
            curve.cost += cost * self.radius;
        }
        curve
    }

    /// The length and the cost of a move. An arc may go either way round its circle.
    fn cheapest(self, (side, length): Move) -> (f64, f64) {
        let mut length = length;
        while side != STRAIGHT && length.abs() > PI {
            length -= TAU.copysign(length);
        }
        if length.abs() < NOTHING {
            return (0.0, 0.0);
        }
        let cost = self.cost_of(length);
        if side != STRAIGHT && cost > length + TAU {
            (length + TAU, length + TAU)
        } else {
            (length, cost)
        }
    }
}

/// Puts `curve` in its place among the best, unless it is one of them already.
fn keep(best: &mut [Curve], curve: Curve) {
    let made = |curve: &Curve| curve.moves.into_iter().filter(|&(_, length)| length != 0.0);
    let is_same = |other: &Curve| {
        (other.cost - curve.cost).abs() < NOTHING * curve.radius
            && made(other).map(|it| it.0).eq(made(&curve).map(|it| it.0))
    };
    if let Some(rank) = best.iter().position(|other| curve.cost < other.cost)
        && !best.iter().any(is_same)
    {
        best[rank..].rotate_right(1);
        best[rank] = curve;
    }
}

/// Takes the vector between the centers, the same as the middle makes it, the middle, and the side
/// of the last arc.
trait Offer: FnMut(Point, Point, &[Move], f64) {}
impl<F: FnMut(Point, Point, &[Move], f64)> Offer for F {}

/// The other side of a right triangle, also where rounding has made it slightly impossible.
fn side(hypotenuse: f64, known: f64) -> f64 {
    let square = hypotenuse * hypotenuse - known * known;
    if square.abs() < NOTHING * NOTHING.sqrt() { 0.0 } else { square.sqrt() }
}

/// The unit vectors at the two angles that have this cosine, each with its angle.
fn angles(cosine: f64) -> impl Iterator<Item = (f64, Point)> {
    let found = (cosine.abs() <= 1.0).then(|| (libm::acos(cosine), side(1.0, cosine)));
    found.into_iter().flat_map(move |(angle, sine)| {
        [(angle, Point::new(cosine, sine)), (-angle, Point::new(cosine, -sine))]
    })
}

fn gears(reverses: bool) -> impl Iterator<Item = f64> {
    [1.0, -1.0].into_iter().take(1 + usize::from(reverses))
}

fn ending_left(centers: Point, reverses: bool, offer: &mut impl Offer) {
    let apart = centers.length();
    if apart < NOTHING {
        return offer(Point::ZERO, Point::ZERO, &[], LEFT);
    }
    for gear in gears(reverses) {
        offer(centers, Point::new(gear, 0.0), &[(STRAIGHT, gear * apart)], LEFT);
        if reverses {
            let tangent = side(apart, 2.0);
            let (quarter, line) = ((RIGHT, gear * FRAC_PI_2), (STRAIGHT, gear * (tangent - 2.0)));
            offer(centers, Point::new(2.0 * gear, -tangent), &[quarter, line], LEFT);
            offer(centers, Point::new(gear * tangent, -2.0), &[line, quarter], LEFT);
        }
    }
    for (arc, turn) in angles(1.0 - apart * apart / 8.0) {
        offer(centers, Point::new(turn.y, turn.x - 1.0), &[(RIGHT, arc)], LEFT);
    }
}

fn ending_right(centers: Point, reverses: bool, offer: &mut impl Offer) {
    let apart = centers.length();
    let tangent = side(apart, 2.0);
    for gear in gears(reverses) {
        offer(centers, Point::new(gear * tangent, -2.0), &[(STRAIGHT, gear * tangent)], RIGHT);
        if reverses {
            let [right, left] = [RIGHT, LEFT].map(|side| (side, gear * FRAC_PI_2));
            let line = (STRAIGHT, gear * (apart - 2.0));
            offer(centers, Point::new(0.0, -1.0), &[right, line], RIGHT);
            offer(centers, Point::new(gear, 0.0), &[line, left], RIGHT);
            let line = (STRAIGHT, gear * (tangent - 4.0));
            offer(centers, Point::new(2.0 * gear, -tangent), &[right, line, left], RIGHT);
        }
    }
    if reverses {
        for (arc, turn) in angles((2.0 + apart) / 4.0) {
            offer(centers, Point::new(-turn.y, -turn.x), &[(RIGHT, arc), (LEFT, -arc)], RIGHT);
        }
        for (arc, turn) in angles((20.0 - apart * apart) / 16.0) {
            offer(centers, Point::new(turn.y, turn.x - 2.0), &[(RIGHT, arc), (LEFT, arc)], RIGHT);
        }
    }
}

fn ending_anyhow(goal: Point, reverses: bool, offer: &mut impl Offer) {
    let apart = goal.length();
    let tangent = side(apart, 1.0);
    for gear in gears(reverses) {
        offer(goal, Point::new(gear * tangent, -1.0), &[(STRAIGHT, gear * tangent)], STRAIGHT);
        if reverses {
            let middle = [(RIGHT, gear * FRAC_PI_2), (STRAIGHT, gear * (tangent - 2.0))];
            offer(goal, Point::new(gear, -tangent), &middle, STRAIGHT);
        }
    }
    for (arc, turn) in angles((5.0 - apart * apart) / 4.0) {
        offer(goal, Point::new(turn.y, turn.x - 2.0), &[(RIGHT, arc)], STRAIGHT);
    }
}
