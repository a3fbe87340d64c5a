//! What terrain costs the agents of a command.

use anyhow::Result;
use navcircle::{Costs, NavMap};

use crate::console::quoted;
use crate::values;

#[derive(clap::Args, Clone)]
pub struct Weighing {
    /// What a length counts for in a kind of terrain, as in swamp=4 or lake=never; may be repeated
    #[arg(long = "cost", value_name = "KIND=FACTOR", value_parser = cost)]
    costs: Vec<(String, f64)>,
}

impl Weighing {
    /// Without `--cost`, terrain is not looked at.
    pub fn on(&self, map: &NavMap) -> Result<Costs> {
        Ok(if self.costs.is_empty() { Costs::default() } else { map.costs(self.costs.clone())? })
    }
}

fn cost(text: &str) -> Result<(String, f64), String> {
    let form = "write a kind and its factor, as in swamp=4 or lake=never";
    let (kind, factor) = text.rsplit_once('=').ok_or(form)?;
    let factor = match factor.trim() {
        never if never.eq_ignore_ascii_case("never") => Costs::NEVER,
        number => values::positive(number)
            .map_err(|cause| format!("the factor of {}: {cause}", quoted(kind)))?,
    };
    Ok((kind.trim().to_owned(), factor))
}
