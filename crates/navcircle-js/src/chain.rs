//! Rigid links laid along a trail.

use navcircle::{Place, Point};
use navcircle_js_values::{Build, Line, flat, read};
use wasm_bindgen::prelude::*;

use crate::Thrown;
use crate::map::NavMap;

/// A jointed body, such as a snake or a train: rigid links that follow in the trail of a head.
#[wasm_bindgen]
pub struct Chain(pub(crate) navcircle::Chain);

#[wasm_bindgen]
impl Chain {
    /// The body of a head that has come along `trail`, oldest point first. If that is too short,
    /// the body goes on straight behind it.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Line")] trail: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Body")] body: &JsValue,
    ) -> Thrown<Self> {
        let (Line(trail), Build { half_width, links, .. }) =
            (read("trail", trail)?, read("body", body)?);
        Ok(Self(navcircle::Chain::along(trail, links, half_width)?))
    }

    /// Lays the body out anew behind `head`, clear of the walls. False if there is no room.
    #[wasm_bindgen(js_name = layOn)]
    pub fn lay_on(
        &mut self,
        map: &NavMap,
        #[wasm_bindgen(unchecked_param_type = "Point")] head: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] heading: &JsValue,
    ) -> Thrown<bool> {
        Ok(self.0.lay_on(&map.0, read::<Place>("head", head)?, read::<Point>("heading", heading)?))
    }

    /// Moves the head in a straight line, and the body after it.
    #[wasm_bindgen(js_name = moveTo)]
    pub fn move_to(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Point")] head: &JsValue,
    ) -> Thrown<()> {
        Ok(self.0.move_to(read::<Point>("head", head)?)?)
    }

    /// Makes the tail the head, and moves no joint. The body then backs up as it is moved.
    pub fn reverse(&mut self) {
        self.0.reverse();
    }

    /// Adds a link at the tail.
    pub fn grow(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] length: &JsValue,
    ) -> Thrown<()> {
        Ok(self.0.grow(read("length", length)?)?)
    }

    /// Takes off the last link and returns its length, unless only the head is left.
    pub fn shrink(&mut self) -> Option<f64> {
        self.0.shrink()
    }

    /// The head, then the back of each link.
    pub fn joints(&self) -> Vec<f64> {
        flat(self.0.joints().iter().copied())
    }

    /// Where each link's sprite goes: the x and y of its center, and its angle.
    pub fn links(&self) -> Vec<f64> {
        self.0.links().flat_map(|link| [link.center().x, link.center().y, link.angle()]).collect()
    }

    /// The radius to plan with, so that no link cuts into a wall at a corner.
    #[wasm_bindgen(getter = safeRadius)]
    pub fn safe_radius(&self) -> f64 {
        self.0.safe_radius()
    }

    /// The link nearest the head that touches the disc.
    #[wasm_bindgen(js_name = hitsCircle)]
    pub fn hits_circle(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Disc")] circle: &JsValue,
    ) -> Thrown<Option<usize>> {
        Ok(self.0.hits_circle(read("circle", circle)?))
    }

    /// The link nearest the head that touches `other`, and the link of it that it touches.
    #[wasm_bindgen(js_name = hitsChain)]
    pub fn hits_chain(&self, other: &Chain) -> Option<Vec<usize>> {
        self.0.hits_chain(&other.0).map(Vec::from)
    }

    /// The link nearest the head that touches a later one, and that one.
    #[wasm_bindgen(js_name = hitsItself)]
    pub fn hits_itself(&self) -> Option<Vec<usize>> {
        self.0.hits_itself().map(Vec::from)
    }
}
