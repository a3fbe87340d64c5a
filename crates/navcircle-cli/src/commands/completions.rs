//! `navcircle completions`

use anyhow::Result;
use clap_complete::Shell;

use super::Outcome;
use crate::console;

const EXAMPLES: &str = "\
Examples:
  source <(navcircle completions bash)
  navcircle completions fish > ~/.config/fish/completions/navcircle.fish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::grammar(), "navcircle", &mut script);
        console::print(&script)?;
        Ok(Outcome::Done)
    }
}
