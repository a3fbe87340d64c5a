//! What each kind of terrain costs one agent.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use super::{KindSet, Terrain};
use crate::Error;
use crate::saved::Saved;

/// The names in order, each with the bits of its factor.
type Factors = Vec<(String, u64)>;

/// Each set that was ever made, once. That lets an agent be copied as freely as a number.
static MADE: Mutex<BTreeSet<&'static Factors>> = Mutex::new(BTreeSet::new());

/// What a length counts for in each kind of terrain. [`NavMap::costs`](crate::NavMap::costs) makes
/// them, and an [`Agent`](crate::Agent) carries them. By default, terrain is not looked at.
///
/// They go by the kinds' names, so they serve on any map. Each different set takes a few bytes until
/// the program ends.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Costs(Option<&'static Factors>);

impl Costs {
    /// The factor of a kind that is a wall to the agent.
    pub const NEVER: f64 = f64::INFINITY;

    pub(crate) const NONE: Self = Self(None);

    /// Of two factors for one kind, the later holds.
    pub(crate) fn new<S: AsRef<str>>(
        factors: impl IntoIterator<Item = (S, f64)>,
    ) -> Result<Self, Error> {
        let mut list = Factors::new();
        for (kind, factor) in factors {
            let kind = kind.as_ref();
            if factor.is_nan() || factor <= 0.0 {
                let place = format_args!("the cost of {kind:?}");
                return Err(Error::invalid(
                    place,
                    format_args!("{factor} is not a number above 0"),
                ));
            }
            match list.binary_search_by(|entry| entry.0.as_str().cmp(kind)) {
                Ok(index) => list[index].1 = factor.to_bits(),
                Err(index) => list.insert(index, (kind.into(), factor.to_bits())),
            }
        }
        let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
        let list = made.get(&list).copied().unwrap_or_else(|| Box::leak(Box::new(list)));
        made.insert(list);
        Ok(Self(Some(list)))
    }

    /// The factor of a kind: 1, unless another was given.
    pub fn factor(self, kind: &str) -> f64 {
        self.given().find(|entry| entry.0 == kind).map_or(1.0, |entry| entry.1)
    }

    #[inline]
    pub(crate) fn is_none(self) -> bool {
        self.0.is_none()
    }

    /// The factor of each kind of a terrain.
    pub(crate) fn on(self, terrain: &Terrain) -> Vec<f64> {
        terrain.names.iter().map(|name| self.factor(name)).collect()
    }

    /// With nothing but the kinds that are walls.
    pub(crate) fn walls_only(self) -> Self {
        let mut walls = self.given().filter(|entry| entry.1 == Self::NEVER).peekable();
        if walls.peek().is_some() { Self::new(walls).unwrap_or(self) } else { Self::NONE }
    }

    /// The least and the greatest factor that the agent may meet on any map.
    pub(crate) fn range(self) -> [f64; 2] {
        let factors = self.given().map(|entry| entry.1).filter(|factor| factor.is_finite());
        factors.fold([1.0; 2], |[least, most], it| [it.min(least), it.max(most)])
    }

    /// The kinds that are walls.
    #[inline]
    pub(crate) fn barred_on(self, terrain: &Terrain) -> KindSet {
        let barred = self.given().filter(|entry| entry.1 == Self::NEVER);
        barred.filter_map(|entry| terrain.kind_named(entry.0)).fold(0, |set, kind| set | 1 << kind)
    }

    #[inline]
    fn given(self) -> impl Iterator<Item = (&'static str, f64)> {
        self.0.into_iter().flatten().map(|(kind, bits)| (kind.as_str(), f64::from_bits(*bits)))
    }
}

impl fmt::Debug for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.given()).finish()
    }
}

impl Saved for Costs {
    fn save(&self, bytes: &mut Vec<u8>) {
        self.0.is_some().save(bytes);
        if let Some(list) = self.0 {
            list.len().save(bytes);
            for (kind, bits) in list {
                kind.save(bytes);
                bits.save(bytes);
            }
        }
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        if !bool::load(bytes)? {
            return Some(Self::NONE);
        }
        let count = usize::load(bytes)?;
        let entry = |_| Some((String::load(bytes)?, f64::from_bits(u64::load(bytes)?)));
        Self::new((0..count).map(entry).collect::<Option<Vec<_>>>()?).ok()
    }
}
