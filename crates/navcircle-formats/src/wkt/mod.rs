//! Well-known text: polygons are floor, lines are walls, and points are objects.
//!
//! `table` finds the features, with their attributes if they have any, and `syntax` their parts.

mod syntax;
mod table;

use crate::import::{Draft, Role, Sort};
use crate::{Error, Format, Geometry, Object, Opened, Options};
use table::Feature;

pub(crate) fn read(text: &str, options: &Options) -> Result<Opened, Error> {
    let mut draft = Draft::new(options);
    table::for_each_feature(text, |feature| add(&feature, &mut draft))?;
    draft.has_collision_layer = true;
    draft.finish(Format::Wkt, || Err(Error::invalid("there is no POLYGON to walk on")))
}

fn add(feature: &Feature, draft: &mut Draft) -> Result<(), Error> {
    let Feature { line, text, properties } = feature;
    if text.is_empty() {
        draft.warn("rows that have no geometry are left out".to_owned());
    }
    let name = properties.iter().find(|(heading, _)| heading.eq_ignore_ascii_case("name"));
    let name = name.map_or("", |(_, name)| name);
    let own = draft.choices.offer_part(name, "", properties);
    let polygons_are_floor = !draft.choices.any(Role::Floor);
    syntax::parse(text, *line, &mut |geometry| {
        let (layer, by_default) = match geometry {
            Geometry::Area(_) => ("polygons", polygons_are_floor.then_some(Role::Floor)),
            Geometry::Line(_) => ("lines", Some(Role::Blocked)),
            Geometry::Point(_) => ("points", None),
        };
        draft.enter_layer(layer);
        let shared = draft.choices.offer(Sort::Layers, layer).or(by_default);
        match Role::within(own, shared) {
            Some(Role::Ignored) => Ok(()),
            Some(role @ (Role::Floor | Role::Blocked)) if layer != "points" => {
                draft.add(role, geometry)
            }
            role => {
                let (name, layer) = (name.to_owned(), layer.to_owned());
                let (class, properties) = (String::new(), properties.clone());
                draft.place(role, Object { name, class, layer, geometry, properties })
            }
        }
    })
}
