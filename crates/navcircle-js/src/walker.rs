//! Moving along a path at a speed.

use navcircle::{Agent, Place};
use navcircle_js_values::{Record, pair, read};
use wasm_bindgen::prelude::*;

use crate::Thrown;
use crate::chain::Chain;
use crate::map::NavMap;
use crate::path::Path;

/// Moves along a path at a speed, and stops exactly on its end.
#[wasm_bindgen]
pub struct Walker(navcircle::Walker);

#[wasm_bindgen]
impl Walker {
    /// Stands at the start of a copy of `path`. The speed is in level units a second.
    #[wasm_bindgen(constructor)]
    pub fn new(
        path: &Path,
        #[wasm_bindgen(unchecked_param_type = "number")] speed: &JsValue,
    ) -> Thrown<Self> {
        Ok(Self(navcircle::Walker::new(path.0.clone(), read("speed", speed)?)?))
    }

    /// Starts over on another path, at the same speed.
    pub fn follow(&mut self, path: &Path) {
        self.0.follow(path.0.clone());
    }

    /// Walks on, and returns the new position.
    pub fn advance(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] seconds: &JsValue,
    ) -> Thrown<Vec<f64>> {
        Ok(pair(self.0.advance(read("seconds", seconds)?)))
    }

    /// Like `advance`, and draws the chain along through every bend on the way.
    pub fn lead(
        &mut self,
        chain: &mut Chain,
        #[wasm_bindgen(unchecked_param_type = "number")] seconds: &JsValue,
    ) -> Thrown<Vec<f64>> {
        Ok(pair(self.0.lead(&mut chain.0, read("seconds", seconds)?)))
    }

    /// Keeps its path good as the map or the goal changes. Call it each frame before `advance`: it
    /// costs next to nothing until one does.
    #[wasm_bindgen(unchecked_return_type = "Replanned")]
    pub fn replan(
        &mut self,
        map: &NavMap,
        #[wasm_bindgen(unchecked_param_type = "Point")] goal: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
    ) -> Thrown<JsValue> {
        let (goal, agent): (Place, Agent) = (read("goal", goal)?, read("agent", agent)?);
        let replanned = self.0.replan(&map.0, goal, agent);
        let route = replanned.route.name();
        Ok(Record::default().with("route", route).with("pushedOut", replanned.pushed_out).into())
    }

    /// A copy of the path that it is on.
    pub fn path(&self) -> Path {
        Path(self.0.path().clone())
    }

    /// Where it stands.
    pub fn position(&self) -> Vec<f64> {
        pair(self.0.position())
    }

    /// The index of the storey that it is on.
    #[wasm_bindgen(getter)]
    pub fn storey(&self) -> usize {
        self.0.storey()
    }

    /// The way it faces, as a unit vector.
    pub fn heading(&self) -> Vec<f64> {
        pair(self.0.heading())
    }

    /// The distance from the start of the path.
    #[wasm_bindgen(getter)]
    pub fn walked(&self) -> f64 {
        self.0.walked()
    }

    /// The distance to the end of the path.
    #[wasm_bindgen(getter)]
    pub fn remaining(&self) -> f64 {
        self.0.remaining()
    }

    /// Whether it stands on the end of the path.
    #[wasm_bindgen(getter = hasArrived)]
    pub fn has_arrived(&self) -> bool {
        self.0.has_arrived()
    }

    /// In level units a second. Zero pauses.
    #[wasm_bindgen(getter)]
    pub fn speed(&self) -> f64 {
        self.0.speed()
    }

    #[wasm_bindgen(setter)]
    pub fn set_speed(&mut self, speed: f64) -> Thrown<()> {
        Ok(self.0.set_speed(speed)?)
    }
}
