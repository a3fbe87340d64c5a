//! Tiled's worlds: maps that are placed one by one, or by the numbers in their files' names.

use std::path::{Path, PathBuf};

use navcircle::Point;
use regex_lite::Regex;

use super::node::Node;
use crate::limits::MAX_ITEMS;
use crate::source::{Source, resolve};
use crate::text::{coordinate, quoted};
use crate::{Error, disk};

/// Each map's file, and where its top left corner lies.
type Placed = Vec<(PathBuf, Point)>;

pub(super) fn is_world(root: Node) -> bool {
    ["world", "sdf"].contains(&root.kind())
        || ["maps", "patterns"].iter().any(|key| root.child(key).is_some())
}

pub(super) fn maps(world: Node, source: &Source) -> Result<Placed, Error> {
    let mut maps = Vec::new();
    if let Node::Xml(_) = world {
        return Err(Error::unsupported("this is a Gazebo world, and only Tiled's are read"));
    }
    for map in world.children(&[], "maps") {
        let name =
            map.text("fileName").ok_or_else(|| Error::invalid("a map has no \"fileName\""))?;
        maps.push((resolve(source.name, name), map.point(["x", "y"], Point::ZERO)?));
    }
    for pattern in world.children(&[], "patterns") {
        if !source.on_disk {
            return Err(Error::unsupported(
                "a world's patterns need a folder to search: list its maps under \"maps\"",
            ));
        }
        maps.extend(matching(pattern, source.name).map_err(|error| error.at("patterns"))?);
    }
    if maps.len() > MAX_ITEMS {
        return Err(Error::too_large("maps", MAX_ITEMS));
    } else if maps.is_empty() {
        return Err(Error::invalid("the world has no maps"));
    }
    Ok(maps)
}

/// The maps beside the `world` whose names match. The pattern's two groups count steps along x and y.
fn matching(pattern: Node, world: &Path) -> Result<Placed, Error> {
    let text = pattern.text("regexp").unwrap_or_default();
    let regex =
        Regex::new(text).ok().filter(|regex| regex.captures_len() == 3).ok_or_else(|| {
            Error::invalid(format!("{} is not a regular expression with two groups", quoted(text)))
        })?;
    let step = pattern.point(["multiplierX", "multiplierY"], Point::new(1.0, 1.0))?;
    let offset = pattern.point(["offsetX", "offsetY"], Point::ZERO)?;
    let mut maps = Vec::new();
    for file in disk::list(world.parent().unwrap_or(world)) {
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if let Some(groups) = regex.captures(&name) {
            let [x, y] =
                [1, 2].map(|group| coordinate(groups.get(group).map_or("", |it| it.as_str())));
            maps.push((file, offset + Point::new(x? * step.x, y? * step.y)));
        }
    }
    Ok(maps)
}
