//! The plugin in a headless `App`, with its files in memory.

mod agents;
mod chains;
#[cfg(feature = "debug")]
mod drawing;
mod game;
#[cfg(feature = "all-formats")]
mod levels;
mod log;
#[cfg(feature = "all-formats")]
mod manual;
mod obstacles;
mod orders;
mod storeys;
mod terrain;
mod whole_crowd;
