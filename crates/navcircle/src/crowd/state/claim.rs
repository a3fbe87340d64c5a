//! A right of way. [`avoiding`](crate::crowd::avoiding) tells how it is used.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    #[default]
    Resting,
    Returning,
    Going,
    /// In a place where nobody can pass it: those outside let it out first.
    Confined,
    Firm,
}

/// A right of way. The greater wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Claim {
    pub priority: i32,
    /// Raised by being cornered.
    pub level: u16,
    pub standing: Standing,
    /// Greater for less far to go.
    pub nearness: u32,
    /// The slot of the member whose claim this first was.
    pub owner: u32,
    /// How often it has been lent on.
    pub hops: u8,
}

impl Claim {
    #[inline]
    pub fn is_borrowed(&self) -> bool {
        self.hops > 0
    }

    /// The claim of one who is pushed by this one. It runs out, or a ring of members could keep a
    /// claim alive after its owner has left.
    pub fn lent(self) -> Option<Self> {
        Some(Self { hops: self.hops.checked_add(1)?, ..self })
    }

    pub fn beats(&self, other: &Self) -> bool {
        if self.owner == other.owner { self.hops < other.hops } else { self > other }
    }
}
