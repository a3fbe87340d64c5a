//! A list of shapes to dig and to fill.

use std::path::Path;

use navcircle::Shape;
use serde::Deserialize;

use super::forms::{self, ShapeForm};
use super::syntax::{parse, standardized};
use crate::{Error, disk};

/// One change to a baked map's floor.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FloorChange {
    /// For [`NavMap::dig`](navcircle::NavMap::dig).
    Dig(Shape),
    /// For [`NavMap::fill`](navcircle::NavMap::fill).
    Fill(Shape),
    /// Either of those, on the storey with this name.
    On(String, Box<FloorChange>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"dig\" or \"fill\"")]
struct StepForm {
    dig: Option<ShapeForm>,
    fill: Option<ShapeForm>,
    storey: Option<String>,
}

/// Opens a JSON list such as `[{"dig": shape}, {"fill": shape, "storey": "deck"}]`.
pub fn open_changes(path: impl AsRef<Path>) -> Result<Vec<FloorChange>, Error> {
    let on = |storey: Option<String>, change| match storey {
        Some(name) => FloorChange::On(name, Box::new(change)),
        None => change,
    };
    let change = |(index, step): (usize, StepForm)| match (step.dig, step.fill) {
        (Some(shape), None) => Ok(on(step.storey, FloorChange::Dig(forms::shape(shape)))),
        (None, Some(shape)) => Ok(on(step.storey, FloorChange::Fill(forms::shape(shape)))),
        _ => Err(Error::invalid("a step needs exactly one of \"dig\" and \"fill\"")
            .at(format_args!("[{index}]"))),
    };
    disk::with_text(path.as_ref(), |text| {
        parse::<Vec<StepForm>>(&standardized(text))?.into_iter().enumerate().map(change).collect()
    })
}
