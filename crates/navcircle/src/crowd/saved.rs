//! Writing a crowd's parts as little-endian bytes, and reading them back.

use crate::geometry::Segment;
use crate::{NoPath, Point, Shape};

/// A value that is saved bit for bit.
pub(super) trait Saved: Sized {
    fn save(&self, bytes: &mut Vec<u8>);

    /// Takes the value off the front of `bytes`. `None` if they are cut off or make no sense.
    fn load(bytes: &mut &[u8]) -> Option<Self>;
}

/// Saves a struct as its fields in the order given. Leaving one out does not compile.
macro_rules! saved_fields {
    ($name:ty { $($field:ident),* $(,)? }) => {
        impl $crate::crowd::saved::Saved for $name {
            fn save(&self, bytes: &mut Vec<u8>) {
                $($crate::crowd::saved::Saved::save(&self.$field, bytes);)*
            }

            fn load(bytes: &mut &[u8]) -> Option<Self> {
                Some(Self { $($field: $crate::crowd::saved::Saved::load(bytes)?),* })
            }
        }
    };
}

/// Saves an enum without fields as one byte.
macro_rules! saved_variants {
    ($name:ty { $($variant:ident),* $(,)? }) => {
        impl $crate::crowd::saved::Saved for $name {
            fn save(&self, bytes: &mut Vec<u8>) {
                bytes.push(match self { $(Self::$variant => Self::$variant as u8),* });
            }

            fn load(bytes: &mut &[u8]) -> Option<Self> {
                let byte = <u8 as $crate::crowd::saved::Saved>::load(bytes)?;
                [$(Self::$variant),*].into_iter().find(|&variant| variant as u8 == byte)
            }
        }
    };
}

pub(super) use {saved_fields, saved_variants};

macro_rules! saved_integers {
    ($($name:ty),*) => {$(
        impl Saved for $name {
            fn save(&self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }

            fn load(bytes: &mut &[u8]) -> Option<Self> {
                let (own, rest) = bytes.split_first_chunk()?;
                *bytes = rest;
                Some(Self::from_le_bytes(*own))
            }
        }
    )*};
}

saved_integers!(u8, u16, u32, u64, i32);
saved_fields!(Point { x, y });
saved_fields!(Segment { from, to });
saved_fields!(Shape { outer, holes });
saved_variants!(NoPath {
    StartBlocked,
    GoalBlocked,
    Unreachable,
    InvalidPoint,
    InvalidRadius,
    LinkNotHonored,
    BakeFailed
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

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self::from_bits(u64::load(bytes)?)).filter(|number| number.is_finite())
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
        (0..usize::load(bytes)?).map(|_| T::load(bytes)).collect()
    }
}

impl<T: Saved, const N: usize> Saved for [T; N] {
    fn save(&self, bytes: &mut Vec<u8>) {
        self.iter().for_each(|item| item.save(bytes));
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        (0..N).map(|_| T::load(bytes)).collect::<Option<Vec<T>>>()?.try_into().ok()
    }
}
