//! One member of a crowd, as the game sees it.

use std::sync::Arc;

use super::{Crossing, Errand, Manner, Pace, PartyKey, Progress, Route, Stage, Task};
use crate::crowd::bodies::Train;
use crate::crowd::space::NearbyWalls;
use crate::geometry::Storey;
use crate::{ChainLink, MemberOptions, NoPath, Place, Point};

/// Names a member of a [`Crowd`](crate::Crowd). It names nothing once that member is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MemberId {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}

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
    /// At its goal, in its place among others who were sent there, in range of its target, or
    /// without a goal.
    Arrived,
    /// Others have kept it from getting any nearer for a while. It keeps trying.
    Stuck,
    /// The goal cannot be reached. A disc goes as near as it can, and tries again when the map
    /// changes.
    NoPath(NoPath),
}

impl MemberState {
    /// Its name in other languages and in files: `moving`, `arrived`, `stuck` or `no_path`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Moving => "moving",
            Self::Arrived => "arrived",
            Self::Stuck => "stuck",
            Self::NoPath(_) => "no_path",
        }
    }
}

/// What a member needs that it cannot do by itself in the middle of a step, least urgent first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Request {
    #[default]
    None,
    /// Its route still serves, but a new one may be better. This waits for the next round, so that
    /// those who chase one target ask together.
    Refresh,
    /// A refresh whose round has come.
    Due,
    /// A disc has lost sight of its route.
    Detour,
    Jump,
    Route,
}

/// A disc or a long body in a [`Crowd`](crate::Crowd).
#[derive(Clone, Debug)]
pub struct Member {
    pub(crate) id: MemberId,
    /// Shared with others of its kind, where that is cheap to notice.
    pub(crate) options: Arc<MemberOptions>,
    pub(crate) position: Point,
    pub(crate) storey: Storey,
    pub(crate) velocity: Point,
    /// A direction of any length, or zero until it first has somewhere to go.
    pub(crate) facing: Point,
    /// The gap within which it expects to find as many neighbors as it steers round.
    pub(crate) sight: f64,
    pub(crate) errand: Errand,
    /// That of its errand.
    pub(crate) party: PartyKey,
    pub(crate) request: Request,
    pub(crate) route: Route,
    pub(crate) crossing: Option<Crossing>,
    pub(crate) progress: Progress,
    pub(crate) manner: Manner,
    pub(crate) pace: Pace,
    pub(crate) train: Option<Box<Train>>,
    pub(crate) walls: NearbyWalls,
    /// Its state when the last step ended or its goal was given, and whether that step changed it.
    pub(crate) reported: MemberState,
    pub(crate) has_changed: bool,
}

impl Member {
    pub(crate) fn new(id: MemberId, place: Place, options: &MemberOptions) -> Self {
        Self {
            id,
            options: Arc::new(options.clone()),
            position: place.point,
            storey: place.short().unwrap_or(0),
            velocity: Point::ZERO,
            facing: options.heading.map_or(Point::ZERO, Point::unit),
            sight: options.radius,
            errand: Errand::default(),
            party: PartyKey::default(),
            request: Request::None,
            route: Route::default(),
            crossing: None,
            progress: Progress::default(),
            manner: Manner::default(),
            pace: Pace::default(),
            train: None,
            walls: NearbyWalls::default(),
            reported: MemberState::Arrived,
            has_changed: false,
        }
    }

    /// Starts on an errand, along the `given` route if that is the game's own. Otherwise it heads
    /// straight for its target until it has a route.
    pub(crate) fn begin(&mut self, errand: Errand, given: Option<Route>) {
        (self.party, self.errand) = (errand.party(), errand.begun());
        (self.request, self.manner, self.progress) = Default::default();
        match given {
            Some(route) => self.route = route,
            None if self.errand.has_route() => self.route.go_straight(self.errand.target),
            None => self.route = Route::default(),
        }
        self.ask_for_route();
        self.reported = self.state();
    }

    #[inline]
    pub(crate) fn ask(&mut self, request: Request) {
        self.request = self.request.max(request);
    }

    pub(crate) fn ask_for_route(&mut self) {
        if self.errand.has_route() {
            self.ask(Request::Route);
        }
    }

    /// Takes the ground that it stands on for its place in its party.
    pub(crate) fn take_standing_place(&mut self) {
        let errand = &mut self.errand;
        (errand.place, errand.is_closing) = (Some(self.position - errand.target), true);
        (errand.spot, errand.stage) = (self.position, Stage::Arrived);
        self.route.go_straight(self.position);
    }

    /// Notes whether its state has changed in the step that ends now.
    #[inline]
    pub(crate) fn report(&mut self) {
        self.age_crossing();
        let state = self.state();
        self.has_changed = std::mem::replace(&mut self.reported, state) != state;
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

    /// The center of its disc, or of a long body's head, or of a vehicle's rear axle.
    pub fn position(&self) -> Point {
        self.position
    }

    /// The storey of its [`position`](Self::position).
    pub fn storey(&self) -> usize {
        self.storey.into()
    }

    /// The storey of each of its [`joints`](Self::joints).
    pub fn storeys(&self) -> impl ExactSizeIterator<Item = usize> + '_ {
        let of = |joint| self.train.as_ref().map_or(self.storey, |train| train.storey_of(joint));
        (0..self.joints().len()).map(move |joint| of(joint).into())
    }

    #[inline]
    pub(crate) fn place(&self) -> Place {
        self.position.on(self.storey())
    }

    #[inline]
    pub(crate) fn move_to(&mut self, place: Place) {
        (self.position, self.storey) = (place.point, place.short().unwrap_or(self.storey));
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
        let is_there =
            if self.train.is_some() { self.errand.is_resting() } else { !self.errand.is_away };
        let waits_for_room =
            self.errand.task == Task::Pursue && self.errand.stage == Stage::Gathered;
        match self.errand.shortfall {
            _ if self.is_in_the_games_hands() => MemberState::Moving,
            Some(reason) => MemberState::NoPath(reason),
            None if self.train.is_some() && waits_for_room => MemberState::Stuck,
            None if is_there => MemberState::Arrived,
            None if self.progress.is_stuck(self.options.beat()) => MemberState::Stuck,
            None => MemberState::Moving,
        }
    }

    /// The ends of a long body's links, head first. A disc has one: its center. While a body
    /// takes a jump, one link has an end on either side of it.
    pub fn joints(&self) -> &[Point] {
        self.train.as_ref().map_or(std::slice::from_ref(&self.position), |train| train.joints())
    }

    /// Where each link of a long body lies, head first, for drawing sprites. A disc has none.
    pub fn links(&self) -> impl ExactSizeIterator<Item = ChainLink> + '_ {
        self.joints().windows(2).map(|ends| ChainLink { front: ends[0], back: ends[1] })
    }

    /// The points that it means to pass, in order. Of a long route, these are only the next few dozen.
    pub fn waypoints(&self) -> impl Iterator<Item = Point> + '_ {
        let rail = self.train.iter().flat_map(|train| train.ahead());
        self.route.points().filter(|_| self.train.is_none()).chain(rail)
    }
}
