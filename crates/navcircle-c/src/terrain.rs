//! Kinds of terrain, and their costs.

use std::ffi::c_char;
use std::sync::LazyLock;

use navcircle::{Costs, Error, Status};

use crate::arguments::{Guarded, item, list};
use crate::map::{NavcCorner, NavcMap, corners};
use crate::outcome::{Outcome, call, lend};
use crate::shape::{NavcPlace, NavcShape, area};
use crate::storeys::place_on;

/// The library keeps each set of costs for good, so a number can stand for it.
static COSTS: LazyLock<Guarded<Vec<Costs>>> =
    LazyLock::new(|| Guarded::new(vec![Costs::default()]));

pub fn costs(id: u32) -> Outcome<Costs> {
    if id == 0 {
        return Ok(Costs::default());
    }
    Ok(COSTS.read()?.get(id as usize).copied().ok_or(Error::StaleHandle)?)
}

/// What a length counts for in one kind of terrain.
#[repr(C)]
pub struct NavcFactor {
    pub kind: *const c_char,
    /// Above 0. `INFINITY` makes the kind a wall.
    pub factor: f64,
}

/// Makes costs for agents to carry. A kind that is not named has the factor 1. They serve on any
/// map until the program ends, and are not freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_costs(
    map: Option<&NavcMap>,
    factors: *const NavcFactor,
    count: usize,
    costs: *mut u32,
) -> Status {
    call(|| {
        let named =
            array!(factors, count).iter().map(|factor| Ok((text!(factor.kind), factor.factor)));
        let (id, made) = (out!(costs), read!(map).costs(named.collect::<Outcome<Vec<_>>>()?)?);
        let mut all = COSTS.change()?;
        let index = all.iter().position(|&costs| costs == made).unwrap_or_else(|| {
            all.push(made);
            all.len() - 1
        });
        id.write(index as u32);
        Ok(())
    })
}

/// Covers the terrain within a shape with a kind, which may be new. Painting `ground` erases.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_paint(
    map: Option<&NavcMap>,
    storey: usize,
    kind: *const c_char,
    shape: Option<&NavcShape>,
) -> Status {
    call(|| Ok(change!(map).paint_on(storey, text!(kind), area(shape)?)?))
}

/// The kind of terrain at a place, whether there is floor or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_kind_at(
    map: Option<&NavcMap>,
    place: NavcPlace,
    kind: *mut *const c_char,
) -> Status {
    call(|| {
        let map = read!(map);
        give!(kind, lend(map.kind_at(place_on(&map, place)?)))
    })
}

/// All of a storey that is of one kind, also beneath the walls. It is empty for an unknown kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_terrain(
    map: Option<&NavcMap>,
    storey: usize,
    kind: *const c_char,
    items: *mut NavcCorner,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| {
        let map = read!(map);
        item(map.storeys(), storey, "storey")?;
        list(corners(map.terrain_on(storey, text!(kind)).rings()), items, capacity, count)
    })
}

/// The name of one of the kinds of terrain that the map has ever had. The first is `ground`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_kind(
    map: Option<&NavcMap>,
    index: usize,
    kind: *mut *const c_char,
) -> Status {
    call(|| give!(kind, lend(item(read!(map).kinds(), index, "kind")?)))
}
