//! A crowd's settings and its members' goals.

use navcircle::{
    CrowdOptions, Formation, Goal, MemberId, MemberOptions, Order, Path, Place, Target,
};
use wasm_bindgen::JsValue;

use crate::storeys::storey_in;
use crate::{Fault, Fields, FromJs, Line};

impl FromJs for CrowdOptions {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let fields = Fields::only(value, &["neighbors", "horizon", "planning"])?;
        let mut options = Self::default();
        fields.update("neighbors", &mut options.neighbors)?;
        fields.update("horizon", &mut options.horizon)?;
        fields.update("planning", &mut options.planning)?;
        Ok(options)
    }
}

const MEMBER_OPTIONS: [&str; 16] = [
    "radius",
    "speed",
    "acceleration",
    "turnRate",
    "priority",
    "keys",
    "costs",
    "groups",
    "avoids",
    "links",
    "hingeLimit",
    "turningRadius",
    "reverseCost",
    "heading",
    "ownPhysics",
    "manualJumps",
];

impl FromJs for MemberOptions {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let fields = Fields::only(value, &MEMBER_OPTIONS)?;
        let mut options = Self::new(fields.get("radius")?, fields.get("speed")?);
        options.acceleration = fields.get::<Option<_>>("acceleration")?.or(options.acceleration);
        options.turn_rate = fields.get::<Option<_>>("turnRate")?.or(options.turn_rate);
        options.hinge_limit = fields.get("hingeLimit")?;
        options.turning_radius = fields.get("turningRadius")?;
        options.reverse_cost = fields.get("reverseCost")?;
        options.heading = fields.get("heading")?;
        fields.update("priority", &mut options.priority)?;
        fields.update("keys", &mut options.keys)?;
        fields.update("costs", &mut options.costs)?;
        fields.update("groups", &mut options.groups)?;
        fields.update("avoids", &mut options.avoids)?;
        fields.update("links", &mut options.links)?;
        fields.update("ownPhysics", &mut options.own_physics)?;
        fields.update("manualJumps", &mut options.manual_jumps)?;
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
        let kinds =
            ["near", "nearShape", "chase", "flee", "through", "velocity", "hold", "position"];
        let kind = Fields::loose(value, "a goal")
            .ok()
            .filter(|fields| !fields.has("x"))
            .and_then(|fields| kinds.into_iter().find(|kind| fields.has(kind)));
        let Some(kind) = kind else { return Place::from_js(value).map(Self::from) };
        if kind == "position" {
            return navcircle::Pose::from_js(value).map(Self::Pose);
        }
        // A target that is a point says its storey as any point does.
        let storey = storey_in(&Fields::loose(value, "a goal")?.get(kind)?)?;
        let on_storey = |goal| storey.into_iter().fold(goal, Self::on);
        if kind == "flee" {
            let fields = Fields::only(value, &[kind, "distance"])?;
            let member = fields.get(kind).map(Target::Member);
            let threat = member.or_else(|_| fields.get(kind).map(Target::Point))?;
            return Ok(on_storey(Self::Flee { threat, distance: fields.get("distance")? }));
        }
        let keys = [kind, "distance", "needsSight"];
        let keeps_distance = matches!(kind, "near" | "nearShape" | "chase");
        let fields = Fields::only(value, if keeps_distance { &keys } else { &keys[..1] })?;
        let distance = fields.get::<Option<f64>>("distance")?.unwrap_or(0.0);
        let needs_sight = fields.get::<Option<bool>>("needsSight")?.unwrap_or(true);
        let in_range = |target| Self::InRange { target, distance, needs_sight };
        Ok(match kind {
            "near" => on_storey(in_range(Target::Point(fields.get(kind)?))),
            "nearShape" => in_range(Target::Shape(fields.get(kind)?)),
            "chase" => in_range(Target::Member(fields.get(kind)?)),
            "hold" if fields.get(kind)? => Self::Hold,
            "hold" => Self::Stay,
            "through" => Self::Path(Path::through(fields.get::<Line>(kind)?.0)?),
            _ => Self::Velocity(fields.get(kind)?),
        })
    }
}

impl FromJs for Formation {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        Ok(match value.as_string().as_deref() {
            None => Self::Places(Line::from_js(value)?.0),
            Some("loose") => Self::Loose,
            Some("keep") => Self::Keep,
            Some("line") => Self::Line,
            Some("box") => Self::Box,
            Some(name) => {
                return Err(Fault::new(format_args!(
                    "\"{name}\" is none of loose, keep, line, box"
                )));
            }
        })
    }
}

impl FromJs for Order {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let fields = Fields::only(value, &["goal", "formation", "facing", "together"])?;
        if !fields.has("goal") {
            return Err(Fault::new("it has no goal"));
        }
        let mut order = Self::new(fields.get::<Goal>("goal")?);
        fields.update("formation", &mut order.formation)?;
        order.facing = fields.get("facing")?;
        order.together = order.formation != Formation::Loose;
        fields.update("together", &mut order.together)?;
        Ok(order)
    }
}
