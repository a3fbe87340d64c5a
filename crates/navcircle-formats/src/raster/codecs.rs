//! Netpbm, BMP and JPEG, which are decoded whole.

use std::borrow::Cow;
use std::io::Cursor;

use image::codecs::pnm::PnmDecoder;
use image::{ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::picture::{Picture, Pixel, Sorter};
use crate::Error;

pub(super) fn decode(
    bytes: &[u8],
    classify: &mut dyn FnMut(Pixel) -> u8,
) -> Result<Picture, Error> {
    let (format, name, bytes) = match image::guess_format(bytes) {
        Ok(format @ ImageFormat::Pnm) => (format, "Netpbm image", tidied_netpbm(bytes)),
        Ok(format @ ImageFormat::Bmp) => (format, "BMP", bytes.into()),
        Ok(format @ ImageFormat::Jpeg) => (format, "JPEG", bytes.into()),
        _ => return Err(Error::unsupported("this is not a PNG, PGM, BMP or JPEG image")),
    };
    let damaged = || Error::invalid(format!("the {name} is damaged or cut off"));
    let refusal = |cause| match cause {
        ImageError::Unsupported(_) => {
            Error::unsupported(format!("this kind of {name} is not read: save it as PNG"))
        }
        _ => damaged(),
    };
    let decoder =
        ImageReader::with_format(Cursor::new(&*bytes), format).into_decoder().map_err(refusal)?;
    let ((width, height), colour) = (decoder.dimensions(), decoder.color_type());
    let mut picture = Picture::sized(width, height)?;
    if format == ImageFormat::Jpeg && is_cut_off_jpeg(&bytes) {
        return Err(damaged());
    }
    let mut samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut samples).map_err(refusal)?;
    let is_wide = colour.bytes_per_pixel() > colour.channel_count();
    if is_wide {
        let samples = samples.as_chunks_mut().0.iter_mut();
        samples.for_each(|sample| *sample = u16::from_ne_bytes(*sample).to_be_bytes());
    }
    Sorter::new(classify, colour.channel_count().into(), is_wide)
        .sort(&samples, &mut picture.classes);
    Ok(picture)
}

/// The decoder would make up the rest, in a grey that may count as floor. A whole file has its end
/// marker after the start of its last scan.
fn is_cut_off_jpeg(bytes: &[u8]) -> bool {
    bytes.windows(2).rfind(|pair| matches!(pair, [0xFF, 0xD9 | 0xDA])) != Some(&[0xFF, 0xD9])
}

/// One blank ends a Netpbm header, so the second byte of Windows's line end would become a pixel.
/// And the decoder takes no comments among pixels that are written as text.
fn tidied_netpbm(bytes: &[u8]) -> Cow<'_, [u8]> {
    let rest = PnmDecoder::new(bytes).map_or(0, |decoder| decoder.into_inner().0.len());
    match bytes.split_at(bytes.len() - rest) {
        (header @ [b'P', b'1'..=b'3', ..], pixels) if pixels.contains(&b'#') => {
            let lines = pixels.split(|&byte| byte == b'\n');
            let kept =
                lines.flat_map(|line| line.iter().take_while(|&&byte| byte != b'#').chain(b"\n"));
            header.iter().chain(kept).copied().collect()
        }
        (header @ [.., b'\r'], [b'\n', pixels @ ..]) => [header, pixels].concat().into(),
        _ => bytes.into(),
    }
}
