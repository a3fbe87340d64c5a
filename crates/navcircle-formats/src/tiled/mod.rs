//! Tiled maps, in pixels as the editor draws them.
//!
//! `layer` lists the layers; `tiles` and `objects` turn each into geometry, with tilesets and
//! templates from `library`, placed by `layout`.

mod chunk;
mod figure;
mod hexagons;
mod layer;
mod layout;
mod library;
mod node;
mod objects;
mod tiles;
mod tileset;

use std::collections::BTreeMap;

use crate::import::{Draft, Role};
use crate::limits::MAX_LAYER_CELLS;
use crate::source::Source;
use crate::text::quoted;
use crate::{Error, Format, Opened};
use layer::{Content, Layer};
use layout::{CellRange, Layout};
use library::{Library, Numbering};
use node::Node;

pub(crate) fn read(text: &str, source: &mut Source) -> Result<Opened, Error> {
    node::with_root(text, "map", |map| read_map(map, source))
}

/// What the layers' readers share.
struct Reader<'a, 's> {
    layout: Layout,
    library: Library<'a, 's>,
    numbering: Numbering,
    draft: Draft,
    /// The properties of placed tiles, and whether each decided anything.
    properties: BTreeMap<String, bool>,
}

fn read_map(map: Node, source: &mut Source) -> Result<Opened, Error> {
    let layout = Layout::read(map)?;
    let declared =
        CellRange { first: [0, 0], columns: map.required("width")?, rows: map.required("height")? };
    let infinite = map.flag("infinite") == Some(true);
    if !infinite && declared.columns.saturating_mul(declared.rows) > MAX_LAYER_CELLS {
        let size = format!("{} × {}", declared.columns, declared.rows);
        return Err(Error::too_large("cells", MAX_LAYER_CELLS).at(size));
    }
    let mut draft = Draft::new(source.options);
    let layers =
        layer::layers(map, if infinite { CellRange::default() } else { declared }, &mut draft)?;
    let mut library = Library::new(source);
    let numbering = library.numbering(map, &mut draft)?;
    let mut reader = Reader { layout, library, numbering, draft, properties: BTreeMap::new() };
    for layer in &layers {
        reader
            .add_layer(layer)
            .map_err(|error| error.at(format_args!("layer {}", quoted(layer.name))))?;
    }
    let mut opened = reader.draft.finish(Format::Tiled, || {
        let range = if infinite { painted_range(&layers)?.unwrap_or(declared) } else { declared };
        if range.is_empty() {
            return Err(Error::invalid("the map's width and height must be above 0"));
        }
        Ok(vec![layout.whole(range)?])
    })?;
    let unused = reader.properties.into_iter().filter(|&(_, used)| !used);
    opened.unused_properties = unused.map(|(name, _)| name).collect();
    Ok(opened)
}

impl Reader<'_, '_> {
    fn add_layer(&mut self, layer: &Layer) -> Result<(), Error> {
        self.draft.enter_layer(layer.name);
        match &layer.content {
            _ if layer.role == Some(Role::Ignored) => self.draft.pass_over("ignored"),
            Content::Tiles(_) if !layer.visible && layer.role.is_none() => {
                self.draft.pass_over("hidden")
            }
            Content::Tiles(chunks) => self.add_tiles(layer, chunks)?,
            Content::Objects(objects) => self.add_objects(layer, objects)?,
            Content::Nothing => {}
        }
        Ok(())
    }
}

/// An infinite map reaches as far as its tiles do.
fn painted_range(layers: &[Layer]) -> Result<Option<CellRange>, Error> {
    let (mut first, mut last) = ([i64::MAX; 2], [i64::MIN; 2]);
    for layer in layers {
        let Content::Tiles(chunks) = &layer.content else { continue };
        for chunk in chunks {
            let stretch = |index, _| {
                let [column, row] = chunk.range.cell(index);
                first = [first[0].min(column), first[1].min(row)];
                last = [last[0].max(column), last[1].max(row)];
                Ok(())
            };
            chunk
                .for_each(stretch)
                .map_err(|error| error.at(format_args!("layer {}", quoted(layer.name))))?;
        }
    }
    let count = |axis: usize| usize::try_from(last[axis] - first[axis] + 1).unwrap_or(usize::MAX);
    Ok((first <= last).then(|| CellRange { first, columns: count(0), rows: count(1) }))
}
