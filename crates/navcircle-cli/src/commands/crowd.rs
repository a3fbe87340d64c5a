//! `navcircle crowd`

use std::fmt::{self, Display};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use navcircle::limits::MAX_CROWD_STEP;
use navcircle::{
    Crowd, Formation, Member, MemberOptions, MemberState, NavMap, Order, Place, Point,
};
use navcircle_draw::Color;
use navcircle_formats::open_agents_on;
use serde::Serialize;

use super::Outcome;
use super::scatter::Scatter;
use crate::console::{Console, counted, rounded};
use crate::film::Filming;
use crate::framing::Framing;
use crate::source::Source;
use crate::{progress, values};

const EXAMPLES: &str = "\
Examples:
  navcircle crowd levels/market.json --agents levels/market-agents.csv --seconds 20 \\
      --draw market.svg --animate
  navcircle crowd levels/temple.json --random 40 --seed 1 --seconds 10 --trace crowd.csv";

const MAX_STEPS: f64 = 1e7;

/// The default speed of a random agent, in radii a second.
const PACE: f64 = 8.0;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("who").args(["agents", "random"]).required(true))]
pub struct Args {
    /// A CSV file of from_x,from_y,to_x,to_y,radius,speed[,links,link_length]
    #[arg(long, value_name = "FILE.csv")]
    agents: Option<PathBuf>,

    /// This many agents, with random starts and goals
    #[arg(long, value_name = "N", value_parser = values::agents)]
    random: Option<usize>,

    /// The same seed gives the same random agents
    #[arg(long, value_name = "S", default_value_t = 0, conflicts_with = "agents")]
    seed: u64,

    /// The radius of the random agents [default: one that suits the level]
    #[arg(long, value_name = "R", value_parser = values::positive, conflicts_with = "agents")]
    radius: Option<f64>,

    /// Their speed, in units a second [default: 8 times their radius]
    #[arg(long, value_name = "V", value_parser = values::positive, conflicts_with = "agents")]
    speed: Option<f64>,

    /// The keys that every agent holds, a bit for each
    #[arg(long, value_name = "MASK", default_value_t = 0, value_parser = values::keys)]
    keys: u64,

    /// Send them all here in one order, instead of to their own goals
    #[arg(long, value_name = "X,Y", value_parser = values::whereabouts, allow_hyphen_values = true)]
    to: Option<values::Whereabouts>,

    /// How they stand in that order. In a formation they go at the pace of the slowest
    #[arg(long, value_enum, default_value = "loose", requires = "to")]
    formation: Ranks,

    /// The way they face there, in degrees from +x toward +y [default: from where they start to there]
    #[arg(long, value_name = "DEG", value_parser = values::heading, allow_hyphen_values = true, requires = "to")]
    facing: Option<Point>,

    /// How long the crowd moves
    #[arg(long, value_name = "T", value_parser = values::not_negative)]
    seconds: f64,

    /// How many threads move it; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0)]
    threads: usize,

    #[command(flatten)]
    weighing: crate::weighing::Weighing,

    #[command(flatten)]
    filming: Filming,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    framing: Framing,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Ranks {
    Loose,
    Keep,
    Line,
    Box,
}

/// Where an agent starts, where it wants to go, and what it is like.
type Trip = (Place, Place, MemberOptions);

#[derive(Default, Serialize)]
struct Census {
    agents: usize,
    arrived: usize,
    moving: usize,
    stuck: usize,
    no_path: usize,
    seconds: f64,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Outcome> {
        let outputs = self
            .filming
            .check([Some(&*self.source.file), self.agents.as_deref()].into_iter().flatten())?;
        let step = self.filming.step;
        ensure!(step <= MAX_CROWD_STEP, "--step: a crowd's step is at most {MAX_CROWD_STEP} s");
        // A time that is a whole number of steps must not gain one by rounding.
        let steps = (self.seconds / step - 1e-6).ceil();
        ensure!(steps <= MAX_STEPS, "--seconds: that is past the limit of {MAX_STEPS:e} steps");

        let world = self.source.load(&outputs)?;
        self.source.ensure_no_link_rules(&world, "a crowd")?;
        let mut crowd = self.gather(&world.map)?;
        let joints = crowd.members().map(|member| member.joints().len()).sum();
        let mut film = self.filming.start(joints, step, self.seconds)?;
        film.record(0.0, crowd.members().map(Member::joints))?;
        for index in progress::bar("Moving", steps as usize).wrap_iter(0..steps as u32) {
            let time = f64::from(index) * step;
            let lapse = step.min(self.seconds - time);
            crowd.step(&world.map, lapse)?;
            film.record(time + lapse, crowd.members().map(Member::joints))?;
        }

        let looks = crowd.members().map(Member::radius).zip((0..).map(Color::series));
        film.finish(|| world.floor_picture(&self.framing, 0.0), looks)?;
        console.report(Census::of(&crowd, self.seconds))?;
        Ok(Outcome::Done)
    }

    fn gather(&self, map: &NavMap) -> Result<Crowd> {
        let (trips, origin) = match &self.agents {
            Some(file) => (listed_trips(file, map)?, file.display().to_string()),
            None => (self.random_trips(map).context("--random")?, "--random".to_owned()),
        };
        let (mut crowd, costs) = (Crowd::new(), self.weighing.on(map)?);
        crowd.set_threads(self.threads);
        let bar = progress::bar("Adding agents", trips.len());
        for (agent, (from, to, mut options)) in bar.wrap_iter(trips.into_iter()).enumerate() {
            (options.keys, options.costs) = (self.keys, costs);
            crowd
                .add(map, from, &options, to)
                .with_context(|| format!("{origin}: agent {agent}"))?;
        }
        if let Some(to) = &self.to {
            let ids: Vec<_> = crowd.members().map(Member::id).collect();
            crowd.order(&ids, &self.order(to.on(map).context("--to")?)).context("--to")?;
        }
        Ok(crowd)
    }

    fn order(&self, to: Place) -> Order {
        let mut order = match self.formation {
            Ranks::Loose => Order::new(to),
            Ranks::Keep => Order::in_formation(to, Formation::Keep),
            Ranks::Line => Order::in_formation(to, Formation::Line),
            Ranks::Box => Order::in_formation(to, Formation::Box),
        };
        order.facing = self.facing;
        order
    }

    fn random_trips(&self, map: &NavMap) -> Result<Vec<Trip>> {
        let count = self.random.unwrap_or(0);
        let mut scatter = Scatter::new(map, count, self.radius, self.seed);
        let radius = scatter.radius();
        let options = MemberOptions::new(radius, self.speed.unwrap_or(PACE * radius));
        let (starts, goals) = (scatter.places()?, scatter.places()?);
        Ok(starts.into_iter().zip(goals).map(|(from, to)| (from, to, options.clone())).collect())
    }
}

fn listed_trips(file: &std::path::Path, map: &NavMap) -> Result<Vec<Trip>> {
    let trips = open_agents_on(file, map.storeys())?.into_iter().enumerate().map(|(agent, row)| {
        let (name, most) = (file.display(), values::MAX_LINKS);
        ensure!(row.links <= most, "{name}: agent {agent}: too many links: the limit is {most}");
        let mut options = MemberOptions::new(row.radius, row.speed);
        options.links = vec![row.link_length; row.links];
        let [from, to] =
            [0, 1].map(|end| Place { point: [row.from, row.to][end], storey: row.storeys[end] });
        Ok((from, to, options))
    });
    trips.collect()
}

impl Census {
    fn of(crowd: &Crowd, seconds: f64) -> Self {
        let mut census = Self { agents: crowd.len(), seconds, ..Self::default() };
        for member in crowd.members() {
            match member.state() {
                MemberState::Arrived => census.arrived += 1,
                MemberState::Stuck => census.stuck += 1,
                MemberState::NoPath(_) => census.no_path += 1,
                _ => census.moving += 1,
            }
        }
        census
    }
}

impl Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (agents, seconds) = (counted(self.agents, "agent"), rounded(self.seconds));
        write!(f, "{} of {agents} arrived in {seconds} s", self.arrived)?;
        [(self.moving, "still moving"), (self.stuck, "stuck"), (self.no_path, "without a path")]
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .try_for_each(|(count, state)| write!(f, ", {count} {state}"))
    }
}
