//! A checked goal, and how far the member has got with it.

use super::{check_range, check_shape, edges};
use crate::crowd::tuning::{TELEPORTED, WELL_IN_PACE, WELL_IN_RANGE};
use crate::geometry::Storey;
use crate::limits::{MAX_COORDINATE, MAX_STOREYS};
use crate::random::digest;
use crate::{Bounds, Error, Goal, MemberId, NavMap, NoPath, Place, Point, Shape, Target};

/// Which kind of [`Goal`] a member has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Task {
    #[default]
    Stay,
    Reach,
    Pursue,
    Follow,
    Steer,
    Hold,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stage {
    Going,
    /// Had arrived, stepped aside for someone, and is on the way back.
    Returning,
    #[default]
    Arrived,
    /// At rest against others who took the spot first.
    Gathered,
}

/// A hash of a target, as long as a [`Presence`](super::Presence) has room for.
pub(crate) type PartyKey = [u16; 3];

/// A member's part in an order that was given to many.
#[derive(Clone, Debug)]
pub(crate) struct Squad {
    /// Tells it from other orders with the same goal.
    pub number: u64,
    pub ranks: Ranks,
    /// The unit vector to face on arrival.
    pub facing: Option<Point>,
    /// The speed of the slowest, if they keep together.
    pub pace: Option<f64>,
    /// The speed at which this member keeps level with the others for now.
    pub speed: f64,
}

/// How the members of a squad come by their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ranks {
    /// They gather.
    Loose,
    /// They march in formation, and may swap places in it.
    Open,
    /// Each has a place of its own.
    Fixed,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Errand {
    pub task: Task,
    /// The point to get to, the middle of the outline, or the velocity to steer.
    pub target: Point,
    /// That of the target, if it was given.
    pub storey: Option<Storey>,
    pub quarry: Option<MemberId>,
    /// The radius of the quarry.
    pub target_radius: f64,
    pub outline: Option<Box<Shape>>,
    /// The gap between the rims at which a pursuit stops.
    pub distance: f64,
    pub needs_sight: bool,
    pub squad: Option<Box<Squad>>,

    /// Where the target was when last looked at, and its velocity.
    pub seen_at: Point,
    pub target_velocity: Point,
    /// Where the target was when the route was planned.
    pub planned_for: Point,
    /// The nearest to the target that a route leads.
    pub end: Point,
    /// Its storey, once a route has been planned.
    pub end_storey: Option<Storey>,
    /// Why that is short of the target.
    pub shortfall: Option<NoPath>,

    /// Its place in its party, from the target.
    pub place: Option<Point>,
    /// Whether it has left its party's common route, to make for its place.
    pub is_closing: bool,
    /// How many places it has found out of reach.
    pub refusals: u8,
    /// Where its route ends now.
    pub spot: Point,
    pub stage: Stage,
    /// How often it has had to go back to its spot.
    pub returns: u8,
    /// Whether it is not yet, or no longer, in place or in range.
    pub is_away: bool,
}

impl Errand {
    /// A quarry's position and radius are left to the caller. A flight gives the pursuit of its threat.
    pub fn new(goal: &Goal) -> Result<Self, Error> {
        let of = |task, target| Self { task, target, needs_sight: true, ..Self::default() };
        let pursue = |target, distance| Self { distance, ..of(Task::Pursue, target) };
        let chase = |id, distance| Self { quarry: Some(id), ..pursue(Point::ZERO, distance) };
        let errand = match *goal {
            Goal::Stay => Self::default(),
            Goal::On { storey, ref goal } => Self::new(goal)?.on(Some(storey))?,
            Goal::Hold => of(Task::Hold, Point::ZERO),
            Goal::Point(point) => of(Task::Reach, point),
            Goal::Pose(pose) => {
                let pose = pose.checked().map_err(|why| Error::invalid("goal", why))?;
                of(Task::Reach, pose.position).on(pose.storey)?
            }
            Goal::Path(ref path) => {
                of(Task::Follow, path.end()).on(path.end_place().storey.filter(|&it| it > 0))?
            }
            Goal::Velocity(velocity) => of(Task::Steer, velocity),
            Goal::Near { point, distance } => pursue(point, distance),
            Goal::Chase { member, distance } => chase(member, distance),
            Goal::Flee { ref threat, distance } => {
                Self::new(&Goal::InRange { target: threat.clone(), distance, needs_sight: false })?
            }
            Goal::InRange { ref target, distance, needs_sight } => {
                let errand = match target {
                    Target::Point(point) => pursue(*point, distance),
                    Target::Member(member) => chase(*member, distance),
                    Target::Shape(shape) => {
                        check_shape("the goal's shape", shape)?;
                        let middle = Bounds::around(shape.outer.iter().copied()).center();
                        let outline = Some(Box::new(Shape::polygon(&shape.outer)));
                        Self { outline, ..pursue(middle, distance) }
                    }
                };
                Self { needs_sight, ..errand }
            }
        };
        errand.target.checked("goal")?;
        check_range("the goal's distance", errand.distance, 0.0, MAX_COORDINATE)?;
        Ok(errand)
    }

    fn on(self, storey: Option<usize>) -> Result<Self, Error> {
        if storey.is_some_and(|storey| storey >= MAX_STOREYS) {
            return Err(Error::invalid("goal", "no map has that storey"));
        }
        Ok(Self { storey: storey.map(|storey| storey as Storey), ..self })
    }

    /// Its target, with the storey that the map takes it to be on.
    #[inline]
    pub fn goal(&self, map: &NavMap) -> Place {
        let place = Place::new(self.target, self.storey);
        if map.is_flat() { place } else { map.place(place) }
    }

    /// A point that is near where its route ends, with the storey.
    #[inline]
    pub fn place_near(&self, point: Point, map: &NavMap) -> Place {
        let end = self.end_storey.filter(|_| self.task != Task::Pursue || self.shortfall.is_some());
        map.carry(end.map_or_else(|| self.goal(map), |it| self.end.on(it.into())), point)
    }

    /// The same errand, at its start.
    pub fn begun(self) -> Self {
        let (at, is_away) = (self.target, !matches!(self.task, Task::Stay | Task::Hold));
        let stage = if is_away { Stage::Going } else { Stage::Arrived };
        Self { seen_at: at, planned_for: at, end: at, spot: at, stage, is_away, ..self }
    }

    /// Takes over the target of `next` if that needs no new start, and says whether it did.
    pub fn continue_as(&mut self, next: &Self, radius: f64) -> bool {
        let continues = self.task == next.task
            && self.squad.is_none()
            && match self.task {
                Task::Reach => (self.target, self.storey) == (next.target, next.storey),
                Task::Pursue => {
                    let moved = self.target.distance(next.target);
                    (self.quarry, &self.outline) == (next.quarry, &next.outline)
                        && (self.distance, self.needs_sight) == (next.distance, next.needs_sight)
                        && (self.quarry.is_some() || moved < TELEPORTED * radius)
                }
                Task::Stay | Task::Steer | Task::Hold => true,
                Task::Follow => false,
            };
        if continues {
            (self.target, self.storey) = (next.target, next.storey);
        }
        continues
    }

    #[inline]
    pub fn has_route(&self) -> bool {
        matches!(self.task, Task::Reach | Task::Pursue | Task::Follow)
    }

    #[inline]
    pub fn is_resting(&self) -> bool {
        matches!(self.stage, Stage::Arrived | Stage::Gathered)
    }

    pub fn ranks(&self) -> Ranks {
        self.squad.as_ref().map_or(Ranks::Loose, |squad| squad.ranks)
    }

    /// The place that it is making for, or stands on.
    #[inline]
    pub fn claimed(&self) -> Option<Point> {
        self.place.filter(|_| self.is_closing).map(|place| self.target + place)
    }

    /// Whether its place is out of range, behind others who pursue the same target.
    pub fn has_waiting_place(&self, radius: f64) -> bool {
        let is_beyond =
            |place: Point| place.distance(self.nearest(place)) > self.range(radius) + radius;
        self.task == Task::Pursue && self.claimed().is_some_and(is_beyond)
    }

    pub fn refuse_place(&mut self) {
        (self.place, self.spot, self.refusals) = (None, self.end, self.refusals.saturating_add(1));
    }

    /// The same for all who are sent to one target: its *party*. Zero for one who is sent nowhere.
    #[inline]
    pub fn party(&self) -> PartyKey {
        let [x, y] = [self.target.x, self.target.y].map(|part| (part + 0.0).to_bits());
        let storey = u64::from(self.storey.unwrap_or(0)) << 8;
        let hash = match (self.task, self.quarry) {
            (Task::Stay | Task::Steer | Task::Hold, _) => 0,
            (_, Some(quarry)) => digest(1, [quarry.to_bits()]),
            (Task::Pursue, None) => digest(storey + 2, [x, y]),
            (Task::Reach | Task::Follow, None) => digest(storey + 3, [x, y]),
        };
        [0, 16, 32].map(|shift| (hash >> shift) as u16)
    }

    /// How near the target, or its outline, the center of a member of this radius has to get.
    #[inline]
    pub fn range(&self, radius: f64) -> f64 {
        radius + self.target_radius + self.distance
    }

    /// The distance at which it means to be: so far within range that jostling leaves it there.
    pub fn standing_range(&self, radius: f64) -> f64 {
        let margin = if self.target_velocity == Point::ZERO { WELL_IN_RANGE } else { WELL_IN_PACE };
        self.range(radius) - (margin * radius).min(0.5 * self.distance)
    }

    /// The point of the target's outline that is nearest to `point`, or the target itself.
    #[inline]
    pub fn nearest(&self, point: Point) -> Point {
        Self::nearest_on(self.outline.as_deref(), self.target, point)
    }

    #[inline]
    pub fn nearest_on(outline: Option<&Shape>, target: Point, point: Point) -> Point {
        let Some(outline) = outline else { return target };
        let feet = edges(outline).map(|edge| edge.nearest(point));
        feet.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(target)
    }

    /// Notes that a route was planned to `end`, which for `reason` may be short of the target.
    pub fn planned(&mut self, place: Place, radius: f64, reason: NoPath) {
        let end = place.point;
        self.end_storey = place.short();
        (self.planned_for, self.end, self.spot) = (self.target, end, end);
        let is_beneath = reason == NoPath::Unreachable
            && self.storey.is_some_and(|it| Some(it) != self.end_storey);
        let is_short = is_beneath || end.distance(self.nearest(end)) > 1.01 * self.range(radius);
        self.shortfall = is_short.then_some(reason);
    }
}
