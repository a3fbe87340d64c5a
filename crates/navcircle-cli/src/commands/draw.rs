//! `navcircle draw`

use std::fmt::{self, Display};

use anyhow::Result;
use serde::Serialize;

use super::Outcome;
use crate::console::Console;
use crate::destination;
use crate::framing::{self, Framing};
use crate::source::Source;
use crate::values::{self, PictureFile};

const EXAMPLES: &str = "\
Examples:
  navcircle draw levels/burrow.json -o burrow.svg
  navcircle draw levels/temple.json -o rotunda.png --radius 1.5 --view 72,0,132,60";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Where to save the picture: .svg or .png
    #[arg(short, long, value_name = "PICTURE", value_parser = values::picture)]
    output: PictureFile,

    /// Show the map as a disc of this radius sees it
    #[arg(long, value_name = "R", default_value_t = 0.0, value_parser = values::not_negative)]
    radius: f64,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    framing: Framing,
}

#[derive(Serialize)]
struct Drawn {
    output: String,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Outcome> {
        let outputs = destination::check([&*self.output.path], [&*self.source.file])?;
        framing::save(
            &self.source.load(&outputs)?.picture(&self.framing, self.radius),
            &self.output,
        )?;
        console.report(Drawn { output: self.output.path.display().to_string() })?;
        Ok(Outcome::Done)
    }
}

impl Display for Drawn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "wrote {}", self.output)
    }
}
