//! What can be asked of a baked map.

use navcircle::{Agent, Place};
use navcircle_js_values::{Places, Record, list, pair, read};
use wasm_bindgen::prelude::*;

use crate::Thrown;
use crate::map::NavMap;
use crate::path::{Path, outcome};

#[wasm_bindgen]
impl NavMap {
    /// The shortest path for an agent, or for a bare radius.
    #[wasm_bindgen(unchecked_return_type = "Path | NoPath")]
    pub fn path(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] to: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
    ) -> Thrown<JsValue> {
        let (from, to, agent) = trip(from, to, agent)?;
        outcome(self.0.path(from, to, agent).map(Path))
    }

    /// The shortest path to the goal or, if that is blocked or cut off, to the closest place that
    /// can be walked to. The path's `status` tells which.
    #[wasm_bindgen(js_name = pathToward, unchecked_return_type = "Path | NoPath")]
    pub fn path_toward(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] to: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
    ) -> Thrown<JsValue> {
        let (from, to, agent) = trip(from, to, agent)?;
        outcome(self.0.path_toward(from, to, agent).map(Path))
    }

    /// The shortest path from each start to one goal, from a single search.
    #[wasm_bindgen(js_name = pathsTo, unchecked_return_type = "(Path | NoPath)[]")]
    pub fn paths_to(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Line")] starts: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] goal: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
    ) -> Thrown<JsValue> {
        let ((goal, agent), Places(starts)) =
            (stand("goal", goal, agent)?, read("starts", starts)?);
        let paths = if starts.iter().any(|start| start.storey.is_some()) {
            starts.iter().map(|&start| self.0.path(start, goal, agent)).collect()
        } else {
            self.0.paths_to(&Vec::from_iter(starts.iter().map(|start| start.point)), goal, agent)
        }
        .into_iter();
        Ok(list(paths.map(|path| outcome(path.map(Path))).collect::<Thrown<Vec<_>>>()?))
    }

    /// Whether `path` would find a way, without the search for it.
    pub fn connects(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] to: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
    ) -> Thrown<bool> {
        let (from, to, agent) = trip(from, to, agent)?;
        Ok(self.0.connects(from, to, agent))
    }

    /// The radius of the widest agent that can walk from one point to the other, if any can.
    pub fn widest(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] to: &JsValue,
    ) -> Thrown<Option<f64>> {
        Ok(self.0.widest(read::<Place>("from", from)?, read::<Place>("to", to)?))
    }

    /// The distance to the nearest wall. It is 0 off the floor.
    pub fn clearance(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] point: &JsValue,
    ) -> Thrown<f64> {
        Ok(self.0.clearance(read::<Place>("point", point)?))
    }

    /// The nearest place where the agent fits, if there is one.
    #[wasm_bindgen(js_name = nearestPoint)]
    pub fn nearest_point(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] point: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
    ) -> Thrown<Option<Vec<f64>>> {
        let (point, agent) = stand("point", point, agent)?;
        Ok(self.0.nearest_point(point, agent).map(pair))
    }

    /// A point that the agent can walk to, if it fits at `from`. The same seed gives the same point.
    #[wasm_bindgen(js_name = randomPoint)]
    pub fn random_point(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Bits")] seed: &JsValue,
    ) -> Thrown<Option<Vec<f64>>> {
        let (from, agent) = stand("from", from, agent)?;
        Ok(self.0.random_point(from, agent, read("seed", seed)?).map(pair))
    }

    /// The first wall that the agent runs into on a straight line, if any.
    #[wasm_bindgen(unchecked_return_type = "Hit | undefined")]
    pub fn sweep(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] to: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
    ) -> Thrown<JsValue> {
        let (from, to, agent) = trip(from, to, agent)?;
        let hit = self.0.sweep(from, to.point, agent).map(|hit| {
            Record::default()
                .with("distance", hit.distance)
                .with("position", pair(hit.position))
                .with("normal", pair(hit.normal))
                .with("storey", hit.storey)
        });
        Ok(hit.into())
    }

    /// Whether the agent can still follow a path, for instance after the map has changed.
    #[wasm_bindgen(js_name = isClear)]
    pub fn is_clear(
        &self,
        path: &Path,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
    ) -> Thrown<bool> {
        Ok(self.0.is_clear(&path.0, read::<Agent>("agent", agent)?))
    }
}

pub(crate) fn trip(from: &JsValue, to: &JsValue, agent: &JsValue) -> Thrown<(Place, Place, Agent)> {
    Ok((read("from", from)?, read("to", to)?, read("agent", agent)?))
}

pub(crate) fn stand(name: &str, point: &JsValue, agent: &JsValue) -> Thrown<(Place, Agent)> {
    Ok((read(name, point)?, read("agent", agent)?))
}
