//! Paths for long bodies.

use navcircle::{Body, Place};
use navcircle_js_values::{Build, flat, read};
use wasm_bindgen::prelude::*;

use crate::Thrown;
use crate::map::NavMap;
use crate::path::{Path, outcome};

/// A way for a snake or a bus on which no link comes nearer to a wall than its half-width.
#[wasm_bindgen]
pub struct BodyPath(navcircle::BodyPath);

#[wasm_bindgen]
impl NavMap {
    /// Lays a body of rigid links out on free floor, and finds a way for all of it.
    #[wasm_bindgen(js_name = bodyPath, unchecked_return_type = "BodyPath | NoPath")]
    pub fn body_path(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] to: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Body")] body: &JsValue,
    ) -> Thrown<JsValue> {
        let (from, to): (Place, Place) = (read("from", from)?, read("to", to)?);
        let Build { half_width, links, keys, hinge_limit } = read("body", body)?;
        let mut body = Body::new(links, half_width)?.with_keys(keys);
        if let Some(limit) = hinge_limit {
            body = body.with_hinge_limit(limit)?;
        }
        outcome(self.0.body_path(from, to, &body).map(BodyPath))
    }
}

#[wasm_bindgen]
impl BodyPath {
    /// Tells a path from a `NoPath`.
    #[wasm_bindgen(getter, unchecked_return_type = "Found")]
    pub fn found(&self) -> bool {
        true
    }

    /// How far the head goes.
    #[wasm_bindgen(getter)]
    pub fn length(&self) -> f64 {
        self.0.head().length()
    }

    /// A copy of the head's path.
    pub fn head(&self) -> Path {
        Path(self.0.head().clone())
    }

    /// The ends of the links, head first, when the head has gone `distance`.
    #[wasm_bindgen(js_name = jointsAt)]
    pub fn joints_at(
        &self,
        #[wasm_bindgen(unchecked_param_type = "number")] distance: &JsValue,
    ) -> Thrown<Vec<f64>> {
        Ok(flat(self.0.joints_at(read("distance", distance)?)))
    }
}
