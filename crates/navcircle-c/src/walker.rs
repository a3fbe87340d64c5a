//! Moving along a path at a speed.

use navcircle::{RouteChange, Status, Walker};

use crate::agent::NavcAgent;
use crate::arguments::Guarded;
use crate::chain::NavcChain;
use crate::map::NavcMap;
use crate::outcome::call;
use crate::path::{NavcPath, fill};
use crate::shape::{NavcPlace, NavcPoint};

/// Moves along a path at a speed, and stops exactly on its end.
pub struct NavcWalker(Guarded<Walker>);

/// How a walker or a driver stands.
#[repr(C)]
pub struct NavcWalkerInfo {
    pub place: NavcPlace,
    /// The way it faces, as a unit vector.
    pub heading: NavcPoint,
    pub speed: f64,
    /// The distance from the start of the path.
    pub walked: f64,
    /// The distance to the end of the path.
    pub remaining: f64,
    /// Whether it stands on the end of the path.
    pub has_arrived: bool,
}

/// What became of a walker's path.
#[repr(i32)]
pub enum NavcRouteChange {
    /// It is clear, and no other is better.
    Kept,
    /// It was clear, and a shorter or cheaper one has taken its place.
    Shortened,
    /// It was blocked or led somewhere else, and another has taken its place.
    Rerouted,
    /// The goal cannot be reached. The new path ends as near as the walker can get.
    CutOff,
    /// The goal can be reached again, and the new path ends on it.
    Reopened,
}

/// What replanning did.
#[repr(C)]
pub struct NavcReplanned {
    pub route: NavcRouteChange,
    /// Whether the walker no longer fitted where it stood, and was put on a free place nearby.
    pub was_pushed_out: bool,
}

impl From<&Walker> for NavcWalkerInfo {
    fn from(walker: &Walker) -> Self {
        Self {
            place: walker.position().on(walker.storey()).into(),
            heading: walker.heading().into(),
            speed: walker.speed(),
            walked: walker.walked(),
            remaining: walker.remaining(),
            has_arrived: walker.has_arrived(),
        }
    }
}

/// Stands at the start of a copy of `path`. The speed is in level units a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_walker_new(
    path: Option<&NavcPath>,
    speed: f64,
    walker: *mut *mut NavcWalker,
) -> Status {
    call(|| make!(walker, NavcWalker, Walker::new(read!(path).clone(), speed)?))
}

/// Frees a walker.
#[unsafe(no_mangle)]
pub extern "C" fn navc_walker_free(walker: Option<Box<NavcWalker>>) {
    drop(walker);
}

/// Starts over on a copy of another path.
#[unsafe(no_mangle)]
pub extern "C" fn navc_walker_follow(
    walker: Option<&NavcWalker>,
    path: Option<&NavcPath>,
) -> Status {
    call(|| {
        change!(walker).follow(read!(path).clone());
        Ok(())
    })
}

/// Changes the speed. Zero pauses.
#[unsafe(no_mangle)]
pub extern "C" fn navc_walker_set_speed(walker: Option<&NavcWalker>, speed: f64) -> Status {
    call(|| Ok(change!(walker).set_speed(speed)?))
}

/// Walks on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_walker_advance(
    walker: Option<&NavcWalker>,
    seconds: f64,
    position: *mut NavcPoint,
) -> Status {
    call(|| give!(position, change!(walker).advance(seconds).into()))
}

/// Walks on, and draws a chain along through every bend on the way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_walker_lead(
    walker: Option<&NavcWalker>,
    chain: Option<&NavcChain>,
    seconds: f64,
    position: *mut NavcPoint,
) -> Status {
    call(|| give!(position, change!(walker).lead(&mut *change!(chain), seconds).into()))
}

/// Keeps it on a shortest way to the goal. Call it each frame before it advances: it costs next
/// to nothing until the map, the goal or the agent changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_walker_replan(
    walker: Option<&NavcWalker>,
    map: Option<&NavcMap>,
    goal: NavcPlace,
    agent: NavcAgent,
    replanned: *mut NavcReplanned,
) -> Status {
    call(|| {
        give!(replanned, {
            let done = change!(walker).replan(&*read!(map), goal.checked()?, agent.checked()?);
            let route = match done.route {
                RouteChange::Shortened => NavcRouteChange::Shortened,
                RouteChange::Rerouted => NavcRouteChange::Rerouted,
                RouteChange::CutOff(_) => NavcRouteChange::CutOff,
                RouteChange::Reopened => NavcRouteChange::Reopened,
                _ => NavcRouteChange::Kept,
            };
            NavcReplanned { route, was_pushed_out: done.pushed_out }
        })
    })
}

/// Tells how a walker stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_walker_info(
    walker: Option<&NavcWalker>,
    info: *mut NavcWalkerInfo,
) -> Status {
    call(|| give!(info, (&*read!(walker)).into()))
}

/// Copies the path that it is on.
#[unsafe(no_mangle)]
pub extern "C" fn navc_walker_path(walker: Option<&NavcWalker>, path: Option<&NavcPath>) -> Status {
    fill(path, || Ok(read!(walker).path().clone()))
}
