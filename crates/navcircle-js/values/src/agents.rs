//! The sizes of those who move.

use navcircle::limits::MAX_COORDINATE;
use navcircle::{Agent, NoPath, Place, Pose, Vehicle};
use wasm_bindgen::JsValue;

use crate::{Fault, Fields, FromJs};

/// An agent's radius, within the limits.
pub struct Radius(pub f64);

impl FromJs for Radius {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let radius = f64::from_js(value)?;
        let is_valid = (0.0..=MAX_COORDINATE).contains(&radius);
        is_valid.then_some(Self(radius)).ok_or_else(|| Fault::new(NoPath::InvalidRadius))
    }
}

/// From a radius, or from an object with a radius and perhaps keys.
impl FromJs for Agent {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        if value.as_f64().is_some() {
            return Ok(Self::new(Radius::from_js(value)?.0));
        }
        Fields::loose(value, "a radius or { radius, keys }")?;
        let fields = Fields::only(value, &["radius", "keys", "jumps", "costs"])?;
        let mut agent = Self::new(fields.get::<Radius>("radius")?.0);
        fields.update("keys", &mut agent.keys)?;
        fields.update("jumps", &mut agent.jumps)?;
        fields.update("costs", &mut agent.costs)?;
        Ok(agent)
    }
}

/// The measures of a long body.
pub struct Build {
    /// How far it reaches to either side of its links.
    pub half_width: f64,
    /// Their lengths, from head to tail.
    pub links: Vec<f64>,
    /// The keys to doors that it holds.
    pub keys: u64,
    /// The greatest angle between neighboring links.
    pub hinge_limit: Option<f64>,
}

impl FromJs for Build {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let fields = Fields::only(value, &["halfWidth", "links", "keys", "hingeLimit"])?;
        let keys = fields.get::<Option<_>>("keys")?.unwrap_or(0);
        Ok(Self {
            half_width: fields.get("halfWidth")?,
            links: fields.get("links")?,
            keys,
            hinge_limit: fields.get("hingeLimit")?,
        })
    }
}

impl FromJs for Vehicle {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let names = ["radius", "turningRadius", "reverseCost", "links", "hingeLimit", "keys"];
        let fields = Fields::only(value, &names)?;
        let mut agent = Agent::new(fields.get::<Radius>("radius")?.0);
        fields.update("keys", &mut agent.keys)?;
        let links = fields.get::<Option<Vec<f64>>>("links")?.unwrap_or_default();
        let mut vehicle = Self::new(agent, fields.get("turningRadius")?)?.with_links(links)?;
        if let Some(cost) = fields.get("reverseCost")? {
            vehicle = vehicle.with_reverse(cost)?;
        }
        if let Some(limit) = fields.get("hingeLimit")? {
            vehicle = vehicle.with_hinge_limit(limit)?;
        }
        Ok(vehicle)
    }
}

/// From a point, or from an object with a position and perhaps a heading.
impl FromJs for Pose {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        if !Fields::loose(value, "a pose").is_ok_and(|it| it.has("position") && !it.has("x")) {
            return Place::from_js(value).map(Self::from);
        }
        let fields = Fields::only(value, &["position", "heading"])?;
        let mut pose = Self::from(fields.get::<Place>("position")?);
        pose.heading = fields.get("heading")?;
        Ok(pose)
    }
}
