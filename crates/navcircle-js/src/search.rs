//! Spreading one query over several frames.

use navcircle_js_values::read;
use wasm_bindgen::prelude::*;

use crate::Thrown;
use crate::map::NavMap;
use crate::path::{Path, outcome};
use crate::queries::trip;

/// A query that is worked on a little at a time.
#[wasm_bindgen]
pub struct Search(navcircle::Search);

#[wasm_bindgen]
impl Search {
    /// Begins the query.
    #[wasm_bindgen(constructor)]
    pub fn new(
        map: &NavMap,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] to: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
    ) -> Thrown<Self> {
        let (from, to, agent) = trip(from, to, agent)?;
        let mut search = navcircle::Search::new();
        search.begin(&map.0, from, to, agent);
        Ok(Self(search))
    }

    /// Goes on for about this many steps. Returns nothing until it has finished, and then what
    /// `NavMap.path` would. It begins again only if a change to the map could alter its answer.
    #[wasm_bindgen(unchecked_return_type = "Path | NoPath | undefined")]
    pub fn resume(
        &mut self,
        map: &NavMap,
        #[wasm_bindgen(unchecked_param_type = "number")] steps: &JsValue,
    ) -> Thrown<JsValue> {
        let mut path = navcircle::Path::default();
        match self.0.resume(&map.0, read("steps", steps)?, &mut path) {
            Some(found) => outcome(found.map(|()| Path(path))),
            None => Ok(JsValue::UNDEFINED),
        }
    }
}
