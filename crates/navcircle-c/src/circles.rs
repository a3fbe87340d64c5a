//! Maps that are drawn as circles and links, and the circles of a baked map.

use navcircle::{Circle, CircleLink, CircleMap, Status, Style};
use navcircle_formats::Content;

use crate::agent::checked_radius;
use crate::arguments::{Guarded, list, set, variant};
use crate::level::NavcLevel;
use crate::map::NavcMap;
use crate::outcome::{Failure, call};
use crate::path::{NavcPath, fill};
use crate::shape::NavcPoint;

/// A drawn map. The floor is every circle, and the convex hull of each linked pair.
pub struct NavcCircleMap(Guarded<CircleMap>);

/// A circle of a drawn or a baked map.
#[repr(C)]
pub struct NavcCircle {
    pub center: NavcPoint,
    pub radius: f64,
}

/// Joins two circles. Only their indices need be set.
#[repr(C)]
pub struct NavcCircleLink {
    pub from: usize,
    pub to: usize,
    /// A route counts its length this many times over: 1 or more, and by default 1.
    pub cost: f64,
    /// Whether it leads only from the first to the second.
    pub is_one_way: bool,
    /// A closed link adds no floor and joins nothing.
    pub is_closed: bool,
}

/// How an agent crosses a drawn map. A circle's exit is the point of its rim that is closest to
/// the next circle's center.
#[repr(i32)]
pub enum NavcStyle {
    /// Takes the shortest path over the whole floor, also where unlinked circles overlap.
    Shortest,
    /// Walks to each center.
    Middles,
    /// Heads for each center, and turns to the next on reaching the rim.
    ClosestFirst,
    /// Walks to each exit.
    ClosestLast,
    /// Heads for each exit, and turns to the next on reaching the rim.
    ClosestToClosestLast,
}

impl From<Circle> for NavcCircle {
    fn from(circle: Circle) -> Self {
        Self { center: circle.center.into(), radius: circle.radius }
    }
}

impl From<CircleLink> for NavcCircleLink {
    fn from(CircleLink { from, to, cost, one_way, closed, .. }: CircleLink) -> Self {
        Self { from, to, cost, is_one_way: one_way, is_closed: closed }
    }
}

impl From<&NavcCircleLink> for CircleLink {
    fn from(given: &NavcCircleLink) -> Self {
        let mut link = Self::from([given.from, given.to]);
        link.cost = set(given.cost).unwrap_or(link.cost);
        (link.one_way, link.closed) = (given.is_one_way, given.is_closed);
        link
    }
}

/// Checks and indexes a drawing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_circle_map_new(
    circles: *const NavcCircle,
    circle_count: usize,
    links: *const NavcCircleLink,
    link_count: usize,
    drawn: *mut *mut NavcCircleMap,
) -> Status {
    call(|| {
        make!(drawn, NavcCircleMap, {
            let circles = array!(circles, circle_count).iter();
            let circles = circles.map(|circle| Circle::new(circle.center, circle.radius));
            CircleMap::new(circles, array!(links, link_count))?
        })
    })
}

/// Copies the drawn map that a level's file holds, or else is `NAVC_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_level_circle_map(
    level: Option<&NavcLevel>,
    drawn: *mut *mut NavcCircleMap,
) -> Status {
    call(|| {
        make!(drawn, NavcCircleMap, {
            let Content::Circles(drawing) = &read!(level).content else {
                return Err(Failure::not_found("the level is not drawn as circles"));
            };
            drawing.clone()
        })
    })
}

/// Frees a drawn map.
#[unsafe(no_mangle)]
pub extern "C" fn navc_circle_map_free(drawn: Option<Box<NavcCircleMap>>) {
    drop(drawn);
}

/// Finds the way from circle to circle in a `NavcStyle`.
#[unsafe(no_mangle)]
pub extern "C" fn navc_circle_map_path(
    drawn: Option<&NavcCircleMap>,
    from: NavcPoint,
    to: NavcPoint,
    radius: f64,
    style: i32,
    path: Option<&NavcPath>,
) -> Status {
    use NavcStyle::{ClosestFirst, ClosestLast, ClosestToClosestLast, Middles, Shortest};
    let styles = [Shortest, Middles, ClosestFirst, ClosestLast, ClosestToClosestLast];
    fill(path, || {
        let style = match variant(style, styles, "style")? {
            Shortest => Style::Shortest,
            Middles => Style::Middles,
            ClosestFirst => Style::ClosestFirst,
            ClosestLast => Style::ClosestLast,
            ClosestToClosestLast => Style::ClosestToClosestLast,
        };
        Ok(read!(drawn).path(from, to, radius, style)?)
    })
}

/// The indices of the circles on the way. If there is none, the status is above zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_circle_map_route(
    drawn: Option<&NavcCircleMap>,
    from: NavcPoint,
    to: NavcPoint,
    radius: f64,
    items: *mut usize,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| list(read!(drawn).route(from, to, radius)?, items, capacity, count))
}

/// The index of the circle that a point belongs to, or `NAVC_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_circle_map_nearest_circle(
    drawn: Option<&NavcCircleMap>,
    point: NavcPoint,
    radius: f64,
    index: *mut usize,
) -> Status {
    call(|| {
        let found = read!(drawn).nearest_circle(point.checked()?, checked_radius(radius)?);
        give!(index, found.ok_or_else(|| Failure::not_found("the agent does not fit there"))?)
    })
}

/// Closes or opens a link.
#[unsafe(no_mangle)]
pub extern "C" fn navc_circle_map_set_closed(
    drawn: Option<&NavcCircleMap>,
    link: usize,
    is_closed: bool,
) -> Status {
    call(|| Ok(change!(drawn).set_closed(link, is_closed)?))
}

/// Bakes the floor as it is now, for crowds and questions. One-way and costly links become plain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_circle_map_bake(
    drawn: Option<&NavcCircleMap>,
    map: *mut *mut NavcMap,
) -> Status {
    call(|| make!(map, NavcMap, read!(drawn).baked()?.clone()))
}

/// The circles, in the order given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_circle_map_circles(
    drawn: Option<&NavcCircleMap>,
    items: *mut NavcCircle,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| list(read!(drawn).circles().iter().copied(), items, capacity, count))
}

/// The links, in the order given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_circle_map_links(
    drawn: Option<&NavcCircleMap>,
    items: *mut NavcCircleLink,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| list(read!(drawn).links().iter().copied(), items, capacity, count))
}

/// The largest empty circles at which something changes. One of radius 0 is a room's corner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_circles(
    map: Option<&NavcMap>,
    items: *mut NavcCircle,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| list(read!(map).circles(), items, capacity, count))
}

/// The links between those. An agent passes one if it fits both ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_links(
    map: Option<&NavcMap>,
    items: *mut NavcCircleLink,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| list(read!(map).links().map(CircleLink::from), items, capacity, count))
}
