//! Levels and circle maps, in the same form as their JSON files.

use js_sys::Reflect;
use navcircle::{Circle, CircleLink, CircleMap, Error, Level, NavMap, Point};
use wasm_bindgen::JsValue;

use crate::plain::{item, length_of};
use crate::{Bytes, Fault, Fields, FromJs, door, jump};

/// Points in a row, from an array of points or a flat one of x, y, x, y...
pub struct Line(pub Vec<Point>);

impl Line {
    pub(crate) fn is_flat(value: &JsValue) -> bool {
        Reflect::get_u32(value, 0).is_ok_and(|first| first.as_f64().is_some())
    }
}

impl FromJs for Line {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        if !Self::is_flat(value) {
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

const LISTS: [&str; 7] =
    ["floors", "obstacles", "walls", "see_through", "doors", "jumps", "terrain"];

impl FromJs for Level {
    fn from_js(value: &JsValue) -> Result<Self, Fault> {
        let fields = Fields::only(value, &[&LISTS[..], &["storeys", "joins"]].concat())?;
        let storey_keys = [&LISTS[..], &["name"]].concat();
        let mut level = Self::new();
        fields.update("floors", &mut level.floors)?;
        // Any door or jump may name any storey, so the names come first.
        level.storeys = fields.each("storeys", |storey| {
            Ok((Fields::only(storey, &storey_keys)?.get("name")?, Self::new()))
        })?;
        let names = Vec::from_iter(level.all_storeys().map(|(name, _)| name.to_owned()));
        level = with_lists(level, &fields, &names)?;
        level.storeys = fields.each("storeys", |storey| {
            let (fields, mut level) = (Fields::loose(storey, "a storey")?, Self::new());
            fields.update("floors", &mut level.floors)?;
            Ok((fields.get("name")?, with_lists(level, &fields, &names)?))
        })?;
        for ([one, other], [from, to]) in fields.each("joins", join)? {
            level = level.join([&one, &other], from, to);
        }
        Ok(level)
    }
}

/// Reads all that stands on the floors of one storey.
fn with_lists(mut level: Level, fields: &Fields, storeys: &[String]) -> Result<Level, Fault> {
    fields.update("obstacles", &mut level.obstacles)?;
    fields.update("see_through", &mut level.see_through)?;
    level.doors = fields.each("doors", |it| door(it, storeys))?;
    level.jumps = fields.each("jumps", |it| jump(it, storeys))?;
    fields.update("terrain", &mut level.terrain)?;
    level.walls = lines(fields, "walls")?;
    Ok(level)
}

fn join(value: &JsValue) -> Result<([String; 2], [Point; 2]), Fault> {
    let fields = Fields::only(value, &["storeys", "edge"])?;
    let (storeys, Line(edge)): (Vec<String>, _) = (fields.get("storeys")?, fields.get("edge")?);
    let pairs = storeys.try_into().ok().zip(edge.try_into().ok());
    pairs.ok_or_else(|| Fault::new("it needs two storeys, and an edge of two points"))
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
