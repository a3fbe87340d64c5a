//! The JSON circle map: circles, and links that may be one-way, costly or closed.

use navcircle::{Circle, CircleLink, CircleMap};
use serde::Deserialize;

use super::level::document;
use super::syntax::{Either, Number, Pair, parse};
use crate::Error;

/// A circle map as the text of a JSON file, which reads back exactly.
pub fn circles_json(map: &CircleMap) -> String {
    let circle = |Circle { center, radius }: &Circle| {
        format!(r#"{{"x": {}, "y": {}, "r": {radius}}}"#, center.x, center.y)
    };
    let link = |link: &CircleLink| {
        let CircleLink { from, to, one_way, cost, closed, .. } = *link;
        if *link == [from, to].into() {
            format!("[{from}, {to}]")
        } else {
            let traits = format!(r#""one_way": {one_way}, "cost": {cost}, "closed": {closed}"#);
            format!(r#"{{"from": {from}, "to": {to}, {traits}}}"#)
        }
    };
    document([
        ("circles", map.circles().iter().map(circle).collect()),
        ("links", map.links().iter().map(link).collect()),
    ])
}

pub(super) fn parse_circles(text: &str) -> Result<CircleMap, Error> {
    let file: CirclesFile = parse(text)?;
    let circles =
        file.circles.into_iter().map(|CircleForm { x, y, r }| Circle::new([x.0, y.0], r.0));
    let links = file.links.into_iter().flatten().map(|link| match link {
        Either::List(ends) => CircleLink::from(ends.0),
        Either::Object(form) => {
            let mut link = CircleLink::from([form.from, form.to]);
            (link.one_way, link.closed) = (form.one_way, form.closed);
            link.cost = form.cost.unwrap_or(link.cost);
            link
        }
    });
    Ok(CircleMap::new(circles, links)?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CirclesFile {
    circles: Vec<CircleForm>,
    links: Option<Vec<Either<Pair<usize>, LinkForm>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a circle, with \"x\", \"y\" and \"r\"")]
struct CircleForm {
    x: Number,
    y: Number,
    #[serde(alias = "radius")]
    r: Number,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LinkForm {
    from: usize,
    to: usize,
    #[serde(default)]
    one_way: bool,
    cost: Option<f64>,
    #[serde(default)]
    closed: bool,
}
