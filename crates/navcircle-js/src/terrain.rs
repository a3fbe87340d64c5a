//! Kinds of terrain, and their costs.

use navcircle::{Place, Shape};
use navcircle_js_values::{Factors, flat, list, read};
use wasm_bindgen::prelude::*;

use crate::Thrown;
use crate::map::NavMap;
use crate::path::Path;
use crate::storeys::or_first;

#[wasm_bindgen]
impl NavMap {
    /// Checks a factor for each kind of terrain, and returns them for agents to carry. A kind that
    /// is not named has the factor 1, and one that is `"never"` is a wall.
    #[wasm_bindgen(unchecked_return_type = "Costs")]
    pub fn costs(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Factors")] factors: &JsValue,
    ) -> Thrown<JsValue> {
        Ok(read::<Factors>("factors", factors)?.checked_by(&self.0)?)
    }

    /// `ground`, and each kind of terrain that the map has ever had.
    pub fn kinds(&self) -> Vec<String> {
        self.0.kinds().to_vec()
    }

    /// The kind of terrain at a point.
    #[wasm_bindgen(js_name = kindAt)]
    pub fn kind_at(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] point: &JsValue,
    ) -> Thrown<String> {
        Ok(self.0.kind_at(read::<Place>("point", point)?).into())
    }

    /// All that is of one kind, also beneath the walls, as closed rings to fill even-odd.
    #[wasm_bindgen(unchecked_return_type = "Float64Array[]")]
    pub fn terrain(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] kind: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] storey: &JsValue,
    ) -> Thrown<JsValue> {
        let shape = self.0.terrain_on(or_first(storey)?, &read::<String>("kind", kind)?);
        let rings = shape.rings().filter(|ring| !ring.is_empty());
        Ok(list(rings.map(|ring| flat(ring.iter().copied()))))
    }

    /// Covers the terrain within a shape with a kind, which may be new. Painting `ground` erases.
    pub fn paint(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] kind: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Area")] shape: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] storey: &JsValue,
    ) -> Thrown<()> {
        Ok(self.0.paint_on(
            or_first(storey)?,
            &read::<String>("kind", kind)?,
            read::<Shape>("shape", shape)?,
        )?)
    }
}

#[wasm_bindgen]
impl Path {
    /// Its length in each kind of terrain times the agent's factor for that, and its jumps.
    #[wasm_bindgen(getter)]
    pub fn cost(&self) -> f64 {
        self.0.cost()
    }

    /// The kind of terrain at `distance`, if the agent had costs.
    #[wasm_bindgen(js_name = kindAt)]
    pub fn kind_at(
        &self,
        #[wasm_bindgen(unchecked_param_type = "number")] distance: &JsValue,
    ) -> Thrown<Option<String>> {
        Ok(self.0.kind_at(read("distance", distance)?).map(String::from))
    }
}
