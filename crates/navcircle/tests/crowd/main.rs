//! Crowds and long bodies, judged from their positions alone.

mod arrivals;
mod bad_input;
mod bodies;
mod digging;
mod flights;
mod game;
mod generated;
mod goals;
mod going_round;
mod judge;
mod members;
mod musters;
mod orders;
mod planning;
mod refuges;
mod replays;
mod road;
mod saved;
mod scenes;
mod stage;
mod storeys;
mod towns;
mod traffic;
