//! `navcircle path`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use navcircle::limits::MAX_PREPARED;
use navcircle::{Agent, NavMap, NoPath, Place};
use navcircle_draw::Color;
use navcircle_formats::{QueryRow, open_places, open_queries_on};

use super::Outcome;
use super::batch::{Batch, Request};
use crate::answer::Answer;
use crate::console::{self, Closed, Console};
use crate::driving::Driving;
use crate::framing::{self, Framing};
use crate::source::{Source, World};
use crate::values::{self, PictureFile, Whereabouts};
use crate::weighing::Weighing;
use crate::{advice, changes, destination, progress};

const EXAMPLES: &str = "\
Examples:
  navcircle path levels/temple.json --from 14,52 --to 102,30 --radius 1 --draw way.png
  navcircle path levels/temple.json --from 14,52 --to 58,30 --nearest --json
  navcircle path levels/temple.json --queries levels/temple-queries.csv --prepare --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(override_usage = "navcircle path <LEVEL> --from <X,Y> --to <X,Y> [OPTIONS]
       navcircle path <LEVEL> --from <X,Y> --to-any <GOALS.csv> [OPTIONS]
       navcircle path <LEVEL> --queries <FILE> [OPTIONS]")]
pub struct Args {
    /// Where the path starts; X,Y@STOREY names its storey
    #[arg(long, value_name = "X,Y", value_parser = values::whereabouts, allow_hyphen_values = true)]
    #[arg(required_unless_present = "queries")]
    from: Option<Whereabouts>,

    /// Where it ends
    #[arg(long, value_name = "X,Y", value_parser = values::whereabouts, allow_hyphen_values = true)]
    #[arg(required_unless_present_any = ["queries", "to_any"])]
    to: Option<Whereabouts>,

    /// Go to whichever row of a CSV file (x,y[,storey]) is nearest by walking
    #[arg(long, value_name = "GOALS.csv")]
    #[arg(conflicts_with_all = ["to", "queries", "nearest", "turning_radius"])]
    to_any: Option<PathBuf>,

    /// Answer each row of a CSV file (from_x,from_y,to_x,to_y[,radius]) or a Moving AI .scen
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    queries: Option<PathBuf>,

    /// The disc's radius, where a row has none of its own
    #[arg(long, value_name = "R", default_value_t = 0.0, value_parser = values::not_negative)]
    radius: f64,

    /// The disc's keys for doors and jumps, a bit for each
    #[arg(long, value_name = "MASK", default_value_t = 0, value_parser = values::keys)]
    keys: u64,

    /// First dig and fill this file's shapes, in its order, without baking again
    #[arg(long, value_name = "STEPS.json")]
    change: Option<PathBuf>,

    /// First add this file's obstacles, walls and terrain, one at a time, without baking again
    #[arg(long, value_name = "LEVEL.json")]
    place: Option<PathBuf>,

    /// If the goal is blocked or cut off, go to the closest point that can be reached
    #[arg(long, conflicts_with = "turning_radius")]
    nearest: bool,

    /// Prepare each radius first: slower to start, much faster for each path
    #[arg(long)]
    prepare: bool,

    /// How many threads answer the queries; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0)]
    threads: usize,

    /// Draw the paths: .svg or .png
    #[arg(long, value_name = "PICTURE", value_parser = values::picture)]
    draw: Option<PictureFile>,

    #[command(flatten)]
    weighing: Weighing,

    #[command(flatten)]
    driving: Driving,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    framing: Framing,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Outcome> {
        let inputs = [
            Some(&*self.source.file),
            self.queries.as_deref(),
            self.to_any.as_deref(),
            self.change.as_deref(),
            self.place.as_deref(),
        ];
        let outputs = destination::check(
            self.draw.as_ref().map(|it| &*it.path),
            inputs.into_iter().flatten(),
        )?;
        let mut world = self.world(&outputs)?;
        if let Some((from, goals)) = self.from.as_ref().zip(self.to_any.as_deref()) {
            return self.run_to_any(&world, from.on(&world.map)?, goals, console);
        }
        let rows = self
            .queries
            .as_ref()
            .map(|file| open_queries_on(file, world.map.storeys()))
            .transpose()?;
        let batch = Batch {
            requests: self.requests(rows.as_deref(), &world.map)?,
            driving: self.driving.clone(),
            nearest: self.nearest,
            threads: self.threads,
        };
        let agents = batch.agents();
        self.prepare(&mut world, &agents)?;
        advice::compare_grids(rows.iter().flatten().find_map(|row| row.grid_size), world.grid_size);

        let least_radius = agents.iter().map(|agent| agent.radius).reduce(f64::min);
        let least_radius = least_radius.unwrap_or(self.radius);
        let mut picture = self.draw.as_ref().map(|_| world.picture(&self.framing, least_radius));
        let mut colors = (0..).map(Color::series);
        let mut refusal = None;
        let bar = progress::bar("Searching", batch.requests.len());
        for (requests, paths) in batch.answers(&world) {
            let answers: Vec<_> = paths
                .iter()
                .map(|path| Answer::new(path.as_ref(), &world.map))
                .collect::<Result<_>>()?;
            if let (None, [request], [Err(why)]) = (&self.queries, requests, &paths[..]) {
                refusal = Some((request, *why));
            }
            if let Some(picture) = &mut picture {
                for ((request, path), color) in requests.iter().zip(&paths).zip(&mut colors) {
                    request.draw(picture, path, color);
                }
            }
            match bar.suspend(|| console.report_all(answers)) {
                // The picture is still wanted.
                Err(error) if error.is::<Closed>() && picture.is_some() => {}
                printed => printed?,
            }
            bar.inc(requests.len() as u64);
        }
        drop(bar);

        if let Some((picture, file)) = picture.zip(self.draw) {
            framing::save(&picture, &file)?;
        }
        let Some((request, why)) = refusal else { return Ok(Outcome::Done) };
        advice::give(&world.map, request.from, request.to, request.agent, why);
        Ok(Outcome::NoPath)
    }

    fn run_to_any(
        &self,
        world: &World,
        from: Place,
        file: &Path,
        console: &Console,
    ) -> Result<Outcome> {
        self.source.ensure_no_link_rules(world, "--to-any")?;
        let goals = open_places(file, world.map.storeys())?;
        ensure!(!goals.is_empty(), "{}: there are no goals", file.display());
        let costs = self.weighing.on(&world.map)?;
        let agent = Agent::new(self.radius).with_keys(self.keys).with_costs(costs);
        let found = world.map.path_to_nearest(from, &goals, agent);
        if let Some(file) = &self.draw {
            let mut picture = world.picture(&self.framing, self.radius);
            goals.iter().for_each(|goal| picture.dot(goal.point, Color::series(1)));
            match &found {
                Ok((_, path)) => picture.path(path, self.radius, Color::series(0)),
                Err(_) => picture.dot(from.point, Color::series(0)),
            }
            framing::save(&picture, file)?;
        }
        let mut answer = Answer::new(found.as_ref().map(|(_, path)| path), &world.map)?;
        answer.goal = found.as_ref().ok().map(|(goal, _)| *goal);
        console.report(answer)?;
        if let Err(why @ NoPath::StartBlocked) = found {
            advice::give(&world.map, from, from, agent, why);
        }
        Ok(if found.is_ok() { Outcome::Done } else { Outcome::NoPath })
    }

    /// The level, with its changes.
    fn world(&self, outputs: &[PathBuf]) -> Result<World> {
        let mut world = self.source.load(outputs)?;
        if self.nearest {
            self.source.ensure_no_link_rules(&world, "--nearest")?;
        }
        if self.driving.turning_radius.is_some() {
            self.source.ensure_no_link_rules(&world, "--turning-radius")?;
        }
        if let Some(file) = &self.change {
            self.source.ensure_no_link_rules(&world, "--change")?;
            changes::reshape(&mut world.map, file)?;
        }
        if let Some(file) = &self.place {
            self.source.ensure_no_link_rules(&world, "--place")?;
            changes::place(&mut world.map, file)?;
        }
        if self.change.is_some() || self.place.is_some() {
            progress::during("Refreshing", || world.map.refresh());
            // They no longer describe the floor.
            world.circles = None;
        }
        Ok(world)
    }

    fn prepare(&self, world: &mut World, agents: &[Agent]) -> Result<()> {
        if self.prepare {
            for &agent in agents {
                if world.map.prepared_radii().count() == MAX_PREPARED {
                    let warning =
                        format!("only {MAX_PREPARED} radii can be prepared: the rest are slower");
                    console::note("warning", warning);
                    break;
                }
                world.prepare(agent)?;
            }
        }
        Ok(())
    }

    fn requests(&self, rows: Option<&[QueryRow]>, map: &NavMap) -> Result<Vec<Request>> {
        let costs = self.weighing.on(map)?;
        let request = |from, to, radius: Option<f64>| {
            let agent =
                Agent::new(radius.unwrap_or(self.radius)).with_keys(self.keys).with_costs(costs);
            Ok(Request { from, to, agent, vehicle: self.driving.vehicle(agent)? })
        };
        let of_row = |row: &QueryRow| {
            let [from, to] = [0, 1]
                .map(|end| Place { point: [row.from, row.to][end], storey: row.storeys[end] });
            request(from, to, row.radius)
        };
        match (&self.from, &self.to) {
            (Some(from), Some(to)) => Ok(vec![request(from.on(map)?, to.on(map)?, None)?]),
            _ => rows.unwrap_or_default().iter().map(of_row).collect(),
        }
    }
}
