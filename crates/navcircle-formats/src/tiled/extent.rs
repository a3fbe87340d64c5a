//! The floor of a map that marks none: all of it.

use std::collections::BTreeMap;

use navcircle::{Bounds, Point, Shape};

use super::layer::{Content, Layer};
use super::layout::{Cell, CellRange, Layout, Orientation};
use crate::Error;
use crate::import::Affine;
use crate::text::quoted;

/// An infinite map reaches as far as its tiles do, wherever their layers' offsets put them.
pub(super) fn painted(layers: &[Layer], layout: &Layout) -> Result<Vec<Shape>, Error> {
    let mut by_offset = BTreeMap::<[u64; 2], [Cell; 2]>::new();
    for layer in layers {
        let Content::Tiles(chunks) = &layer.content else { continue };
        let offset = [layer.offset.x, layer.offset.y].map(f64::to_bits);
        let [first, last] = by_offset.entry(offset).or_insert([[i64::MAX; 2], [i64::MIN; 2]]);
        for chunk in chunks {
            let stretch = |index, _| {
                let [column, row] = chunk.range.cell(index);
                *first = [first[0].min(column), first[1].min(row)];
                *last = [last[0].max(column), last[1].max(row)];
                Ok(())
            };
            chunk
                .for_each(stretch)
                .map_err(|error| error.at(format_args!("layer {}", quoted(layer.name))))?;
        }
    }
    let painted = by_offset.into_iter().filter(|(_, [first, last])| first <= last);
    let parts = painted.map(|(offset, [first, last])| {
        let count =
            |axis: usize| usize::try_from(last[axis] - first[axis] + 1).unwrap_or(usize::MAX);
        let whole = layout.whole(CellRange { first, columns: count(0), rows: count(1) })?;
        Ok(Affine::shift(Point::from(offset.map(f64::from_bits))).shape(whole))
    });
    let parts: Vec<Shape> = parts.collect::<Result<_, Error>>()?;
    Ok(match layout.orientation {
        Orientation::Orthogonal(cells) | Orientation::Isometric(cells) if parts.len() > 1 => {
            let corners = parts.iter().flat_map(|part| &part.outer);
            let Bounds { min, max } = Bounds::around(corners.map(|&at| cells.inverse().point(at)));
            vec![cells.shape(Shape::rectangle(min, max))]
        }
        _ => parts,
    })
}
