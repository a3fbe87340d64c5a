//! Obstacles, doors and jumps.

use navcircle::{Door, Jump, Obstacle, ObstacleId, Place, Point};
use wasm_bindgen::JsValue;

use crate::storeys::storey;
use crate::{Fault, Fields, FromJs, Line};

/// The one of `shape`, `disc` and `wall` that the object has.
fn obstacle(fields: &Fields) -> Result<Obstacle, Fault> {
    let solid = match (fields.get("shape")?, fields.get("disc")?, fields.get("wall")?) {
        (Some(shape), None, None) => Ok(Obstacle::Shape(shape)),
        (None, Some(disc), None) => Ok(Obstacle::Disc(disc)),
        (None, None, Some(Line(wall))) => Ok(Obstacle::Wall(wall)),
        _ => Err(Fault::new("it needs exactly one of shape, disc and wall")),
    };
    if fields.get::<Option<bool>>("see_through")? == Some(true) {
        solid.map(Obstacle::see_through)
    } else {
        solid
    }
}

impl FromJs for Obstacle {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let fields = Fields::loose(value, "{ shape }, { disc } or { wall }")?;
        if fields.has("x") {
            return FromJs::from_js(value).map(Self::Shape);
        }
        obstacle(&Fields::only(value, &["shape", "disc", "wall", "see_through"])?)
    }
}

impl FromJs for ObstacleId {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        u64::from_js(value).map(Self::from_bits)
    }
}

/// Reads a door for a map with these storeys.
pub fn door(value: &JsValue, storeys: &[String]) -> Result<Door, Fault> {
    let fields = Fields::only(
        value,
        &["shape", "disc", "wall", "see_through", "name", "keys", "open", "storey"],
    )?;
    let mut door = Door::new(obstacle(&fields)?);
    fields.update("name", &mut door.name)?;
    fields.update("keys", &mut door.keys)?;
    fields.update("open", &mut door.open)?;
    door.storey = storey(&fields, "storey", storeys)?.unwrap_or(0);
    Ok(door)
}

/// Reads a jump for a map with these storeys.
pub fn jump(value: &JsValue, storeys: &[String]) -> Result<Jump, Fault> {
    let keys = [
        "from",
        "to",
        "from_end",
        "to_end",
        "cost",
        "two_way",
        "max_radius",
        "keys",
        "tag",
        "from_storey",
        "to_storey",
    ];
    let fields = Fields::only(value, &keys)?;
    let [mut from, mut to] = [[fields.get::<Point>("from")?; 2], [fields.get("to")?; 2]];
    fields.update("from_end", &mut from[1])?;
    fields.update("to_end", &mut to[1])?;
    let mut jump = Jump::wide(from, to);
    fields.update("cost", &mut jump.cost)?;
    fields.update("two_way", &mut jump.two_way)?;
    fields.update("max_radius", &mut jump.max_radius)?;
    fields.update("keys", &mut jump.keys)?;
    fields.update("tag", &mut jump.tag)?;
    for (on, [end, key]) in
        jump.storeys.iter_mut().zip([["from", "from_storey"], ["to", "to_storey"]])
    {
        *on = storey(&fields, key, storeys)?.or(fields.get::<Place>(end)?.storey);
    }
    Ok(jump)
}
