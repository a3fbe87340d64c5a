//! Shapes and circles, also as engines such as Phaser and PixiJS hold them.

use navcircle::{Circle, Point, Shape};
use wasm_bindgen::JsValue;

use crate::levels::lines;
use crate::plain::length_of;
use crate::{Fault, Fields, FromJs, Line};

impl FromJs for Shape {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        if length_of(value).is_some() {
            return Ok(Line::from_js(value)?.0.into());
        }
        let fields = Fields::loose(value, "a shape")?;
        if fields.has("width") {
            return rectangle(value, &fields);
        }
        if fields.has("r") || fields.has("radius") {
            return Circle::from_js(value).map(Self::from);
        }
        let fields = Fields::only(value, &["outer", "holes"])?;
        Ok(Self { outer: fields.get::<Line>("outer")?.0, holes: lines(&fields, "holes")? })
    }
}

fn rectangle(value: &JsValue, fields: &Fields) -> Result<Shape, Fault> {
    let corner = Point::from_js(value)?;
    let opposite = corner + Point::new(fields.get("width")?, fields.get("height")?);
    // Sprites, tiles and ellipses have the same four properties, but x and y are no corner.
    let left: Option<f64> = fields.get("left")?;
    if fields.has("getBounds") || left.is_some_and(|left| left != corner.x && left != opposite.x) {
        return Err(Fault::new("its x and y may not be its corner: pass its bounds"));
    }
    Ok(Shape::rectangle(corner, opposite))
}

impl FromJs for Circle {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let fields = Fields::loose(value, "{ x, y, r }")?;
        let center = Point::from_js(value)?;
        let key = if fields.has("radius") && !fields.has("r") { "radius" } else { "r" };
        let radius: f64 = fields.get(key)?;
        // A physics body has a radius too.
        if radius > 0.0 && fields.has("center") && fields.get("left").ok() == Some(center.x) {
            return Err(Fault::new("its x and y are its corner: pass its center and its radius"));
        }
        Ok(Self::new(center, radius))
    }
}
