//! The JSON circle map: circles, and links that may be one-way, costly or closed.

use navcircle::{CircleLink, CircleMap};
use serde::Deserialize;

use super::forms::{self, CircleForm};
use super::syntax::{Either, Number, Pair, Whole, parse};
use crate::Error;

/// A circle map as the text of a JSON file, which reads back exactly.
pub fn circles_json(map: &CircleMap) -> String {
    let link = |link: &CircleLink| {
        let CircleLink { from, to, one_way, cost, closed, .. } = *link;
        if *link == [from, to].into() {
            format!("[{from}, {to}]")
        } else {
            let traits = format!(r#""one_way": {one_way}, "cost": {cost}, "closed": {closed}"#);
            format!(r#"{{"from": {from}, "to": {to}, {traits}}}"#)
        }
    };
    forms::document([
        ("circles", map.circles().iter().map(forms::circle_text).collect()),
        ("links", map.links().iter().map(link).collect()),
    ])
}

pub(super) fn parse_circles(text: &str) -> Result<CircleMap, Error> {
    let file: CirclesFile = parse(text)?;
    let circles = file.circles.into_iter().map(forms::circle);
    let index = |Whole(index)| usize::try_from(index).unwrap_or(usize::MAX);
    let links = file.links.into_iter().flatten().map(|link| match link {
        Either::List(ends) => CircleLink::from(ends.0.map(index)),
        Either::Object(form) => {
            let mut link = CircleLink::from([form.from, form.to].map(index));
            (link.one_way, link.closed) = (form.one_way, form.closed);
            link.cost = form.cost.map_or(link.cost, |cost| cost.0);
            link
        }
    });
    Ok(CircleMap::new(circles, links)?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"circles\"")]
struct CirclesFile {
    circles: Vec<CircleForm>,
    links: Option<Vec<Either<Pair<Whole>, LinkForm>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LinkForm {
    from: Whole,
    to: Whole,
    #[serde(default)]
    one_way: bool,
    cost: Option<Number>,
    #[serde(default)]
    closed: bool,
}
