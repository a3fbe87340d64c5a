//! PNG, a row at a time, so that the unpacked image is never in memory.

use std::io::Cursor;

use png::{BitDepth, Decoder, DecodingError, InterlaceInfo, Transformations};

use super::picture::{Picture, Pixel, Sorter};
use crate::Error;

pub(super) fn decode(
    bytes: &[u8],
    classify: &mut dyn FnMut(Pixel) -> u8,
) -> Result<Picture, Error> {
    let damaged = |_: DecodingError| Error::invalid("the PNG is damaged or cut off");
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let mut picture = Picture::sized(width, height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (colour, depth) = reader.output_color_type();
    let mut sorter = Sorter::new(classify, colour.samples(), depth == BitDepth::Sixteen);
    let mut sparse_row = Vec::new();
    while let Some(row) = reader.next_interlaced_row().map_err(damaged)? {
        if let InterlaceInfo::Adam7(pass) = row.interlace() {
            picture.classes.resize(picture.width * picture.height, 0);
            sparse_row.clear();
            sorter.sort(row.data(), &mut sparse_row);
            png::expand_interlaced_row(&mut picture.classes, picture.width, &sparse_row, pass, 8);
        } else {
            sorter.sort(row.data(), &mut picture.classes);
        }
    }
    if picture.classes.len() != picture.width * picture.height {
        return Err(Error::invalid("the PNG's first frame does not fill it"));
    }
    Ok(picture)
}
