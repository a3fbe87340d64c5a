//! `navcircle info`

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::mem::take;

use anyhow::Result;
use navcircle::{Bounds, Door, Point};
use navcircle_formats::{Geometry, Object};
use serde::Serialize;

use super::Outcome;
use crate::console::{Console, place, quoted, rounded};
use crate::source::{Source, World};

const EXAMPLES: &str = "\
Examples:
  navcircle info levels/temple.json
  navcircle info town.tmx --ignore \"Above Player\" --json";

/// The most objects that the text lists. JSON has them all.
const OBJECTS_LISTED: usize = 20;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also warn of jumps that an agent of this radius does not fit; may be repeated
    #[arg(long, value_name = "R", value_parser = crate::values::not_negative)]
    radius: Vec<f64>,

    #[command(flatten)]
    source: Source,
}

#[derive(Serialize)]
struct Info {
    format: String,
    floor_area: f64,
    bounds: [f64; 4],
    y_up: bool,
    circles: usize,
    links: usize,
    largest_radius: f64,
    prepared_radii: Vec<f64>,
    memory_bytes: usize,
    doors: Vec<Gate>,
    jumps: usize,
    kinds: Vec<String>,
    storeys: Vec<String>,
    layers: Vec<Layer>,
    unused_properties: Vec<String>,
    objects: Vec<Thing>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Gate {
    name: String,
    open: bool,
    keys: u64,
}

#[derive(Serialize)]
struct Layer {
    name: String,
    effect: String,
}

#[derive(Serialize)]
struct Thing {
    id: String,
    name: String,
    class: String,
    layer: String,
    shape: &'static str,
    center: [f64; 2],
    points: Vec<[f64; 2]>,
    properties: BTreeMap<String, String>,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Outcome> {
        let mut opened = self.source.open()?;
        let (format, mut warnings) = (opened.format.to_string(), take(&mut opened.warnings));
        let (layers, objects) = (take(&mut opened.layers), take(&mut opened.objects));
        let unused_properties = take(&mut opened.unused_properties);

        let world = self.source.bake(opened)?;
        warnings.extend(world.map.jump_warnings(0.0));
        for radius in self.radius.iter().copied().chain(world.map.prepared_radii()) {
            warnings.extend(world.warn_of_tight_jumps(radius));
        }
        let World { map, circles: drawn, y_up, .. } = world;
        let (circles, links) = match drawn {
            Some(drawn) => (drawn.circles().len(), drawn.links().len()),
            None => (map.circles().count(), map.links().count()),
        };
        let gate = |door: &Door| Gate { name: door.name.clone(), open: door.open, keys: door.keys };
        let Bounds { min, max } = map.bounds();
        console.report(Info {
            format,
            floor_area: map.floor_area(),
            bounds: [min.x, min.y, max.x, max.y],
            y_up,
            circles,
            links,
            largest_radius: map.circles().map(|circle| circle.radius).fold(0.0, f64::max),
            prepared_radii: map.prepared_radii().collect(),
            memory_bytes: map.memory(),
            doors: map.doors().iter().map(gate).collect(),
            jumps: map.jumps().len(),
            kinds: map.kinds().to_vec(),
            storeys: map.storeys().to_vec(),
            layers: layers
                .into_iter()
                .map(|it| Layer { name: it.name, effect: it.effect })
                .collect(),
            unused_properties,
            objects: objects.into_iter().map(Thing::from).collect(),
            warnings,
        })?;
        Ok(Outcome::Done)
    }
}

impl From<Object> for Thing {
    fn from(Object { id, name, class, layer, geometry, properties, .. }: Object) -> Self {
        let center = geometry.center().into();
        let (shape, points) = match geometry {
            Geometry::Point(point) => ("point", vec![point]),
            Geometry::Line(points) => ("line", points),
            Geometry::Area(shape) => ("area", shape.outer),
            _ => ("other", Vec::new()),
        };
        let points = points.into_iter().map(Point::into).collect();
        Self { id, name, class, layer, shape, center, points, properties }
    }
}

impl Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x0, y0, x1, y1] = self.bounds;
        let (min, max, y) =
            (place([x0, y0]), place([x1, y1]), if self.y_up { "up" } else { "down" });
        write!(f, "format          {}", self.format)?;
        let mut row = |name: &str, value: &dyn Display| write!(f, "\n{name:16}{value}");
        row("floor area", &rounded(self.floor_area))?;
        row("bounds", &format_args!("{min} to {max}, y {y}"))?;
        row("circles", &self.circles)?;
        row("links", &self.links)?;
        row("largest radius", &rounded(self.largest_radius))?;
        row("memory", &indicatif::DecimalBytes(self.memory_bytes as u64))?;
        for radius in &self.prepared_radii {
            row("prepared radius", radius)?;
        }
        for (number, Gate { name, open, keys }) in self.doors.iter().enumerate() {
            let state = if *open { "open" } else { "shut" };
            row("door", &format_args!("{number} {}: {state}, keys {keys}", quoted(name)))?;
        }
        if self.jumps > 0 {
            row("jumps", &self.jumps)?;
        }
        for storey in self.storeys.iter().filter(|_| self.storeys.len() > 1) {
            row("storey", &quoted(storey))?;
        }
        for kind in self.kinds.iter().filter(|_| self.kinds.len() > 1) {
            row("terrain", &quoted(kind))?;
        }
        for Layer { name, effect } in &self.layers {
            row("layer", &format_args!("{name}: {effect}"))?;
        }
        if !self.unused_properties.is_empty() {
            row("unused", &format_args!("tile properties {}", self.unused_properties.join(", ")))?;
        }
        for Thing { id, name, class, shape, center, .. } in self.objects.iter().take(OBJECTS_LISTED)
        {
            let class = if class.is_empty() { String::new() } else { format!(" ({class})") };
            let id = if id.is_empty() || id == name { String::new() } else { format!(", id {id}") };
            row(
                "object",
                &format_args!("{}{class}: {shape} at {}{id}", quoted(name), place(*center)),
            )?;
        }
        match self.objects.len().saturating_sub(OBJECTS_LISTED) {
            0 => Ok(()),
            more => row("", &format_args!("and {more} more: --json lists them all")),
        }
    }
}
