//! PGM, and its kin PBM and PPM, in their plain and raw forms.

use super::picture::{Picture, Pixel, Sorter};
use crate::Error;

pub(super) fn decode(
    bytes: &[u8],
    classify: &mut dyn FnMut(Pixel) -> u8,
) -> Result<Picture, Error> {
    let (kind, mut rest) = (bytes[1], &bytes[2..]);
    let mut header = |what| {
        number(&mut rest, 9).ok_or_else(|| Error::invalid(format!("the header has no {what}")))
    };
    let mut picture = Picture::sized(header("width")?, header("height")?)?;
    let is_bitmap = matches!(kind, b'1' | b'4');
    let brightest = if is_bitmap { 1 } else { header("greatest value")? };
    let brightest = u16::try_from(brightest).ok().filter(|&brightest| brightest > 0);
    let brightest =
        brightest.ok_or_else(|| Error::invalid("the greatest value must be from 1 to 65535"))?;
    let channels = if matches!(kind, b'3' | b'6') { 3 } else { 1 };
    let mut sorter = Sorter::new(classify, channels, brightest);

    let Picture { width, height, .. } = picture;
    let raw_row = if is_bitmap { width.div_ceil(8) } else { width * sorter.pixel_bytes() };
    // One blank ends the header, or two if it was written with Windows's line ends.
    let blanks = if rest.starts_with(b"\r\n") && rest.len() > raw_row * height + 1 { 2 } else { 1 };
    let mut raw_rows = rest.get(blanks..).unwrap_or_default().chunks_exact(raw_row);
    for row in 1..=height {
        let samples = match kind {
            b'1'..=b'3' => plain_row(&mut rest, width * channels, brightest, is_bitmap),
            b'4' => raw_rows
                .next()
                .map(|bits| (0..width).map(|at| !bits[at / 8] >> (7 - at % 8) & 1).collect()),
            _ => raw_rows.next().map(<[u8]>::to_vec),
        };
        let cut_off =
            || Error::invalid(format!("the image is damaged or cut off in row {row} of {height}"));
        sorter.sort(&samples.ok_or_else(cut_off)?, &mut picture.classes);
    }
    Ok(picture)
}

/// Reads samples that are written as text, and gives them as the raw form has them.
fn plain_row(rest: &mut &[u8], count: usize, brightest: u16, is_bitmap: bool) -> Option<Vec<u8>> {
    let mut samples = Vec::with_capacity(count);
    for _ in 0..count {
        let sample = number(rest, if is_bitmap { 1 } else { 9 })
            .filter(|&sample| sample <= brightest.into())?;
        // In a bitmap, 1 is black.
        let bytes = (sample as u16 ^ u16::from(is_bitmap)).to_be_bytes();
        samples.extend(&bytes[usize::from(brightest <= 255)..]);
    }
    Some(samples)
}

/// The next number, past blanks and comments.
fn number(rest: &mut &[u8], most_digits: usize) -> Option<u32> {
    *rest = rest.trim_ascii_start();
    while rest.starts_with(b"#") {
        *rest = rest[rest.iter().position(|byte| b"\r\n".contains(byte))?..].trim_ascii_start();
    }
    let length = rest.iter().take(most_digits).take_while(|byte| byte.is_ascii_digit()).count();
    str::from_utf8(rest.split_off(..length)?).ok()?.parse().ok()
}
