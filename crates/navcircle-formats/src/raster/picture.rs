//! An image with each pixel sorted into one of a few classes as it is decoded.

use navcircle::limits::MAX_GRID_CELLS;
use navcircle::{Grid, Shape};

use super::{codecs, png};
use crate::Error;
use crate::import::simplified;
use crate::limits::MAX_IMAGE_SIDE;

/// A colour, each part from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pixel {
    pub colour: [f64; 3],
    /// Its opacity, if the image has any.
    pub alpha: Option<f64>,
}

pub(super) struct Picture {
    pub width: usize,
    pub height: usize,
    /// Row by row, from the top.
    pub classes: Vec<u8>,
}

impl Picture {
    /// `classify` need not be fast: it is asked about each colour only now and then.
    pub fn decode(bytes: &[u8], classify: &mut dyn FnMut(Pixel) -> u8) -> Result<Self, Error> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => png::decode(bytes, classify),
            _ => codecs::decode(bytes, classify),
        }
    }

    /// A picture with no rows yet, if this size is within the limits.
    pub fn sized(width: u32, height: u32) -> Result<Self, Error> {
        let (width, height) = (width as usize, height as usize);
        let refusal = if width.max(height) > MAX_IMAGE_SIDE {
            Error::too_large("pixels along a side", MAX_IMAGE_SIDE)
        } else if width.saturating_mul(height) > MAX_GRID_CELLS {
            Error::too_large("pixels", MAX_GRID_CELLS)
        } else if width * height == 0 {
            Error::invalid("the image has no pixels")
        } else {
            return Ok(Self { width, height, classes: Vec::with_capacity(width * height) });
        };
        Err(refusal.at(format_args!("{width} × {height}")))
    }

    /// How many pixels there are of each class.
    pub fn counts<const N: usize>(&self) -> [usize; N] {
        std::array::from_fn(|class| {
            // Sums that fit a byte are added many at a time.
            let count = |run: &[u8]| run.iter().map(|&at| u8::from(at == class as u8)).sum::<u8>();
            self.classes.chunks(128).map(|run| usize::from(count(run))).sum()
        })
    }

    /// The outline of the classes that are floor, in pixels, with walls grown by up to `smoothing`.
    pub fn floor(&self, is_floor: &[bool], smoothing: Option<f64>) -> Result<Shape, Error> {
        let holds = |column, row| is_floor[usize::from(self.classes[row * self.width + column])];
        Ok(simplified(Grid::from_fn(self.width, self.height, holds)?.to_shape(), smoothing))
    }
}

/// Turns rows of raw samples into classes.
pub(super) struct Sorter<'a> {
    classify: &'a mut dyn FnMut(Pixel) -> u8,
    channels: usize,
    /// Whether a sample is two bytes, the high one first.
    is_wide: bool,
    /// Classes already found, by a hash of the pixel's bytes.
    known: Vec<Option<(u64, u8)>>,
}

impl<'a> Sorter<'a> {
    pub fn new(classify: &'a mut dyn FnMut(Pixel) -> u8, channels: usize, is_wide: bool) -> Self {
        Self { classify, channels, is_wide, known: vec![None; 1 << 12] }
    }

    fn pixel_bytes(&self) -> usize {
        self.channels * if self.is_wide { 2 } else { 1 }
    }

    pub fn sort(&mut self, samples: &[u8], classes: &mut Vec<u8>) {
        match self.pixel_bytes() {
            1 => self.sort_pixels::<1>(samples, classes),
            2 => self.sort_pixels::<2>(samples, classes),
            3 => self.sort_pixels::<3>(samples, classes),
            4 => self.sort_pixels::<4>(samples, classes),
            6 => self.sort_pixels::<6>(samples, classes),
            _ => self.sort_pixels::<8>(samples, classes),
        }
    }

    /// A pixel size that is known when compiling makes this loop several times faster.
    fn sort_pixels<const BYTES: usize>(&mut self, samples: &[u8], classes: &mut Vec<u8>) {
        classes.extend(samples.as_chunks::<BYTES>().0.iter().map(|bytes| {
            let packed = bytes.iter().fold(0, |packed, &byte| packed << 8 | u64::from(byte));
            let slot = (packed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 52) as usize;
            match self.known[slot] {
                Some((pixel, class)) if pixel == packed => class,
                _ => self.learn(slot, packed),
            }
        }));
    }

    #[cold]
    fn learn(&mut self, slot: usize, packed: u64) -> u8 {
        let pixel = self.unpacked(packed);
        self.known[slot].insert((packed, (self.classify)(pixel))).1
    }

    fn unpacked(&self, packed: u64) -> Pixel {
        let bits = 8 * self.pixel_bytes() / self.channels;
        let sample = |channel: usize| {
            let brightest = (1 << bits) - 1;
            (packed >> (bits * (self.channels - 1 - channel)) & brightest) as f64 / brightest as f64
        };
        Pixel {
            colour: if self.channels < 3 { [sample(0); 3] } else { [0, 1, 2].map(sample) },
            alpha: self.channels.is_multiple_of(2).then(|| sample(self.channels - 1)),
        }
    }
}
