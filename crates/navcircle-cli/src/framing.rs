//! The options that every picture takes.

use std::ops::RangeInclusive;

use anyhow::Result;
use navcircle::Bounds;
use navcircle_draw::{Picture, View};

use crate::values::{self, PictureFile};
use crate::{destination, progress};

const SIZES: RangeInclusive<i64> = View::MIN_SIZE as i64..=View::MAX_SIZE as i64;

/// What a picture shows, how large, and which way up.
#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
pub struct Framing {
    /// Pixels along the longer side
    #[arg(long, value_name = "PIXELS", default_value_t = 1400)]
    #[arg(value_parser = clap::value_parser!(u32).range(SIZES))]
    size: u32,

    /// Show only the rectangle between these corners
    #[arg(long, value_name = "X,Y,X,Y", value_parser = values::bounds, allow_hyphen_values = true)]
    view: Option<Bounds>,

    /// Which way y grows [default: as the level's format has it]
    #[arg(long, value_name = "WAY")]
    y_axis: Option<Way>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Way {
    Up,
    Down,
}

impl Framing {
    /// An empty picture of a subject, unless the options say otherwise.
    pub fn picture(&self, bounds: Bounds, y_up: bool) -> Picture {
        let y_up = self.y_axis.map_or(y_up, |way| way == Way::Up);
        Picture::new(View::new(self.view.unwrap_or(bounds)).with_size(self.size).with_y_up(y_up))
    }
}

pub fn save(picture: &Picture, file: &PictureFile) -> Result<()> {
    let encode = || if file.is_png { picture.to_png() } else { picture.to_svg().into_bytes() };
    destination::save(&file.path, &progress::during("Drawing", encode))
}
