//! Rigid links that follow a head.

use navcircle::{Chain, Circle, Status};

use crate::arguments::{Guarded, list};
use crate::map::NavcMap;
use crate::outcome::{Failure, call};
use crate::shape::{NavcPlace, NavcPoint};

/// A snake or a train: rigid links that follow where their head has been.
pub struct NavcChain(pub(crate) Guarded<Chain>);

/// A straight chain behind `head`. The lengths of the links run from head to tail.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_chain_new(
    head: NavcPoint,
    heading: NavcPoint,
    links: *const f64,
    link_count: usize,
    half_width: f64,
    chain: *mut *mut NavcChain,
) -> Status {
    call(|| {
        make!(
            chain,
            NavcChain,
            Chain::new(head, heading, array!(links, link_count).iter().copied(), half_width)?
        )
    })
}

/// Frees a chain.
#[unsafe(no_mangle)]
pub extern "C" fn navc_chain_free(chain: Option<Box<NavcChain>>) {
    drop(chain);
}

/// Puts the head at `head`, and bends the body behind it so that no link touches a wall.
/// `NAVC_STATUS_NOT_FOUND` if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn navc_chain_lay_on(
    chain: Option<&NavcChain>,
    map: Option<&NavcMap>,
    head: NavcPlace,
    heading: NavcPoint,
) -> Status {
    call(|| {
        let fits = change!(chain).lay_on(&*read!(map), head.checked()?, heading.checked()?);
        fits.then_some(()).ok_or_else(|| Failure::not_found("there is no room for the chain"))
    })
}

/// Moves the head in a straight line, and the body after it.
#[unsafe(no_mangle)]
pub extern "C" fn navc_chain_move_to(chain: Option<&NavcChain>, head: NavcPoint) -> Status {
    call(|| Ok(change!(chain).move_to(head)?))
}

/// Makes the tail the head, and moves no joint.
#[unsafe(no_mangle)]
pub extern "C" fn navc_chain_reverse(chain: Option<&NavcChain>) -> Status {
    call(|| {
        change!(chain).reverse();
        Ok(())
    })
}

/// Adds a link at the tail.
#[unsafe(no_mangle)]
pub extern "C" fn navc_chain_grow(chain: Option<&NavcChain>, length: f64) -> Status {
    call(|| Ok(change!(chain).grow(length)?))
}

/// Takes off the last link. `NAVC_STATUS_NOT_FOUND` if only the head is left.
#[unsafe(no_mangle)]
pub extern "C" fn navc_chain_shrink(chain: Option<&NavcChain>) -> Status {
    call(|| change!(chain).shrink().map(drop).ok_or_else(|| Failure::not_found("it has no links")))
}

/// The head, then the back of each link.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_chain_joints(
    chain: Option<&NavcChain>,
    items: *mut NavcPoint,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| list(read!(chain).joints().iter().copied(), items, capacity, count))
}

/// The radius to plan with, so that no link cuts into a wall at a corner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_chain_safe_radius(
    chain: Option<&NavcChain>,
    radius: *mut f64,
) -> Status {
    call(|| give!(radius, read!(chain).safe_radius()))
}

/// The link nearest the head that touches a disc, or `NAVC_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_chain_hits_disc(
    chain: Option<&NavcChain>,
    center: NavcPoint,
    radius: f64,
    link: *mut usize,
) -> Status {
    let none = || Failure::not_found("no link touches it");
    call(|| give!(link, read!(chain).hits_circle(Circle::new(center, radius)).ok_or_else(none)?))
}

/// The link nearest the head that touches `other`, or `NAVC_STATUS_NOT_FOUND`. If that is the same
/// chain, links count only if they are further apart along it than the tightest U-turn takes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_chain_hits_chain(
    chain: Option<&NavcChain>,
    other: Option<&NavcChain>,
    link: *mut usize,
) -> Status {
    call(|| {
        let hit = if chain.map(std::ptr::from_ref) == other.map(std::ptr::from_ref) {
            read!(chain).hits_itself()
        } else {
            // A copy, so that no thread holds one chain while it waits for another.
            let other = read!(other).clone();
            read!(chain).hits_chain(&other)
        };
        give!(link, hit.ok_or_else(|| Failure::not_found("no link touches it"))?[0])
    })
}
