//! Costs, and shapes of terrain.

use std::cell::RefCell;

use js_sys::Object;
use navcircle::{Costs, NavMap, Shape};
use wasm_bindgen::{JsCast, JsValue};

use crate::{Fault, Fields, FromJs};

thread_local! {
    /// Costs that a map has checked, each with the object that stands for them.
    static CHECKED: RefCell<Vec<(Costs, JsValue)>> = RefCell::default();
}

/// A factor for each kind, from an object such as `{ swamp: 4, lake: "never" }`.
pub struct Factors(Vec<(String, f64)>);

struct Factor(f64);

impl FromJs for Factor {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let never = value.as_string().filter(|word| word == "never").map(|_| Costs::NEVER);
        never
            .or(value.as_f64())
            .map(Self)
            .ok_or_else(|| Fault::expected("a number or \"never\"", value))
    }
}

impl FromJs for Factors {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let fields = Fields::loose(value, "an object with a factor for each kind")?;
        let kinds = Object::keys(value.unchecked_ref::<Object>());
        let factor = |kind: String| fields.get::<Factor>(&kind).map(|factor| (kind, factor.0));
        kinds
            .iter()
            .filter_map(|kind| kind.as_string())
            .map(factor)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl Factors {
    /// The object that agents carry these as.
    pub fn checked_by(self, map: &NavMap) -> Result<JsValue, navcircle::Error> {
        let costs = map.costs(self.0)?;
        Ok(CHECKED.with_borrow_mut(|checked| {
            let index = checked.iter().position(|entry| entry.0 == costs).unwrap_or(checked.len());
            if index == checked.len() {
                checked.push((costs, Object::new().into()));
            }
            checked[index].1.clone()
        }))
    }
}

impl FromJs for Costs {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let found = CHECKED.with_borrow(|all| all.iter().find(|it| it.1 == *value).map(|it| it.0));
        found.ok_or_else(|| Fault::expected("what map.costs() returns", value))
    }
}

impl FromJs for (String, Shape) {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let fields = Fields::only(value, &["kind", "shape"])?;
        Ok((fields.get("kind")?, fields.get("shape")?))
    }
}
