//! What a game's AI asks: what is nearest, in reach, in sight, in range and safe.

use navcircle::{Field, Place, Shape, Status, View};

use crate::agent::NavcAgent;
use crate::arguments::{Guarded, list, set};
use crate::map::{NavcCorner, NavcMap, corners};
use crate::outcome::{Outcome, call};
use crate::path::{NavcPath, fill};
use crate::shape::{NAVC_ANY_STOREY, NavcPlace, NavcPoint, NavcShape, area};

/// The distances from a start, or to the nearest of some goals, on the map as it was.
pub struct NavcField(Guarded<Field>);

/// One of the goals that are nearest by walking.
#[repr(C)]
pub struct NavcNearest {
    /// Its index among the goals.
    pub goal: usize,
    /// That of the path to it.
    pub cost: f64,
}

fn places(places: &[NavcPlace]) -> Outcome<Vec<Place>> {
    places.iter().map(|place| place.checked()).collect()
}

/// Finds the goal that is nearest by walking, as its index, and the path to it. Goals that are
/// blocked or cut off are passed over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_path_to_nearest(
    map: Option<&NavcMap>,
    from: NavcPlace,
    goals: *const NavcPlace,
    count: usize,
    agent: NavcAgent,
    path: Option<&NavcPath>,
    goal: *mut usize,
) -> Status {
    fill(path, || {
        let (goal, goals) = (out!(goal), places(array!(goals, count))?);
        let (index, path) =
            read!(map).path_to_nearest(from.checked()?, &goals, agent.checked()?)?;
        goal.write(index);
        Ok(path)
    })
}

/// Up to `capacity` of the goals, the nearest first. `count` is how many were written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_nearest_goals(
    map: Option<&NavcMap>,
    from: NavcPlace,
    goals: *const NavcPlace,
    goal_count: usize,
    agent: NavcAgent,
    items: *mut NavcNearest,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| {
        let goals = places(array!(goals, goal_count))?;
        let found =
            read!(map).paths_to_nearest(from.checked()?, &goals, capacity, agent.checked()?)?;
        let found = found.into_iter().map(|(goal, path)| NavcNearest { goal, cost: path.cost() });
        list(found, items, capacity, count)
    })
}

/// Finds the shortest path to where the agent's center is within `distance` of a target, and sees
/// it if need be.
#[unsafe(no_mangle)]
pub extern "C" fn navc_map_path_into_range(
    map: Option<&NavcMap>,
    from: NavcPlace,
    target: NavcPlace,
    distance: f64,
    needs_sight: bool,
    agent: NavcAgent,
    path: Option<&NavcPath>,
) -> Status {
    fill(path, || {
        Ok(read!(map).path_into_range(
            from.checked()?,
            target.checked()?,
            distance,
            needs_sight,
            agent.checked()?,
        )?)
    })
}

/// The same for the nearest point of a shape, such as a building's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_path_into_range_of_shape(
    map: Option<&NavcMap>,
    from: NavcPlace,
    shape: Option<&NavcShape>,
    distance: f64,
    needs_sight: bool,
    agent: NavcAgent,
    path: Option<&NavcPath>,
) -> Status {
    fill(path, || {
        Ok(read!(map).path_into_range_of_shape(
            from.checked()?,
            &area(shape)?,
            distance,
            needs_sight,
            agent.checked()?,
        )?)
    })
}

/// Finds the shortest path to where no threat sees any of the agent's disc.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_path_into_hiding(
    map: Option<&NavcMap>,
    from: NavcPlace,
    threats: *const NavcPlace,
    count: usize,
    agent: NavcAgent,
    path: Option<&NavcPath>,
) -> Status {
    fill(path, || {
        Ok(read!(map).path_into_hiding(
            from.checked()?,
            &places(array!(threats, count))?,
            agent.checked()?,
        )?)
    })
}

/// Finds a path of at most `distance` that leads as far from the threats as can be.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_path_away(
    map: Option<&NavcMap>,
    from: NavcPlace,
    threats: *const NavcPlace,
    count: usize,
    distance: f64,
    agent: NavcAgent,
    path: Option<&NavcPath>,
) -> Status {
    fill(path, || {
        Ok(read!(map).path_away(
            from.checked()?,
            &places(array!(threats, count))?,
            distance,
            agent.checked()?,
        )?)
    })
}

/// Whether a line is clear of walls, shut doors, and obstacles that are not see-through.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_sees(
    map: Option<&NavcMap>,
    from: NavcPlace,
    to: NavcPlace,
    sees: *mut bool,
) -> Status {
    call(|| give!(sees, read!(map).sees(from.checked()?, to.checked()?)))
}

/// The polygon that a place sees within `range`, which may be `INFINITY`. Unless `facing` is zero,
/// that is in a cone whose whole width is `angle`. Arcs stray inward by at most `max_error`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_sight(
    map: Option<&NavcMap>,
    from: NavcPlace,
    range: f64,
    facing: NavcPoint,
    angle: f64,
    max_error: f64,
    items: *mut NavcPoint,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| {
        let view = View::all_round().within(range);
        let view = set(facing).map_or(view, |facing| view.cone(facing, angle));
        list(read!(map).sight(from.checked()?, view, max_error)?.outer, items, capacity, count)
    })
}

/// All that an agent can get to for at most `within`, which may be `INFINITY`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_field_from(
    map: Option<&NavcMap>,
    from: NavcPlace,
    within: f64,
    agent: NavcAgent,
    field: *mut *mut NavcField,
) -> Status {
    call(|| {
        make!(field, NavcField, read!(map).field_from(from.checked()?, within, agent.checked()?)?)
    })
}

/// The way to the nearest of the goals, from wherever that costs at most `within`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_field_to(
    map: Option<&NavcMap>,
    goals: *const NavcPlace,
    count: usize,
    within: f64,
    agent: NavcAgent,
    field: *mut *mut NavcField,
) -> Status {
    call(|| {
        make!(
            field,
            NavcField,
            read!(map).field_to(&places(array!(goals, count))?, within, agent.checked()?)?
        )
    })
}

/// Frees a field.
#[unsafe(no_mangle)]
pub extern "C" fn navc_field_free(field: Option<Box<NavcField>>) {
    drop(field);
}

/// Writes the distance of each of `count` places. It is infinite for one that is blocked, cut off,
/// or beyond the field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_field_distances(
    field: Option<&NavcField>,
    at: *const NavcPlace,
    count: usize,
    items: *mut f64,
) -> Status {
    call(|| {
        let (field, at) = (read!(field), places(array!(at, count))?);
        let distances = at.into_iter().map(|place| field.distance(place).unwrap_or(f64::INFINITY));
        list(distances, items, count, &mut 0)
    })
}

/// Finds the path from the field's start to a place, or from the place to its nearest goal.
#[unsafe(no_mangle)]
pub extern "C" fn navc_field_path(
    field: Option<&NavcField>,
    place: NavcPlace,
    path: Option<&NavcPath>,
) -> Status {
    fill(path, || Ok(read!(field).path(place.checked()?)?))
}

/// The area of the field on a storey or on `NAVC_ANY_STOREY`, to within `max_error`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_field_outline(
    field: Option<&NavcField>,
    storey: i32,
    max_error: f64,
    items: *mut NavcCorner,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| {
        let shapes = match storey {
            NAVC_ANY_STOREY => read!(field).shapes(max_error)?,
            _ => read!(field).shapes_on(storey as usize, max_error)?,
        };
        list(corners(shapes.iter().flat_map(Shape::rings)), items, capacity, count)
    })
}
