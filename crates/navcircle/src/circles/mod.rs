//! Maps that a designer draws as circles and links.

mod floor;
mod hull;
mod link;
mod map;
mod outline;
mod route;
mod shortest;
mod sketch;
mod style;
mod walk;

pub use link::CircleLink;
pub use map::CircleMap;
pub use style::Style;
