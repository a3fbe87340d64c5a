//! The questions of a game's AI, against a path to each candidate and a look along each line.

mod fields;
mod places;
mod scenes;
mod sight;

use fastrand::Rng;
use navcircle::{Jump, Level, Point, Shape};

use crate::case::Case;
use crate::levels::between;
use crate::reference::{encloses, ring_edges};

/// Gives some levels a few jumps, of which some go one way.
fn add_jumps(case: &mut Case, rng: &mut Rng) {
    for _ in 0..rng.u8(..8).saturating_sub(4) {
        let mut jump = Jump::new(case.roomy_point(rng, 0.0), case.roomy_point(rng, 0.0));
        (jump.cost, jump.two_way) = (case.floor.size.length() * between(rng, 0.0, 0.3), rng.bool());
        case.map.add_jump(jump).unwrap();
    }
}

/// A radius in no special place, or none.
fn plain_radius(case: &Case, rng: &mut Rng) -> f64 {
    f64::from(rng.u8(..4).min(1)) * case.floor.size.length() * between(rng, 0.001, 0.03)
}

pub fn is_inside(shapes: &[Shape], point: Point) -> bool {
    let edges = |shape: &Shape| {
        let edges = shape.rings().flat_map(ring_edges);
        edges.map(|edge| edge.shifted(-point)).collect::<Vec<_>>()
    };
    let holders = shapes.iter().filter(|shape| encloses(edges(shape), Point::ZERO)).count();
    assert!(holders < 2, "shapes overlap at {point}");
    holders == 1
}

fn room(width: f64, height: f64) -> Level {
    Level::new().floor(Shape::rectangle([0.0, 0.0], [width, height]))
}
