//! The members of a crowd: their options, and reading them one by one or all at once.

use navcircle::{Crowd, Error, Member, MemberId, MemberOptions, MemberState, Status};

use crate::arguments::{list, set};
use crate::crowd::NavcCrowd;
use crate::outcome::{Outcome, call};
use crate::shape::{NavcPlace, NavcPoint};
use crate::terrain::costs;

/// A member's size, pace and manners. Only the radius and the speed need be set.
#[repr(C)]
pub struct NavcMemberOptions {
    pub size: usize,
    /// The radius of its disc, or the half-width of a long body.
    pub radius: f64,
    /// The greatest distance that it covers in a second.
    pub speed: f64,
    /// The greatest change of velocity in a second. By default it reaches full speed within a
    /// quarter of its radius.
    pub acceleration: f64,
    /// The greatest change of heading in a second. By default it turns at once.
    pub turn_rate: f64,
    /// The doors and jumps that it may use.
    pub keys: u64,
    /// From `navc_map_costs`, or 0 to take no notice of terrain.
    pub costs: u32,
    /// Members give way to those of a higher priority.
    pub priority: i32,
    /// The groups that it belongs to, a bit each. By default, the first.
    pub groups: u32,
    /// The groups that it walks through.
    pub ignores: u32,
    /// The length of each link of a long body, head first. None for a disc.
    pub links: *const f64,
    pub link_count: usize,
    /// The greatest angle between two neighboring links.
    pub hinge_limit: f64,
    /// Makes it a vehicle, which drives on arcs no tighter than this.
    pub turning_radius: f64,
    /// Gives a vehicle a reverse gear, in which each unit of length counts this many times.
    pub reverse_cost: f64,
    /// The way it faces when added. By default, along its route.
    pub heading: NavcPoint,
    /// Whether the game moves it. A step then only works out its velocity, and `navc_crowd_place`
    /// tells the crowd where it went.
    pub own_physics: bool,
    /// Whether it waits on each jump until `navc_crowd_end_jump`, while the game plays a climb.
    pub manual_jumps: bool,
}

/// How a member is getting on with its goal.
#[repr(i32)]
pub enum NavcMemberState {
    /// On its way.
    Moving,
    /// At its goal, in its place among others, in range of its target, or without a goal.
    Arrived,
    /// Others have kept it from getting any nearer for a while. It keeps trying.
    Stuck,
    /// The goal cannot be reached. It goes as near as it can, and tries again when the map changes.
    NoPath,
}

/// How a member stands.
#[repr(C)]
pub struct NavcMember {
    pub id: u64,
    /// The center of its disc, or of a long body's head, or of a vehicle's rear axle.
    pub place: NavcPlace,
    pub velocity: NavcPoint,
    /// The way it faces, as a unit vector.
    pub heading: NavcPoint,
    pub radius: f64,
    pub state: NavcMemberState,
    /// Why it has no path, if that is its state.
    pub reason: Status,
    /// The index of the jump that it is on or took in the last step, or -1.
    pub jump: i32,
}

impl NavcMemberOptions {
    pub(crate) unsafe fn checked(&self) -> Outcome<MemberOptions> {
        let mut options = MemberOptions::new(self.radius, self.speed);
        options.acceleration = set(self.acceleration);
        options.turn_rate = set(self.turn_rate);
        options.keys = self.keys;
        options.costs = costs(self.costs)?;
        options.priority = self.priority;
        options.groups = set(self.groups).unwrap_or(options.groups);
        options.avoids = !self.ignores;
        options.links = array!(self.links, self.link_count).to_vec();
        options.hinge_limit = set(self.hinge_limit);
        options.turning_radius = set(self.turning_radius);
        options.reverse_cost = set(self.reverse_cost);
        options.heading = set(self.heading).map(Into::into);
        options.own_physics = self.own_physics;
        options.manual_jumps = self.manual_jumps;
        Ok(options)
    }
}

impl From<&Member> for NavcMember {
    fn from(member: &Member) -> Self {
        let (state, reason) = match member.state() {
            MemberState::Arrived => (NavcMemberState::Arrived, Status::Ok),
            MemberState::Stuck => (NavcMemberState::Stuck, Status::Ok),
            MemberState::NoPath(reason) => (NavcMemberState::NoPath, reason.status()),
            _ => (NavcMemberState::Moving, Status::Ok),
        };
        Self {
            id: member.id().to_bits(),
            place: member.position().on(member.storey()).into(),
            velocity: member.velocity().into(),
            heading: member.heading().into(),
            radius: member.radius(),
            state,
            reason,
            jump: member.jump().map_or(-1, |jump| jump as i32),
        }
    }
}

fn find(crowd: &Crowd, id: u64) -> Result<&Member, Error> {
    crowd.member(MemberId::from_bits(id)).ok_or(Error::StaleHandle)
}

/// Tells how one member stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_crowd_member(
    crowd: Option<&NavcCrowd>,
    id: u64,
    member: *mut NavcMember,
) -> Status {
    call(|| give!(member, find(&*read!(crowd), id)?.into()))
}

/// All members in the order they were added, except that one takes a removed member's place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_crowd_members(
    crowd: Option<&NavcCrowd>,
    items: *mut NavcMember,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| list(read!(crowd).members(), items, capacity, count))
}

/// Only their positions, in the same order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_crowd_positions(
    crowd: Option<&NavcCrowd>,
    items: *mut NavcPoint,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| list(read!(crowd).members().map(Member::position), items, capacity, count))
}

/// Those whose state the last step changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_crowd_changed(
    crowd: Option<&NavcCrowd>,
    items: *mut NavcMember,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| list(read!(crowd).changed(), items, capacity, count))
}

/// The ends of a long body's links, head first. A disc has one: its center.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_crowd_joints(
    crowd: Option<&NavcCrowd>,
    id: u64,
    items: *mut NavcPlace,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| {
        let crowd = read!(crowd);
        let member = find(&crowd, id)?;
        let joints = member.joints().iter().zip(member.storeys());
        list(joints.map(|(joint, storey)| joint.on(storey)), items, capacity, count)
    })
}

/// The next few dozen points that a member means to pass.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_crowd_waypoints(
    crowd: Option<&NavcCrowd>,
    id: u64,
    items: *mut NavcPoint,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| list(find(&*read!(crowd), id)?.waypoints(), items, capacity, count))
}
