//! What members are told to do.

use crate::{MemberId, Path, Place, Point, Pose, Shape};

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
    /// Others give way, and cannot push it. A body turns, or backs up, to go that way.
    Velocity(Point),
    /// Go to a point and, if the member is a vehicle, end up facing this way.
    Pose(Pose),
    /// Stand, and give way to nobody. Routes go round those who do.
    Hold,
    /// Get within range of a target, on the member's own side of it. Several spread out along
    /// their range, and surround it if need be. `Near` and `Chase` are this, with sight.
    InRange {
        /// What to get near.
        target: Target,
        /// The member stops when its rim is this near.
        distance: f64,
        /// Whether there must be no wall between.
        needs_sight: bool,
    },
    /// Run from a threat whenever it is near, by [`NavMap::path_away`](crate::NavMap::path_away), and
    /// otherwise stand. If the threat is a member that is removed, there is no more to run from.
    Flee {
        /// What to keep away from.
        threat: Target,
        /// The member runs while its rim is nearer than this, in a straight line.
        distance: f64,
    },
    /// Another goal, whose point or shape is on a storey. A [`Place`] converts into one.
    On {
        /// An index into [`NavMap::storeys`](crate::NavMap::storeys).
        storey: usize,
        /// What to do there.
        goal: Box<Goal>,
    },
}

impl Goal {
    /// The same goal, with its point or shape on a storey.
    #[must_use]
    pub fn on(self, storey: usize) -> Self {
        Self::On { storey, goal: Box::new(self) }
    }

    /// Without its storey.
    pub(crate) fn plain(&self) -> &Self {
        if let Self::On { goal, .. } = self { goal.plain() } else { self }
    }
}

impl From<Place> for Goal {
    fn from(Place { point, storey }: Place) -> Self {
        storey.into_iter().fold(Self::Point(point), Self::on)
    }
}

impl<P: Into<Point>> From<P> for Goal {
    fn from(point: P) -> Self {
        Self::Point(point.into())
    }
}

impl From<Pose> for Goal {
    fn from(pose: Pose) -> Self {
        Self::Pose(pose)
    }
}

/// What a member is to get [within range](Goal::InRange) of, or to [flee](Goal::Flee) from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target {
    /// A point, which may be inside an obstacle. Set the goal again whenever it moves.
    Point(Point),
    /// The rim of another member.
    Member(MemberId),
    /// The outer ring of a shape, such as a building's.
    Shape(Shape),
}
