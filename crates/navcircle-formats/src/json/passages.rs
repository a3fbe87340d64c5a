//! Doors, jumps and see-through obstacles in the JSON level.

use navcircle::{Door, Jump, Obstacle, Point};
use serde::Deserialize;

use super::forms::{self, CircleForm, LineForm, PointForm, ShapeForm};
use super::syntax::{Number, Whole};
use crate::Error;
use crate::text::storey_named;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a door, with \"shape\", \"wall\" or \"disc\"")]
pub(super) struct DoorForm {
    shape: Option<ShapeForm>,
    wall: Option<LineForm>,
    disc: Option<CircleForm>,
    name: Option<String>,
    keys: Option<Whole>,
    open: Option<bool>,
    pub storey: Option<String>,
    see_through: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"shape\", \"wall\" or \"disc\"")]
pub(super) struct ObstacleForm {
    shape: Option<ShapeForm>,
    wall: Option<LineForm>,
    disc: Option<CircleForm>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a jump, with \"from\" and \"to\"")]
pub(super) struct JumpForm {
    from: PointForm,
    to: PointForm,
    from_end: Option<PointForm>,
    to_end: Option<PointForm>,
    cost: Option<Number>,
    two_way: Option<bool>,
    max_radius: Option<Number>,
    keys: Option<Whole>,
    tag: Option<Whole>,
    from_storey: Option<String>,
    to_storey: Option<String>,
}

/// `what` names it in a refusal.
pub(super) fn obstacle(form: ObstacleForm, what: &str) -> Result<Obstacle, Error> {
    match (form.shape, form.wall, form.disc) {
        (Some(shape), None, None) => Ok(Obstacle::Shape(forms::shape(shape))),
        (None, Some(wall), None) => Ok(Obstacle::Wall(forms::line(wall))),
        (None, None, Some(disc)) => Ok(Obstacle::Disc(forms::circle(disc))),
        _ => Err(Error::invalid(format!(
            "{what} needs just one of \"shape\", \"wall\" and \"disc\""
        ))),
    }
}

pub(super) fn door(form: DoorForm, storeys: &[String]) -> Result<Door, Error> {
    let solid =
        obstacle(ObstacleForm { shape: form.shape, wall: form.wall, disc: form.disc }, "a door")?;
    let mut door = Door::new(if form.see_through == Some(true) {
        Obstacle::see_through(solid)
    } else {
        solid
    });
    door.name = form.name.unwrap_or_default();
    door.keys = form.keys.map_or(door.keys, |keys| keys.0);
    door.open = form.open.unwrap_or(door.open);
    door.storey = storey(form.storey, storeys)?.unwrap_or(door.storey);
    Ok(door)
}

fn storey(name: Option<String>, storeys: &[String]) -> Result<Option<usize>, Error> {
    name.map(|name| storey_named(storeys, &name).map_err(Error::invalid)).transpose()
}

/// A member of an object that names a storey, after a comma.
fn storey_text(key: &str, storey: Option<usize>, storeys: &[&str]) -> String {
    let name =
        |storey| storeys.get(storey).map_or_else(|| format!("{storey}"), |&it: &&str| it.into());
    storey.map_or_else(String::new, |it| {
        format!(r#", "{key}": {}"#, serde_json::Value::from(name(it)))
    })
}

pub(super) fn jump(form: JumpForm, storeys: &[String]) -> Result<Jump, Error> {
    let edge = |start, end: Option<PointForm>| [start, end.map_or(start, forms::point)];
    let [from, to] = [form.from, form.to].map(forms::point);
    let mut jump = Jump::wide(edge(from, form.from_end), edge(to, form.to_end));
    jump.cost = form.cost.map_or(jump.cost, |cost| cost.0);
    jump.two_way = form.two_way.unwrap_or(jump.two_way);
    jump.max_radius = form.max_radius.map_or(jump.max_radius, |radius| radius.0);
    jump.keys = form.keys.map_or(jump.keys, |keys| keys.0);
    jump.tag = form.tag.map_or(jump.tag, |tag| tag.0);
    jump.storeys = [storey(form.from_storey, storeys)?, storey(form.to_storey, storeys)?];
    Ok(jump)
}

/// Its member of an object.
pub(super) fn obstacle_text(obstacle: &Obstacle) -> String {
    let (kind, obstacle) = match obstacle.solid() {
        Obstacle::Shape(shape) => ("shape", forms::shape_text(shape)),
        Obstacle::Wall(wall) => ("wall", forms::line_text(wall)),
        Obstacle::Disc(disc) => ("disc", forms::circle_text(disc)),
        // A kind that is newer than this crate: reading it back is an error, not a lost door.
        _ => ("unknown", "null".to_owned()),
    };
    format!(r#""{kind}": {obstacle}"#)
}

pub(super) fn door_text(door: &Door, storeys: &[&str]) -> String {
    let mut obstacle = obstacle_text(&door.obstacle);
    if matches!(door.obstacle, Obstacle::SeeThrough(_)) {
        obstacle += r#", "see_through": true"#;
    }
    let (name, Door { keys, open, .. }) = (serde_json::Value::from(&*door.name), door);
    let on = storey_text("storey", Some(door.storey).filter(|&it| it > 0), storeys);
    format!(r#"{{"name": {name}{on}, "keys": {keys}, "open": {open}, {obstacle}}}"#)
}

pub(super) fn jump_text(jump: &Jump, storeys: &[&str]) -> String {
    let [from, to] = [&jump.from, &jump.to].map(forms::point_text);
    let Jump { cost, two_way, max_radius, keys, tag, .. } = jump;
    let mut way = format!(r#""from": {from}, "to": {to}, "cost": {cost}, "two_way": {two_way}"#);
    if jump.spans != [Point::ZERO; 2] {
        let ends = [jump.from + jump.spans[0], jump.to + jump.spans[1]];
        let [from, to] = ends.each_ref().map(forms::point_text);
        way += &format!(r#", "from_end": {from}, "to_end": {to}"#);
    }
    let on = storey_text("from_storey", jump.storeys[0], storeys)
        + &storey_text("to_storey", jump.storeys[1], storeys);
    format!(r#"{{{way}{on}, "max_radius": {max_radius}, "keys": {keys}, "tag": {tag}}}"#)
}
