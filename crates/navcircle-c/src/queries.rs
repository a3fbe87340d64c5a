//! Paths and places on a baked map.

use navcircle::{NoPath, Path, Query, Status};

use crate::agent::NavcAgent;
use crate::arguments::{given, out_array};
use crate::map::NavcMap;
use crate::outcome::{Failure, Outcome, call};
use crate::path::{NavcPath, fill};
use crate::shape::{NavcPlace, NavcPoint};

/// One of a batch of requests for a path.
#[repr(C)]
pub struct NavcQuery {
    pub from: NavcPlace,
    pub to: NavcPlace,
    pub agent: NavcAgent,
}

/// What became of one request of a batch.
#[repr(C)]
pub struct NavcAnswer {
    /// Infinite if there is no path.
    pub length: f64,
    /// With the terrain weighed. Infinite if there is no path.
    pub cost: f64,
    pub status: Status,
}

/// Where an agent runs into a wall.
#[repr(C)]
pub struct NavcHit {
    /// How far it gets.
    pub distance: f64,
    /// Where its center is then.
    pub place: NavcPlace,
    /// The unit vector from the wall toward it. Zero if it does not fit at the start.
    pub normal: NavcPoint,
}

/// Checks where the results of a batch go, and then finds and writes them.
unsafe fn answer(
    count: usize,
    answers: *mut NavcAnswer,
    paths: *const *mut NavcPath,
    search: impl FnOnce() -> Outcome<Vec<Result<Path, NoPath>>>,
) -> Status {
    call(|| {
        let answers = out_array(answers, count, "answers")?;
        let paths: &[Option<&NavcPath>] =
            if paths.is_null() { &[] } else { array!(paths.cast(), count) };
        paths.iter().try_for_each(|&path| given(path, "one of the paths").map(drop))?;
        let mut paths = paths.iter().flatten();
        for (found, answer) in search()?.into_iter().zip(answers) {
            answer.write(match &found {
                Ok(path) => {
                    NavcAnswer { length: path.length(), cost: path.cost(), status: Status::Ok }
                }
                Err(why) => {
                    NavcAnswer { length: f64::INFINITY, cost: f64::INFINITY, status: why.status() }
                }
            });
            if let Some(path) = paths.next() {
                *path.0.change()? = found.unwrap_or_default();
            }
        }
        Ok(())
    })
}

/// Finds the shortest path, or with jumps and costs the cheapest. If there is none, the status is
/// above zero and says why.
#[unsafe(no_mangle)]
pub extern "C" fn navc_map_path(
    map: Option<&NavcMap>,
    from: NavcPlace,
    to: NavcPlace,
    agent: NavcAgent,
    path: Option<&NavcPath>,
) -> Status {
    fill(path, || Ok(read!(map).path(from.checked()?, to.checked()?, agent.checked()?)?))
}

/// The same, but if the goal is blocked or cut off, a partial path to the closest place.
#[unsafe(no_mangle)]
pub extern "C" fn navc_map_path_toward(
    map: Option<&NavcMap>,
    from: NavcPlace,
    to: NavcPlace,
    agent: NavcAgent,
    path: Option<&NavcPath>,
) -> Status {
    fill(path, || Ok(read!(map).path_toward(from.checked()?, to.checked()?, agent.checked()?)?))
}

/// Answers `count` queries on up to `threads` threads, or with 0 on one for each core. `paths` is
/// NULL, or has a path to fill for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_paths(
    map: Option<&NavcMap>,
    queries: *const NavcQuery,
    count: usize,
    threads: usize,
    answers: *mut NavcAnswer,
    paths: *const *mut NavcPath,
) -> Status {
    answer(count, answers, paths, || {
        let queries = array!(queries, count)
            .iter()
            .map(|it| Ok(Query::new(it.from.checked()?, it.to.checked()?, it.agent.checked()?)));
        Ok(read!(map).paths(&queries.collect::<Outcome<Vec<_>>>()?, threads))
    })
}

/// The same from each of `count` starts to one goal, by a single search. Each start is on the
/// first storey that has floor there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_paths_to(
    map: Option<&NavcMap>,
    starts: *const NavcPoint,
    count: usize,
    goal: NavcPlace,
    agent: NavcAgent,
    answers: *mut NavcAnswer,
    paths: *const *mut NavcPath,
) -> Status {
    answer(count, answers, paths, || {
        let starts = array!(starts, count).iter().map(|start| start.checked());
        Ok(read!(map).paths_to(
            &starts.collect::<Outcome<Vec<_>>>()?,
            goal.checked()?,
            agent.checked()?,
        ))
    })
}

/// Whether there is a path, without the search for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_connects(
    map: Option<&NavcMap>,
    from: NavcPlace,
    to: NavcPlace,
    agent: NavcAgent,
    connects: *mut bool,
) -> Status {
    call(|| give!(connects, read!(map).connects(from.checked()?, to.checked()?, agent.checked()?)))
}

/// Whether the agent can still follow a path, for instance after the map has changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_is_clear(
    map: Option<&NavcMap>,
    path: Option<&NavcPath>,
    agent: NavcAgent,
    is_clear: *mut bool,
) -> Status {
    call(|| give!(is_clear, read!(map).is_clear(&*read!(path), agent.checked()?)))
}

/// The radius of the widest agent that can walk between two places, or `NAVC_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_widest(
    map: Option<&NavcMap>,
    from: NavcPlace,
    to: NavcPlace,
    radius: *mut f64,
) -> Status {
    let none = || Failure::not_found("not even a point can walk there");
    call(|| give!(radius, read!(map).widest(from.checked()?, to.checked()?).ok_or_else(none)?))
}

/// The distance to the nearest wall or shut door. It is 0 off the floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_clearance(
    map: Option<&NavcMap>,
    place: NavcPlace,
    distance: *mut f64,
) -> Status {
    call(|| give!(distance, read!(map).clearance(place.checked()?)))
}

/// The nearest place where the agent fits, or `NAVC_STATUS_NOT_FOUND` if it fits nowhere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_nearest_place(
    map: Option<&NavcMap>,
    to: NavcPlace,
    agent: NavcAgent,
    place: *mut NavcPlace,
) -> Status {
    let none = || Failure::not_found("the agent fits nowhere");
    call(|| {
        give!(
            place,
            read!(map).nearest_place(to.checked()?, agent.checked()?).ok_or_else(none)?.into()
        )
    })
}

/// A place that the agent can get to, with all equally likely. The same seed gives the same one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_random_place(
    map: Option<&NavcMap>,
    from: NavcPlace,
    agent: NavcAgent,
    seed: u64,
    place: *mut NavcPlace,
) -> Status {
    call(|| {
        give!(
            place,
            read!(map)
                .random_place(from.checked()?, agent.checked()?, seed)
                .ok_or(NoPath::StartBlocked)?
                .into()
        )
    })
}

/// The first wall that the agent runs into on a straight line, or `NAVC_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_sweep(
    map: Option<&NavcMap>,
    from: NavcPlace,
    to: NavcPoint,
    agent: NavcAgent,
    hit: *mut NavcHit,
) -> Status {
    call(|| {
        give!(hit, {
            let hit = read!(map).sweep(from.checked()?, to.checked()?, agent.checked()?);
            let hit = hit.ok_or_else(|| Failure::not_found("no wall is in the way"))?;
            NavcHit {
                distance: hit.distance,
                place: hit.position.on(hit.storey).into(),
                normal: hit.normal.into(),
            }
        })
    })
}
