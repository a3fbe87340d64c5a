//! What to try next, when there is no path or the queries do not suit the level.

use navcircle::{Agent, NavMap, NoPath, Place};

use crate::console::{self, place, rounded};

/// Notes what would have worked for this disc, or for a body as wide.
pub fn give(map: &NavMap, from: Place, to: Place, agent: Agent, refusal: NoPath) {
    let advice = match refusal {
        NoPath::StartBlocked => nearest_place(map, from, agent),
        NoPath::GoalBlocked => nearest_place(map, to, agent),
        // The widest way is known only for an agent that walks, and has no keys or costs.
        NoPath::Unreachable if agent == Agent::new(agent.radius) && map.jumps().is_empty() => {
            match map.widest(from, to) {
                Some(widest) if widest < agent.radius => {
                    format!("the widest way there is for a radius of about {}", rounded(widest))
                }
                Some(_) => return,
                None => "walls or shut doors cut the goal off, whatever the radius".to_owned(),
            }
        }
        _ => return,
    };
    console::note("note", advice);
}

/// Warns of a `.scen` that was made for a grid of another size.
pub fn compare_grids(scenario: Option<[usize; 2]>, level: Option<[usize; 2]>) {
    if let Some(([width, height], [columns, rows])) = scenario.zip(level)
        && scenario != level
    {
        let sizes = format!(
            "the queries are for {width} × {height} cells, and the map has {columns} × {rows}"
        );
        console::note("warning", format_args!("the sizes differ: {sizes}. Nothing is scaled"));
    }
}

fn nearest_place(map: &NavMap, wanted: Place, agent: Agent) -> String {
    match map.nearest_point(wanted, agent) {
        None => format!("a radius of {} fits nowhere in this level", agent.radius),
        Some(at) if at == wanted.point => {
            "the head fits there, but the links have no room".to_owned()
        }
        Some(at) => format!("the nearest place where it fits is about {}", place(at.into())),
    }
}
