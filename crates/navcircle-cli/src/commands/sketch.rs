//! `navcircle sketch`

use std::fmt::{self, Display};
use std::path::PathBuf;

use anyhow::{Context, Result};
use navcircle_formats::circles_json;
use serde::Serialize;

use super::Outcome;
use crate::console::{self, Console, counted};
use crate::framing::{self, Framing};
use crate::source::Source;
use crate::values::{self, PictureFile};
use crate::{destination, progress};

const EXAMPLES: &str = "\
Examples:
  navcircle sketch levels/temple.json -o circles.json --draw circles.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Where to save the circle map
    #[arg(short, long, value_name = "CIRCLES.json", value_parser = values::json_file)]
    output: PathBuf,

    /// Draw the circles over the level: .svg or .png
    #[arg(long, value_name = "PICTURE", value_parser = values::picture)]
    draw: Option<PictureFile>,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    framing: Framing,
}

#[derive(Serialize)]
struct Sketched {
    output: String,
    circles: usize,
    links: usize,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Outcome> {
        let outputs = [Some(&*self.output), self.draw.as_ref().map(|file| &*file.path)];
        let outputs = destination::check(outputs.into_iter().flatten(), [&*self.source.file])?;
        let mut world = self.source.load(&outputs)?;
        if !world.map.doors().is_empty() || !world.map.jumps().is_empty() || world.has_link_rules()
        {
            let loss =
                "a sketch shows doors as they stand now, and has no jumps or rules for its links";
            console::note("warning", format_args!("{}: {loss}", self.source.file.display()));
        }
        let sketch = progress::during("Sketching", || world.map.sketch())
            .with_context(|| self.source.file.display().to_string())?;
        destination::save(&self.output, circles_json(&sketch).as_bytes())?;

        let (circles, links) = (sketch.circles().len(), sketch.links().len());
        if let Some(file) = &self.draw {
            world.circles = Some(sketch);
            framing::save(&world.picture(&self.framing, 0.0), file)?;
        }
        console.report(Sketched { output: self.output.display().to_string(), circles, links })?;
        Ok(Outcome::Done)
    }
}

impl Display for Sketched {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (circles, links) = (counted(self.circles, "circle"), counted(self.links, "link"));
        write!(f, "wrote {}: {circles}, {links}", self.output)
    }
}
