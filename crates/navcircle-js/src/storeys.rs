//! Floors that lie over one another.

use navcircle::Place;
use navcircle_js_values::{Line, list, place, read};
use wasm_bindgen::prelude::*;

use crate::Thrown;
use crate::map::NavMap;
use crate::queries::stand;

#[wasm_bindgen]
impl NavMap {
    /// The names of the storeys. A flat map has one, `ground`.
    #[wasm_bindgen(unchecked_return_type = "string[]")]
    pub fn storeys(&self) -> JsValue {
        list(self.0.storeys())
    }

    /// The index of the storey with this name.
    pub fn storey(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] name: &JsValue,
    ) -> Thrown<usize> {
        Ok(self.0.storey(&read::<String>("name", name)?)?)
    }

    /// The storey of each point on a line that starts at `from`, such as a chain's joints.
    #[wasm_bindgen(js_name = storeysAlong)]
    pub fn storeys_along(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Line")] points: &JsValue,
    ) -> Thrown<Vec<usize>> {
        let (from, Line(points)) = (read::<Place>("from", from)?, read("points", points)?);
        Ok(self.0.storeys_along(from, points).collect())
    }

    /// As `nearestPoint`, with the storey.
    #[wasm_bindgen(js_name = nearestPlace, unchecked_return_type = "Place | undefined")]
    pub fn nearest_place(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] point: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
    ) -> Thrown<JsValue> {
        let (point, agent) = stand("point", point, agent)?;
        Ok(self.0.nearest_place(point, agent).map(place).into())
    }

    /// As `randomPoint`, with the storey.
    #[wasm_bindgen(js_name = randomPlace, unchecked_return_type = "Place | undefined")]
    pub fn random_place(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Bits")] seed: &JsValue,
    ) -> Thrown<JsValue> {
        let (from, agent) = stand("from", from, agent)?;
        Ok(self.0.random_place(from, agent, read("seed", seed)?).map(place).into())
    }
}

/// The storey that a change is made on.
pub(crate) fn or_first(storey: &JsValue) -> Thrown<usize> {
    Ok(read::<Option<usize>>("storey", storey)?.unwrap_or(0))
}
