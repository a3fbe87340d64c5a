//! The storeys of a map.

use std::ffi::c_char;

use navcircle::{NavMap, Place, Status};

use crate::arguments::{item, list};
use crate::map::NavcMap;
use crate::outcome::{Outcome, call, lend};
use crate::shape::{NavcPlace, NavcPoint};

/// For a call that would take a storey that the map lacks for an empty one.
pub fn place_on(map: &NavMap, place: NavcPlace) -> Outcome<Place> {
    let place = place.checked()?;
    item(map.storeys(), place.storey.unwrap_or(0), "storey").map(|_| place)
}

/// The name of a storey. A flat map has one, `ground`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_storey(
    map: Option<&NavcMap>,
    index: usize,
    name: *mut *const c_char,
) -> Status {
    call(|| give!(name, lend(item(read!(map).storeys(), index, "storey")?)))
}

/// The index of the storey with this name, which the map must have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_find_storey(
    map: Option<&NavcMap>,
    name: *const c_char,
    storey: *mut i32,
) -> Status {
    call(|| give!(storey, read!(map).storey(text!(name))? as i32))
}

/// Writes the storey of each of `count` points, for one who goes straight from a place to each in
/// turn, whatever the walls. That follows a character whom the game moves, or a chain's joints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_storeys_along(
    map: Option<&NavcMap>,
    from: NavcPlace,
    points: *const NavcPoint,
    count: usize,
    items: *mut i32,
) -> Status {
    call(|| {
        let (map, points) = (read!(map), array!(points, count));
        points.iter().try_for_each(|point| point.checked().map(drop))?;
        let storeys = map.storeys_along(place_on(&map, from)?, points.iter().copied());
        list(storeys.map(|storey| storey as i32), items, count, &mut 0)
    })
}
