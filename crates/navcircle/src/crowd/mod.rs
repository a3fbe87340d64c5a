//! Many agents on one map, avoiding each other.
//!
//! A [`step`] first serves the members' requests for routes ([`planning`], [`jumps`]) and files what
//! each shows of itself ([`presence`]) in a [`grid`]. Then every member moves by itself, on any
//! thread. A disc ([`walk`]) takes a wish from [`following`] its [`route`], limits from [`walls`] and from its
//! [`neighbors`] ([`avoidance`], [`orca`], [`right_of_way`]), and intends the best velocity
//! under those [`courtesies`]. It then moves as far as its [`guard`]s allow ([`half_planes`]), until
//! its [`arrival`], alone or in a [`gathering`]. One that is left no room seeks a [`refuge`].
//! A long [`body`] moves along a rail that was checked against the walls.

mod avoiding;
mod bodies;
mod bytes;
mod orders;
mod planning;
mod space;
mod state;
mod steering;
mod step;
mod threads;
mod walk;

pub use bodies::{Body, BodyPath};
pub use state::Goal;
pub use state::RegionId;
pub use state::{CrowdOptions, MemberOptions};
pub use state::{Member, MemberId, MemberState};

use crate::limits::MAX_MEMBERS;
use crate::{Error, NavMap, Point, Shape};
use planning::Request;
use state::Roster;
use state::Route;
use state::{Errand, Task};
use state::{Pace, Regions};
use step::{Extremes, Workspace};
use threads::Threads;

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
    /// That of the map when it was last seen.
    revision: Option<u64>,
    clock: f64,
    steps: u64,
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
    /// on top of others walks out from among them over the next steps. A long body is laid out on
    /// free floor behind its head.
    ///
    /// # Errors
    /// If a number is out of range, the member fits nowhere, a long body has no room, the member to
    /// chase is gone, or the crowd has [`MAX_MEMBERS`] already.
    pub fn add(
        &mut self,
        map: &NavMap,
        position: impl Into<Point>,
        options: &MemberOptions,
        goal: impl Into<Goal>,
    ) -> Result<MemberId, Error> {
        if self.len() >= MAX_MEMBERS {
            return Err(Error::TooLarge { what: "members in the crowd", limit: MAX_MEMBERS });
        }
        options.check()?;
        let goal = goal.into();
        let errand = self.errand_for(&goal, options)?;
        let mut member =
            Member::new(self.roster.next_id(), free_place(map, position.into(), options)?, options);
        member.begin(errand, &goal);
        if !options.links.is_empty() {
            member.lay_out(map, &self.roster.members)?;
        }
        self.notice_changes(map);
        let id = member.id;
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

    /// Gives a member something else to do. The route is planned in the next step. Setting the same
    /// point again, or a new velocity, costs next to nothing.
    ///
    /// # Errors
    /// If the member or the one to chase is gone, or a number is out of range.
    pub fn set_goal(&mut self, id: MemberId, goal: impl Into<Goal>) -> Result<(), Error> {
        let (index, goal) = (self.roster.find(id)?, goal.into());
        let errand = self.errand_for(&goal, &self.roster.members[index].options)?;
        if errand.quarry == Some(id) {
            return Err(Error::invalid("goal", "a member cannot chase itself"));
        }
        self.roster.edit(index, |member| {
            if !member.errand.continue_as(&errand) {
                member.begin(errand, &goal);
            }
        });
        Ok(())
    }

    /// Changes a member's size, pace or manners. A disc that has grown is moved out of the walls.
    ///
    /// # Errors
    /// If the member is gone, a number is out of range, it would fit nowhere, or the links or the
    /// width of a long body would change.
    pub fn set_options(
        &mut self,
        map: &NavMap,
        id: MemberId,
        options: &MemberOptions,
    ) -> Result<(), Error> {
        let index = self.roster.find(id)?;
        options.check()?;
        let member @ Member { options: old, position, .. } = &self.roster.members[index];
        if options.links != old.links || !old.links.is_empty() && options.radius != old.radius {
            return Err(Error::invalid(
                "links",
                "a long body keeps its shape: remove it and add another",
            ));
        }
        let needs_route = options.agent() != old.agent();
        let position = if old.links.is_empty() {
            member.refuge(options.agent(), map, map).ok_or_else(|| fits_nowhere(options))?
        } else {
            *position
        };
        self.roster.edit(index, |member| {
            member.options.clone_from(options);
            member.facing = member.facing.unit();
            member.position = position;
            if needs_route {
                member.walls.forget();
                member.ask_for_route();
            }
        });
        self.extremes = None;
        Ok(())
    }

    /// Puts a disc somewhere else, or as near as it fits: after a teleport, or after each frame of
    /// the game's [own physics](MemberOptions::own_physics). It keeps its goal.
    ///
    /// # Errors
    /// If the member is gone, is a long body or fits nowhere, or the position is out of range.
    pub fn place(
        &mut self,
        map: &NavMap,
        id: MemberId,
        position: impl Into<Point>,
    ) -> Result<(), Error> {
        let index = self.roster.find(id)?;
        let options = &self.roster.members[index].options;
        if !options.links.is_empty() {
            return Err(Error::invalid(
                "links",
                "a long body cannot be placed: remove it and add another",
            ));
        }
        let position = free_place(map, position.into(), options)?;
        self.roster.edit(index, |member| {
            if position.distance(member.position) > 4.0 * member.options.radius {
                member.progress.restart();
                member.ask_for_route();
            }
            member.position = position;
        });
        Ok(())
    }

    /// Marks a region in which members have only `factor` of their speed, from 0.01 to 1. Where
    /// regions overlap, the slowest counts. Routes do not go round it.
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

    /// How many members there are.
    pub fn len(&self) -> usize {
        self.roster.members.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.roster.members.is_empty()
    }

    fn errand_for(&self, goal: &Goal, options: &MemberOptions) -> Result<Errand, Error> {
        let mut errand = Errand::new(goal)?;
        if errand.task == Task::Steer && !options.links.is_empty() {
            return Err(Error::invalid("goal", "a long body cannot be steered by velocity"));
        }
        if let Some(quarry) = errand.quarry {
            let quarry = self.member(quarry).ok_or(Error::StaleHandle)?;
            (errand.target, errand.target_radius) = (quarry.position, quarry.radius());
        }
        Ok(errand)
    }

    fn forget_paces(&mut self) {
        self.roster.members.iter_mut().for_each(|member| member.pace = Pace::default());
    }
}

impl Member {
    fn begin(&mut self, errand: Errand, goal: &Goal) {
        self.errand = errand;
        self.request = Request::None;
        self.manner = avoiding::Manner::default();
        self.progress.restart();
        match goal {
            Goal::Path(path) => self.route.adopt(path),
            Goal::Stay | Goal::Velocity(_) => self.route = Route::default(),
            _ => self.route.go_straight(self.position),
        }
        self.ask_for_route();
    }

    fn ask_for_route(&mut self) {
        if self.errand.has_route() {
            self.ask(Request::Route);
        }
    }
}

/// The nearest place to `position` where the member fits.
fn free_place(map: &NavMap, position: Point, options: &MemberOptions) -> Result<Point, Error> {
    map.nearest_point(position.checked("position")?, options.agent())
        .ok_or_else(|| fits_nowhere(options))
}

fn fits_nowhere(options: &MemberOptions) -> Error {
    Error::invalid("radius", format!("a radius of {} fits nowhere on the map", options.radius))
}
