//! What users say of a jointed body, and ask for it.

use std::f64::consts::{FRAC_PI_2, PI};

use super::fit::{self, Fit};
use super::rail::Rail;
use super::routes::Destination;
use super::track::Track;
use crate::body::Ribbon;
use crate::body::room::Room;
use crate::error::check_range;
use crate::limits::{MAX_CHAIN_LINKS, MAX_COORDINATE, MIN_EXTENT};
use crate::{Agent, Error, NavMap, NoPath, Path, Place, Point};

/// The shape of a snake, a train or an articulated bus: rigid links that follow a head.
/// [`NavMap::body_path`] finds it a way, and has an example.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    half_width: f64,
    lengths: Vec<f64>,
    keys: u64,
    hinge_limit: Option<f64>,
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
        Ok(Self { half_width, lengths, keys: 0, hinge_limit: None })
    }

    /// The same body, holding these keys to doors, as an [`Agent`](crate::Agent) does.
    #[must_use]
    pub fn with_keys(self, keys: u64) -> Self {
        Self { keys, ..self }
    }

    /// The same body, with no two neighboring links ever at more than this many radians.
    ///
    /// # Errors
    /// If the limit is not from 0.01 to π.
    pub fn with_hinge_limit(self, radians: f64) -> Result<Self, Error> {
        check_range("hinge limit", radians, 0.01, PI)?;
        Ok(Self { hinge_limit: Some(radians), ..self })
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

    fn fit<'a>(&'a self, map: &'a NavMap) -> Fit<'a> {
        Fit::new(Room::new(map, self.keys), self.half_width, &self.lengths, self.hinge_limit)
    }
}

pub(crate) fn check_links(lengths: &[f64]) -> Result<(), Error> {
    if lengths.len() > MAX_CHAIN_LINKS {
        return Err(Error::TooLarge { what: "links in the body", limit: MAX_CHAIN_LINKS });
    }
    let check = |(index, &length)| {
        check_range(format_args!("length of link {index}"), length, MIN_EXTENT, MAX_COORDINATE)
    };
    lengths.iter().enumerate().try_for_each(check)
}

/// A way for a [`Body`] on which no link comes nearer to a wall than its half-width.
#[derive(Clone, Debug)]
pub struct BodyPath {
    head: Path,
    track: Track,
    lengths: Vec<f64>,
}

impl BodyPath {
    /// The path of the head, in straight lines. It [backs up](Path::is_reversed) where it has no
    /// room to turn.
    pub fn head(&self) -> &Path {
        &self.head
    }

    /// The ends of the links, head first, when the head has gone `distance` along its path.
    pub fn joints_at(&self, distance: f64) -> Vec<Point> {
        let mut joints = Vec::with_capacity(self.lengths.len() + 1);
        self.track.pose(distance.max(0.0), &self.lengths, &mut joints, &mut Vec::new());
        joints
    }
}

impl NavMap {
    /// Lays a body out on free floor behind `from`, and finds it a way to `to`.
    ///
    /// Any way of a disc of the [safe radius](Body::safe_radius) is open to a body without a limit
    /// on its hinges. Narrower ways are taken where it gets through by swinging wide, or by going
    /// straight. The way need not be the shortest, and takes no jumps.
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
        from: impl Into<Place>,
        to: impl Into<Place>,
        body: &Body,
    ) -> Result<BodyPath, NoPath> {
        let ends @ [from, to] = [self.place(from), self.place(to)];
        let mut ribbon = Ribbon::through([from], body.safe_radius());
        if !self.is_flat() {
            ribbon = ribbon.lead_to(
                self,
                ends,
                Agent::new(body.half_width).with_keys(body.keys),
                body.safe_radius(),
            );
        }
        self.body_path_to(from, &ribbon, &Destination::Point(to.point), body)
    }

    /// The same along a path of your own, which the head leaves only to swing wide.
    ///
    /// # Errors
    /// As for [`body_path`](Self::body_path).
    pub fn body_path_along(&self, path: &Path, body: &Body) -> Result<BodyPath, NoPath> {
        let points = body.fit(self).flatten(path, 1e-4)?;
        let mut ribbon = Ribbon::through([path.start_place()], body.safe_radius());
        ribbon.add_path(path);
        self.body_path_to(path.start_place(), &ribbon, &Destination::Along(points), body)
    }

    fn body_path_to(
        &self,
        start: Place,
        ribbon: &Ribbon,
        destination: &Destination,
        body: &Body,
    ) -> Result<BodyPath, NoPath> {
        let (mut fit, from) = (body.fit(self), start.point);
        fit.room = fit.room.on(start, ribbon);
        let routes = fit.routes(from, destination)?;
        let first = Rail::new(routes[0].iter().copied()).place(0.0).facing;
        let first = if first == Point::ZERO { Point::new(1.0, 0.0) } else { first };
        let mut refusal = NoPath::StartBlocked;
        for turn in [0.0, PI, FRAC_PI_2, -FRAC_PI_2] {
            let Some(lying) = fit.lay_out(from, first.rotated(turn)) else { continue };
            let Ok(track) = fit.within(fit.budget / 4).take_truly(&lying, destination, &routes)
            else {
                refusal = NoPath::Unreachable;
                continue;
            };
            let mut head = track.head_path(from);
            self.label(&mut head, start);
            return Ok(BodyPath { head, track, lengths: body.lengths.clone() });
        }
        Err(refusal)
    }
}
