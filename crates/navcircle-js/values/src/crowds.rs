//! A crowd's settings and its members' goals.

use navcircle::{CrowdOptions, Goal, MemberId, MemberOptions, Path, Point};
use wasm_bindgen::JsValue;

use crate::{Fault, Fields, FromJs, Line};

impl FromJs for CrowdOptions {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let fields = Fields::only(value, &["neighbors", "horizon"])?;
        let mut options = Self::default();
        fields.update("neighbors", &mut options.neighbors)?;
        fields.update("horizon", &mut options.horizon)?;
        Ok(options)
    }
}

const MEMBER_OPTIONS: [&str; 11] = [
    "radius",
    "speed",
    "acceleration",
    "turnRate",
    "priority",
    "keys",
    "groups",
    "avoids",
    "links",
    "heading",
    "ownPhysics",
];

impl FromJs for MemberOptions {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let fields = Fields::only(value, &MEMBER_OPTIONS)?;
        let mut options = Self::new(fields.get("radius")?, fields.get("speed")?);
        options.acceleration = fields.get::<Option<_>>("acceleration")?.or(options.acceleration);
        options.turn_rate = fields.get::<Option<_>>("turnRate")?.or(options.turn_rate);
        options.heading = fields.get("heading")?;
        fields.update("priority", &mut options.priority)?;
        fields.update("keys", &mut options.keys)?;
        fields.update("groups", &mut options.groups)?;
        fields.update("avoids", &mut options.avoids)?;
        fields.update("links", &mut options.links)?;
        fields.update("ownPhysics", &mut options.own_physics)?;
        Ok(options)
    }
}

impl FromJs for MemberId {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        u64::from_js(value).map(Self::from_bits)
    }
}

impl FromJs for Goal {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        if value.is_null_or_undefined() {
            return Ok(Self::Stay);
        }
        let kinds = ["near", "chase", "through", "velocity"];
        let kind = Fields::loose(value, "a goal")
            .ok()
            .filter(|fields| !fields.has("x"))
            .and_then(|fields| kinds.into_iter().find(|kind| fields.has(kind)));
        let Some(kind) = kind else { return Point::from_js(value).map(Self::Point) };
        let keys = [kind, "distance"];
        let keeps_distance = matches!(kind, "near" | "chase");
        let fields = Fields::only(value, if keeps_distance { &keys } else { &keys[..1] })?;
        let distance = fields.get::<Option<f64>>("distance")?.unwrap_or(0.0);
        Ok(match kind {
            "near" => Self::Near { point: fields.get(kind)?, distance },
            "chase" => Self::Chase { member: fields.get(kind)?, distance },
            "through" => Self::Path(Path::through(fields.get::<Line>(kind)?.0)?),
            _ => Self::Velocity(fields.get(kind)?),
        })
    }
}
