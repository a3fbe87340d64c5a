//! `--terrain`: a kind covers what `--floor` would make floor of, so every reader knows how.

use crate::text::quoted;
use crate::{Content, Error, Format, Opened, Options};

/// Whether the parts of a file in this format have names to choose terrain by.
pub(crate) const NAMED: &[Format] =
    &[Format::Tiled, Format::Ldtk, Format::Svg, Format::Image, Format::GeoJson, Format::Wkt];

/// Has `read` read the level, and then each part that is chosen as terrain.
pub(crate) fn with_terrain(
    format: Format,
    options: &Options,
    mut read: impl FnMut(&Options) -> Result<Opened, Error>,
) -> Result<Opened, Error> {
    if options.terrain.is_empty() || !NAMED.contains(&format) {
        return read(options);
    }
    let mut terrain = Vec::new();
    let mut whole = options.clone();
    for choice in &options.terrain {
        let (kind, name) = choice.split_once('=').unwrap_or((choice, choice));
        let (kind, name) = (kind.trim(), name.trim().to_owned());
        if kind.is_empty() || name.is_empty() {
            let cause = "needs a kind and what it covers, as in swamp=Marsh";
            return Err(Error::invalid(format!("--terrain {} {cause}", quoted(choice))));
        }
        let (floor, blocked, doors) = (vec![name.clone()], Vec::new(), Vec::new());
        let part = Options {
            floor,
            blocked,
            doors,
            is_for_terrain: true,
            simplify: None,
            ..options.clone()
        };
        if let Content::Level(level) = read(&part)?.content {
            for (storey, level) in level.all_storeys() {
                terrain.extend(
                    level
                        .floors
                        .iter()
                        .map(|it| (storey.to_owned(), (kind.to_owned(), it.clone()))),
                );
            }
        }
        // A dark color, or a value of a collision layer, would otherwise block.
        let opens = format == Format::Image || (format == Format::Ldtk && options.floor.is_empty());
        if opens && !options.blocked.iter().any(|it| it.trim().eq_ignore_ascii_case(&name)) {
            whole.ignore.push(name);
        }
    }
    let mut opened = read(&whole)?;
    if let Content::Level(level) = &mut opened.content {
        for (storey, part) in terrain {
            match level.storeys.iter_mut().find(|(name, _)| *name == storey) {
                Some((_, level)) => level.terrain.push(part),
                None => level.terrain.push(part),
            }
        }
    }
    Ok(opened)
}
