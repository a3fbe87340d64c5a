//! Levels and circle maps, in the same form as their JSON files.

use js_sys::Reflect;
use navcircle::{Circle, CircleLink, CircleMap, Error, Level, NavMap, Point};
use wasm_bindgen::JsValue;

use crate::plain::{item, length_of};
use crate::{Bytes, Fault, Fields, FromJs};

/// Points in a row, from an array of points or a flat one of x, y, x, y...
pub struct Line(pub Vec<Point>);

impl FromJs for Line {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        if !Reflect::get_u32(value, 0).is_ok_and(|first| first.as_f64().is_some()) {
            return Vec::from_js(value).map(Self);
        }
        match Vec::<f64>::from_js(value)?.as_chunks::<2>() {
            (pairs, []) => Ok(Self(pairs.iter().map(|&pair| pair.into()).collect())),
            _ => Err(Fault::new("the last x has no y")),
        }
    }
}

pub(crate) fn lines(fields: &Fields, key: &str) -> Result<Vec<Vec<Point>>, Fault> {
    let lines: Option<Vec<Line>> = fields.get(key)?;
    Ok(lines.into_iter().flatten().map(|line| line.0).collect())
}

impl FromJs for Level {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let fields = Fields::only(
            value,
            &["floors", "obstacles", "walls", "see_through", "doors", "jumps", "terrain"],
        )?;
        let mut level = Self::new();
        fields.update("floors", &mut level.floors)?;
        fields.update("obstacles", &mut level.obstacles)?;
        fields.update("see_through", &mut level.see_through)?;
        fields.update("doors", &mut level.doors)?;
        fields.update("jumps", &mut level.jumps)?;
        fields.update("terrain", &mut level.terrain)?;
        level.walls = lines(&fields, "walls")?;
        Ok(level)
    }
}

impl FromJs for CircleLink {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        if length_of(value) == Some(2) {
            return Ok([item(value, 0)?, item(value, 1)?].into());
        }
        let fields = Fields::only(value, &["from", "to", "one_way", "cost", "closed"])?;
        let mut link = Self::from([fields.get("from")?, fields.get("to")?]);
        fields.update("one_way", &mut link.one_way)?;
        fields.update("cost", &mut link.cost)?;
        fields.update("closed", &mut link.closed)?;
        Ok(link)
    }
}

impl FromJs for CircleMap {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let fields = Fields::only(value, &["circles", "links"])?;
        let links: Option<Vec<CircleLink>> = fields.get("links")?;
        Ok(Self::new(fields.get::<Vec<Circle>>("circles")?, links.unwrap_or_default())?)
    }
}

/// Whatever a level file can hold.
pub enum Bakeable {
    /// A level, or the outline of a circle map.
    Level(Level),
    /// A map that has been baked and saved.
    Saved(Vec<u8>),
}

impl Bakeable {
    /// Bakes or loads it.
    pub fn bake(self) -> Result<NavMap, Error> {
        match self {
            Self::Level(level) => NavMap::bake(&level),
            Self::Saved(bytes) => NavMap::from_bytes(&bytes),
        }
    }
}

impl FromJs for Bakeable {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        if Fields::loose(value, "a level or a circle map")?.has("circles") {
            return Ok(Self::Level(CircleMap::from_js(value)?.outline()));
        }
        match Bytes::from_js(value) {
            Ok(Bytes(saved)) => Ok(Self::Saved(saved)),
            Err(_) => Level::from_js(value).map(Self::Level),
        }
    }
}
