//! The rules of Speed Snek: the snake's head is the pointer, and it must never slow down.
//!
//! Every arena is scaled to the same size, and time passes in fixed ticks between the pointer's
//! own timestamps. So neither the screen nor the frame rate changes how hard the game is.

mod arena;
mod game;
mod rival;
pub mod rules;
mod speedometer;
mod web;

pub use game::{Ending, Game, Phase};
