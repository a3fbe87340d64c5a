//! `navcircle reach` and `navcircle sight`

use std::fmt::{self, Display};

use anyhow::Result;
use navcircle::{Agent, Point, Shape, View};
use navcircle_draw::{Color, Ink};
use serde::Serialize;

use super::Outcome;
use crate::answer::Answer;
use crate::console::{Console, counted, rounded};
use crate::framing::{self, Framing};
use crate::source::{Source, World};
use crate::values::{self, PictureFile, Whereabouts};
use crate::weighing::Weighing;
use crate::{advice, destination};

const REACH_EXAMPLES: &str = "\
Examples:
  navcircle reach levels/temple.json --from 14,52 --within 60 --radius 1 --draw reach.png
  navcircle reach levels/county.json --from 5,32 --within 30 --cost road=0.35 --cost wood=4 --json";

const SIGHT_EXAMPLES: &str = "\
Examples:
  navcircle sight levels/temple.json --from 102,30 --draw sight.png
  navcircle sight levels/temple.json --from 14,52 --within 40 --facing -30 --angle 90 --json";

/// Without `--max-error`, arcs stray by this share of the distance, or of the level's size.
const USUAL_ERROR: f64 = 1e-3;

#[derive(clap::Args)]
#[command(after_help = REACH_EXAMPLES)]
pub struct Reach {
    /// Where the disc stands; X,Y@STOREY names its storey
    #[arg(long, value_name = "X,Y", value_parser = values::whereabouts, allow_hyphen_values = true)]
    from: Whereabouts,

    /// How far it may go; with --cost, how much that may cost
    #[arg(long, value_name = "DISTANCE", value_parser = values::not_negative)]
    within: f64,

    /// The disc's radius
    #[arg(long, value_name = "R", default_value_t = 0.0, value_parser = values::not_negative)]
    radius: f64,

    /// The disc's keys for doors and jumps, a bit for each
    #[arg(long, value_name = "MASK", default_value_t = 0, value_parser = values::keys)]
    keys: u64,

    #[command(flatten)]
    weighing: Weighing,

    #[command(flatten)]
    showing: Showing,
}

#[derive(clap::Args)]
#[command(after_help = SIGHT_EXAMPLES)]
pub struct Sight {
    /// Where the eye is; X,Y@STOREY names its storey
    #[arg(long, value_name = "X,Y", value_parser = values::whereabouts, allow_hyphen_values = true)]
    from: Whereabouts,

    /// How far it sees [default: up to the walls]
    #[arg(long, value_name = "DISTANCE", value_parser = values::not_negative)]
    within: Option<f64>,

    /// The middle of its cone, from +x toward +y
    #[arg(long, value_name = "DEGREES", value_parser = values::heading, allow_hyphen_values = true)]
    #[arg(requires = "angle")]
    facing: Option<Point>,

    /// The whole width of its cone [default: all round]
    #[arg(long, value_name = "DEGREES", value_parser = values::not_negative, requires = "facing")]
    angle: Option<f64>,

    #[command(flatten)]
    showing: Showing,
}

#[derive(clap::Args)]
struct Showing {
    /// How far the outline may stray from an arc [default: a thousandth of the distance]
    #[arg(long, value_name = "DISTANCE", value_parser = values::positive)]
    max_error: Option<f64>,

    /// Draw the area: .svg or .png
    #[arg(long, value_name = "PICTURE", value_parser = values::picture)]
    draw: Option<PictureFile>,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    framing: Framing,
}

#[derive(Serialize)]
struct Area {
    status: &'static str,
    area: f64,
    shapes: Vec<Rings>,
}

#[derive(Serialize)]
struct Rings {
    outer: Vec<[f64; 2]>,
    holes: Vec<Vec<[f64; 2]>>,
}

impl Reach {
    pub fn run(self, console: &Console) -> Result<Outcome> {
        let world = self.showing.load()?;
        self.showing.source.ensure_no_link_rules(&world, "reach")?;
        let costs = self.weighing.on(&world.map)?;
        let agent = Agent::new(self.radius).with_keys(self.keys).with_costs(costs);
        let from = self.from.on(&world.map)?;
        match world.map.field_from(from, self.within, agent) {
            Ok(field) => {
                let max_error = self.showing.max_error(&world, self.within);
                let shapes = match world.shown {
                    Some(storey) => field.shapes_on(storey, max_error)?,
                    None => field.shapes(max_error)?,
                };
                self.showing.show(&world, &shapes, (from.point, self.radius), console)
            }
            Err(why) => {
                console.report(Answer::new(Err(&why), &world.map)?)?;
                advice::give(&world.map, from, from, agent, why);
                Ok(Outcome::NoPath)
            }
        }
    }
}

impl Sight {
    pub fn run(self, console: &Console) -> Result<Outcome> {
        let world = self.showing.load()?;
        let view = View::all_round().within(self.within.unwrap_or(f64::INFINITY));
        let cone = self.facing.zip(self.angle);
        let view = cone.map_or(view, |(facing, angle)| view.cone(facing, angle.to_radians()));
        let from = self.from.on(&world.map)?;
        let shape = world.map.sight(from, view, self.showing.max_error(&world, view.range))?;
        let shapes = Vec::from_iter((shape.outer.len() > 2).then_some(shape));
        self.showing.show(&world, &shapes, (from.point, 0.0), console)
    }
}

impl Showing {
    fn load(&self) -> Result<World> {
        let picture = self.draw.as_ref().map(|it| &*it.path);
        self.source.load(&destination::check(picture, [&*self.source.file])?)
    }

    fn max_error(&self, world: &World, distance: f64) -> f64 {
        let usual = USUAL_ERROR * distance.min(world.map.bounds().size().length());
        self.max_error.unwrap_or(usual.max(world.map.tolerance()))
    }

    fn show(
        &self,
        world: &World,
        shapes: &[Shape],
        (from, radius): (Point, f64),
        console: &Console,
    ) -> Result<Outcome> {
        if let Some(file) = &self.draw {
            let (mut picture, color) =
                (world.floor_picture(&self.framing, radius), Color::series(0));
            for shape in shapes {
                picture.shape(shape, Ink::Fill(color.with_opacity(0.3)));
                picture.shape(shape, Ink::Line(color, 1.5));
            }
            picture.dot(from, color);
            framing::save(&picture, file)?;
        }
        let listed = |ring: &Vec<Point>| ring.iter().map(|&point| point.into()).collect();
        let rings = |Shape { outer, holes }: &Shape| Rings {
            outer: listed(outer),
            holes: holes.iter().map(listed).collect(),
        };
        // Holes wind the other way, and so count against it.
        let twice = |ring: &[Point]| -> f64 {
            ring.windows(2).map(|pair| (pair[0] - ring[0]).cross(pair[1] - ring[0])).sum()
        };
        let area = shapes.iter().flat_map(Shape::rings).map(twice).sum::<f64>() / 2.0 + 0.0;
        console.report(Area {
            status: "found",
            area,
            shapes: shapes.iter().map(rings).collect(),
        })?;
        Ok(Outcome::Done)
    }
}

impl Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "found: area {} in {}", rounded(self.area), counted(self.shapes.len(), "shape"))
    }
}
