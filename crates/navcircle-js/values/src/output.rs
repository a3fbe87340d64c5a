//! Handing results to JavaScript.

use js_sys::{Array, Object, Reflect};
use navcircle::Point;
use wasm_bindgen::JsValue;

/// A point as the content of a `Float64Array`.
pub fn pair(point: Point) -> Vec<f64> {
    vec![point.x, point.y]
}

/// Points as the content of a `Float64Array`: x, y, x, y...
pub fn flat(points: impl IntoIterator<Item = Point>) -> Vec<f64> {
    points.into_iter().flat_map(<[f64; 2]>::from).collect()
}

/// A plain array.
pub fn list(items: impl IntoIterator<Item = impl Into<JsValue>>) -> JsValue {
    items.into_iter().map(Into::into).collect::<Array>().into()
}

/// A plain object that is being filled.
#[derive(Default)]
pub struct Record(Object);

impl Record {
    /// Sets a property.
    #[must_use]
    pub fn with(self, key: &str, value: impl Into<JsValue>) -> Self {
        // A new object refuses no property.
        _ = Reflect::set(&self.0, &key.into(), &value.into());
        self
    }
}

impl From<Record> for JsValue {
    fn from(record: Record) -> Self {
        record.0.into()
    }
}
