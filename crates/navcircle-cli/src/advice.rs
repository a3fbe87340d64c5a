//! What to try next, when there is no path.

use navcircle::{NavMap, NoPath, Point};

use crate::console::{self, place, rounded};

/// Notes what would have worked for a disc of this radius, or a body of this half-width.
pub fn give(map: &NavMap, from: Point, to: Point, radius: f64, refusal: NoPath) {
    let advice = match refusal {
        NoPath::StartBlocked => nearest_place(map, from, radius),
        NoPath::GoalBlocked => nearest_place(map, to, radius),
        NoPath::Unreachable => match map.widest(from, to) {
            Some(widest) if widest < radius => {
                format!("the widest way there is for a radius of about {}", rounded(widest))
            }
            Some(_) => return,
            None => "walls part the two, whatever the radius".to_owned(),
        },
        _ => return,
    };
    console::note("note", advice);
}

fn nearest_place(map: &NavMap, wanted: Point, radius: f64) -> String {
    match map.nearest_point(wanted, radius) {
        None => format!("a radius of {radius} fits nowhere in this level"),
        Some(at) if at == wanted => "the head fits there, but the links have no room".to_owned(),
        Some(at) => format!("the nearest place where it fits is about {}", place(at.into())),
    }
}
