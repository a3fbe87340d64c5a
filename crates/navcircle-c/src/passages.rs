//! Doors and jumps.

use std::ffi::c_char;

use navcircle::{Door, Jump, Place, Status};

use crate::agent::checked_radius;
use crate::arguments::{item, optional_text, set};
use crate::map::NavcMap;
use crate::outcome::{Outcome, call, lend};
use crate::shape::{NavcPlace, NavcPoint, NavcShape, obstacle};

/// An obstacle that opens and shuts.
#[repr(C)]
pub struct NavcDoor {
    pub size: usize,
    /// What it blocks when shut.
    pub shape: NavcShape,
    /// For the game to find it by, or NULL.
    pub name: *const c_char,
    /// An agent that holds any of these keys passes it even when it is shut.
    pub keys: u64,
    pub storey: usize,
    /// Whether everyone can pass.
    pub is_open: bool,
}

/// How a door stands.
#[repr(C)]
pub struct NavcDoorInfo {
    pub name: *const c_char,
    pub keys: u64,
    pub storey: usize,
    pub is_open: bool,
}

/// A teleporter, a ladder or a drop.
#[repr(C)]
pub struct NavcJump {
    pub size: usize,
    /// Where it is entered.
    pub from: NavcPlace,
    /// Where it is left.
    pub to: NavcPlace,
    /// For a wide jump, such as a ledge: how far its entrance stretches from `from`.
    pub from_span: NavcPoint,
    /// And how far its exit stretches from `to`.
    pub to_span: NavcPoint,
    /// With `has_cost`, the length of path that it counts as. By default, that between its ends.
    pub cost: f64,
    /// The radius of the largest agent that can take it. By default any can.
    pub max_radius: f64,
    /// An agent needs one of these keys. With 0, it needs none.
    pub keys: u64,
    /// For the game: it comes back in the path's piece.
    pub tag: u64,
    pub has_cost: bool,
    /// Whether it can also be taken backward.
    pub is_two_way: bool,
}

/// Where a jump leads.
#[repr(C)]
pub struct NavcJumpInfo {
    pub from: NavcPlace,
    pub to: NavcPlace,
    /// The length of path that it counts as.
    pub cost: f64,
    pub tag: u64,
}

impl NavcDoor {
    pub(crate) unsafe fn checked(&self) -> Outcome<Door> {
        let mut door = Door::new(obstacle(Some(&self.shape))?);
        door.name = optional_text(self.name, "door.name")?.unwrap_or_default().into();
        (door.keys, door.open, door.storey) = (self.keys, self.is_open, self.storey);
        Ok(door)
    }
}

impl NavcJump {
    pub(crate) fn checked(&self) -> Outcome<Jump> {
        let mut jump = Jump::new(self.from.checked()?, self.to.checked()?)
            .with_spans([self.from_span, self.to_span]);
        if self.has_cost {
            jump.cost = self.cost;
        }
        jump.max_radius = set(self.max_radius).unwrap_or(jump.max_radius);
        (jump.keys, jump.tag, jump.two_way) = (self.keys, self.tag, self.is_two_way);
        Ok(jump)
    }
}

/// Tells how a door stands. The level's doors come in its order, and then those that were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_door(
    map: Option<&NavcMap>,
    index: usize,
    info: *mut NavcDoorInfo,
) -> Status {
    call(|| {
        let map = read!(map);
        let door = item(map.doors(), index, "door")?;
        give!(
            info,
            NavcDoorInfo {
                name: lend(&door.name),
                keys: door.keys,
                storey: door.storey,
                is_open: door.open
            }
        )
    })
}

/// Opens or shuts a door for everyone.
#[unsafe(no_mangle)]
pub extern "C" fn navc_map_set_door_open(
    map: Option<&NavcMap>,
    index: usize,
    is_open: bool,
) -> Status {
    call(|| Ok(change!(map).set_door_open(index, is_open)?))
}

/// Adds a door.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_add_door(
    map: Option<&NavcMap>,
    door: *const NavcDoor,
    index: *mut usize,
) -> Status {
    call(|| give!(index, change!(map).add_door(options!(door).checked()?)?))
}

/// Takes a door away. Those after it move up by one.
#[unsafe(no_mangle)]
pub extern "C" fn navc_map_remove_door(map: Option<&NavcMap>, index: usize) -> Status {
    call(|| Ok(change!(map).remove_door(index).map(drop)?))
}

/// Adds a jump.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_add_jump(
    map: Option<&NavcMap>,
    jump: *const NavcJump,
    index: *mut usize,
) -> Status {
    call(|| give!(index, change!(map).add_jump(options!(jump).checked()?)?))
}

/// Takes a jump away. Those after it move up by one.
#[unsafe(no_mangle)]
pub extern "C" fn navc_map_remove_jump(map: Option<&NavcMap>, index: usize) -> Status {
    call(|| Ok(change!(map).remove_jump(index).map(drop)?))
}

/// Tells where a jump leads. The level's jumps come in its order, and then those that were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_jump(
    map: Option<&NavcMap>,
    index: usize,
    info: *mut NavcJumpInfo,
) -> Status {
    call(|| {
        let map = read!(map);
        let Jump { from, to, storeys, cost, tag, .. } = *item(map.jumps(), index, "jump")?;
        let end = |point, storey| map.place(Place { point, storey }).into();
        let (from, to) = (end(from, storeys[0]), end(to, storeys[1]));
        give!(info, NavcJumpInfo { from, to, cost, tag })
    })
}

/// A line of text for each jump that is meant for agents of this radius, but has an end where they
/// do not fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_jump_warnings(
    map: Option<&NavcMap>,
    radius: f64,
    text: *mut *const c_char,
) -> Status {
    call(|| give!(text, lend(&read!(map).jump_warnings(checked_radius(radius)?).join("\n"))))
}
