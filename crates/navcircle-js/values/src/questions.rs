//! Views, and what to get in range of.

use navcircle::{Place, Shape, View};
use wasm_bindgen::JsValue;

use crate::{Fault, Fields, FromJs};

/// A view, which by default is all round and without a range.
pub struct Looking(pub View);

impl FromJs for Looking {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let (fields, mut view) =
            (Fields::only(value, &["range", "facing", "angle"])?, View::all_round());
        fields.update("range", &mut view.range)?;
        fields.update("facing", &mut view.facing)?;
        fields.update("angle", &mut view.angle)?;
        Ok(Self(view))
    }
}

/// In the form of a member's goal.
pub struct Aim {
    /// A point, or else a shape.
    pub target: Result<Place, Shape>,
    /// How near to get.
    pub distance: f64,
    /// Whether the target must be seen from there.
    pub needs_sight: bool,
}

impl FromJs for Aim {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let fields = Fields::only(value, &["near", "nearShape", "distance", "needsSight"])?;
        let target = match (fields.get("near")?, fields.get("nearShape")?) {
            (Some(point), None) => Ok(point),
            (None, Some(shape)) => Err(shape),
            _ => return Err(Fault::new("it needs exactly one of near and nearShape")),
        };
        let needs_sight = fields.get::<Option<bool>>("needsSight")?.unwrap_or(true);
        Ok(Self { target, distance: fields.get("distance")?, needs_sight })
    }
}
