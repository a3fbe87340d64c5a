//! Places on storeys, and the joins between storeys.

use navcircle::{Place, Point};
use wasm_bindgen::JsValue;

use crate::{Fault, Fields, FromJs, Line, Record};

/// From any point. An object may have the index of its `storey`.
impl FromJs for Place {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        Ok(Self { point: Point::from_js(value)?, storey: storey_in(value)? })
    }
}

pub(crate) fn storey_in(value: &JsValue) -> Result<Option<usize>, Fault> {
    Fields::loose(value, "").map_or(Ok(None), |fields| fields.get("storey"))
}

/// A place as `{ x, y, storey }`.
pub fn place(Place { point, storey }: Place) -> Record {
    Record::default().with("x", point.x).with("y", point.y).with("storey", storey.unwrap_or(0))
}

/// Whatever a [`Line`] is read from, with the storeys of those points that have one.
pub struct Places(pub Vec<Place>);

impl FromJs for Places {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        if Line::is_flat(value) {
            return Ok(Self(Line::from_js(value)?.0.into_iter().map(Place::from).collect()));
        }
        Vec::from_js(value).map(Self)
    }
}

/// The index of the storey that a property gives, by that index or by one of the `names`.
pub(crate) fn storey(fields: &Fields, key: &str, names: &[String]) -> Result<Option<usize>, Fault> {
    let Ok(name) = fields.get::<String>(key) else { return fields.get(key) };
    let unknown = || Fault::new(format_args!("\"{name}\" is none of {}", names.join(", ")));
    let index = names.iter().position(|known| *known == name);
    index.map(Some).ok_or_else(|| unknown().under(format_args!(".{key}")))
}
