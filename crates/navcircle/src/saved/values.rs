//! Values as little-endian bytes.

use crate::geometry::Segment;
use crate::{Bounds, NoPath, Point, Shape};

/// A value that is saved bit for bit.
pub(crate) trait Saved: Sized {
    fn save(&self, bytes: &mut Vec<u8>);

    /// Takes the value off the front of `bytes`. `None` if they are cut off or make no sense.
    fn load(bytes: &mut &[u8]) -> Option<Self>;
}

/// Saves a struct as its fields in the order given. Leaving one out does not compile. Those after
/// a semicolon are saved elsewhere, and load as their defaults.
macro_rules! saved_fields {
    ($name:ty { $($field:ident),* $(,)? $(; $($apart:ident),*)? }) => {
        impl $crate::saved::Saved for $name {
            fn save(&self, bytes: &mut Vec<u8>) {
                $($crate::saved::Saved::save(&self.$field, bytes);)*
            }

            #[inline]
            fn load(bytes: &mut &[u8]) -> Option<Self> {
                Some(Self {
                    $($field: $crate::saved::Saved::load(bytes)?,)*
                    $($($apart: Default::default(),)*)?
                })
            }
        }
    };
}

/// Saves an enum without fields as one byte.
macro_rules! saved_variants {
    ($name:ty { $($variant:ident),* $(,)? }) => {
        impl $crate::saved::Saved for $name {
            fn save(&self, bytes: &mut Vec<u8>) {
                bytes.push(match self { $(Self::$variant => Self::$variant as u8),* });
            }

            fn load(bytes: &mut &[u8]) -> Option<Self> {
                let byte = <u8 as $crate::saved::Saved>::load(bytes)?;
                [$(Self::$variant),*].into_iter().find(|&variant| variant as u8 == byte)
            }
        }
    };
}

/// Saves a struct that wraps one number as that number.
macro_rules! saved_number {
    ($($name:ident),*) => {$(
        impl $crate::saved::Saved for $name {
            fn save(&self, bytes: &mut Vec<u8>) {
                $crate::saved::Saved::save(&self.0, bytes);
            }

            #[inline]
            fn load(bytes: &mut &[u8]) -> Option<Self> {
                $crate::saved::Saved::load(bytes).map(Self)
            }
        }
    )*};
}

pub(crate) use {saved_fields, saved_number, saved_variants};

/// Saves items as a `Vec` of them would be.
pub(crate) fn save_all<T: Saved>(items: impl ExactSizeIterator<Item = T>, bytes: &mut Vec<u8>) {
    items.len().save(bytes);
    items.for_each(|item| item.save(bytes));
}

/// Loads a `Vec` of items that take `SIZE` bytes each, with one check of the length for all.
pub(crate) fn load_all<T: Saved, const SIZE: usize>(bytes: &mut &[u8]) -> Option<Vec<T>> {
    let size = usize::load(bytes)?.checked_mul(SIZE)?;
    let (chunks, _) = bytes.split_off(..size)?.as_chunks::<SIZE>();
    let mut items = Vec::with_capacity(chunks.len());
    for chunk in chunks {
        items.push(T::load(&mut chunk.as_slice())?);
    }
    Some(items)
}

macro_rules! saved_integers {
    ($($name:ty),*) => {$(
        impl Saved for $name {
            fn save(&self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }

            #[inline]
            fn load(bytes: &mut &[u8]) -> Option<Self> {
                let (own, rest) = bytes.split_first_chunk()?;
                *bytes = rest;
                Some(Self::from_le_bytes(*own))
            }
        }
    )*};
}

saved_integers!(u8, u16, u32, u64, i16, i32);
saved_fields!(Point { x, y });
saved_fields!(Segment { from, to });
saved_fields!(Bounds { min, max });
saved_fields!(Shape { outer, holes });
saved_variants!(NoPath {
    StartBlocked,
    GoalBlocked,
    Unreachable,
    InvalidPoint,
    InvalidRadius,
    LinkNotHonored,
    BakeFailed,
    InvalidHeading,
    SearchLimit,
    NoGoals,
    InvalidDistance
});

impl Saved for usize {
    fn save(&self, bytes: &mut Vec<u8>) {
        (*self as u64).save(bytes);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        u64::load(bytes)?.try_into().ok()
    }
}

impl Saved for f64 {
    fn save(&self, bytes: &mut Vec<u8>) {
        self.to_bits().save(bytes);
    }

    #[inline]
    fn load(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self::from_bits(u64::load(bytes)?)).filter(|number| number.is_finite())
    }
}

impl Saved for f32 {
    fn save(&self, bytes: &mut Vec<u8>) {
        self.to_bits().save(bytes);
    }

    #[inline]
    fn load(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self::from_bits(u32::load(bytes)?)).filter(|number| number.is_finite())
    }
}

impl Saved for String {
    fn save(&self, bytes: &mut Vec<u8>) {
        save_all(self.bytes(), bytes);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        Self::from_utf8(Saved::load(bytes)?).ok()
    }
}

impl Saved for bool {
    fn save(&self, bytes: &mut Vec<u8>) {
        bytes.push(u8::from(*self));
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        u8::load(bytes).filter(|&byte| byte < 2).map(|byte| byte == 1)
    }
}

impl<T: Saved> Saved for Option<T> {
    fn save(&self, bytes: &mut Vec<u8>) {
        self.is_some().save(bytes);
        if let Some(value) = self {
            value.save(bytes);
        }
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        if bool::load(bytes)? { T::load(bytes).map(Some) } else { Some(None) }
    }
}

impl<T: Saved> Saved for Box<T> {
    fn save(&self, bytes: &mut Vec<u8>) {
        T::save(self, bytes);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        T::load(bytes).map(Box::new)
    }
}

impl<T: Saved> Saved for Vec<T> {
    fn save(&self, bytes: &mut Vec<u8>) {
        self.len().save(bytes);
        self.iter().for_each(|item| item.save(bytes));
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        let count = usize::load(bytes)?;
        // A damaged count must not reserve more than the bytes could hold.
        let mut items = Self::with_capacity(count.min(2 * bytes.len() / size_of::<T>().max(1)));
        for _ in 0..count {
            items.push(T::load(bytes)?);
        }
        Some(items)
    }
}

impl<T: Saved + Copy, const N: usize> Saved for [T; N] {
    fn save(&self, bytes: &mut Vec<u8>) {
        self.iter().for_each(|item| item.save(bytes));
    }

    #[inline]
    fn load(bytes: &mut &[u8]) -> Option<Self> {
        let mut items = [T::load(bytes)?; N];
        for item in &mut items[1..] {
            *item = T::load(bytes)?;
        }
        Some(items)
    }
}
