//! Paths for vehicles, and driving them.

use navcircle::{Place, Point, Pose, Vehicle};
use navcircle_js_values::{flat, pair, read};
use wasm_bindgen::prelude::*;

use crate::Thrown;
use crate::map::NavMap;
use crate::path::{Path, outcome};

#[wasm_bindgen]
impl NavMap {
    /// Lines and arcs for a vehicle's rear axle. A piece that is driven backward has `reverse`.
    #[wasm_bindgen(js_name = vehiclePath, unchecked_return_type = "Path | NoPath | GaveUp")]
    pub fn vehicle_path(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Pose")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Pose")] to: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Vehicle")] vehicle: &JsValue,
    ) -> Thrown<JsValue> {
        let (from, to): (Pose, Pose) = (read("from", from)?, read("to", to)?);
        outcome(self.0.vehicle_path(from, to, &read("vehicle", vehicle)?).map(Path))
    }
}

/// A walker for a vehicle: it knows where the trailers are, and plans again from how they stand.
#[wasm_bindgen]
pub struct Driver(navcircle::Driver);

#[wasm_bindgen]
impl Driver {
    /// Stands straight, with nowhere to go yet. The speed is in level units a second.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Vehicle")] vehicle: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] position: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] heading: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] speed: &JsValue,
    ) -> Thrown<Self> {
        let vehicle: Vehicle = read("vehicle", vehicle)?;
        let (at, way): (Place, Point) = (read("position", position)?, read("heading", heading)?);
        Ok(Self(navcircle::Driver::new(vehicle, at, way, read("speed", speed)?)?))
    }

    /// Keeps it on a way to the goal: call it each frame before `advance`. It costs next to nothing
    /// until the map or the goal changes. Returns nothing, or why it has to stand still.
    #[wasm_bindgen(unchecked_return_type = "NoPath | GaveUp | undefined")]
    pub fn replan(
        &mut self,
        map: &NavMap,
        #[wasm_bindgen(unchecked_param_type = "Pose")] goal: &JsValue,
    ) -> Thrown<JsValue> {
        outcome(self.0.replan(&map.0, read::<Pose>("goal", goal)?).map(|()| JsValue::UNDEFINED))
    }

    /// Drives on, and returns the new position of the rear axle.
    pub fn advance(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] seconds: &JsValue,
    ) -> Thrown<Vec<f64>> {
        Ok(pair(self.0.advance(read("seconds", seconds)?)))
    }

    /// A copy of the path that it is on.
    pub fn path(&self) -> Path {
        Path(self.0.walker().path().clone())
    }

    /// The way it faces, as a unit vector, also while it stands or reverses.
    pub fn heading(&self) -> Vec<f64> {
        pair(self.0.heading())
    }

    /// The nose, the rear axle, and the axle of each trailer. A disc has one: its center.
    pub fn joints(&self) -> Vec<f64> {
        flat(self.0.joints().iter().copied())
    }

    /// The index of the storey that its rear axle is on.
    #[wasm_bindgen(getter)]
    pub fn storey(&self) -> usize {
        self.0.walker().storey()
    }

    /// Whether it stands on the end of its path.
    #[wasm_bindgen(getter = hasArrived)]
    pub fn has_arrived(&self) -> bool {
        self.0.walker().has_arrived()
    }

    /// In level units a second. Zero pauses.
    #[wasm_bindgen(getter)]
    pub fn speed(&self) -> f64 {
        self.0.walker().speed()
    }

    #[wasm_bindgen(setter)]
    pub fn set_speed(&mut self, speed: f64) -> Thrown<()> {
        Ok(self.0.set_speed(speed)?)
    }
}
