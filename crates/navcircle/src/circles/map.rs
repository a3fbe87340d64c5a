//! Circles and links, checked and indexed.

use std::sync::OnceLock;

use super::CircleLink;
use super::hull::Hull;
use crate::geometry::BoxTree;
use crate::limits::{MAX_CIRCLE_LINKS, MAX_CIRCLES, MAX_COORDINATE};
use crate::{Bounds, Circle, Error, NavMap};

/// A map drawn as circles and links. The floor is every circle, and the convex hull of each
/// linked pair.
///
/// ```
/// use navcircle::{Circle, CircleMap, Style};
///
/// let circles =
///     [Circle::new([0.0, 0.0], 3.0), Circle::new([8.0, 6.0], 2.0), Circle::new([16.0, 0.0], 3.0)];
/// let map = CircleMap::new(circles, [[0, 1], [1, 2]])?;
/// assert_eq!(map.route([0.0, 0.0], [16.0, 0.0], 0.5)?, [0, 1, 2]);
/// assert_eq!(map.path([0.0, 0.0], [16.0, 0.0], 0.5, Style::Middles)?.length(), 20.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CircleMap {
    pub(super) circles: Vec<Circle>,
    pub(super) links: Vec<CircleLink>,
    /// For each circle, the links that end on it.
    pub(super) links_at: Vec<Vec<usize>>,
    /// Numbers the circles, and after them the links' hulls.
    index: BoxTree,
    pub(super) baked: OnceLock<Result<NavMap, Error>>,
}

impl CircleMap {
    /// Checks and indexes a drawing. A link can be given as the indices of its two circles.
    ///
    /// # Errors
    /// Names the first circle or link that makes no sense. Also fails if no circle has any area,
    /// or past the [`limits`](crate::limits).
    pub fn new(
        circles: impl IntoIterator<Item = Circle>,
        links: impl IntoIterator<Item = impl Into<CircleLink>>,
    ) -> Result<Self, Error> {
        let circles: Vec<_> = circles.into_iter().take(MAX_CIRCLES + 1).collect();
        let links: Vec<_> = links.into_iter().take(MAX_CIRCLE_LINKS + 1).map(Into::into).collect();
        check_circles(&circles)?;
        check_links(&links, circles.len())?;

        let mut links_at = vec![Vec::new(); circles.len()];
        for (index, link) in links.iter().enumerate() {
            links_at[link.from].push(index);
            links_at[link.to].push(index);
        }
        let hulls = links.iter().map(|link| Hull([circles[link.from], circles[link.to]]).bounds());
        let index = BoxTree::new((0..).zip(circles.iter().map(|disc| disc.bounds()).chain(hulls)));
        Ok(Self { circles, links, links_at, index, baked: OnceLock::new() })
    }

    /// The circles, in the order given.
    pub fn circles(&self) -> &[Circle] {
        &self.circles
    }

    /// The links, in the order given.
    pub fn links(&self) -> &[CircleLink] {
        &self.links
    }

    /// The smallest upright rectangle that holds the floor.
    pub fn bounds(&self) -> Bounds {
        self.index.bounds()
    }

    /// Closes or opens the link with this index.
    ///
    /// # Errors
    /// If there is no such link.
    pub fn set_closed(&mut self, link: usize, closed: bool) -> Result<(), Error> {
        let missing = || Error::invalid(format_args!("links[{link}]"), "there is no such link");
        let link = self.links.get_mut(link).ok_or_else(missing)?;
        if link.closed != closed {
            link.closed = closed;
            self.baked.take();
        }
        Ok(())
    }

    pub(super) fn hull(&self, link: &CircleLink) -> Hull {
        Hull([self.circles[link.from], self.circles[link.to]])
    }

    /// Visits the links that may reach into `area`, and the circles as links to themselves.
    pub(super) fn parts_near(&self, area: Bounds, mut visit: impl FnMut(CircleLink)) {
        self.index.overlapping(area, |item| {
            visit(match (item as usize).checked_sub(self.circles.len()) {
                Some(link) => self.links[link],
                None => [item as usize; 2].into(),
            });
        });
    }
}

impl PartialEq for CircleMap {
    fn eq(&self, other: &Self) -> bool {
        self.circles == other.circles && self.links == other.links
    }
}

fn check_circles(circles: &[Circle]) -> Result<(), Error> {
    if circles.len() > MAX_CIRCLES {
        return Err(Error::TooLarge { what: "circles", limit: MAX_CIRCLES });
    }
    for (index, &Circle { center, radius }) in circles.iter().enumerate() {
        center.checked(format_args!("circles[{index}]"))?;
        if !(0.0..=MAX_COORDINATE).contains(&radius) {
            let cause = format!("the radius {radius:?} is not from 0 to {MAX_COORDINATE:e}");
            return Err(Error::invalid(format_args!("circles[{index}]"), cause));
        }
    }
    if circles.iter().any(|circle| circle.radius > 0.0) { Ok(()) } else { Err(Error::NoFloor) }
}

fn check_links(links: &[CircleLink], circles: usize) -> Result<(), Error> {
    if links.len() > MAX_CIRCLE_LINKS {
        return Err(Error::TooLarge { what: "links", limit: MAX_CIRCLE_LINKS });
    }
    for (index, &CircleLink { from, to, cost, .. }) in links.iter().enumerate() {
        let cause = if from.max(to) >= circles {
            format!("there is no circle {}: the last is {}", from.max(to), circles - 1)
        } else if from == to {
            format!("it links circle {from} to itself")
        } else if !(1.0..=MAX_COORDINATE).contains(&cost) {
            format!("the cost {cost:?} is not from 1 to {MAX_COORDINATE:e}")
        } else {
            continue;
        };
        return Err(Error::invalid(format_args!("links[{index}]"), cause));
    }
    Ok(())
}
