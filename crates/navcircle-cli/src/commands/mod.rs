//! The commands, a file for each.

mod batch;
mod chain;
mod completions;
mod draw;
mod info;
mod path;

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
    /// Draw a level and its circles
    Draw(draw::Args),
    /// Find the shortest path for a disc, or a file of them
    Path(path::Args),
    /// Lay rigid links along a trail
    Chain(chain::Args),
    /// Print a script that completes commands in a shell
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Outcome> {
        match self {
            Self::Info(args) => args.run(console),
            Self::Draw(args) => args.run(console),
            Self::Path(args) => args.run(console),
            Self::Chain(args) => args.run(console),
            Self::Completions(args) => args.run(),
        }
    }
}
