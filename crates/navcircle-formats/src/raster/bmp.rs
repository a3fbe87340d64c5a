//! Windows bitmaps, one of the forms that Nav2's map saver writes.

use super::picture::{Picture, Pixel, Sorter};
use crate::{Error, ErrorKind};

/// The values of the header's compression field.
const PLAIN: u32 = 0;
const RUNS_OF_BYTES: u32 = 1;
const MASKED: u32 = 3;

pub(super) fn decode(
    bytes: &[u8],
    classify: &mut dyn FnMut(Pixel) -> u8,
) -> Result<Picture, Error> {
    let (header, height) = (field(bytes, 14)? as usize, field(bytes, 22)? as i32);
    if !(40..=124).contains(&header) {
        return Err(unsupported());
    }
    let (bits, compression) = (usize::from(field(bytes, 28)? as u16), field(bytes, 30)?);
    let mut picture = Picture::sized(field(bytes, 18)?, height.unsigned_abs())?;
    let (head, data) = bytes.split_at_checked(field(bytes, 10)? as usize).ok_or_else(damaged)?;
    let palette = head.get(14 + header..).unwrap_or_default();
    picture.classes = match (bits, compression) {
        (8, RUNS_OF_BYTES) => {
            with_palette(runs(data, &picture).ok_or_else(damaged)?, palette, classify)?
        }
        (1 | 4 | 8, PLAIN) => {
            let indices = indices(rows(data, &picture, bits)?, picture.width, bits);
            with_palette(indices, palette, classify)?
        }
        (24 | 32, PLAIN | MASKED) => {
            let places = if compression == PLAIN { vec![2, 1, 0] } else { places(bytes, header)? };
            if places.iter().any(|&place| place >= bits / 8) {
                return Err(unsupported());
            }
            let (mut sorter, mut classes) = (Sorter::new(classify, places.len(), 255), Vec::new());
            for row in rows(data, &picture, bits)? {
                let pixels = row.chunks_exact(bits / 8).take(picture.width);
                let samples = pixels.flat_map(|pixel| places.iter().map(|&place| pixel[place]));
                sorter.sort(&samples.collect::<Vec<u8>>(), &mut classes);
            }
            classes
        }
        _ => return Err(unsupported()),
    };
    // The bottom row comes first, unless the height is negative.
    if height > 0 {
        picture.classes.reverse();
        picture.classes.chunks_mut(picture.width).for_each(<[u8]>::reverse);
    }
    Ok(picture)
}

fn field(bytes: &[u8], at: usize) -> Result<u32, Error> {
    let field = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(damaged)?;
    Ok(u32::from_le_bytes(*field))
}

/// Which byte of a pixel holds its red, its green, its blue and, if any does, its opacity.
fn places(bytes: &[u8], header: usize) -> Result<Vec<usize>, Error> {
    let channels = if header >= 56 && field(bytes, 66)? != 0 { 4 } else { 3 };
    let place = |channel: usize| {
        let mask = field(bytes, 54 + 4 * channel)?;
        (0..4).find(|place| mask == 0xff << (8 * place)).ok_or_else(unsupported)
    };
    (0..channels).map(place).collect()
}

/// Each row is padded to a multiple of four bytes.
fn rows<'a>(
    data: &'a [u8],
    picture: &Picture,
    bits: usize,
) -> Result<std::slice::Chunks<'a, u8>, Error> {
    let length = (picture.width * bits).div_ceil(32) * 4;
    Ok(data.get(..length * picture.height).ok_or_else(damaged)?.chunks(length))
}

fn indices<'a>(rows: impl Iterator<Item = &'a [u8]>, width: usize, bits: usize) -> Vec<u8> {
    let index = |row: &[u8], bit: usize| row[bit / 8] << (bit % 8) >> (8 - bits);
    rows.flat_map(|row| (0..width).map(move |column| index(row, column * bits))).collect()
}

/// Unpacks run-length coded indices. The pixels that are skipped have index 0.
fn runs(mut data: &[u8], picture: &Picture) -> Option<Vec<u8>> {
    let mut indices = vec![0; picture.width * picture.height];
    let (mut column, mut row) = (0, 0);
    while row < picture.height {
        let line = &mut indices[row * picture.width..][..picture.width];
        // Some writers code a row's padding too.
        let rest = line.iter_mut().skip(column);
        match *data.split_off(..2)?.first_chunk()? {
            [0, 0] => (column, row) = (0, row + 1),
            [0, 1] => break,
            [0, 2] => {
                let step = data.split_off(..2)?;
                (column, row) = (column + usize::from(step[0]), row + usize::from(step[1]));
            }
            [0, count] => {
                let count = usize::from(count);
                let literal = &data.split_off(..count.next_multiple_of(2))?[..count];
                rest.zip(literal).for_each(|(pixel, &index)| *pixel = index);
                column += count;
            }
            [count, index] => {
                rest.take(count.into()).for_each(|pixel| *pixel = index);
                column += usize::from(count);
            }
        }
    }
    Some(indices)
}

/// Turns indices into classes. Colours that no pixel has are never classified.
fn with_palette(
    mut pixels: Vec<u8>,
    palette: &[u8],
    classify: &mut dyn FnMut(Pixel) -> u8,
) -> Result<Vec<u8>, Error> {
    let mut known = [None; 256];
    for pixel in &mut pixels {
        let index = usize::from(*pixel);
        let &[blue, green, red, _] = palette.as_chunks().0.get(index).ok_or_else(damaged)?;
        *pixel = *known[index].get_or_insert_with(|| {
            classify(Pixel {
                colour: [red, green, blue].map(|it| f64::from(it) / 255.0),
                alpha: None,
            })
        });
    }
    Ok(pixels)
}

fn damaged() -> Error {
    Error::invalid("the BMP is damaged or cut off")
}

fn unsupported() -> Error {
    Error::new(ErrorKind::Unsupported, "this kind of BMP is not read: save it as PNG")
}
