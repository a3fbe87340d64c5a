//! The compiled half of the Python package. Its plain values and its types are in `python/`.

#![cfg(feature = "python")]
#![allow(unexpected_cfgs, reason = "the macros of PyO3 name systems that Rust does not know")]
#![allow(clippy::too_many_arguments, reason = "in Python, most are keywords")]

mod body;
mod chain;
mod circles;
mod crowd;
mod edits;
mod errors;
mod goal;
mod input;
mod keywords;
mod level;
mod map;
mod output;
mod path;
mod picture;
mod queries;
mod questions;
mod search;
mod shapes;
mod shared;
mod storeys;
mod walker;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::{
        body::{BodyPath, Driver},
        chain::Chain,
        circles::CircleMap,
        crowd::Crowd,
        level::{Level, open, read},
        map::{NavMap, Refresher},
        path::Path,
        questions::Field,
        search::Search,
        walker::Walker,
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
