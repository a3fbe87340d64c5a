//! Rigid links laid along a trail.

use crate::body::{Mark, Trail};
use crate::limits::{MAX_CHAIN_LINKS, MAX_COORDINATE, MAX_POINTS, MIN_EXTENT};
use crate::{Error, Point};

/// The most trail points kept for each link. The trail is also trimmed once in so many points.
const POINTS_PER_LINK: usize = 64;

/// The trail reaches behind the tail by this many links, and by half the body again: the body may
/// grow, and a head that doubles back pushes the tail back.
const SPARE_LINKS: usize = 4;

/// A jointed body, such as a snake or a train: rigid links that follow in the trail of a head.
///
/// Every link keeps its length and every joint lies on the trail. Moving allocates nothing, and
/// takes no longer as the trail ages: what the tail has left behind is forgotten.
///
/// ```
/// use navcircle::{Chain, Circle, Point};
///
/// let mut snake = Chain::new([0.0, 0.0], [1.0, 0.0], [5.0; 3], 1.0)?;
/// snake.move_to([0.0, 3.0])?;
/// assert_eq!(snake.joints()[1], Point::new(-4.0, 0.0));
/// if snake.hits_circle(Circle::new([0.0, 4.0], 0.5)) == Some(0) {
///     snake.grow(5.0)?;
/// }
/// assert_eq!(snake.links().len(), 4);
/// # Ok::<(), navcircle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    trail: Trail,
    lengths: Vec<f64>,
    half_width: f64,
    /// Follows from the trail and the lengths alone.
    joints: Vec<Point>,
}

/// Where one link of a [`Chain`] lies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChainLink {
    /// The joint nearer the head.
    pub front: Point,
    /// The joint nearer the tail.
    pub back: Point,
}

impl ChainLink {
    /// Where its sprite goes.
    pub fn center(self) -> Point {
        self.front.lerp(self.back, 0.5)
    }

    /// The way it faces, from back to front, in radians from +x toward +y.
    pub fn angle(self) -> f64 {
        (self.front - self.back).angle()
    }
}

impl Chain {
    /// A straight body behind `head`, which faces along `heading`, or along +x if that is zero.
    /// The lengths run from head to tail. A link is all within `half_width` of its line.
    ///
    /// # Errors
    /// If a length is not above zero, the half-width is negative, or anything is past the
    /// [`limits`](crate::limits).
    pub fn new(
        head: impl Into<Point>,
        heading: impl Into<Point>,
        link_lengths: impl IntoIterator<Item = f64>,
        half_width: f64,
    ) -> Result<Self, Error> {
        let head = head.into().checked("head")?;
        let behind = head - heading.into().checked("heading")?.unit();
        Self::along([behind.checked("head")?, head], link_lengths, half_width)
    }

    /// The body of a head that has come along `trail`, oldest point first. If that is too short,
    /// the body goes on straight behind it.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and if the trail is empty.
    pub fn along(
        trail: impl IntoIterator<Item = impl Into<Point>>,
        link_lengths: impl IntoIterator<Item = f64>,
        half_width: f64,
    ) -> Result<Self, Error> {
        let trail = trail.into_iter().take(MAX_POINTS + 1).map(Into::into).collect();
        let lengths = link_lengths.into_iter().take(MAX_CHAIN_LINKS + 1).collect();
        let mut chain = Self::restore(trail, lengths, half_width)?;
        chain.trail.drop_repeats();
        chain.tidy();
        chain.lay();
        Ok(chain)
    }

    /// The very chain that had this trail, these lengths and this half-width.
    pub(crate) fn restore(
        trail: Vec<Point>,
        lengths: Vec<f64>,
        half_width: f64,
    ) -> Result<Self, Error> {
        check_trail(&trail)?;
        for (index, &length) in lengths.iter().enumerate() {
            check_link(index, length)?;
        }
        check_size("half-width", half_width, 0.0)?;
        let mut chain = Self { trail: Trail::new(trail), lengths, half_width, joints: Vec::new() };
        chain.lay();
        Ok(chain)
    }

    /// Moves the head in a straight line, and the body after it. To follow a path, see
    /// [`Walker::lead`](crate::Walker::lead).
    ///
    /// # Errors
    /// If `head` is not a pair of numbers within the limits.
    pub fn move_to(&mut self, head: impl Into<Point>) -> Result<(), Error> {
        self.extend_trail([head.into().checked("head")?]);
        Ok(())
    }

    /// Makes the tail the head, and moves no joint. The body then backs up as it is moved or
    /// [led](crate::Walker::lead), and a second call has it face forward again.
    pub fn reverse(&mut self) {
        let tail = self
            .lengths
            .iter()
            .fold(self.trail.head(), |joint, &length| self.trail.step_back(joint, length));
        let under = self.trail()[tail.older..].iter().rev().copied().chain([tail.at]);
        let (under, joints) =
            (under.collect(), self.joints.iter().rev().copied().collect::<Vec<_>>());
        self.lengths.reverse();
        self.trail = Trail::new(under);
        self.lay();
        // A trail that doubles back holds other joints when it is followed the other way.
        let rounding = 1e-6 * self.longest_link();
        if self.joints.iter().zip(&joints).any(|(new, old)| new.distance(*old) > rounding) {
            self.trail = Trail::new(joints.iter().rev().copied().collect());
            self.joints = joints;
        }
        self.trail.drop_repeats();
    }

    /// Adds a link at the tail, where the body has been.
    ///
    /// # Errors
    /// If the length is not above zero, or the chain has [`MAX_CHAIN_LINKS`] already.
    pub fn grow(&mut self, length: f64) -> Result<(), Error> {
        check_link(self.lengths.len(), length)?;
        self.lengths.push(length);
        self.lay();
        Ok(())
    }

    /// Takes off the last link and returns its length, unless only the head is left.
    pub fn shrink(&mut self) -> Option<f64> {
        let length = self.lengths.pop()?;
        self.joints.pop();
        Some(length)
    }

    /// The head, then the back of each link.
    pub fn joints(&self) -> &[Point] {
        &self.joints
    }

    /// The links, from head to tail.
    pub fn links(&self) -> impl ExactSizeIterator<Item = ChainLink> + DoubleEndedIterator {
        self.joints.windows(2).map(|ends| ChainLink { front: ends[0], back: ends[1] })
    }

    /// The length of each link, from head to tail.
    pub fn link_lengths(&self) -> &[f64] {
        &self.lengths
    }

    /// How far the body reaches to either side of its links.
    pub fn half_width(&self) -> f64 {
        self.half_width
    }

    /// What it remembers of where the head has been, oldest point first.
    pub fn trail(&self) -> &[Point] {
        self.trail.points()
    }

    /// The radius to plan with, so that no link cuts into a wall at a corner: √(w² + (L/2)²),
    /// for the half-width w and the longest link L.
    pub fn safe_radius(&self) -> f64 {
        Point::new(self.half_width, self.longest_link() / 2.0).length()
    }

    pub(super) fn longest_link(&self) -> f64 {
        self.lengths.iter().copied().fold(0.0, f64::max)
    }

    pub(super) fn extend_trail(&mut self, points: impl IntoIterator<Item = Point>) {
        self.trail.make_room_for(self.capacity());
        for point in points {
            if self.trail.push(point) && self.trail().len().is_multiple_of(POINTS_PER_LINK) {
                self.tidy();
            }
        }
        self.lay();
    }

    fn lay(&mut self) {
        let mut joint = self.trail.head();
        self.joints.clear();
        self.joints.push(joint.at);
        for &length in &self.lengths {
            joint = self.trail.step_back(joint, length);
            self.joints.push(joint.at);
        }
    }

    fn capacity(&self) -> usize {
        POINTS_PER_LINK * (self.lengths.len() + 2 * SPARE_LINKS)
    }

    /// Trims the trail. If a slow or circling head has filled it even so, thins it, flattest
    /// bends first.
    fn tidy(&mut self) {
        let reach = if self.lengths.is_empty() { self.half_width } else { self.longest_link() };
        self.trail.trim(self.end_of_reserve(reach));
        if self.trail().len() >= self.capacity() {
            let mut tolerance = reach.max(MIN_EXTENT) * 1e-9;
            while self.trail().len() > self.capacity() / 4 * 3 {
                let before = self.trail().len();
                self.trail.thin(&self.lengths, tolerance);
                if self.trail().len() > before - before / 16 {
                    tolerance *= 4.0;
                }
            }
        }
    }

    fn end_of_reserve(&self, reach: f64) -> Mark {
        let spare = std::iter::repeat_n(&reach, SPARE_LINKS + self.lengths.len() / 2);
        let links = self.lengths.iter().chain(spare);
        links.fold(self.trail.head(), |joint, &length| self.trail.step_back(joint, length))
    }
}

fn check_trail(trail: &[Point]) -> Result<(), Error> {
    if trail.is_empty() {
        return Err(Error::invalid("trail", "it has no points"));
    }
    if trail.len() > MAX_POINTS {
        return Err(Error::TooLarge { what: "points in the trail", limit: MAX_POINTS });
    }
    for (index, point) in trail.iter().enumerate() {
        point.checked(format_args!("trail[{index}]"))?;
    }
    Ok(())
}

fn check_link(index: usize, length: f64) -> Result<(), Error> {
    if index >= MAX_CHAIN_LINKS {
        return Err(Error::TooLarge { what: "links in the chain", limit: MAX_CHAIN_LINKS });
    }
    check_size(format_args!("length of link {index}"), length, MIN_EXTENT)
}

fn check_size(place: impl std::fmt::Display, size: f64, least: f64) -> Result<(), Error> {
    if (least..=MAX_COORDINATE).contains(&size) {
        return Ok(());
    }
    let cause = format!("{size:?} is not a number from {least:?} to {MAX_COORDINATE:e}");
    Err(Error::invalid(place, cause))
}
