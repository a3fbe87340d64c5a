//! What tiles block: whole cells, or their collision shapes.

use std::collections::{BTreeMap, BTreeSet};

use navcircle::Point;

use super::Reader;
use super::chunk::Chunk;
use super::layer::Layer;
use super::library::ID_BITS;
use super::tileset::{Placement, Tile};
use crate::import::{Affine, Properties, Role};
use crate::limits::MAX_ITEMS;
use crate::text::{listed, quoted};
use crate::{Error, Geometry};

/// What one kind of tile adds wherever it is placed.
#[derive(Default)]
pub(super) struct Stamp {
    /// The role of the tile as a whole.
    pub whole: Option<Role>,
    pub parts: Vec<(Role, Geometry)>,
}

/// The stamps of one layer, by global tile id with its flips.
struct Stamps {
    all: Vec<Stamp>,
    by_gid: BTreeMap<u32, usize>,
    /// The latest lookups, by the id's low bits: nearly every cell is found here.
    recent: [(u32, usize); 512],
}

/// Whether a true `collides`, `solid` or `blocked` is among these.
pub(super) fn is_solid(properties: &Properties) -> bool {
    properties.iter().any(|(name, value)| {
        is_solid_name(name)
            && ["true", "1", "yes"].iter().any(|yes| value.trim().eq_ignore_ascii_case(yes))
    })
}

fn is_solid_name(name: &str) -> bool {
    ["collides", "solid", "blocked"].iter().any(|known| name.trim().eq_ignore_ascii_case(known))
}

impl Reader<'_, '_, '_> {
    pub(super) fn add_tiles(&mut self, layer: &Layer, chunks: &[Chunk]) -> Result<(), Error> {
        let mut stamps = Stamps { all: Vec::new(), by_gid: BTreeMap::new(), recent: [(0, 0); 512] };
        for chunk in chunks {
            self.add_chunk(layer, chunk, &mut stamps)?;
        }
        let blocked =
            stamps.by_gid.iter().filter(|&(_, &at)| stamps.all[at].whole == Some(Role::Blocked));
        let kinds: BTreeSet<u32> = blocked.map(|(gid, _)| gid & ID_BITS).collect();
        if layer.role == Some(Role::Blocked) && kinds.len() > 1 {
            let example = quoted(&format!("{}={}", layer.name, kinds.last().unwrap_or(&0)));
            self.draft.warn(format!(
                "layer {} mixes {} kinds of tile ({}), and all of them block: leave one \
                 out with --ignore {example}",
                quoted(layer.name),
                kinds.len(),
                listed(&kinds),
            ));
        }
        Ok(())
    }

    fn add_chunk(
        &mut self,
        layer: &Layer,
        chunk: &Chunk,
        stamps: &mut Stamps,
    ) -> Result<(), Error> {
        let mut cells: Vec<Option<Role>> = Vec::new();
        chunk.for_each(|index, gid| {
            let stamp = stamps.get(gid, || self.cell_stamp(layer, gid))?;
            if stamp.whole.is_some() {
                cells.resize(chunk.range.len(), None);
                cells[index] = stamp.whole;
            }
            stamp.parts.iter().try_for_each(|(role, part)| {
                let anchor = self.layout.anchor(chunk.range.cell(index)) + layer.offset;
                self.draft.add(*role, moved(part.clone(), anchor))
            })
        })?;
        for role in [Role::Floor, Role::Blocked] {
            let count = cells.iter().filter(|&&cell| cell == Some(role)).count();
            if count > 0 {
                let shape = self.layout.part(
                    chunk.range,
                    |index| cells[index] == Some(role),
                    self.draft,
                )?;
                self.draft.add_area(
                    role,
                    Affine::shift(layer.offset).shape(shape),
                    count,
                    "tile",
                )?;
            }
        }
        Ok(())
    }

    fn cell_stamp(&mut self, layer: &Layer, gid: u32) -> Result<Stamp, Error> {
        let placed = self.numbering.tile(gid);
        let tileset = self.library.tileset(placed, self.draft)?;
        let tile = tileset.tile(placed.id);
        let by_value = self.draft.choices.offer_value(layer.name, &(gid & ID_BITS).to_string());
        let mut properties = tile.properties.clone();
        self.library.classes.inherit(&tile.class, "", &mut properties)?;
        let own = by_value.max(self.offer_tile(&tile.class, &properties));
        // Naming some of a layer's tiles as blocked leaves its others out.
        let narrowed = self.draft.choices.narrows(layer.name);
        let shared = layer.role.filter(|&role| role != Role::Blocked || !narrowed);
        if own.or(shared) == Some(Role::Door) {
            return Err(Error::needs_choice("--door chooses objects, not the tiles of a layer"));
        }
        let mut stamp =
            self.stamp(tile, &properties, &tileset.on_layer(placed, &self.layout), own, shared)?;
        // A shape that is just the cell joins the grid, which spares the bake its inner edges.
        if let [(Role::Blocked, Geometry::Area(shape))] = &stamp.parts[..]
            && self.layout.fills_cell(shape)
        {
            stamp = Stamp { whole: Some(Role::Blocked), parts: Vec::new() };
        }
        Ok(stamp)
    }

    /// The role that a placed tile is chosen for by its class or properties.
    pub(super) fn offer_tile(&mut self, class: &str, properties: &Properties) -> Option<Role> {
        let mut role = self.draft.choices.offer_part("", class, &Properties::new());
        for (name, value) in properties {
            let chosen = self.draft.choices.offer_property(name, value);
            *self.totals.properties.entry(name.clone()).or_default() |=
                chosen.is_some() || is_solid_name(name);
            role = role.max(chosen);
        }
        role
    }

    /// What a tile adds, given its `own` role and that of its layer.
    pub(super) fn stamp(
        &mut self,
        tile: &Tile,
        properties: &Properties,
        placement: &Placement,
        own: Option<Role>,
        layer: Option<Role>,
    ) -> Result<Stamp, Error> {
        let mut stamp =
            Stamp { whole: own.or(layer).filter(|&role| role != Role::Ignored), parts: Vec::new() };
        if own.is_none()
            && layer == Some(Role::Blocked)
            && tile.has_finer_shapes(placement.image_size)
        {
            let layer = quoted(self.draft.layer_name());
            self.draft.warn(format!(
                "layer {layer} blocks whole tiles, so their collision shapes go unused: \
                 they count on a visible layer that is not a collision layer"
            ));
        }
        // On a layer of floor, tiles still block as they would on any other.
        if own.is_some() || layer.is_some_and(|role| role != Role::Floor) {
            return Ok(stamp);
        }
        let mut shapeless = true;
        for shape in tile.solid_shapes() {
            let chosen =
                self.draft.choices.offer_part(&shape.name, &shape.class, &shape.properties);
            let outline = shape.outline(placement.projection).transformed(placement.image);
            let role = chosen.unwrap_or(Role::Blocked);
            for part in outline.flattened(Some(role), self.draft.tolerance)? {
                // A stray click in the collision editor leaves a shape of no size.
                let is_shape = !matches!(part, Geometry::Point(_));
                shapeless &= !is_shape;
                stamp.parts.extend((is_shape && role != Role::Ignored).then_some((role, part)));
            }
        }
        if shapeless && is_solid(properties) {
            stamp.whole = Some(Role::Blocked);
        }
        Ok(stamp)
    }
}

impl Stamps {
    fn get(
        &mut self,
        gid: u32,
        make: impl FnOnce() -> Result<Stamp, Error>,
    ) -> Result<&Stamp, Error> {
        let slot = (gid ^ gid >> 23) as usize % self.recent.len();
        if self.recent[slot].0 != gid {
            self.recent[slot] = (gid, self.find_or_add(gid, make)?);
        }
        Ok(&self.all[self.recent[slot].1])
    }

    #[cold]
    fn find_or_add(
        &mut self,
        gid: u32,
        make: impl FnOnce() -> Result<Stamp, Error>,
    ) -> Result<usize, Error> {
        let index = *self.by_gid.entry(gid).or_insert(self.all.len());
        if index == MAX_ITEMS {
            return Err(Error::too_large("kinds of tile", MAX_ITEMS));
        } else if index == self.all.len() {
            self.all.push(make()?);
        }
        Ok(index)
    }
}

fn moved(part: Geometry, by: Point) -> Geometry {
    match part {
        Geometry::Point(point) => Geometry::Point(point + by),
        Geometry::Line(line) => Geometry::Line(line.into_iter().map(|point| point + by).collect()),
        Geometry::Area(shape) => Geometry::Area(Affine::shift(by).shape(shape)),
    }
}
