//! What object layers block, and the objects that they hand back.

use std::collections::BTreeSet;

use navcircle::{Point, Shape};

use super::Reader;
use super::figure::{Figure, Form, bytes_of};
use super::layer::{Layer, property};
use super::library::TileRef;
use super::node::Node;
use super::tiles::is_solid;
use crate::import::{GROUND, Properties, Role, is_join};
use crate::text::{listed, quoted};
use crate::{Error, Geometry, Object};

impl Reader<'_, '_, '_> {
    pub(super) fn add_objects(&mut self, layer: &Layer, objects: &[Node]) -> Result<(), Error> {
        let mut classes = BTreeSet::new();
        for (index, &node) in objects.iter().enumerate() {
            self.add_object(layer, node, &mut classes).map_err(|error| {
                match node.number("id") {
                    Ok(Some(id)) => error.at(format_args!("object {id}")),
                    _ => error.at(format_args!("objects[{index}]")),
                }
            })?;
        }
        if layer.role == Some(Role::Blocked) && classes.len() > 1 {
            self.draft.warn(format!(
                "layer {} mixes objects of the classes {}, and all of them block: leave \
                 one out with --ignore",
                quoted(layer.name),
                listed(classes.iter().map(|class| quoted(class))),
            ));
        }
        Ok(())
    }

    /// Adds the object's class to `blocking` if it blocks.
    fn add_object(
        &mut self,
        layer: &Layer,
        node: Node,
        blocking: &mut BTreeSet<String>,
    ) -> Result<(), Error> {
        let mut figure = self.library.object(node, &self.numbering, self.draft)?;
        if figure.tile.is_none() {
            self.library.classes.inherit(&figure.class, "", &mut figure.properties)?;
        }
        let id = node.number("id").ok().flatten().map(|id| id.to_string()).unwrap_or_default();
        let by_id = self.draft.choices.last_resort("id", &id);
        let own = self
            .draft
            .choices
            .offer_part(&figure.name, &figure.class, &figure.properties)
            .max(by_id);
        if self.has_storeys && is_join(&figure.class) && own != Some(Role::Ignored) {
            let (_, Geometry::Line(line)) = self.place_shape(layer, &figure, own)? else {
                return Err(Error::invalid("a join has to be a polyline"));
            };
            return self
                .draft
                .add_join(property(&figure.properties, "to").unwrap_or(GROUND), &line);
        }
        let is_floor = layer.storey != GROUND && figure.class.eq_ignore_ascii_case("floor");
        let own = own.or((is_floor && !self.draft.choices.is_for_terrain).then_some(Role::Floor));
        let (role, geometry) = match figure.tile {
            Some(tile) => self.place_tile(layer, &mut figure, tile, own)?,
            None => self.place_shape(layer, &figure, own)?,
        };
        if role == Some(Role::Blocked) && !figure.class.is_empty() {
            blocking.insert(figure.class.clone());
        }
        let Figure { name, class, properties, .. } = figure;
        self.draft.place(
            role,
            Object { id, name, class, layer: layer.name.to_owned(), geometry, properties },
        )
    }

    fn place_shape(
        &mut self,
        layer: &Layer,
        figure: &Figure,
        own: Option<Role>,
    ) -> Result<(Option<Role>, Geometry), Error> {
        // A note on a collision layer is no obstacle.
        let role = own.or(layer.role.filter(|_| figure.form != Form::Text));
        if role.is_none() && is_solid(&figure.properties) {
            self.draft.warn(format!(
                "layer {} has objects whose properties say that they block, but they do \
                 only if --blocked names the property",
                quoted(layer.name)
            ));
        }
        let outline = figure.outline(self.layout.projection.moved(layer.offset));
        let geometry = outline.flattened(role, self.draft.tolerance)?.pop();
        Ok((role, geometry.unwrap_or(Geometry::Point(Point::ZERO))))
    }

    /// Adds the tile's collision shapes, and gives the role and the box of the tile as a whole.
    /// The figure takes on its tile's class and properties.
    fn place_tile(
        &mut self,
        layer: &Layer,
        figure: &mut Figure,
        placed: TileRef,
        own: Option<Role>,
    ) -> Result<(Option<Role>, Geometry), Error> {
        let tileset = self.library.tileset(placed, self.draft)?;
        let tile = tileset.tile(placed.id);
        self.draft.unfold(tile.class.len() + bytes_of(&tile.properties))?;
        if figure.class.is_empty() {
            figure.class.clone_from(&tile.class);
        }
        let mut inherited: Properties = tile.properties.clone();
        self.library.classes.inherit(&figure.class, "", &mut inherited)?;
        inherited.retain(|name, _| !figure.properties.contains_key(name));
        let own = own.max(self.offer_tile(&figure.class, &inherited));
        figure.properties.append(&mut inherited);

        let mut placement = tileset.as_object(placed, figure.size, &self.layout);
        placement.image =
            placement.image.then(figure.pose(self.layout.projection)).moved(layer.offset);
        let whole = Geometry::Area(
            placement.image.shape(Shape::rectangle(Point::ZERO, placement.image_size)),
        );
        if own == Some(Role::Ignored) || !layer.visible && own.or(layer.role).is_none() {
            return Ok((own, whole));
        }
        let stamp = self.stamp(tile, &figure.properties, &placement, own, layer.role)?;
        stamp.parts.into_iter().try_for_each(|(role, part)| self.draft.add(role, part))?;
        Ok((stamp.whole, whole))
    }
}
