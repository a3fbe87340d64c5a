//! Baking a map, saving it, and what it is made of.

use navcircle::{Agent, Circle};
use navcircle_js_values::{Bakeable, flat, list, read};
use wasm_bindgen::prelude::*;

use crate::Thrown;

/// A level's largest empty circles. One bake serves agents of every size.
#[wasm_bindgen]
pub struct NavMap(pub(crate) navcircle::NavMap);

#[wasm_bindgen]
impl NavMap {
    /// Bakes a level or a circle map, or loads the bytes of one that was baked before.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Blueprint | Drawing | Uint8Array | ArrayBuffer")]
        level: &JsValue,
    ) -> Thrown<Self> {
        Ok(Self(read::<Bakeable>("level", level)?.bake()?))
    }

    /// The content of a `.navc` file, with the prepared radii.
    #[wasm_bindgen(js_name = toBytes)]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    /// Makes queries for this agent or radius faster. Their answers stay the same.
    pub fn prepare(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
    ) -> Thrown<()> {
        Ok(self.0.prepare(read::<Agent>("agent", agent)?)?)
    }

    /// The radii that have been prepared.
    #[wasm_bindgen(js_name = preparedRadii)]
    pub fn prepared_radii(&self) -> Vec<f64> {
        self.0.prepared_radii().collect()
    }

    /// The largest empty circles: x, y and radius of each.
    pub fn circles(&self) -> Vec<f64> {
        self.0
            .circles()
            .flat_map(|Circle { center, radius }| [center.x, center.y, radius])
            .collect()
    }

    /// The links between the circles: two indices for each.
    pub fn links(&self) -> Vec<usize> {
        self.0.links().flatten().collect()
    }

    /// The walls, as closed rings to fill even-odd: of all storeys, or of one.
    #[wasm_bindgen(unchecked_return_type = "Float64Array[]")]
    pub fn outline(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] storey: &JsValue,
    ) -> Thrown<JsValue> {
        let storey: Option<usize> = read("storey", storey)?;
        let rings = storey.map_or_else(|| self.0.outline(), |storey| self.0.outline_on(storey));
        Ok(list(rings.into_iter().map(flat)))
    }

    /// The least x and y of the floor, then the greatest.
    pub fn bounds(&self) -> Vec<f64> {
        flat([self.0.bounds().min, self.0.bounds().max])
    }

    /// The area that a point can walk on.
    #[wasm_bindgen(getter = floorArea)]
    pub fn floor_area(&self) -> f64 {
        self.0.floor_area()
    }

    /// Distances that differ by less than this are the same to the map.
    #[wasm_bindgen(getter)]
    pub fn tolerance(&self) -> f64 {
        self.0.tolerance()
    }

    /// Whether the level's y axis points up. It is a note for whoever draws the map, saved with it.
    #[wasm_bindgen(getter = yUp)]
    pub fn y_up(&self) -> bool {
        self.0.y_up()
    }

    /// Sets that note.
    #[wasm_bindgen(setter = yUp)]
    pub fn set_y_up(&mut self, y_up: bool) {
        self.0.set_y_up(y_up);
    }

    /// A hash of the level and of every change to it. While it stays the same, so do all answers.
    #[wasm_bindgen(getter)]
    pub fn revision(&self) -> u64 {
        self.0.revision()
    }
}
