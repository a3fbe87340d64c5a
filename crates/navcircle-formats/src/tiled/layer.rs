//! A map's layers in order, each with what it inherits from its groups.

use navcircle::Point;

use super::chunk::Chunk;
use super::classes::Classes;
use super::layout::CellRange;
use super::node::Node;
use super::tiles::is_solid;
use crate::Error;
use crate::import::{Draft, GROUND, Properties, Role, Sort, hints_at_collision, is_collision_name};
use crate::limits::{MAX_MAP_CELLS, MAX_NESTING};
use crate::text::quoted;

pub(super) struct Layer<'a> {
    pub name: &'a str,
    pub offset: Point,
    pub visible: bool,
    pub role: Option<Role>,
    pub storey: String,
    pub content: Content<'a>,
}

pub(super) enum Content<'a> {
    Tiles(Vec<Chunk<'a>>),
    Objects(Vec<Node<'a>>),
    /// A group, an image, or the map itself.
    Nothing,
}

/// The tile and object layers. Their sizes are checked here, before any is unpacked, and
/// added to `cells`.
pub(super) fn layers<'a>(
    map: Node<'a>,
    corner: Point,
    size: CellRange,
    classes: &Classes,
    draft: &mut Draft,
    cells: &mut usize,
) -> Result<Vec<Layer<'a>>, Error> {
    let root = Layer {
        name: "",
        offset: corner,
        visible: true,
        role: None,
        storey: GROUND.into(),
        content: Content::Nothing,
    };
    let mut walk = Walk { size, classes, draft, found: Vec::new(), cells };
    walk.group(map, &root, 0)?;
    Ok(walk.found)
}

/// The value of a property, in any letter case, unless it is blank.
pub(super) fn property<'p>(properties: &'p Properties, name: &str) -> Option<&'p str> {
    let found = properties.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
    found.map(|(_, value)| value.trim()).filter(|value| !value.is_empty())
}

struct Walk<'a, 'd> {
    size: CellRange,
    classes: &'d Classes,
    draft: &'d mut Draft,
    found: Vec<Layer<'a>>,
    cells: &'d mut usize,
}

impl<'a> Walk<'a, '_> {
    fn group(&mut self, group: Node<'a>, inherited: &Layer, depth: usize) -> Result<(), Error> {
        if depth > MAX_NESTING {
            return Err(Error::too_large("groups inside one another", MAX_NESTING));
        }
        for node in group.children(&["layer", "objectgroup", "group"], "layers") {
            let name = node.text("name").unwrap_or_default();
            let added = self.layer(node, name, inherited, depth);
            added.map_err(|error| error.at(format_args!("layer {}", quoted(name))))?;
        }
        Ok(())
    }

    fn layer(
        &mut self,
        node: Node<'a>,
        name: &'a str,
        inherited: &Layer,
        depth: usize,
    ) -> Result<(), Error> {
        let content = match node.kind() {
            "layer" | "tilelayer" => Content::Tiles(self.chunks(node)?),
            "objectgroup" => Content::Objects(node.children(&["object"], "objects")),
            "group" => Content::Nothing,
            "imagelayer" => return Ok(()),
            other => return Err(Error::invalid(format!("unknown type {}", quoted(other)))),
        };
        let class = node.text("class").unwrap_or_default();
        let (mut properties, choices) = (node.properties(self.classes)?, &mut self.draft.choices);
        self.classes.inherit(class, "", &mut properties)?;
        let by_class = choices.offer_part("", class, &properties);
        let own = choices.offer(Sort::Layers, name).max(by_class);
        let is_group = matches!(content, Content::Nothing);
        let by_default = (is_collision_name(name) && !is_group).then_some(Role::Blocked);
        let layer = Layer {
            name,
            offset: inherited.offset + node.point(["offsetx", "offsety"], Point::ZERO)?,
            visible: inherited.visible && node.flag("visible").unwrap_or(true),
            role: Role::within(own.or(by_default), inherited.role),
            storey: property(&properties, "storey").unwrap_or(&inherited.storey).to_owned(),
            content,
        };
        if layer.role.is_none() && (hints_at_collision(name) || is_solid(&properties)) {
            self.draft.doubt(name);
        }
        if is_group {
            return self.group(node, &layer, depth + 1);
        }
        self.draft.has_collision_layer |= layer.role == Some(Role::Blocked);
        self.found.push(layer);
        Ok(())
    }

    fn chunks(&mut self, layer: Node<'a>) -> Result<Vec<Chunk<'a>>, Error> {
        let chunks = Chunk::all_of(layer, self.size)?;
        for chunk in &chunks {
            *self.cells += chunk.range.len();
            if *self.cells > MAX_MAP_CELLS {
                return Err(Error::too_large("cells in all layers", MAX_MAP_CELLS));
            }
        }
        Ok(chunks)
    }
}
