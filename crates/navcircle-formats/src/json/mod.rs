//! navcircle's own JSON files, and what all readers of JSON share.

mod circles;
mod forms;
mod level;
mod passages;
mod syntax;

use crate::import::Choices;
use crate::{Content, Error, Format, Opened, Options};
pub use circles::circles_json;
pub use level::{level_json, open_obstacles};
pub(crate) use syntax::{flatten_into, parse};

/// What a `.json` file turned out to be.
pub(crate) enum Reading {
    Own(Box<Opened>),
    /// Another program's, which has a reader of its own.
    Foreign(Format),
}

pub(crate) fn read(text: &str, options: &Options) -> Result<Reading, Error> {
    if has_key(text, "tilewidth") && (has_key(text, "layers") || has_key(text, "tilecount")) {
        return Ok(Reading::Foreign(Format::Tiled));
    } else if has_key(text, "layerInstances") {
        return Ok(Reading::Foreign(Format::Ldtk));
    }
    let text = syntax::standardized(text);
    let opened =
        if (has_key(&text, "circles") || has_key(&text, "links")) && !has_key(&text, "floors") {
            Opened::new(Format::Circles, Content::Circles(circles::parse_circles(&text)?))
        } else {
            let level = level::parse_level(&text)?;
            if level.floors.is_empty() {
                return Err(Error::invalid("a level needs \"floors\", with at least one shape"));
            }
            Opened::new(Format::Level, Content::Level(level))
        };
    Choices::new(options).check_all_met()?;
    Ok(Reading::Own(Box::new(opened)))
}

/// Whether any object has this key. Within a string the quotes would be escaped, so no parsing is
/// needed.
fn has_key(text: &str, key: &str) -> bool {
    let key = format!("\"{key}\"");
    text.contains(&key) && text.split(&key).skip(1).any(|after| after.trim_start().starts_with(':'))
}
