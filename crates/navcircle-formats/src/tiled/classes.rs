//! The classes of a Tiled project. A map saves only the properties that differ from their defaults.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::figure::bytes_of;
use super::node::Node;
use crate::import::Properties;
use crate::limits::{MAX_NESTING, MAX_UNFOLDED_BYTES};
use crate::source::Source;
use crate::{Error, disk, json, text};

#[derive(Default)]
pub(super) struct Classes {
    /// The project's definitions, by name.
    by_name: BTreeMap<String, Value>,
    unfolded_bytes: Cell<usize>,
}

impl Classes {
    /// Those of the project that the options name, or else of the nearest on disk.
    pub fn for_map(source: &mut Source, warnings: &mut Vec<String>) -> Result<Self, Error> {
        if let Some(project) = &source.options.project {
            return source.follow(project, Self::read);
        }
        let found = if source.on_disk { nearest_projects(source.name) } else { Vec::new() };
        let Some(project) = found.first() else { return Ok(Self::default()) };
        if found.len() > 1 {
            let project = project.display();
            warnings
                .push(format!("of several projects, {project} is read: --project picks another"));
        }
        // Nobody asked for this file, so it must not keep the map shut.
        Ok(source.follow(project, Self::read).unwrap_or_else(|error| {
            warnings.push(format!("the project's classes are not applied: {error:#}"));
            Self::default()
        }))
    }

    fn read(bytes: &[u8]) -> Result<Self, Error> {
        let project: Value = json::parse(&text::decode(bytes)?)?;
        let types = project["propertyTypes"].as_array().into_iter().flatten();
        let named = types.filter_map(|it| Some((it["name"].as_str()?.to_owned(), it.clone())));
        Ok(Self { by_name: named.collect(), ..Self::default() })
    }

    /// Adds those of the class's defaults that are not set, with `prefix` before their names.
    pub fn inherit(
        &self,
        class: &str,
        prefix: &str,
        properties: &mut Properties,
    ) -> Result<(), Error> {
        self.inherit_at(0, class, prefix, properties)
    }

    fn inherit_at(
        &self,
        depth: usize,
        class: &str,
        prefix: &str,
        properties: &mut Properties,
    ) -> Result<(), Error> {
        let Some(definition) = self.by_name.get(class) else { return Ok(()) };
        if depth > MAX_NESTING {
            return Err(Error::too_large("classes inside one another", MAX_NESTING));
        }
        for member in Node::Json(definition).children(&[], "members") {
            let name = [prefix, member.text("name").unwrap_or_default()].concat();
            let mut defaults = Properties::new();
            member.add_value(&name, &mut defaults);
            self.unfolded_bytes
                .update(|bytes| bytes + size_of::<String>() + name.len() + bytes_of(&defaults));
            if self.unfolded_bytes.get() > MAX_UNFOLDED_BYTES {
                return Err(Error::too_large("bytes in classes' defaults", MAX_UNFOLDED_BYTES));
            }
            // A list that is set takes the place of the whole default list.
            if member.kind() != "list" || !has_items(properties, &name) {
                defaults
                    .into_iter()
                    .for_each(|(name, value)| _ = properties.entry(name).or_insert(value));
            }
            let class = member.text("propertyType").unwrap_or_default();
            self.inherit_at(depth + 1, class, &format!("{name}."), properties)?;
        }
        Ok(())
    }
}

fn has_items(properties: &Properties, list: &str) -> bool {
    let prefix = format!("{list}.");
    properties.range(prefix.clone()..).next().is_some_and(|(name, _)| name.starts_with(&prefix))
}

/// The projects in the map's folder, or in the nearest above it that has any.
fn nearest_projects(map: &Path) -> Vec<PathBuf> {
    let map = map.canonicalize().unwrap_or_default();
    let is_project = |file: &PathBuf| {
        file.extension().is_some_and(|it| it.eq_ignore_ascii_case("tiled-project"))
    };
    let projects = |folder| Vec::from_iter(disk::list(folder).into_iter().filter(is_project));
    map.ancestors().skip(1).map(projects).find(|found| !found.is_empty()).unwrap_or_default()
}
