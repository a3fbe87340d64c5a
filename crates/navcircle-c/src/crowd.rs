//! Many agents that avoid each other.

use navcircle::{Crowd, CrowdOptions, MemberId, RegionId, Status};

use crate::arguments::{Guarded, optional, set};
use crate::goal::{NavcGoal, NavcOrder, goal_of, order_of};
use crate::map::{NavcBytes, NavcMap};
use crate::member::NavcMemberOptions;
use crate::outcome::call;
use crate::shape::{NavcPlace, NavcShape, area};

/// Discs, long bodies and vehicles that go to their goals and avoid each other.
pub struct NavcCrowd(pub(crate) Guarded<Crowd>);

/// How far ahead the members of a crowd look.
#[repr(C)]
pub struct NavcCrowdOptions {
    pub size: usize,
    /// How many of its nearest neighbors a member steers round. By default 10.
    pub neighbors: usize,
    /// How many seconds ahead a member avoids collisions. By default 2.
    pub horizon: f64,
    /// How much a step may spend on planning routes, as a multiple of the default.
    pub planning: f64,
}

/// An empty crowd. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_crowd_new(
    options: *const NavcCrowdOptions,
    crowd: *mut *mut NavcCrowd,
) -> Status {
    call(|| {
        make!(crowd, NavcCrowd, {
            let (given, mut options) = (optional(options, "options")?, CrowdOptions::default());
            options.neighbors = set(given.neighbors).unwrap_or(options.neighbors);
            options.horizon = set(given.horizon).unwrap_or(options.horizon);
            options.planning = set(given.planning).unwrap_or(options.planning);
            Crowd::with_options(&options)?
        })
    })
}

/// Loads a saved crowd. Given the same map, it goes on with the same bits, and the same ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_crowd_from_bytes(
    bytes: *const u8,
    count: usize,
    crowd: *mut *mut NavcCrowd,
) -> Status {
    call(|| make!(crowd, NavcCrowd, Crowd::from_bytes(array!(bytes, count))?))
}

/// Saves everything about the crowd but its threads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_crowd_to_bytes(
    crowd: Option<&NavcCrowd>,
    bytes: *mut *mut NavcBytes,
) -> Status {
    call(|| make!(bytes, NavcBytes, read!(crowd).to_bytes()))
}

/// Frees a crowd.
#[unsafe(no_mangle)]
pub extern "C" fn navc_crowd_free(crowd: Option<Box<NavcCrowd>>) {
    drop(crowd);
}

/// Shares each step among this many threads, or with 0 among one for each core. The results are
/// the same on any number.
#[unsafe(no_mangle)]
pub extern "C" fn navc_crowd_set_threads(crowd: Option<&NavcCrowd>, threads: usize) -> Status {
    call(|| {
        change!(crowd).set_threads(threads);
        Ok(())
    })
}

/// Adds a member at the nearest place where it fits. With a NULL `goal`, it stays there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_crowd_add(
    crowd: Option<&NavcCrowd>,
    map: Option<&NavcMap>,
    place: NavcPlace,
    options: *const NavcMemberOptions,
    goal: *const NavcGoal,
    id: *mut u64,
) -> Status {
    call(|| {
        let (options, goal) = (options!(options).checked()?, goal_of(goal)?);
        give!(id, change!(crowd).add(&*read!(map), place.checked()?, &options, goal)?.to_bits())
    })
}

/// Takes a member out.
#[unsafe(no_mangle)]
pub extern "C" fn navc_crowd_remove(crowd: Option<&NavcCrowd>, id: u64) -> Status {
    call(|| Ok(change!(crowd).remove(MemberId::from_bits(id))?))
}

/// Gives a member something else to do. With a NULL `goal`, it stays where it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_crowd_set_goal(
    crowd: Option<&NavcCrowd>,
    id: u64,
    goal: *const NavcGoal,
) -> Status {
    call(|| Ok(change!(crowd).set_goal(MemberId::from_bits(id), goal_of(goal)?)?))
}

/// Gives many members one goal. They share a search, and keep together on the way. With a NULL
/// `order`, they go as they come.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_crowd_order(
    crowd: Option<&NavcCrowd>,
    ids: *const u64,
    count: usize,
    goal: *const NavcGoal,
    order: *const NavcOrder,
) -> Status {
    call(|| {
        let ids: Vec<_> = array!(ids, count).iter().copied().map(MemberId::from_bits).collect();
        Ok(change!(crowd).order(&ids, &order_of(goal_of(goal)?, order)?)?)
    })
}

/// Changes a member's size, pace or manners.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_crowd_set_options(
    crowd: Option<&NavcCrowd>,
    map: Option<&NavcMap>,
    id: u64,
    options: *const NavcMemberOptions,
) -> Status {
    call(|| {
        Ok(change!(crowd).set_options(
            &*read!(map),
            MemberId::from_bits(id),
            &options!(options).checked()?,
        )?)
    })
}

/// Puts a member somewhere else, or as near as it fits. It keeps its goal.
#[unsafe(no_mangle)]
pub extern "C" fn navc_crowd_place(
    crowd: Option<&NavcCrowd>,
    map: Option<&NavcMap>,
    id: u64,
    place: NavcPlace,
) -> Status {
    call(|| Ok(change!(crowd).place(&*read!(map), MemberId::from_bits(id), place.checked()?)?))
}

/// Ends the jump of a member with `manual_jumps`. It lands as soon as the exit has room.
#[unsafe(no_mangle)]
pub extern "C" fn navc_crowd_end_jump(crowd: Option<&NavcCrowd>, id: u64) -> Status {
    call(|| Ok(change!(crowd).end_jump(MemberId::from_bits(id))?))
}

/// Marks a region in which members have only `factor` of their speed, from 0.01 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_crowd_add_region(
    crowd: Option<&NavcCrowd>,
    shape: Option<&NavcShape>,
    factor: f64,
    id: *mut u64,
) -> Status {
    call(|| give!(id, change!(crowd).add_region(area(shape)?, factor)?.to_bits()))
}

/// Takes a region away.
#[unsafe(no_mangle)]
pub extern "C" fn navc_crowd_remove_region(crowd: Option<&NavcCrowd>, id: u64) -> Status {
    call(|| Ok(change!(crowd).remove_region(RegionId::from_bits(id))?))
}

/// Moves everyone on, by at most one second. The map may have changed since the last step.
#[unsafe(no_mangle)]
pub extern "C" fn navc_crowd_step(
    crowd: Option<&NavcCrowd>,
    map: Option<&NavcMap>,
    seconds: f64,
) -> Status {
    call(|| Ok(change!(crowd).step(&*read!(map), seconds)?))
}
