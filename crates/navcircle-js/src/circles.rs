//! Maps that are drawn as circles and links.

use navcircle::{Circle, CircleLink, Point};
use navcircle_js_values::{Radius, Record, flat, list, read};
use wasm_bindgen::prelude::*;

use crate::Thrown;
use crate::path::{Path, outcome};

/// Circles and links. The floor is every circle, and the convex hull of each linked pair.
#[wasm_bindgen]
pub struct CircleMap(navcircle::CircleMap);

#[wasm_bindgen]
impl CircleMap {
    /// Checks and indexes a drawing.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Drawing")] drawing: &JsValue,
    ) -> Thrown<Self> {
        read("drawing", drawing).map(Self)
    }

    /// The way from circle to circle in one of the walking styles.
    #[wasm_bindgen(unchecked_return_type = "Path | NoPath")]
    pub fn path(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] to: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] radius: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Style")] style: &JsValue,
    ) -> Thrown<JsValue> {
        let (from, to): (Point, Point) = (read("from", from)?, read("to", to)?);
        let style = read::<String>("style", style)?.parse()?;
        outcome(self.0.path(from, to, read::<Radius>("radius", radius)?.0, style).map(Path))
    }

    /// The indices of the circles on the way, if there is one.
    pub fn route(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] to: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] radius: &JsValue,
    ) -> Thrown<Option<Vec<usize>>> {
        let Radius(radius) = read("radius", radius)?;
        Ok(self.0.route(read::<Point>("from", from)?, read::<Point>("to", to)?, radius).ok())
    }

    /// The index of the circle that a point belongs to, for an agent of this radius.
    #[wasm_bindgen(js_name = nearestCircle)]
    pub fn nearest_circle(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] point: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] radius: &JsValue,
    ) -> Thrown<Option<usize>> {
        let Radius(radius) = read("radius", radius)?;
        Ok(self.0.nearest_circle(read::<Point>("point", point)?, radius))
    }

    /// Closes or opens the link with this index.
    #[wasm_bindgen(js_name = setClosed)]
    pub fn set_closed(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] link: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "boolean")] closed: &JsValue,
    ) -> Thrown<()> {
        Ok(self.0.set_closed(read("link", link)?, read("closed", closed)?)?)
    }

    /// For each link, the four corners of the floor between its circles. The first two are the ends
    /// of one outer tangent, and the last two of the other. None if one circle holds the other.
    #[wasm_bindgen(unchecked_return_type = "Float64Array[]")]
    pub fn tangents(&self) -> JsValue {
        let circles = self.0.circles();
        list(self.0.links().iter().map(|link| {
            let tangents = circles[link.from].outer_tangents(circles[link.to]);
            flat(tangents.into_iter().flat_map(|[[a, b], [d, c]]| [a, b, c, d]))
        }))
    }

    /// The least x and y of the floor, then the greatest.
    pub fn bounds(&self) -> Vec<f64> {
        flat([self.0.bounds().min, self.0.bounds().max])
    }

    /// The drawing. So `JSON.stringify(map)` makes a file that the program reads.
    #[wasm_bindgen(js_name = toJSON, unchecked_return_type = "Required<Drawing>")]
    pub fn to_json(&self) -> JsValue {
        let circles = list(self.0.circles().iter().map(circle));
        Record::default()
            .with("circles", circles)
            .with("links", list(self.0.links().iter().map(link)))
            .into()
    }
}

fn circle(&Circle { center, radius }: &Circle) -> Record {
    Record::default().with("x", center.x).with("y", center.y).with("r", radius)
}

fn link(link: &CircleLink) -> JsValue {
    let CircleLink { from, to, one_way, cost, closed, .. } = *link;
    if *link == [from, to].into() {
        return list([from, to]);
    }
    let ends = Record::default().with("from", from).with("to", to);
    ends.with("one_way", one_way).with("cost", cost).with("closed", closed).into()
}
