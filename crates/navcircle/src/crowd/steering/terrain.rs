//! Keeping to cheap terrain.
//!
//! The cheapest path runs along the very edge of a road, and a member in a crowd is pushed about.
//! If it just headed for its next waypoint, it would walk beside the road all the way there.

use crate::crowd::space::Viewer;
use crate::crowd::state::Route;
use crate::crowd::tuning::{ROAD_AHEAD, ROAD_ASIDE, ROAD_GAIN};

/// Moves the aim to a place a little ahead and aside, if the way by that is cheaper.
pub(super) fn keep_to_cheap_ground(route: &mut Route, viewer: Viewer) {
    let (here, aim, radius) = (viewer.position, route.aim, viewer.agent.radius);
    if here.distance(aim) < 2.0 * ROAD_AHEAD * radius {
        return;
    }
    let (forward, mut least) =
        ((aim - here).unit() * radius, viewer.price(aim) - ROAD_GAIN * radius);
    if viewer.is_cheapest(least, aim) {
        return;
    }
    for aside in ROAD_ASIDE.into_iter().flat_map(|aside| [aside, -aside]) {
        let by = here + forward * ROAD_AHEAD + forward.perp() * aside;
        let price = viewer.price(by) + viewer.at(by).price(aim);
        if price < least && viewer.sees(by) && viewer.at(by).sees(aim) {
            (least, route.aim) = (price, by);
        }
    }
    route.after += route.aim.distance(aim);
}
