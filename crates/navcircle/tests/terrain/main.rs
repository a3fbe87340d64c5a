//! Terrain against closed forms and brute force. `NAVCIRCLE_SEEDS` sets how many levels are tried.

mod calls;
mod moving;
mod quality;
mod reference;

use navcircle::{Agent, Level, NavMap, Shape};

fn field() -> Level {
    Level::new().floor(Shape::rectangle([0.0, 0.0], [40.0, 40.0]))
}

fn band(from: f64, to: f64) -> Shape {
    Shape::rectangle([0.0, from], [40.0, to])
}

fn agent(map: &NavMap, radius: f64, factors: &[(&str, f64)]) -> Agent {
    Agent::new(radius).with_costs(map.costs(factors.iter().copied()).unwrap())
}
