//! Baking, saving and refreshing a map, and what it is made of.

use std::ffi::c_char;

use navcircle::{NavMap, Refresher, Status};

use crate::agent::NavcAgent;
use crate::arguments::{Guarded, item, list, set};
use crate::level::NavcLevel;
use crate::outcome::call;
use crate::shape::NavcPoint;

/// A baked level. One serves agents of every size.
pub struct NavcMap(pub(crate) Guarded<NavMap>);

/// Keeps a map that changes near full speed, without holding up the game.
pub struct NavcRefresher(Guarded<Refresher>);

/// A saved map or crowd.
pub struct NavcBytes(pub(crate) Guarded<Vec<u8>>);

/// How a map stands.
#[repr(C)]
pub struct NavcMapInfo {
    /// The least x and y of the floor.
    pub min: NavcPoint,
    /// The greatest x and y of the floor.
    pub max: NavcPoint,
    /// Distances that differ by less than this are the same to the map.
    pub tolerance: f64,
    /// A hash of the level and of every change to it. While it stays the same, so do all answers.
    pub revision: u64,
    pub storey_count: usize,
    pub door_count: usize,
    pub jump_count: usize,
    /// How many kinds of terrain it has had, `ground` among them.
    pub kind_count: usize,
    /// Whether queries run at full speed: false from a change until the next refresh.
    pub is_fresh: bool,
    /// Whether the level's y axis points up, as in a plan.
    pub y_up: bool,
}

/// A corner of an outline. The corners of a ring come together and in order.
#[repr(C)]
pub struct NavcCorner {
    pub point: NavcPoint,
    /// Which ring it is in, counting from 0. Fill the rings even-odd.
    pub ring: usize,
}

pub fn corners<'a>(
    rings: impl Iterator<Item = &'a [navcircle::Point]>,
) -> impl Iterator<Item = NavcCorner> {
    let rings = rings.enumerate();
    rings.flat_map(|(ring, points)| {
        points.iter().map(move |&at| NavcCorner { point: at.into(), ring })
    })
}

/// Bakes a level. The map has the same bits on every run and platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_bake(
    level: Option<&NavcLevel>,
    map: *mut *mut NavcMap,
) -> Status {
    call(|| make!(map, NavcMap, read!(level).bake()?))
}

/// Loads and checks a saved map: the content of a `.navc` file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_from_bytes(
    bytes: *const u8,
    count: usize,
    map: *mut *mut NavcMap,
) -> Status {
    call(|| make!(map, NavcMap, NavMap::from_bytes(array!(bytes, count))?))
}

/// Frees a map.
#[unsafe(no_mangle)]
pub extern "C" fn navc_map_free(map: Option<Box<NavcMap>>) {
    drop(map);
}

/// Saves the whole map, with its obstacles, their ids, and its prepared radii.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_to_bytes(
    map: Option<&NavcMap>,
    bytes: *mut *mut NavcBytes,
) -> Status {
    call(|| make!(bytes, NavcBytes, read!(map).to_bytes()))
}

/// The same into a `.navc` file. If that fails, what was there before is untouched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_save(map: Option<&NavcMap>, file: *const c_char) -> Status {
    call(|| Ok(navcircle_formats::write_atomically(text!(file), &read!(map).to_bytes())?))
}

/// Where saved bytes are, until they are freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_bytes_view(
    bytes: Option<&NavcBytes>,
    first: *mut *const u8,
    count: *mut usize,
) -> Status {
    call(|| {
        let bytes = read!(bytes);
        out!(first).write(bytes.as_ptr());
        give!(count, bytes.len())
    })
}

/// Frees saved bytes.
#[unsafe(no_mangle)]
pub extern "C" fn navc_bytes_free(bytes: Option<Box<NavcBytes>>) {
    drop(bytes);
}

/// Tells how a map stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_info(map: Option<&NavcMap>, info: *mut NavcMapInfo) -> Status {
    call(|| {
        let map = read!(map);
        let bounds = map.bounds();
        give!(
            info,
            NavcMapInfo {
                min: bounds.min.into(),
                max: bounds.max.into(),
                tolerance: map.tolerance(),
                revision: map.revision(),
                storey_count: map.storeys().len(),
                door_count: map.doors().len(),
                jump_count: map.jumps().len(),
                kind_count: map.kinds().len(),
                is_fresh: map.is_fresh(),
                y_up: map.y_up(),
            }
        )
    })
}

/// The area that a point can walk on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_floor_area(map: Option<&NavcMap>, area: *mut f64) -> Status {
    call(|| give!(area, read!(map).floor_area()))
}

/// The walls of a storey, as closed rings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_outline(
    map: Option<&NavcMap>,
    storey: usize,
    items: *mut NavcCorner,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| {
        let map = read!(map);
        item(map.storeys(), storey, "storey")?;
        list(corners(map.outline_on(storey).iter().map(Vec::as_slice)), items, capacity, count)
    })
}

/// Makes paths for exactly this agent many times faster, and changes none of them. It takes
/// several times as long as the bake, on all cores.
#[unsafe(no_mangle)]
pub extern "C" fn navc_map_prepare(map: Option<&NavcMap>, agent: NavcAgent) -> Status {
    call(|| Ok(change!(map).prepare(agent.checked()?)?))
}

/// Builds again, at once, what changes have outdated. That changes no answer, only its speed.
#[unsafe(no_mangle)]
pub extern "C" fn navc_map_refresh(map: Option<&NavcMap>) -> Status {
    call(|| {
        change!(map).refresh();
        Ok(())
    })
}

/// With 0 `steps`, a refresher that works on a thread of its own. Otherwise it works in each
/// update for about that many steps, of some tens of nanoseconds each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_refresher_new(
    steps: usize,
    refresher: *mut *mut NavcRefresher,
) -> Status {
    call(|| {
        make!(
            refresher,
            NavcRefresher,
            set(steps).map_or_else(Refresher::new, Refresher::in_slices)
        )
    })
}

/// Call it once a frame.
#[unsafe(no_mangle)]
pub extern "C" fn navc_refresher_update(
    refresher: Option<&NavcRefresher>,
    map: Option<&NavcMap>,
) -> Status {
    call(|| {
        change!(refresher).update(&mut *change!(map));
        Ok(())
    })
}

/// Frees a refresher, and gives up its work.
#[unsafe(no_mangle)]
pub extern "C" fn navc_refresher_free(refresher: Option<Box<NavcRefresher>>) {
    drop(refresher);
}
