//! Long bodies that never clip a wall.
//!
//! A body lies on a [`rail`]: a polyline that holds where it has been and where it will go. Each
//! link is a chord of the rail, so a rail whose chords all [`fit`] is safe at any speed, forward
//! and backward. A body is [laid out](layout) behind its head, and a [`plan`] lengthens its rail to
//! the goal, [`swing`]ing wide where a chord would clip. In a crowd it is a [`train`], which
//! [`drive`]s along its rail and has it bent to [`swerve`] round what is in the way.

mod drive;
mod fit;
mod layout;
mod plan;
mod rail;
mod swerve;
mod swing;
mod train;

pub(super) use drive::Wait;
pub(super) use train::Train;

use crate::crowd::state::{check_positive, check_range};
use crate::limits::{MAX_CHAIN_LINKS, MAX_COORDINATE};
use crate::{Error, NavMap, NoPath, Path, Point};
use fit::Fit;
use plan::Destination;
use rail::Rail;

/// The shape of a snake, a train or an articulated bus: rigid links that follow a head.
/// [`NavMap::body_path`] finds it a way, and has an example.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    half_width: f64,
    lengths: Vec<f64>,
    keys: u64,
}

impl Body {
    /// A body that reaches `half_width` to either side of its links, which run from head to tail.
    ///
    /// # Errors
    /// If there are no links, a length is not above zero, the half-width is negative, or anything
    /// is past the [`limits`](crate::limits).
    pub fn new(
        link_lengths: impl IntoIterator<Item = f64>,
        half_width: f64,
    ) -> Result<Self, Error> {
        let lengths: Vec<f64> = link_lengths.into_iter().take(MAX_CHAIN_LINKS + 1).collect();
        check_range("half-width", half_width, 0.0, MAX_COORDINATE)?;
        if lengths.is_empty() {
            return Err(Error::invalid("links", "a body needs at least one"));
        }
        check_links(&lengths)?;
        Ok(Self { half_width, lengths, keys: 0 })
    }

    /// The same body, holding these keys to doors, as an [`Agent`](crate::Agent) does.
    #[must_use]
    pub fn with_keys(self, keys: u64) -> Self {
        Self { keys, ..self }
    }

    /// The length of each link, from head to tail.
    pub fn link_lengths(&self) -> &[f64] {
        &self.lengths
    }

    /// How far it reaches to either side of its links.
    pub fn half_width(&self) -> f64 {
        self.half_width
    }

    /// The radius of a disc whose every route is open to this body: √(w² + (L/2)²), for the
    /// half-width w and the longest link L.
    pub fn safe_radius(&self) -> f64 {
        fit::safe_radius(self.half_width, &self.lengths)
    }
}

pub(super) fn check_links(lengths: &[f64]) -> Result<(), Error> {
    if lengths.len() > MAX_CHAIN_LINKS {
        return Err(Error::TooLarge { what: "links in the body", limit: MAX_CHAIN_LINKS });
    }
    let check = |(index, &length)| check_positive(format_args!("length of link {index}"), length);
    lengths.iter().enumerate().try_for_each(check)
}

/// A way for a [`Body`] on which no link comes nearer to a wall than its half-width.
#[derive(Clone, Debug)]
pub struct BodyPath {
    head: Path,
    rail: Rail,
    /// Where on the rail the head starts.
    start: f64,
    lengths: Vec<f64>,
}

impl BodyPath {
    /// The path of the head, in straight lines.
    pub fn head(&self) -> &Path {
        &self.head
    }

    /// The ends of the links, head first, when the head has gone `distance` along its path.
    pub fn joints_at(&self, distance: f64) -> Vec<Point> {
        let mut joints = Vec::with_capacity(self.lengths.len() + 1);
        let mut distance = distance.max(0.0).min(self.head.length());
        // Should the tail run off the rail between the places that were checked, the body waits.
        while self.rail.pose(self.start + distance, &self.lengths, &mut joints).is_none()
            && distance > 0.0
        {
            distance = (0.999 * distance - 0.01 * self.lengths[0]).max(0.0);
        }
        joints
    }
}

impl NavMap {
    /// Lays a body out on free floor behind `from`, and finds it a way to `to`.
    ///
    /// A way is always found if a disc of the [safe radius](Body::safe_radius) has one. Narrower
    /// ways are taken where the body gets through by swinging wide, or by going straight. The way
    /// need not be the shortest, and takes no jumps.
    ///
    /// ```
    /// use navcircle::{Body, Level, NavMap, Shape};
    ///
    /// let streets = Level::new()
    ///     .floor(Shape::rectangle([0.0, 0.0], [40.0, 6.0]))
    ///     .floor(Shape::rectangle([34.0, 0.0], [40.0, 40.0]));
    /// let map = NavMap::bake(&streets)?;
    /// let bus = Body::new([6.0, 5.0], 1.25)?;
    /// assert!(map.path([16.0, 3.0], [37.0, 36.0], bus.safe_radius()).is_err());
    ///
    /// let way = map.body_path([16.0, 3.0], [37.0, 36.0], &bus)?;
    /// let joints = way.joints_at(way.head().length() / 2.0);
    /// assert!(map.sweep(joints[0], joints[1], 1.25).is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`NoPath::StartBlocked`] if there is no room to lay the body out, [`NoPath::Unreachable`] if
    /// it gets round no bend on the way, and otherwise as for [`path`](Self::path).
    pub fn body_path(
        &self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        body: &Body,
    ) -> Result<BodyPath, NoPath> {
        self.body_path_to(from.into(), &Destination::Point(to.into()), body)
    }

    /// The same along a path of your own, which the head leaves only to swing wide.
    ///
    /// # Errors
    /// As for [`body_path`](Self::body_path).
    pub fn body_path_along(&self, path: &Path, body: &Body) -> Result<BodyPath, NoPath> {
        let points =
            Fit::new(self, body.half_width, &body.lengths, body.keys).flatten(path, 1e-4)?;
        self.body_path_to(path.start(), &Destination::Along(points), body)
    }

    fn body_path_to(
        &self,
        from: Point,
        destination: &Destination,
        body: &Body,
    ) -> Result<BodyPath, NoPath> {
        let fit = Fit::new(self, body.half_width, &body.lengths, body.keys);
        let (mut trail, ahead) = fit.set_out(from, None, destination, &|_| true)?;
        let head = Path::through(ahead.iter().copied()).map_err(|_| NoPath::InvalidPoint)?;
        let start = Rail::new(trail.clone()).length();
        trail.extend(ahead);
        Ok(BodyPath { head, rail: Rail::new(trail), start, lengths: body.lengths.clone() })
    }
}
