//! What members are told to do.

use crate::crowd::bytes::{are_modest, are_modest_points};
use crate::crowd::orders::Party;
use crate::crowd::state::check_range;
use crate::limits::MAX_COORDINATE;
use crate::saved::{saved_fields, saved_variants};
use crate::{Error, MemberId, NoPath, Path, Point};

/// What a member of a [`Crowd`](crate::Crowd) is to do. A bare point converts into one.
///
/// ```
/// use navcircle::{Crowd, Goal, Level, MemberOptions, NavMap, Point, Shape};
///
/// let map = NavMap::bake(&Level::new().floor(Shape::rectangle([0.0, 0.0], [20.0, 10.0])))?;
/// let (mut crowd, person) = (Crowd::new(), MemberOptions::new(0.5, 1.5));
/// let player = crowd.add(&map, [2.0, 5.0], &person, Goal::Velocity(Point::new(1.0, 0.0)))?;
/// let guard = crowd.add(&map, [18.0, 5.0], &person, [18.0, 9.0])?;
/// crowd.set_goal(guard, Goal::Chase { member: player, distance: 1.0 })?;
/// # Ok::<(), navcircle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Goal {
    /// Stand, and step aside for those who want to pass.
    Stay,
    /// Go to a point. Members that are sent to the same point gather round it.
    Point(Point),
    /// Get near a point that may move: set this again whenever it does. The member keeps walking,
    /// and plans again only now and then.
    Near {
        /// Where the target is now.
        point: Point,
        /// The member stops when its rim is this near, with no wall between.
        distance: f64,
    },
    /// Keep near another member. If that one is removed, go to where it last was.
    Chase {
        /// The one to chase.
        member: MemberId,
        /// The chaser stops when their rims are this near, with no wall between.
        distance: f64,
    },
    /// Go to the start of this path and follow it.
    Path(Path),
    /// Move at this velocity, as a player does: up to the member's speed, sliding along walls.
    /// Others give way, and cannot push it. Not for long bodies.
    Velocity(Point),
}

impl<P: Into<Point>> From<P> for Goal {
    fn from(point: P) -> Self {
        Self::Point(point.into())
    }
}

/// Which kind of [`Goal`] a member has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::crowd) enum Task {
    #[default]
    Stay,
    Reach,
    Pursue,
    Follow,
    Steer,
}

saved_variants!(Task { Stay, Reach, Pursue, Follow, Steer });

/// A checked goal, and how far the member has got with it.
#[derive(Clone, Debug, Default)]
pub(in crate::crowd) struct Errand {
    pub task: Task,
    /// The point to get to, or the velocity to steer.
    pub target: Point,
    pub quarry: Option<MemberId>,
    /// The radius of the quarry.
    pub target_radius: f64,
    /// The gap between the rims at which a pursuit stops.
    pub distance: f64,
    /// Where the target was when the route was planned.
    pub planned_for: Point,
    /// Where the route ends.
    pub spot: Point,
    /// Why the route ends short of the target.
    pub shortfall: Option<NoPath>,
    pub stage: Stage,
    pub party: Party,
    /// How often it has had to go back to its spot.
    pub returns: u8,
    /// The share by which walls make its party reach further from the spot.
    pub cramping: f64,
}

saved_fields!(Errand {
    task,
    target,
    quarry,
    target_radius,
    distance,
    planned_for,
    spot,
    shortfall,
    stage,
    party,
    returns,
    cramping
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::crowd) enum Stage {
    Going,
    /// Had arrived, stepped aside for someone, and is on the way back.
    Returning,
    #[default]
    Arrived,
    /// At rest against others who took the spot first.
    Gathered,
}

saved_variants!(Stage { Going, Returning, Arrived, Gathered });

impl Errand {
    pub fn new(goal: &Goal) -> Result<Self, Error> {
        let (task, target, distance, quarry) = match *goal {
            Goal::Stay => return Ok(Self::default()),
            Goal::Point(point) => (Task::Reach, point, 0.0, None),
            Goal::Near { point, distance } => (Task::Pursue, point, distance, None),
            Goal::Chase { member, distance } => (Task::Pursue, Point::ZERO, distance, Some(member)),
            Goal::Path(ref path) => (Task::Follow, path.end(), 0.0, None),
            Goal::Velocity(velocity) => (Task::Steer, velocity, 0.0, None),
        };
        target.checked("goal")?;
        check_range("the goal's distance", distance, 0.0, MAX_COORDINATE)?;
        let (spot, stage) = (target, Stage::Going);
        Ok(Self { task, target, quarry, distance, spot, stage, ..Self::default() })
    }

    pub fn is_sound(&self) -> bool {
        self.target.is_valid()
            && are_modest_points([self.planned_for, self.spot])
            && are_modest([self.target_radius, self.distance, self.cramping])
    }

    /// Takes over the target of `next` if that needs no new start, and says whether it did.
    pub fn continue_as(&mut self, next: &Self) -> bool {
        let continues = self.task == next.task
            && match self.task {
                Task::Reach => self.target == next.target,
                Task::Pursue => self.quarry == next.quarry,
                Task::Stay | Task::Steer => true,
                Task::Follow => false,
            };
        if continues {
            (self.target, self.distance) = (next.target, next.distance);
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

    /// How near the target the center of a member of this radius has to get.
    #[inline]
    pub fn range(&self, radius: f64) -> f64 {
        radius + self.target_radius + self.distance
    }

    /// Notes that a route was planned to `spot`, which for `reason` may not be the target.
    pub fn planned(&mut self, spot: Point, radius: f64, reason: NoPath) {
        (self.planned_for, self.spot) = (self.target, spot);
        self.shortfall = (spot.distance(self.target) > 1.01 * self.range(radius)).then_some(reason);
    }
}
