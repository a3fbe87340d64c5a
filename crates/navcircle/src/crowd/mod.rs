//! Many agents on one map, avoiding each other.
//!
//! A [`step`] is a short list of phases, each of which reads what earlier ones wrote:
//!
//! | Module | Job |
//! |---|---|
//! | [`state`] | plain data: members, their errands and routes, and what they show each other |
//! | [`space`] | who and what is near |
//! | [`orders`] | from goals to places: gathering, surrounding and formations |
//! | [`planning`] | a queue of requests for routes, with a budget |
//! | [`steering`] | from a route to a move; on any thread, each member by itself |
//! | [`avoiding`] | what its neighbors ask of that move |
//! | [`bodies`] | the same for long bodies |
//!
//! Every number that shapes the discs' behaviour is in [`tuning`].

mod avoiding;
mod bodies;
mod orders;
mod planning;
mod saved;
mod space;
mod state;
mod steering;
mod step;
mod threads;
mod tuning;

pub use orders::{Formation, Order};
pub use state::{
    CrowdOptions, Goal, Member, MemberId, MemberOptions, MemberState, RegionId, Target,
};

use crate::limits::MAX_MEMBERS;
use crate::{Error, NavMap, Place, Shape};
use bodies::Train;
use planning::Budget;
use space::refuge;
use state::{Errand, Pace, Regions, Roster, Route, Squad};
use step::{Extremes, Workspace};
use threads::Threads;
use tuning::TELEPORTED;

/// Discs and long bodies of any size that walk to their goals and avoid each other.
///
/// No member ever enters a wall, and two that avoid each other never come to overlap by more than
/// 4% of the smaller radius. The same calls give the same bits on every platform and with any
/// number of threads, and so does a clone or a [saved](Self::to_bytes) crowd.
///
/// ```
/// use navcircle::{Crowd, Level, MemberOptions, MemberState, NavMap, Shape};
///
/// let map = NavMap::bake(&Level::new().floor(Shape::rectangle([0.0, 0.0], [20.0, 10.0])))?;
/// let mut crowd = Crowd::new();
/// let person = MemberOptions::new(0.5, 1.5);
/// crowd.add(&map, [2.0, 5.0], &person, [18.0, 5.0])?;
/// crowd.add(&map, [18.0, 5.0], &person, [2.0, 5.0])?;
/// for _ in 0..15 * 60 {
///     crowd.step(&map, 1.0 / 60.0)?;
/// }
/// assert!(crowd.members().all(|member| member.state() == MemberState::Arrived));
/// # Ok::<(), navcircle::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    options: CrowdOptions,
    roster: Roster,
    regions: Regions,
    flights: orders::Flights,
    /// That of the map when it was last seen.
    revision: Option<u64>,
    /// Whether that map had several storeys.
    has_storeys: bool,
    clock: f64,
    steps: u64,
    /// How many orders have been given to many members at once.
    orders: u64,
    budget: Budget,
    /// Worked out again after members have come, gone or changed.
    extremes: Option<Extremes>,
    threads: Threads,
    workspace: Workspace,
}

impl Crowd {
    /// An empty crowd with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty crowd.
    ///
    /// # Errors
    /// If an option is out of range.
    pub fn with_options(options: &CrowdOptions) -> Result<Self, Error> {
        options.check()?;
        Ok(Self { options: options.clone(), ..Self::default() })
    }

    /// The options that it was made with.
    pub fn options(&self) -> &CrowdOptions {
        &self.options
    }

    /// Shares each step among this many threads, or one for each core if it is 0. Without the
    /// `parallel` feature there is always one. The results are the same either way.
    pub fn set_threads(&mut self, count: usize) {
        self.threads = Threads::new(count);
    }

    /// Adds a member. One that is in a wall is moved to the nearest place where it fits, and a disc
    /// on top of others walks out from among them over the next steps. A long body is laid out
    /// behind its head, at the nearest place where it is clear of the walls and of the others.
    ///
    /// # Errors
    /// If a number is out of range, the member fits nowhere, a long body has no room, the member to
    /// chase is gone, or the crowd has [`MAX_MEMBERS`] already.
    pub fn add(
        &mut self,
        map: &NavMap,
        position: impl Into<Place>,
        options: &MemberOptions,
        goal: impl Into<Goal>,
    ) -> Result<MemberId, Error> {
        if self.len() >= MAX_MEMBERS {
            return Err(Error::TooLarge { what: "members in the crowd", limit: MAX_MEMBERS });
        }
        options.check()?;
        let goal = goal.into();
        let errand = self.errand_for(&goal, self.roster.next_id())?;
        let mut member =
            Member::new(self.roster.next_id(), free_place(map, position.into(), options)?, options);
        let is_flight = matches!(goal.plain(), Goal::Flee { .. });
        member
            .begin(if is_flight { Errand::default() } else { errand.clone() }, given_route(&goal));
        if options.is_a_body() {
            let way = bodies::lay_out(&member, options, member.place(), map, &self.roster.members)?;
            Train::settle(&mut member, way, map);
            bodies::note_goal(&mut member, &goal);
        }
        self.notice_changes(map);
        let id = member.id;
        self.flights.note(id, &goal, errand);
        self.roster.insert(member);
        self.extremes = None;
        Ok(id)
    }

    /// Takes a member out of the crowd.
    ///
    /// # Errors
    /// If it is gone already.
    pub fn remove(&mut self, id: MemberId) -> Result<(), Error> {
        self.extremes = None;
        self.roster.remove(id)
    }

    /// Gives a member something else to do. It sets off in the next step. Setting the same
    /// point again, or a new velocity, costs next to nothing.
    ///
    /// # Errors
    /// If the member or the one to chase is gone, or a number is out of range.
    pub fn set_goal(&mut self, id: MemberId, goal: impl Into<Goal>) -> Result<(), Error> {
        let (index, goal) = (self.roster.find(id)?, goal.into());
        let errand = self.errand_for(&goal, id)?;
        let Some(errand) = self.flights.note(id, &goal, errand) else { return Ok(()) };
        self.roster.edit(index, |member| {
            let is_turned = member.train.as_ref().is_some_and(|train| !train.faces_as(&goal));
            if is_turned || !member.errand.continue_as(&errand, member.options.radius) {
                member.begin(errand, given_route(&goal));
                bodies::note_goal(member, &goal);
            }
        });
        Ok(())
    }

    /// Gives many members one order. Those who stand together share one search, keep together on
    /// the way, and march as far abreast as the walls allow. An empty list changes nothing.
    ///
    /// ```
    /// use navcircle::{Crowd, Formation, Goal, Level, MemberOptions, MemberState, NavMap, Order, Shape};
    ///
    /// let map = NavMap::bake(&Level::new().floor(Shape::rectangle([0.0, 0.0], [40.0, 20.0])))?;
    /// let (mut crowd, soldier) = (Crowd::new(), MemberOptions::new(0.5, 3.0));
    /// let add = |row: u8| crowd.add(&map, [2.0, 2.0 + 2.0 * f64::from(row)], &soldier, Goal::Stay);
    /// let squad = (0..9).map(add).collect::<Result<Vec<_>, _>>()?;
    /// crowd.order(&squad, &Order::in_formation([30.0, 10.0], Formation::Box))?;
    /// for _ in 0..20 * 30 {
    ///     crowd.step(&map, 1.0 / 30.0)?;
    /// }
    /// assert!(crowd.members().all(|member| member.state() == MemberState::Arrived));
    /// # Ok::<(), navcircle::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a member is gone or is listed twice, the goal would be refused for one of them, a number
    /// is out of range, or the formation has too few places or no point to stand round.
    pub fn order(&mut self, ids: &[MemberId], order: &Order) -> Result<(), Error> {
        let indices = ids.iter().map(|&id| self.roster.find(id)).collect::<Result<Vec<_>, _>>()?;
        let mut sorted = indices.clone();
        sorted.sort_unstable();
        if sorted.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(Error::invalid("members", "one of them is listed twice"));
        }
        Errand::new(&order.goal)?;
        let members: Vec<&Member> =
            indices.iter().map(|&index| &self.roster.members[index]).collect();
        let errands = members.iter().map(|it| self.errand_for(&order.goal, it.id));
        let errands = errands.collect::<Result<Vec<_>, _>>()?;
        let layout = orders::lay_out(order, &members)?;
        let slowest = members.iter().map(|member| member.options.speed).fold(f64::MAX, f64::min);
        let pace = order.together.then_some(slowest);
        let (ranks, facing, speed) = (layout.ranks, layout.facing, pace.unwrap_or(f64::MAX));
        let squad = Squad { number: self.orders, ranks, facing, pace, speed };
        self.orders = self.orders.wrapping_add(u64::from(!ids.is_empty()));
        for (number, (index, errand)) in indices.into_iter().zip(errands).enumerate() {
            let Some(mut errand) = self.flights.note(ids[number], &order.goal, errand) else {
                continue;
            };
            (errand.place, errand.squad) =
                (layout.places.get(number).copied(), Some(Box::new(squad.clone())));
            self.roster.edit(index, |member| {
                if member.train.is_some() {
                    errand.target += errand.place.take().unwrap_or_default();
                }
                member.begin(errand, given_route(&order.goal));
                bodies::note_goal(member, &order.goal);
            });
        }
        Ok(())
    }

    /// Changes a member's size, pace or manners. A disc that has grown is moved out of the walls.
    /// A long body gains and loses links at its tail, and is laid out again only if it has to be.
    ///
    /// # Errors
    /// If the member is gone, a number is out of range, or it would have no room.
    pub fn set_options(
        &mut self,
        map: &NavMap,
        id: MemberId,
        options: &MemberOptions,
    ) -> Result<(), Error> {
        let index = self.roster.find(id)?;
        options.check()?;
        let member @ Member { options: old, .. } = &self.roster.members[index];
        let needs_route = !options.is_shaped_as(old);
        let way = (options.is_a_body() && needs_route)
            .then(|| bodies::reshape(member, options, map, &self.roster.members))
            .transpose()?;
        let position = if options.is_a_body() {
            member.place()
        } else {
            refuge(member, options.agent(), map, || map).ok_or_else(|| fits_nowhere(options))?
        };
        self.roster.edit(index, |member| {
            member.options = options.clone().into();
            member.facing = member.facing.unit();
            member.move_to(position);
            if member.train.take_if(|_| !options.is_a_body()).is_some() {
                member.errand.is_away = !member.errand.is_resting();
            }
            way.into_iter().for_each(|way| Train::settle(member, way, map));
            if needs_route {
                member.walls.forget();
                member.ask_for_route();
            }
        });
        self.extremes = None;
        Ok(())
    }

    /// Puts a member somewhere else, or as near as it fits: after a teleport, or after each frame of
    /// the game's [own physics](MemberOptions::own_physics). It keeps its goal. A bare point is
    /// on the storey that a straight line from the member leads to, if that has floor there.
    ///
    /// # Errors
    /// If the member is gone or has no room, or the position is out of range.
    pub fn place(
        &mut self,
        map: &NavMap,
        id: MemberId,
        position: impl Into<Place>,
    ) -> Result<(), Error> {
        let index = self.roster.find(id)?;
        let member @ Member { options, .. } = &self.roster.members[index];
        let mut place = map.checked_place(position.into(), "position")?;
        if place.storey.is_none() && !map.is_flat() {
            let onward = map.carry(member.place(), place.point);
            let is_step = place.point.distance(member.position) <= TELEPORTED * options.radius;
            place = if is_step || map.clearance(onward) > 0.0 { onward } else { place };
        }
        let place = free_place(map, place, options)?;
        if options.is_a_body() {
            let way = bodies::lay_out(member, options, place, map, &self.roster.members)?;
            self.roster.edit(index, |member| Train::settle(member, way, map));
            return Ok(());
        }
        self.roster.edit(index, |member| {
            if place.point.distance(member.position) > TELEPORTED * member.options.radius
                || !map.leads(member.place(), place)
            {
                member.leave_jump();
                member.progress.restart();
                member.ask_for_route();
            }
            if place.storey != Some(member.storey()) {
                member.walls.forget();
            }
            member.move_to(place);
        });
        Ok(())
    }

    /// Ends the [jump](Member::jump) of a member with
    /// [`manual_jumps`](MemberOptions::manual_jumps). It lands in the next step in which the exit
    /// has room.
    ///
    /// # Errors
    /// If the id is stale, or the member is not waiting on a jump.
    pub fn end_jump(&mut self, id: MemberId) -> Result<(), Error> {
        let index = self.roster.find(id)?;
        let has_ended = self.roster.edit(index, Member::end_jump);
        has_ended.then_some(()).ok_or_else(|| Error::invalid("the member", "it waits on no jump"))
    }

    /// Marks a region in which members have only `factor` of their speed, from 0.01 to 1. Where
    /// regions overlap, the slowest counts. Routes do not go round it. It holds on every storey.
    ///
    /// # Errors
    /// If the factor or a point is out of range, or the shape has fewer than three points.
    pub fn add_region(&mut self, shape: impl Into<Shape>, factor: f64) -> Result<RegionId, Error> {
        self.regions.add(shape.into(), factor).inspect(|_| self.forget_paces())
    }

    /// Takes a region away.
    ///
    /// # Errors
    /// If it is gone already.
    pub fn remove_region(&mut self, id: RegionId) -> Result<(), Error> {
        self.regions.remove(id).inspect(|()| self.forget_paces())
    }

    /// The member with this id, unless it has been removed.
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.roster.directory.index(id).map(|index| &self.roster.members[index])
    }

    /// All members, in the order they were added, except that one takes a removed member's place.
    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.roster.directory.indices().map(|index| &self.roster.members[index])
    }

    /// Those whose [`state`](Member::state) the last step changed, in the order of
    /// [`members`](Self::members).
    pub fn changed(&self) -> impl Iterator<Item = &Member> {
        self.members().filter(|member| member.has_changed)
    }

    /// How many members there are.
    pub fn len(&self) -> usize {
        self.roster.members.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.roster.members.is_empty()
    }

    fn errand_for(&self, goal: &Goal, id: MemberId) -> Result<Errand, Error> {
        let mut errand = Errand::new(goal)?;
        if let Some(quarry) = errand.quarry {
            let quarry = self.member(quarry).ok_or(Error::StaleHandle)?;
            if quarry.id == id {
                return Err(Error::invalid(
                    "goal",
                    "a member cannot chase itself or flee from itself",
                ));
            }
            (errand.target, errand.target_radius) = (quarry.position, quarry.radius());
            errand.storey = Some(quarry.storey);
        }
        Ok(errand)
    }

    fn forget_paces(&mut self) {
        self.roster.members.iter_mut().for_each(|member| member.pace = Pace::default());
    }
}

fn given_route(goal: &Goal) -> Option<Route> {
    if let Goal::Path(path) = goal.plain() { Some(Route::along(path)) } else { None }
}

/// The nearest place to `position` where the member fits.
fn free_place(map: &NavMap, position: Place, options: &MemberOptions) -> Result<Place, Error> {
    map.nearest_place(map.checked_place(position, "position")?, options.agent())
        .ok_or_else(|| fits_nowhere(options))
}

fn fits_nowhere(options: &MemberOptions) -> Error {
    Error::invalid("radius", format!("a radius of {} fits nowhere on the map", options.radius))
}
