//! Crowds and long bodies, judged from their positions alone.

mod bad_input;
mod bodies;
mod game;
mod goals;
mod judge;
mod members;
mod refuges;
mod replays;
mod saved;
mod scenes;
mod stage;
