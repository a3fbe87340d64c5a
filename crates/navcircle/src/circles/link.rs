//! The links of a drawn map.

/// Joins two circles of a [`CircleMap`](crate::CircleMap), and makes floor of all between them.
///
/// ```
/// use navcircle::CircleLink;
///
/// let mut slide = CircleLink::from([0, 1]);
/// slide.one_way = true;
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CircleLink {
    /// The index of one circle.
    pub from: usize,
    /// The index of the other.
    pub to: usize,
    /// Whether it leads only from `from` to `to`.
    pub one_way: bool,
    /// A route counts its length this many times over. At least 1.
    pub cost: f64,
    /// A closed link adds no floor and joins nothing.
    pub closed: bool,
}

impl CircleLink {
    /// Where it leads from the circle at one of its ends.
    pub(super) fn leads_from(&self, circle: usize) -> Option<usize> {
        match circle == self.from {
            _ if self.closed => None,
            true => Some(self.to),
            false => (!self.one_way).then_some(self.from),
        }
    }

    pub(super) fn is_plain(&self) -> bool {
        !(self.one_way || self.closed || self.is_costly())
    }

    pub(super) fn is_costly(&self) -> bool {
        self.cost > 1.0
    }
}

/// An open link that leads both ways and costs its length.
impl From<[usize; 2]> for CircleLink {
    fn from([from, to]: [usize; 2]) -> Self {
        Self { from, to, one_way: false, cost: 1.0, closed: false }
    }
}
