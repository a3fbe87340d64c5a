//! Three profiles that cross one county.

use navcircle::{Agent, Costs, NavMap};
use navcircle_draw::{Color, Picture};

use crate::{Result, figure};

pub fn profiles(county: &NavMap) -> Result<Picture> {
    let mut picture = figure([0.0, 0.0], [120.0, 64.0]);
    picture.floor(county, 0.0);
    let never = Costs::NEVER;
    let profiles = [
        ("cavalry", [11.0, 6.0], [("road", 0.35), ("wood", 4.0), ("swamp", 8.0), ("lake", never)]),
        ("marines", [55.0, 39.0], [("road", 1.0), ("wood", 2.0), ("swamp", 0.9), ("lake", 0.5)]),
        ("scouts", [42.0, 19.0], [("road", 1.0), ("wood", 0.6), ("swamp", 3.0), ("lake", never)]),
    ];
    for (index, (name, place, factors)) in profiles.into_iter().enumerate() {
        let agent = Agent::new(0.6).with_costs(county.costs(factors)?);
        let path = county.path([5.0, 32.0], [115.0, 34.0], agent)?;
        picture.path(&path, agent.radius, Color::series(index));
        picture.label(place, name, Color::series(index));
    }
    Ok(picture)
}
