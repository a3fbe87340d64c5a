//! Tiled maps and worlds, in pixels as the editor draws them.
//!
//! `layer` lists the layers; `tiles` and `objects` turn each into geometry, with tilesets and
//! templates from `library` and defaults from `classes`, placed by `layout`.

mod chunk;
mod classes;
mod extent;
mod figure;
mod hexagons;
mod layer;
mod layout;
mod library;
mod node;
mod objects;
mod tiles;
mod tileset;
mod world;

use std::collections::{BTreeMap, BTreeSet};

use navcircle::{Point, Shape};

use crate::import::{Affine, Draft, GROUND, Role};
use crate::limits::MAX_LAYER_CELLS;
use crate::source::Source;
use crate::text::{decode, quoted};
use crate::{Error, Format, Opened};
use classes::Classes;
use layer::{Content, Layer};
use layout::{CellRange, Layout};
use library::{Library, Numbering};
use node::{Node, with_root};

pub(crate) fn read(text: &str, source: &mut Source) -> Result<Opened, Error> {
    let mut warnings = Vec::new();
    let classes = Classes::for_map(source, &mut warnings)?;
    let options = source.options;
    let (draft, totals) = with_root(text, |root| {
        Draft::filled(options, |mut draft| {
            let (mut library, mut totals) = (Library::new(source, &classes), Totals::default());
            if world::is_world(root) {
                add_world(root, &mut library, &mut draft, &mut totals)?;
            } else {
                add_map(root, Point::ZERO, &mut library, &mut draft, &mut totals)?;
            }
            Ok((draft, totals))
        })
    })?;
    let mut opened = draft.finish(Format::Tiled, || Ok(totals.extents))?;
    opened.warnings.extend(warnings);
    let unused = totals.properties.into_iter().filter(|&(_, used)| !used);
    opened.unused_properties = unused.map(|(name, _)| name).collect();
    Ok(opened)
}

/// What is gathered over all maps of a world.
#[derive(Default)]
struct Totals {
    /// The floor, unless another is chosen.
    extents: Vec<Shape>,
    /// The properties of placed tiles, and whether each decided anything.
    properties: BTreeMap<String, bool>,
    cells: usize,
}

/// What the readers of one map's layers share.
struct Reader<'r, 'a, 's> {
    layout: Layout,
    numbering: Numbering,
    /// Whether some layer is on another storey than the ground.
    has_storeys: bool,
    library: &'r mut Library<'a, 's>,
    draft: &'r mut Draft,
    totals: &'r mut Totals,
}

fn add_world(
    world: Node,
    library: &mut Library,
    draft: &mut Draft,
    totals: &mut Totals,
) -> Result<(), Error> {
    let mut files = BTreeSet::new();
    for (file, corner) in world::maps(world, library.source)? {
        let bytes = library.source.fetch(&file)?;
        draft.unfold(if files.insert(file.clone()) { 0 } else { bytes.len() })?;
        library.map_file.clone_from(&file);
        decode(&bytes)
            .and_then(|text| with_root(&text, |map| add_map(map, corner, library, draft, totals)))
            .map_err(|error| error.in_file(&file))?;
    }
    Ok(())
}

fn add_map(
    map: Node,
    corner: Point,
    library: &mut Library,
    draft: &mut Draft,
    totals: &mut Totals,
) -> Result<(), Error> {
    let layout = Layout::read(map.of_kind("map")?)?;
    let declared =
        CellRange { first: [0, 0], columns: map.required("width")?, rows: map.required("height")? };
    let infinite = map.flag("infinite") == Some(true);
    if !infinite && declared.columns.saturating_mul(declared.rows) > MAX_LAYER_CELLS {
        let size = format!("{} × {}", declared.columns, declared.rows);
        return Err(Error::too_large("cells", MAX_LAYER_CELLS).at(size));
    }
    let size = if infinite { CellRange::default() } else { declared };
    let layers = layer::layers(map, corner, size, library.classes, draft, &mut totals.cells)?;
    let numbering = library.numbering(map, draft)?;
    let used = || layers.iter().filter(|layer| layer.role != Some(Role::Ignored));
    let has_storeys = used().any(|layer| layer.storey != GROUND);
    let mut reader = Reader { layout, numbering, has_storeys, library, draft, totals };
    for layer in &layers {
        reader
            .add_layer(layer)
            .map_err(|error| error.at(format_args!("layer {}", quoted(layer.name))))?;
    }
    let is_ground = |layer: &Layer| {
        layer.storey == GROUND
            && (layer.role.is_some() || matches!(layer.content, Content::Tiles(_)))
    };
    if draft.choices.any(Role::Floor) || (has_storeys && !used().any(is_ground)) {
        return Ok(());
    }
    let mut extent = if infinite { extent::painted(&layers, &layout)? } else { Vec::new() };
    if extent.is_empty() && declared.is_empty() {
        return Err(Error::invalid("the map's width and height must be above 0"));
    } else if extent.is_empty() {
        extent.push(Affine::shift(corner).shape(layout.whole(declared)?));
    }
    draft.spend_points(extent.iter().map(|shape| shape.outer.len()).sum())?;
    totals.extents.extend(extent);
    Ok(())
}

impl Reader<'_, '_, '_> {
    fn add_layer(&mut self, layer: &Layer) -> Result<(), Error> {
        self.draft.enter_layer(layer.name);
        if layer.role != Some(Role::Ignored) {
            self.draft.enter_storey(&layer.storey)?;
        }
        match &layer.content {
            _ if layer.role == Some(Role::Ignored) => self.draft.pass_over("ignored"),
            Content::Tiles(_) if !layer.visible && layer.role.is_none() => {
                self.draft.pass_over("hidden")
            }
            // The ground is as large as the map, and another storey as what is painted on it.
            Content::Tiles(chunks)
                if layer.role.is_none()
                    && layer.storey != GROUND
                    && !self.draft.choices.any(Role::Floor) =>
            {
                let (role, storey, content) = (Some(Role::Floor), String::new(), Content::Nothing);
                self.add_tiles(&Layer { role, storey, content, ..*layer }, chunks)?;
            }
            Content::Tiles(chunks) => self.add_tiles(layer, chunks)?,
            Content::Objects(objects) => self.add_objects(layer, objects)?,
            Content::Nothing => {}
        }
        Ok(())
    }
}
