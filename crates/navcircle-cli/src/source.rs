//! The level that a command works on, and the options for reading it.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use navcircle::{Agent, CircleMap, NavMap};
use navcircle_draw::Picture;
use navcircle_formats::{Content, Opened, Options};

use crate::framing::Framing;
use crate::{changes, console, destination, progress, values};

const HEADING: &str = "Reading a level";

/// A level file, and how to read it.
#[derive(clap::Args)]
pub struct Source {
    /// A level (JSON, Tiled, LDtk, SVG, image, ROS, WKT, GeoJSON, .map, .mesh), circle map or baked map
    #[arg(value_name = "LEVEL")]
    pub file: PathBuf,

    /// A layer, class, property or value that blocks the way; may be repeated
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    blocked: Vec<String>,

    /// A layer, class, property or value that is floor; may be repeated
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    floor: Vec<String>,

    /// A layer, class, property or value to leave out; may be repeated
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    ignore: Vec<String>,

    /// A layer or class whose objects are doors; may be repeated
    #[arg(long = "door", value_name = "NAME", help_heading = HEADING)]
    doors: Vec<String>,

    /// Cover a layer, class, property, value or color with a kind of terrain; may be repeated
    #[arg(long, value_name = "KIND=NAME", help_heading = HEADING)]
    terrain: Vec<String>,

    /// How far a flattened curve may lie from the true one
    #[arg(long, value_name = "DISTANCE", value_parser = values::positive, help_heading = HEADING)]
    tolerance: Option<f64>,

    /// Smooth a scanned map's staircases by up to this distance, never taking a wall away
    #[arg(long, value_name = "DISTANCE", value_parser = values::positive, help_heading = HEADING)]
    simplify: Option<f64>,

    /// Open only this level of an LDtk world
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    level: Option<String>,

    /// Open the levels at this depth of an LDtk world [default: 0]
    #[arg(long, value_name = "N", help_heading = HEADING)]
    depth: Option<i32>,

    /// The Tiled project whose classes give default properties [default: the nearest]
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    project: Option<PathBuf>,

    /// Open the doors of this name, or the door of this number; may be repeated
    #[arg(long, value_name = "DOOR", help_heading = HEADING)]
    open_door: Vec<String>,

    /// Shut them; may be repeated
    #[arg(long, value_name = "DOOR", help_heading = HEADING)]
    shut_door: Vec<String>,

    /// Draw only this storey, with those before it dimmed [default: all]
    #[arg(long, value_name = "NAME", help_heading = "Pictures")]
    storey: Option<String>,
}

/// A level that is ready for queries.
pub struct World {
    pub map: NavMap,
    /// What the map was baked from, if it was drawn in circles.
    pub circles: Option<CircleMap>,
    pub y_up: bool,
    /// The columns and rows, if the level is a grid or an image.
    pub grid_size: Option<[usize; 2]>,
    /// The storey to draw, unless that is all of them.
    pub shown: Option<usize>,
}

impl Source {
    /// Reads the file, and prints its warnings.
    pub fn open(&self) -> Result<Opened> {
        let mut options = Options::default();
        options.blocked.clone_from(&self.blocked);
        options.floor.clone_from(&self.floor);
        options.ignore.clone_from(&self.ignore);
        options.doors.clone_from(&self.doors);
        options.terrain.clone_from(&self.terrain);
        options.level.clone_from(&self.level);
        options.project.clone_from(&self.project);
        options.tolerance = self.tolerance;
        options.simplify = self.simplify;
        options.depth = self.depth;

        let opened = progress::during("Reading", || navcircle_formats::open(&self.file, &options));
        // The alternate form leaves out what only a programmer needs.
        let opened = opened.map_err(|error| anyhow!("{error:#}"))?;
        for warning in &opened.warnings {
            console::note("warning", format_args!("{}: {warning}", self.file.display()));
        }
        Ok(opened)
    }

    /// Reads and bakes it, unless one of `outputs` would replace a file that it refers to.
    pub fn load(&self, outputs: &[PathBuf]) -> Result<World> {
        let opened = self.open()?;
        destination::check(
            outputs.iter().map(PathBuf::as_path),
            opened.files.iter().map(PathBuf::as_path),
        )?;
        self.bake(opened)
    }

    pub fn bake(&self, opened: Opened) -> Result<World> {
        let (y_up, file) = (opened.y_up, || self.file.display().to_string());
        let grid_size = opened.grid_size;
        let (mut map, circles) = progress::during("Baking", || match opened.content {
            Content::Circles(circles) => {
                Ok((circles.baked().with_context(file)?.clone(), Some(circles)))
            }
            Content::Baked(map) => Ok((map, None)),
            _ => anyhow::Ok((opened.bake()?, None)),
        })?;
        for (names, open) in [(&self.open_door, true), (&self.shut_door, false)] {
            for name in names {
                changes::set_door(&mut map, name, open).with_context(file)?;
            }
        }
        map.refresh();
        for warning in map.jump_warnings(0.0) {
            console::note("warning", format_args!("{}: {warning}", file()));
        }
        let shown =
            self.storey.as_ref().map(|name| map.storey(name)).transpose().context("--storey")?;
        Ok(World { map, circles, y_up, grid_size, shown })
    }

    /// Refuses a job that only the baked map can do, if that would break the rules of a circle map.
    pub fn ensure_no_link_rules(&self, world: &World, job: &str) -> Result<()> {
        let file = self.file.display();
        ensure!(
            !world.has_link_rules(),
            "{file}: {job} cannot honor one-way or costly links, or closed ones between circles that overlap"
        );
        Ok(())
    }
}

impl World {
    /// Whether it has drawn links whose rules the baked map does not know: one-way or costly ones,
    /// or a closed one whose circles overlap and so leave floor between them.
    pub fn has_link_rules(&self) -> bool {
        let Some(map) = &self.circles else { return false };
        map.links().iter().any(|link| {
            let (a, b) = (map.circles()[link.from], map.circles()[link.to]);
            let overlaps = a.center.distance(b.center) < a.radius + b.radius;
            if link.closed { overlaps } else { link.one_way || link.cost != 1.0 }
        })
    }

    /// Prints and returns those beyond what the bake has warned of.
    pub fn warn_of_tight_jumps(&self, radius: f64) -> Vec<String> {
        let (mut warnings, known) = (self.map.jump_warnings(radius), self.map.jump_warnings(0.0));
        warnings.retain(|warning| !known.contains(warning));
        warnings.iter().for_each(|warning| console::note("warning", format_args!("{warning}")));
        warnings
    }

    pub fn prepare(&mut self, agent: Agent) -> Result<()> {
        self.warn_of_tight_jumps(agent.radius);
        let task = format!("Preparing radius {}", agent.radius);
        progress::during(&task, || self.map.prepare(agent)).context(task)
    }

    /// The floor, as an agent of this radius sees it.
    pub fn floor_picture(&self, framing: &Framing, radius: f64) -> Picture {
        let mut picture = framing.picture(self.map.bounds(), self.y_up);
        match self.shown.filter(|_| self.map.storeys().len() > 1) {
            Some(storey) => picture.one_storey(&self.map, storey),
            None => picture.floor(&self.map, radius),
        }
        picture
    }

    /// The same with its circles.
    pub fn picture(&self, framing: &Framing, radius: f64) -> Picture {
        let mut picture = self.floor_picture(framing, radius);
        match &self.circles {
            Some(circles) => picture.circle_map(circles),
            None if self.map.storeys().len() > 1 => {}
            None => picture.baked_circles(&self.map, radius),
        }
        picture
    }
}
