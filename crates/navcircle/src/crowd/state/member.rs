//! One member of a crowd, as the game sees it.

use crate::crowd::avoiding::Manner;
use crate::crowd::bodies::Train;
use crate::crowd::planning::Request;
use crate::crowd::space::NearbyWalls;
use crate::crowd::state::Errand;
use crate::crowd::state::Pace;
use crate::crowd::state::Progress;
use crate::crowd::state::Route;
use crate::saved::saved_fields;
use crate::{ChainLink, MemberOptions, NoPath, Point};

/// Names a member of a [`Crowd`](crate::Crowd). It names nothing once that member is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MemberId {
    pub(in crate::crowd) slot: u32,
    pub(in crate::crowd) generation: u32,
}

saved_fields!(MemberId { slot, generation });

impl MemberId {
    /// The id as a number, to save beside the crowd.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.slot)
    }

    /// The id that [`to_bits`](Self::to_bits) gave this number for.
    pub fn from_bits(bits: u64) -> Self {
        Self { slot: bits as u32, generation: (bits >> 32) as u32 }
    }
}

/// How a member is getting on with its [`Goal`](crate::Goal).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MemberState {
    /// On its way.
    Moving,
    /// At its goal, or at rest among others who were sent there, or without a goal.
    Arrived,
    /// Others have kept it from getting any nearer for a while. It keeps trying.
    Stuck,
    /// The goal cannot be reached. A disc goes as near as it can, and tries again when the map
    /// changes.
    NoPath(NoPath),
}

/// A disc or a long body in a [`Crowd`](crate::Crowd).
#[derive(Clone, Debug)]
pub struct Member {
    pub(in crate::crowd) id: MemberId,
    pub(in crate::crowd) options: MemberOptions,
    pub(in crate::crowd) position: Point,
    pub(in crate::crowd) velocity: Point,
    /// A direction of any length, or zero until it first has somewhere to go.
    pub(in crate::crowd) facing: Point,
    /// The gap within which it expects to find as many neighbors as it steers round.
    pub(in crate::crowd) sight: f64,
    pub(in crate::crowd) errand: Errand,
    pub(in crate::crowd) request: Request,
    pub(in crate::crowd) route: Route,
    pub(in crate::crowd) progress: Progress,
    pub(in crate::crowd) manner: Manner,
    pub(in crate::crowd) pace: Pace,
    pub(in crate::crowd) train: Option<Box<Train>>,
    pub(in crate::crowd) walls: NearbyWalls,
}

saved_fields!(Member {
    id,
    options,
    position,
    velocity,
    facing,
    sight,
    errand,
    request,
    route,
    progress,
    manner,
    pace,
    train,
    walls
});

impl Member {
    pub(in crate::crowd) fn new(id: MemberId, position: Point, options: &MemberOptions) -> Self {
        Self {
            id,
            options: options.clone(),
            position,
            velocity: Point::ZERO,
            facing: options.heading.map_or(Point::ZERO, Point::unit),
            sight: options.radius,
            errand: Errand::default(),
            request: Request::None,
            route: Route::default(),
            progress: Progress::default(),
            manner: Manner::default(),
            pace: Pace::default(),
            train: None,
            walls: NearbyWalls::default(),
        }
    }

    /// Its name in the crowd.
    pub fn id(&self) -> MemberId {
        self.id
    }

    /// Its size, pace and manners.
    pub fn options(&self) -> &MemberOptions {
        &self.options
    }

    /// The radius of its disc, or the half-width of a long body.
    pub fn radius(&self) -> f64 {
        self.options.radius
    }

    /// The center of its disc, or of a long body's head.
    pub fn position(&self) -> Point {
        self.position
    }

    /// Its velocity at the end of the last step. With
    /// [`own_physics`](MemberOptions::own_physics), the velocity that the game should give it.
    pub fn velocity(&self) -> Point {
        self.velocity
    }

    /// The way it faces, as a unit vector.
    pub fn heading(&self) -> Point {
        if self.facing == Point::ZERO { Point::new(1.0, 0.0) } else { self.facing.unit() }
    }

    /// How it is getting on.
    pub fn state(&self) -> MemberState {
        match self.errand.shortfall {
            Some(reason) => MemberState::NoPath(reason),
            None if self.errand.is_resting() => MemberState::Arrived,
            None if self.progress.is_stuck(self.options.beat()) => MemberState::Stuck,
            None => MemberState::Moving,
        }
    }

    /// The ends of a long body's links, head first. A disc has one: its center.
    pub fn joints(&self) -> &[Point] {
        self.train.as_ref().map_or(std::slice::from_ref(&self.position), |train| train.joints())
    }

    /// Where each link of a long body lies, head first, for drawing sprites. A disc has none.
    pub fn links(&self) -> impl ExactSizeIterator<Item = ChainLink> + '_ {
        self.joints().windows(2).map(|ends| ChainLink { front: ends[0], back: ends[1] })
    }

    /// The points that it means to pass, in order.
    pub fn waypoints(&self) -> impl Iterator<Item = Point> + '_ {
        let rail = self.train.iter().flat_map(|train| train.ahead());
        self.route.points().filter(|_| self.train.is_none()).chain(rail)
    }
}
