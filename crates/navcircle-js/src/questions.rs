//! What a game asks beyond the way from one point to another.

use navcircle::{Agent, Place, Shape};
use navcircle_js_values::{Aim, Looking, Places, Record, flat, list, read};
use wasm_bindgen::prelude::*;

use crate::Thrown;
use crate::map::NavMap;
use crate::path::{Path, outcome};

/// The shortest ways between some places and all that lies within a distance of them, on the map
/// as it was when the field was made.
#[wasm_bindgen]
pub struct Field(navcircle::Field);

#[wasm_bindgen]
impl Field {
    /// Tells a field from a `NoPath`.
    #[wasm_bindgen(getter, unchecked_return_type = "Found")]
    pub fn found(&self) -> bool {
        true
    }

    /// The map's revision when the field was made.
    #[wasm_bindgen(getter)]
    pub fn revision(&self) -> u64 {
        self.0.revision()
    }

    /// The cost of the point's path, unless it is blocked, cut off or beyond the field's distance.
    pub fn distance(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] point: &JsValue,
    ) -> Thrown<Option<f64>> {
        Ok(self.0.distance(read::<Place>("point", point)?))
    }

    /// The shortest path from the field's start to the point, or from the point to its nearest goal.
    #[wasm_bindgen(unchecked_return_type = "Path | NoPath")]
    pub fn path(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] point: &JsValue,
    ) -> Thrown<JsValue> {
        outcome(self.0.path(read::<Place>("point", point)?).map(Path))
    }

    /// Where `distance` has an answer, as shapes whose outlines stray by at most `maxError`:
    /// on one storey, or on all as seen from above.
    #[wasm_bindgen(unchecked_return_type = "Outline[]")]
    pub fn shapes(
        &self,
        #[wasm_bindgen(js_name = maxError, unchecked_param_type = "number")] max_error: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] storey: &JsValue,
    ) -> Thrown<JsValue> {
        let max_error = read("maxError", max_error)?;
        let shapes = match read("storey", storey)? {
            Some(storey) => self.0.shapes_on(storey, max_error),
            None => self.0.shapes(max_error),
        };
        Ok(list(shapes?.into_iter().map(outline)))
    }
}

#[wasm_bindgen]
impl NavMap {
    /// The goal that is nearest by walking, as its index, and the path to it.
    #[wasm_bindgen(js_name = pathToNearest, unchecked_return_type = "Nearest | NoPath")]
    pub fn path_to_nearest(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Line")] goals: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
    ) -> Thrown<JsValue> {
        let (from, goals, agent) = among(from, ("goals", goals), agent)?;
        outcome(self.0.path_to_nearest(from, &goals, agent).map(nearest))
    }

    /// Up to `count` of the goals, the nearest first. It is empty if none can be reached.
    #[wasm_bindgen(js_name = pathsToNearest, unchecked_return_type = "Nearest[]")]
    pub fn paths_to_nearest(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Line")] goals: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] count: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
    ) -> Thrown<JsValue> {
        let (from, goals, agent) = among(from, ("goals", goals), agent)?;
        match self.0.paths_to_nearest(from, &goals, read("count", count)?, agent) {
            Err(fault) if fault.status().is_error() => Err(fault.into()),
            found => Ok(list(found.into_iter().flatten().map(nearest))),
        }
    }

    /// All that an agent can get to for at most `within`, which may be `Infinity`.
    #[wasm_bindgen(js_name = fieldFrom, unchecked_return_type = "Field | NoPath")]
    pub fn field_from(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] within: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
    ) -> Thrown<JsValue> {
        let (from, agent) = (read::<Place>("from", from)?, read::<Agent>("agent", agent)?);
        outcome(self.0.field_from(from, read("within", within)?, agent).map(Field))
    }

    /// The way to the nearest of the goals, from wherever that costs at most `within`.
    #[wasm_bindgen(js_name = fieldTo, unchecked_return_type = "Field | NoPath")]
    pub fn field_to(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Line")] goals: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] within: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
    ) -> Thrown<JsValue> {
        let (Places(goals), agent) = (read("goals", goals)?, read::<Agent>("agent", agent)?);
        outcome(self.0.field_to(&goals, read("within", within)?, agent).map(Field))
    }

    /// Whether the line between two points is clear of all but see-through obstacles.
    pub fn sees(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] to: &JsValue,
    ) -> Thrown<bool> {
        Ok(self.0.sees(read::<Place>("from", from)?, read::<Place>("to", to)?))
    }

    /// All that a point sees within a view. Arcs at its range stray by at most `maxError`.
    #[wasm_bindgen(unchecked_return_type = "Outline")]
    pub fn sight(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "View")] view: &JsValue,
        #[wasm_bindgen(js_name = maxError, unchecked_param_type = "number")] max_error: &JsValue,
    ) -> Thrown<JsValue> {
        let (from, Looking(view)) = (read::<Place>("from", from)?, read("view", view)?);
        Ok(outline(self.0.sight(from, view, read("maxError", max_error)?)?).into())
    }

    /// The shortest path to where the agent's center is within a distance of a point or a shape.
    #[wasm_bindgen(js_name = pathIntoRange, unchecked_return_type = "Path | NoPath")]
    pub fn path_into_range(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "InRange")] range: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
    ) -> Thrown<JsValue> {
        let (from, agent) = (read::<Place>("from", from)?, read::<Agent>("agent", agent)?);
        let Aim { target, distance, needs_sight } = read("range", range)?;
        let found = match target {
            Ok(point) => self.0.path_into_range(from, point, distance, needs_sight, agent),
            Err(shape) => {
                self.0.path_into_range_of_shape(from, &shape, distance, needs_sight, agent)
            }
        };
        outcome(found.map(Path))
    }

    /// The shortest path to where no threat sees any of the agent's disc.
    #[wasm_bindgen(js_name = pathIntoHiding, unchecked_return_type = "Path | NoPath")]
    pub fn path_into_hiding(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Line")] threats: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
    ) -> Thrown<JsValue> {
        let (from, threats, agent) = among(from, ("threats", threats), agent)?;
        outcome(self.0.path_into_hiding(from, &threats, agent).map(Path))
    }

    /// A path of at most `distance` away from the threats, which avoids dead ends where it can.
    #[wasm_bindgen(js_name = pathAway, unchecked_return_type = "Path | NoPath")]
    pub fn path_away(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Line")] threats: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] distance: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
    ) -> Thrown<JsValue> {
        let (from, threats, agent) = among(from, ("threats", threats), agent)?;
        outcome(self.0.path_away(from, &threats, read("distance", distance)?, agent).map(Path))
    }
}

fn among(
    from: &JsValue,
    (name, points): (&str, &JsValue),
    agent: &JsValue,
) -> Thrown<(Place, Vec<Place>, Agent)> {
    Ok((read("from", from)?, read::<Places>(name, points)?.0, read("agent", agent)?))
}

fn nearest((goal, path): (usize, navcircle::Path)) -> Record {
    Record::default().with("found", true).with("goal", goal).with("path", Path(path))
}

fn outline(Shape { outer, holes }: Shape) -> Record {
    Record::default().with("outer", flat(outer)).with("holes", list(holes.into_iter().map(flat)))
}
