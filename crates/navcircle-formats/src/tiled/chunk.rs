//! A tile layer's cells in every encoding. They are streamed, so nothing unpacks into memory.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use serde_json::Value;

use super::layout::CellRange;
use super::node::Node;
use crate::Error;
use crate::limits::MAX_LAYER_CELLS;
use crate::text::quoted;

/// A rectangle of cells: a whole layer, or one piece of an infinite one.
pub(super) struct Chunk<'a> {
    pub range: CellRange,
    /// Holds the cells.
    node: Node<'a>,
    /// Says how they are encoded.
    format: Node<'a>,
}

impl<'a> Chunk<'a> {
    /// A layer that gives no size has the map's.
    pub fn all_of(layer: Node<'a>, map: CellRange) -> Result<Vec<Self>, Error> {
        let format = match layer {
            Node::Xml(_) => layer.child("data").ok_or_else(|| Error::invalid("it has no data"))?,
            Node::Json(_) => layer,
        };
        let chunk = |sized: Node, node| {
            let [x, y] = ["x", "y"].map(|key| sized.integer::<i32>(key));
            let columns = sized.integer("width")?.unwrap_or(map.columns);
            let rows = sized.integer("height")?.unwrap_or(map.rows);
            let first = [x?, y?].map(|start| start.unwrap_or(0).into());
            if columns.max(1).saturating_mul(rows.max(1)) > MAX_LAYER_CELLS {
                return Err(Error::too_large("cells", MAX_LAYER_CELLS)
                    .at(format_args!("{columns} × {rows}")));
            }
            Ok(Self { range: CellRange { first, columns, rows }, node, format })
        };
        let pieces = format.children(&["chunk"], "chunks");
        if pieces.is_empty() && !(map.is_empty() && holds_nothing(format)) {
            return Ok(vec![chunk(layer, format)?]);
        }
        pieces.into_iter().map(|piece| chunk(piece, piece)).collect()
    }

    /// Visits each cell that is not empty, with its index in the chunk and its global tile id.
    pub fn for_each(
        &self,
        mut visit: impl FnMut(usize, u32) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut count, expected) = (0, self.range.len());
        let misfit = |found: &dyn std::fmt::Display| {
            let CellRange { columns, rows, .. } = self.range;
            Error::invalid(format!("it is {columns} × {rows}, but its data holds {found} cells"))
        };
        self.decode(|gid| {
            count += 1;
            match gid {
                _ if count > expected => Err(misfit(&"more")),
                0 => Ok(()),
                _ => visit(count - 1, gid),
            }
        })?;
        if count < expected { Err(misfit(&count)) } else { Ok(()) }
    }

    fn decode(&self, mut push: impl FnMut(u32) -> Result<(), Error>) -> Result<(), Error> {
        let text = match self.node {
            Node::Xml(element) => element.text().unwrap_or_default(),
            Node::Json(object) => match &object["data"] {
                Value::Array(cells) => {
                    return cells.iter().try_for_each(|cell| {
                        let gid = cell.as_f64().filter(|&gid| f64::from(gid as u32) == gid);
                        push(gid.ok_or_else(|| not_a_tile(&cell.to_string()))? as u32)
                    });
                }
                data => data.as_str().ok_or_else(|| Error::invalid("it has no data"))?,
            },
        };
        match self.format.text("encoding").unwrap_or_default() {
            "csv" => decode_csv(text, push),
            "base64" => {
                decode_base64(text, self.format.text("compression").unwrap_or_default(), push)
            }
            "" => {
                let tiles = self.node.children(&["tile"], "data");
                tiles.into_iter().try_for_each(|tile| push(tile.integer("gid")?.unwrap_or(0)))
            }
            other => Err(Error::invalid(format!("unknown encoding {}", quoted(other)))),
        }
    }
}

/// An empty layer of an infinite map has neither chunks nor cells.
fn holds_nothing(data: Node) -> bool {
    match data {
        Node::Xml(element) => {
            element.children().all(|child| child.text().is_some_and(|text| text.trim().is_empty()))
        }
        Node::Json(_) => data.child("data").is_none(),
    }
}

fn decode_csv(text: &str, mut push: impl FnMut(u32) -> Result<(), Error>) -> Result<(), Error> {
    let (mut gid, mut start) = (0_u64, 0);
    let fault =
        |start: usize| not_a_tile(text[start..].split(',').next().unwrap_or_default().trim());
    for (at, byte) in text.bytes().enumerate().chain([(text.len(), b',')]) {
        if byte.is_ascii_digit() && gid <= u32::MAX.into() {
            gid = gid * 10 + u64::from(byte - b'0');
        } else if byte == b',' || byte.is_ascii_whitespace() {
            if at > start {
                push(gid.try_into().map_err(|_| fault(start))?)?;
            }
            (gid, start) = (0, at + 1);
        } else {
            return Err(fault(start));
        }
    }
    Ok(())
}

fn decode_base64(
    text: &str,
    compression: &str,
    mut push: impl FnMut(u32) -> Result<(), Error>,
) -> Result<(), Error> {
    let damaged = || Error::invalid("its data is damaged or cut off");
    let letters: Vec<u8> =
        text.bytes().filter(|&byte| !byte.is_ascii_whitespace() && byte != b'=').collect();
    let packed = STANDARD_NO_PAD.decode(letters).map_err(|_| damaged())?;
    let mut reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(|_| damaged())?),
        other => return Err(Error::invalid(format!("unknown compression {}", quoted(other)))),
    };
    let mut block = Vec::new();
    while reader.by_ref().take(1 << 14).read_to_end(&mut block).map_err(|_| damaged())? > 0 {
        let (cells, []) = block.as_chunks() else { return Err(damaged()) };
        cells.iter().try_for_each(|&cell| push(u32::from_le_bytes(cell)))?;
        block.clear();
    }
    Ok(())
}

fn not_a_tile(word: &str) -> Error {
    Error::invalid(format!("{} is not a tile's number", quoted(word)))
}
