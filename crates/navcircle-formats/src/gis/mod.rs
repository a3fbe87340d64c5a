//! Well-known text and GeoJSON: polygons are floor, lines are walls, and points are objects.

#[cfg(feature = "geojson")]
mod geojson;
#[cfg(feature = "wkt")]
mod table;
#[cfg(feature = "wkt")]
mod wkt;

use crate::import::{Draft, Properties, Role, Sort};
use crate::{Error, Format, Geometry, Object, Opened};
#[cfg(feature = "geojson")]
pub(crate) use geojson::read_geojson;
#[cfg(feature = "wkt")]
pub(crate) use table::read_wkt;

/// What the parts of one row or feature share.
struct Feature {
    id: String,
    name: String,
    properties: Properties,
    role: Option<Role>,
}

impl Feature {
    fn new(id: String, properties: Properties, draft: &mut Draft) -> Self {
        let name = properties.iter().find(|(heading, _)| heading.eq_ignore_ascii_case("name"));
        let name = name.map(|(_, name)| name.clone()).unwrap_or_default();
        let role = draft.choices.offer_part(&name, "", &properties).max(draft.choices.named(&id));
        Self { id, name, properties, role }
    }

    fn add(&self, geometry: Geometry, draft: &mut Draft) -> Result<(), Error> {
        let polygons_are_floor = !draft.choices.any(Role::Floor);
        let (layer, by_default) = match &geometry {
            empty if empty.point_count() == 0 => return Ok(()),
            Geometry::Area(_) => ("polygons", polygons_are_floor.then_some(Role::Floor)),
            Geometry::Line(_) => ("lines", Some(Role::Blocked)),
            Geometry::Point(_) => ("points", None),
        };
        draft.enter_layer(layer);
        let shared = draft.choices.offer(Sort::Layers, layer).or(by_default);
        match Role::within(self.role, shared) {
            Some(Role::Ignored) => Ok(()),
            Some(role @ (Role::Floor | Role::Blocked)) if layer != "points" => {
                draft.add(role, geometry)
            }
            role => {
                let (id, name, layer) = (self.id.clone(), self.name.clone(), layer.to_owned());
                let (class, properties) = (String::new(), self.properties.clone());
                draft.place(role, Object { id, name, class, layer, geometry, properties })
            }
        }
    }
}

/// The first ring is the outer one.
fn area(mut rings: impl Iterator<Item = Vec<navcircle::Point>>) -> Geometry {
    let outer = rings.next().unwrap_or_default();
    Geometry::Area(navcircle::Shape { outer, holes: rings.collect() })
}

fn finish(mut draft: Draft, format: Format) -> Result<Opened, Error> {
    draft.has_collision_layer = true;
    draft.finish(format, || Err(Error::invalid("there is no POLYGON to walk on")))
}
