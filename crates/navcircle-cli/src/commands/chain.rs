//! `navcircle chain`

use std::fmt::{self, Display};
use std::iter::repeat_n;
use std::path::PathBuf;

use anyhow::{Context, Result};
use navcircle::{Bounds, Chain, Point};
use navcircle_draw::{Color, Ink, Picture};
use navcircle_formats::open_trail;
use serde::Serialize;

use super::Outcome;
use crate::console::{Console, place};
use crate::destination;
use crate::framing::{self, Framing};
use crate::values::{self, PictureFile};

const EXAMPLES: &str = "\
Examples:
  navcircle chain levels/trail.csv --links 9 --link-length 16 --draw chain.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Where the head has been: a CSV file of x,y, oldest point first
    #[arg(value_name = "TRAIL.csv")]
    trail: PathBuf,

    /// How many rigid links the body has
    #[arg(long, value_name = "N", value_parser = values::links)]
    links: usize,

    /// The length of each link
    #[arg(long, value_name = "L", value_parser = values::positive)]
    link_length: f64,

    /// Half the body's width in the picture [default: a fifth of a link's length]
    #[arg(long, value_name = "R", value_parser = values::not_negative)]
    radius: Option<f64>,

    /// Draw the body on its trail: .svg or .png
    #[arg(long, value_name = "PICTURE", value_parser = values::picture)]
    draw: Option<PictureFile>,

    #[command(flatten)]
    framing: Framing,
}

#[derive(Serialize)]
struct Laid {
    joints: Vec<[f64; 2]>,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Outcome> {
        destination::check(self.draw.as_ref().map(|file| &*file.path), [&*self.trail])?;
        let trail = open_trail(&self.trail)?;
        let lengths = repeat_n(self.link_length, self.links);
        let half_width = self.radius.unwrap_or(self.link_length / 5.0);
        let chain = Chain::along(trail.iter().copied(), lengths, half_width)
            .with_context(|| self.trail.display().to_string())?;
        if let Some(file) = &self.draw {
            framing::save(&self.picture(trail, &chain), file)?;
        }
        console
            .report(Laid { joints: chain.joints().iter().map(|&joint| joint.into()).collect() })?;
        Ok(Outcome::Done)
    }

    fn picture(&self, trail: Vec<Point>, chain: &Chain) -> Picture {
        let bounds = Bounds::around(trail.iter().chain(chain.joints()).copied());
        let mut picture = self.framing.picture(bounds.grown(chain.half_width()), false);
        picture.polyline(trail, Ink::Line(Color::CIRCLE, 2.0));
        picture.body(chain.joints(), chain.half_width(), Color::series(0));
        picture
    }
}

impl Display for Laid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("joints, head first:")?;
        self.joints.iter().try_for_each(|&joint| write!(f, "\n{}", place(joint)))
    }
}
