//! Draws the manual's figures into `docs/figures`, or into the folder that is given:
//!
//!     cargo run -p navcircle-draw --example figures

mod baked;
mod bodies;
mod drawn;
mod storeys;
mod terrain;

use std::path::{Path, PathBuf};
use std::{env, fs};

use navcircle::{Bounds, NavMap, Point};
use navcircle_draw::{Picture, View};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folder = env::args_os().nth(1).map_or(repository.join("docs/figures"), PathBuf::from);
    let open = |level: &str| -> Result<NavMap> {
        Ok(navcircle_formats::open(repository.join(level), &Default::default())?.bake()?)
    };
    let (temple, county) = (open("levels/temple.json")?, open("levels/county.json")?);

    fs::create_dir_all(&folder)?;
    for (name, picture) in [
        ("link.svg", drawn::link()?),
        ("styles.svg", drawn::styles()?),
        ("circles.svg", baked::circles()?),
        ("cells.svg", baked::cells()?),
        ("beams.svg", baked::beams()?),
        ("radii.svg", baked::radii(&temple)?),
        ("chain.svg", bodies::safe_radius()?),
        ("lorry.svg", bodies::lorry()?),
        ("snake.svg", bodies::snake(&temple)?),
        ("bridge.svg", storeys::bridge(&open("levels/bridge.json")?)?),
        ("profiles.svg", terrain::profiles(&county)?),
    ] {
        fs::write(folder.join(name), picture.to_svg())?;
        println!("wrote {name}");
    }
    Ok(())
}

/// An empty figure of the rectangle between two corners, as wide as a page.
fn figure(corner: impl Into<Point>, opposite: impl Into<Point>) -> Picture {
    Picture::new(View::new(Bounds::around([corner.into(), opposite.into()])).with_size(820))
}
