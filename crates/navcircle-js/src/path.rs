//! Paths, and the reasons for none.

use navcircle::{NoPath, Piece};
use navcircle_js_values::{Line, Record, flat, list, pair, read};
use wasm_bindgen::prelude::*;

use crate::Thrown;

/// Lines, arcs and jumps, joined end to end.
#[wasm_bindgen]
pub struct Path(pub(crate) navcircle::Path);

#[wasm_bindgen]
impl Path {
    /// Straight lines through points of your own. Nothing checks them against any walls.
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_param_type = "Line")] points: &JsValue) -> Thrown<Self> {
        Ok(Self(navcircle::Path::through(read::<Line>("points", points)?.0)?))
    }

    /// Tells a path from a `NoPath`.
    #[wasm_bindgen(getter, unchecked_return_type = "Found")]
    pub fn found(&self) -> bool {
        true
    }

    /// It is `partial` if the path ends as near as it can get to a goal that it cannot reach.
    #[wasm_bindgen(getter, unchecked_return_type = "'found' | 'partial'")]
    pub fn status(&self) -> String {
        if self.0.is_partial() { "partial" } else { "found" }.into()
    }

    /// The length of all pieces. A jump counts as its cost.
    #[wasm_bindgen(getter)]
    pub fn length(&self) -> f64 {
        self.0.length()
    }

    /// The pieces, in order.
    #[wasm_bindgen(unchecked_return_type = "Piece[]")]
    pub fn pieces(&self) -> JsValue {
        let records = self.0.pieces().iter().map(piece).enumerate();
        list(records.map(|(index, it)| {
            let it = if self.0.is_reversed(index) { it.with("reverse", true) } else { it };
            match self.0.storey_of(index) {
                0 => it,
                storey => it.with("storey", storey),
            }
        }))
    }

    /// The point at `distance` along the path, or the nearer end if that is off it.
    #[wasm_bindgen(js_name = positionAt)]
    pub fn position_at(
        &self,
        #[wasm_bindgen(unchecked_param_type = "number")] distance: &JsValue,
    ) -> Thrown<Vec<f64>> {
        Ok(pair(self.0.position_at(read("distance", distance)?)))
    }

    /// The index of the storey at `distance` along the path.
    #[wasm_bindgen(js_name = storeyAt)]
    pub fn storey_at(
        &self,
        #[wasm_bindgen(unchecked_param_type = "number")] distance: &JsValue,
    ) -> Thrown<usize> {
        Ok(self.0.place_at(read("distance", distance)?).storey.unwrap_or(0))
    }

    /// The direction of travel at `distance`, as a unit vector.
    #[wasm_bindgen(js_name = headingAt)]
    pub fn heading_at(
        &self,
        #[wasm_bindgen(unchecked_param_type = "number")] distance: &JsValue,
    ) -> Thrown<Vec<f64>> {
        Ok(pair(self.0.heading_at(read("distance", distance)?)))
    }

    /// The corners of straight lines that stray no farther than `maxError` from the path.
    pub fn polyline(
        &self,
        #[wasm_bindgen(js_name = maxError, unchecked_param_type = "number")] max_error: &JsValue,
    ) -> Thrown<Vec<f64>> {
        Ok(flat(self.0.polyline(read("maxError", max_error)?)?))
    }
}

fn piece(piece: &Piece) -> Record {
    let ends = Record::default().with("from", pair(piece.from())).with("to", pair(piece.to()));
    match *piece {
        Piece::Arc { center, radius, sweep, .. } => ends
            .with("kind", "arc")
            .with("center", pair(center))
            .with("radius", radius)
            .with("sweep", sweep),
        Piece::Jump { cost, tag, .. } => {
            ends.with("kind", "jump").with("cost", cost).with("tag", tag)
        }
        _ => ends.with("kind", "line"),
    }
}

/// What was found, or a `NoPath`. A query that makes no sense throws.
pub(crate) fn outcome(found: Result<impl Into<JsValue>, NoPath>) -> Thrown<JsValue> {
    found.map(Into::into).or_else(no_path)
}

pub(crate) fn no_path(reason: NoPath) -> Thrown<JsValue> {
    if reason.status().is_error() {
        return Err(reason.into());
    }
    let record = Record::default().with("found", false).with("status", reason.status().name());
    Ok(record.with("message", reason.to_string()).into())
}
