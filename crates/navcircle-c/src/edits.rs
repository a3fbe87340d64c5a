//! Obstacles and digging on a baked map.

use navcircle::{Change, ObstacleId, Status};

use crate::agent::NavcAgent;
use crate::arguments::list;
use crate::map::NavcMap;
use crate::outcome::{Failure, call};
use crate::shape::{NavcPlace, NavcPoint, NavcShape, area, obstacle};

/// A cell of a tile map, and what it is to be.
#[repr(C)]
pub struct NavcCell {
    pub column: i32,
    pub row: i32,
    pub is_floor: bool,
}

/// A rectangle that holds a change. An agent is affected up to its radius beyond.
#[repr(C)]
pub struct NavcChange {
    pub min: NavcPoint,
    pub max: NavcPoint,
    /// Whether a way may have been gained here. Otherwise a shortest path that keeps clear of it
    /// is still one.
    pub opens: bool,
}

/// Puts an obstacle on the map without baking it again. It may overlap walls and other obstacles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_add_obstacle(
    map: Option<&NavcMap>,
    storey: usize,
    shape: Option<&NavcShape>,
    id: *mut u64,
) -> Status {
    call(|| give!(id, change!(map).add_obstacle_on(storey, obstacle(shape)?)?.to_bits()))
}

/// Moves or reshapes an obstacle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_replace_obstacle(
    map: Option<&NavcMap>,
    id: u64,
    shape: Option<&NavcShape>,
) -> Status {
    call(|| Ok(change!(map).replace_obstacle(ObstacleId::from_bits(id), obstacle(shape)?)?))
}

/// Takes an obstacle away.
#[unsafe(no_mangle)]
pub extern "C" fn navc_map_remove_obstacle(map: Option<&NavcMap>, id: u64) -> Status {
    call(|| Ok(change!(map).remove_obstacle(ObstacleId::from_bits(id)).map(drop)?))
}

/// Whether an obstacle would cut the agent off from its goal. The map stays as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_would_block(
    map: Option<&NavcMap>,
    storey: usize,
    shape: Option<&NavcShape>,
    from: NavcPlace,
    to: NavcPlace,
    agent: NavcAgent,
    blocks: *mut bool,
) -> Status {
    call(|| {
        give!(
            blocks,
            change!(map).would_block_on(
                storey,
                obstacle(shape)?,
                from.checked()?,
                to.checked()?,
                agent.checked()?
            )?
        )
    })
}

/// Makes floor of a shape, also outside the map's bounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_dig(
    map: Option<&NavcMap>,
    storey: usize,
    shape: Option<&NavcShape>,
) -> Status {
    call(|| Ok(change!(map).dig_on(storey, area(shape)?)?))
}

/// Takes away the floor within a shape, until it is dug again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_fill(
    map: Option<&NavcMap>,
    storey: usize,
    shape: Option<&NavcShape>,
) -> Status {
    call(|| Ok(change!(map).fill_on(storey, area(shape)?)?))
}

/// Digs and fills cells of a tile map, as one change. They may lie outside the level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_set_cells(
    map: Option<&NavcMap>,
    storey: usize,
    origin: NavcPoint,
    cell_size: NavcPoint,
    cells: *const NavcCell,
    count: usize,
) -> Status {
    call(|| {
        let cells =
            array!(cells, count).iter().map(|cell| ([cell.column, cell.row], cell.is_floor));
        Ok(change!(map).set_cells_on(storey, origin, cell_size, cells)?)
    })
}

/// Where the map has changed since it had a revision, the oldest first. `NAVC_STATUS_NOT_FOUND`
/// if that was another map's, or too long ago: then anything may have changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_changes_since(
    map: Option<&NavcMap>,
    revision: u64,
    items: *mut NavcChange,
    capacity: usize,
    count: *mut usize,
) -> Status {
    let unknown = || Failure::not_found("the map does not remember that revision");
    let told = |Change { bounds, opens, .. }| NavcChange {
        min: bounds.min.into(),
        max: bounds.max.into(),
        opens,
    };
    call(|| {
        let map = read!(map);
        list(map.changes_since(revision).ok_or_else(unknown)?.map(told), items, capacity, count)
    })
}
