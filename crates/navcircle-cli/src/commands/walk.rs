//! `navcircle walk`

use std::fmt::{self, Display};
use std::iter::{once, repeat_n};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use navcircle::{Agent, Body, BodyPath, NoPath, Path, Place, Point, Style};
use navcircle_draw::{Color, Picture};
use serde::Serialize;

use super::Outcome;
use crate::answer::Answer;
use crate::console::{Console, rounded};
use crate::film::{Filming, MAX_FRAMES};
use crate::framing::{self, Framing};
use crate::source::{Source, World};
use crate::values::Whereabouts;
use crate::{advice, progress, values};

const EXAMPLES: &str = "\
Examples:
  navcircle walk levels/temple.json --from 26,52 --to 105,27 --radius 1.2 \\
      --links 16 --link-length 2.8 --draw snake.svg --animate
  navcircle walk levels/burrow.json --from 6,8 --to 94,46 --style closest-last --trace walk.csv";

/// At the default speed, the time that it takes to cross the level's longer side.
const CROSSING_SECONDS: f64 = 6.0;

/// The longest walk: some thirty years.
const MAX_SECONDS: f64 = 1e9;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Where the head starts; X,Y@STOREY names its storey
    #[arg(long, value_name = "X,Y", value_parser = values::whereabouts, allow_hyphen_values = true)]
    from: Whereabouts,

    /// Where it stops
    #[arg(long, value_name = "X,Y", value_parser = values::whereabouts, allow_hyphen_values = true)]
    to: Whereabouts,

    /// The disc's radius, or half the width of a body with links
    #[arg(long, value_name = "R", default_value_t = 0.0, value_parser = values::not_negative)]
    radius: f64,

    /// The keys that it holds for doors and jumps, a bit for each
    #[arg(long, value_name = "MASK", default_value_t = 0, value_parser = values::keys)]
    keys: u64,

    /// How to cross the circles of a circle map
    #[arg(long, default_value_t = Style::Shortest, value_parser = styles())]
    style: Style,

    /// Units a second [default: a sixth of the level's longer side]
    #[arg(long, value_name = "V", value_parser = values::positive)]
    speed: Option<f64>,

    /// Give the body this many rigid links, none of which will touch a wall
    #[arg(long, value_name = "N", value_parser = values::links, requires = "link_length")]
    #[arg(conflicts_with = "costs")]
    links: Option<usize>,

    /// The length of each link
    #[arg(long, value_name = "L", value_parser = values::positive, requires = "links")]
    link_length: Option<f64>,

    #[command(flatten)]
    weighing: crate::weighing::Weighing,

    #[command(flatten)]
    filming: Filming,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    framing: Framing,
}

fn styles() -> impl TypedValueParser<Value = Style> {
    let names = Style::ALL.iter().map(Style::to_string);
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Style>())
}

#[derive(Serialize)]
struct Walked {
    #[serde(flatten)]
    answer: Answer,
    seconds: f64,
    joints: Vec<[f64; 2]>,
}

/// The way that is walked.
enum Route {
    Disc(Path),
    Body(BodyPath),
}

impl Route {
    fn head(&self) -> &Path {
        match self {
            Self::Disc(path) => path,
            Self::Body(way) => way.head(),
        }
    }

    fn joints_at(&self, distance: f64) -> Vec<Point> {
        match self {
            Self::Disc(path) => vec![path.position_at(distance)],
            Self::Body(way) => way.joints_at(distance),
        }
    }
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Outcome> {
        let outputs = self.filming.check([&*self.source.file])?;
        let lengths =
            self.links.zip(self.link_length).map(|(links, length)| repeat_n(length, links));
        let body = lengths.map(|lengths| Body::new(lengths, self.radius)).transpose()?;
        let body = body.map(|body| body.with_keys(self.keys));
        let world = self.source.load(&outputs)?;
        ensure!(
            self.style == Style::Shortest || world.circles.is_some(),
            "{}: --style {} needs a circle map: `navcircle sketch` makes one from a level",
            self.source.file.display(),
            self.style
        );

        let agent = self.agent(self.radius).with_costs(self.weighing.on(&world.map)?);
        let ends @ [from, to] = [self.from.on(&world.map)?, self.to.on(&world.map)?];
        let found = progress::during("Searching", || match &body {
            Some(body) => self.plan_body(&world, ends, body).map(Route::Body),
            None => self.plan_disc(&world, ends, agent).map(Route::Disc),
        });
        let answer = Answer::new(found.as_ref().map(Route::head), &world.map)?;
        let route = match found {
            Ok(route) => route,
            Err(refusal) => {
                if let Some(file) = &self.filming.draw {
                    framing::save(&self.background(&world, Err(ends)), file)?;
                }
                console.report(answer)?;
                advice::give(&world.map, from, to, agent, refusal);
                return Ok(Outcome::NoPath);
            }
        };

        let seconds = self.walk(&world, &route)?;
        let joints = route.joints_at(route.head().length()).into_iter().map(Point::into).collect();
        console.report(Walked { answer, seconds, joints })?;
        Ok(Outcome::Done)
    }

    fn agent(&self, radius: f64) -> Agent {
        Agent::new(radius).with_keys(self.keys)
    }

    fn plan_disc(
        &self,
        world: &World,
        [from, to]: [Place; 2],
        agent: Agent,
    ) -> Result<Path, NoPath> {
        match &world.circles {
            Some(circles) => circles.path(from.point, to.point, agent.radius, self.style),
            None => world.map.path(from, to, agent),
        }
    }

    fn plan_body(&self, world: &World, ends: [Place; 2], body: &Body) -> Result<BodyPath, NoPath> {
        if self.style == Style::Shortest && !world.has_link_rules() {
            return world.map.body_path(ends[0], ends[1], body);
        }
        let along = |radius| {
            world.map.body_path_along(&self.plan_disc(world, ends, self.agent(radius))?, body)
        };
        along(body.safe_radius()).or_else(|_| along(self.radius))
    }

    /// Writes the trace and the picture, and returns the time that the walk takes.
    fn walk(&self, world: &World, route: &Route) -> Result<f64> {
        let size = world.map.bounds().size();
        let speed = self.speed.unwrap_or(size.x.max(size.y) / CROSSING_SECONDS);
        let length = route.head().length();
        let seconds = route.head().cost() / speed;
        ensure!(
            seconds <= MAX_SECONDS,
            "--speed: the walk would take over {MAX_SECONDS:e} seconds"
        );

        // A pose does not depend on the one before, so only a trace needs every step.
        let least_step = if self.filming.trace.is_some() { 0.0 } else { seconds / MAX_FRAMES };
        let step = self.filming.step.max(least_step);
        let mut film = self.filming.start(self.links.unwrap_or(0) + 1, step, seconds)?;
        let steps = (seconds / step).ceil() as usize;
        let mut walker = navcircle::Walker::new(route.head().clone(), speed)?;
        for index in progress::bar("Walking", steps).wrap_iter(0..steps) {
            let time = index as f64 * step;
            film.record(time, once(&route.joints_at(walker.walked())[..]))?;
            walker.advance(step);
        }
        film.record(seconds, once(&route.joints_at(length)[..]))?;

        let background = || self.background(world, Ok(route.head()));
        film.finish(background, [(self.radius, Color::series(0))])?;
        Ok(seconds)
    }

    fn background(&self, world: &World, path: Result<&Path, [Place; 2]>) -> Picture {
        let mut picture = world.picture(&self.framing, self.radius);
        match path {
            Ok(path) => picture.path(path, self.radius, Color::series(0)),
            Err(ends) => ends.into_iter().for_each(|at| picture.dot(at.point, Color::series(0))),
        }
        picture
    }
}

impl Display for Walked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, walked in {} s", self.answer, rounded(self.seconds))
    }
}
