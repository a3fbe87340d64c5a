//! Runs the program as users do.

mod bad_input;
mod changes;
mod crowds;
mod files;
mod manual;
mod paths;
mod pictures;
mod questions;
mod sandbox;
mod storeys;
mod walks;
