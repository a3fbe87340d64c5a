//! The commands, a file for each.

mod areas;
mod bake;
mod batch;
mod chain;
mod completions;
mod crowd;
mod draw;
mod info;
mod path;
mod scatter;
mod sketch;
mod walk;

use anyhow::Result;

use crate::console::Console;

/// How a command ended, if its input was good.
pub enum Outcome {
    Done,
    NoPath,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Say what a level holds, and how it was read
    Info(info::Args),
    /// Save a level as a baked map, which opens faster
    Bake(bake::Args),
    /// Thin a level to a few circles that a person can edit
    Sketch(sketch::Args),
    /// Draw a level and its circles
    Draw(draw::Args),
    /// Find the shortest path for a disc, or a file of them
    Path(path::Args),
    /// Find where a disc can get to within a distance
    Reach(areas::Reach),
    /// Find what can be seen from a point
    Sight(areas::Sight),
    /// Walk a disc or a jointed body from one point to another
    Walk(walk::Args),
    /// Lay rigid links along a trail
    Chain(chain::Args),
    /// Move many agents at once, keeping them apart
    Crowd(crowd::Args),
    /// Print a script that completes commands in a shell
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Outcome> {
        match self {
            Self::Info(args) => args.run(console),
            Self::Bake(args) => args.run(console),
            Self::Sketch(args) => args.run(console),
            Self::Draw(args) => args.run(console),
            Self::Path(args) => args.run(console),
            Self::Reach(args) => args.run(console),
            Self::Sight(args) => args.run(console),
            Self::Walk(args) => args.run(console),
            Self::Chain(args) => args.run(console),
            Self::Crowd(args) => args.run(console),
            Self::Completions(args) => args.run(),
        }
    }
}
