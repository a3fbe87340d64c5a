//! `navcircle bake`

use std::fmt::{self, Display};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use navcircle::Agent;
use navcircle::limits::MAX_PREPARED;
use navcircle_formats::Content;
use serde::Serialize;

use super::Outcome;
use crate::console::{Console, counted};
use crate::source::Source;
use crate::{destination, values};

const EXAMPLES: &str = "\
Examples:
  navcircle bake levels/temple.json -o temple.navc
  navcircle bake levels/temple.json -o temple.navc --prepare-radius 0.5 --prepare-radius 2";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Where to save the map
    #[arg(short, long, value_name = "MAP.navc")]
    output: PathBuf,

    /// Also store what makes paths for this radius much faster; may be repeated
    #[arg(long, value_name = "R", value_parser = values::not_negative)]
    prepare_radius: Vec<f64>,

    /// Prepare them for agents that hold these keys
    #[arg(long, value_name = "MASK", default_value_t = 0, value_parser = values::keys)]
    #[arg(requires = "prepare_radius")]
    keys: u64,

    #[command(flatten)]
    weighing: crate::weighing::Weighing,

    #[command(flatten)]
    source: Source,
}

#[derive(Serialize)]
struct Baked {
    output: String,
    bytes: usize,
    circles: usize,
    links: usize,
    prepared_radii: Vec<f64>,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Outcome> {
        ensure!(
            self.prepare_radius.len() <= MAX_PREPARED,
            "--prepare-radius: the limit is {MAX_PREPARED} radii"
        );
        let opened = self.source.open()?;
        // A baked map loses nothing by being saved over itself.
        let level = (!matches!(opened.content, Content::Baked(_))).then_some(&*self.source.file);
        destination::check(
            [&*self.output],
            level.into_iter().chain(opened.files.iter().map(PathBuf::as_path)),
        )?;

        let mut world = self.source.bake(opened)?;
        self.source.ensure_no_link_rules(&world, "a baked map")?;
        let costs = self.weighing.on(&world.map)?;
        for &radius in &self.prepare_radius {
            world.prepare(Agent::new(radius).with_keys(self.keys).with_costs(costs))?;
        }
        let bytes = world.map.to_bytes();
        destination::save(&self.output, &bytes)?;
        console.report(Baked {
            output: self.output.display().to_string(),
            bytes: bytes.len(),
            circles: world.map.circles().count(),
            links: world.map.links().count(),
            prepared_radii: world.map.prepared_radii().collect(),
        })?;
        Ok(Outcome::Done)
    }
}

impl Display for Baked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (circles, links) = (counted(self.circles, "circle"), counted(self.links, "link"));
        let size = indicatif::DecimalBytes(self.bytes as u64);
        write!(f, "wrote {}: {circles}, {links}, {size}", self.output)?;
        self.prepared_radii.iter().try_for_each(|radius| write!(f, "\nprepared radius {radius}"))
    }
}
