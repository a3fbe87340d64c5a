//! Laying a course along a path: measuring the room to either side of it.

use crate::crowd::space::Viewer;
use crate::crowd::state::{Course, Gate, waypoints_in};
use crate::crowd::tuning::{FUNNEL, LOOK_AHEAD, MOST_GATES, SIGHT_RADIUS};
use crate::geometry::Storey;
use crate::{Path, Piece, Point};

/// The gates along a path up to its first jump, as yet without width.
pub(super) fn gates_along(path: &Path, radius: f64) -> Vec<Gate> {
    let spacing = (LOOK_AHEAD * radius).max(path.length() / MOST_GATES);
    let (mut gates, mut after) = (Vec::<Gate>::new(), path.length());
    let mut end = None;
    let walked = path.pieces().iter().take_while(|piece| !matches!(piece, Piece::Jump { .. }));
    for (index, piece) in walked.enumerate() {
        let length = piece.length();
        let steps = waypoints_in(piece).max((length / spacing).ceil() as usize);
        let gate_at = |along: f64| Gate {
            at: piece.position_at(along),
            storey: Some(path.storey_of(index) as Storey),
            forward: piece.heading_at(along),
            after: (after - along).max(0.0),
            edges: [0.0; 2],
        };
        for gate in (0..steps).map(|step| gate_at(length * step as f64 / steps as f64)) {
            // A staircase of tiles gives many corners that hardly turn.
            let adds_nothing = |last: &Gate| {
                last.after - gate.after < radius && last.forward.dot(gate.forward) > 0.97
            };
            if gate.forward != Point::ZERO && !gates.last().is_some_and(adds_nothing) {
                gates.push(gate);
            }
        }
        end = Some(gate_at(length)).filter(|end| end.forward != Point::ZERO).or(end);
        after -= length;
    }
    gates.extend(end);
    gates
}

/// Gives the gates as much of `width` as walls and dearer terrain leave, as near to their line as
/// can be.
pub(super) fn lay_course(mut gates: Vec<Gate>, width: f64, viewer: Viewer) -> Course {
    let margin = 2.0 * (1.0 - SIGHT_RADIUS) * viewer.agent.radius;
    for gate in &mut gates {
        gate.edges = [-1.0, 1.0].map(|side| {
            let room =
                viewer.on(gate.place()).room_toward(gate.at + gate.forward.perp() * (side * width));
            let room = room.map_or(width, |room| (room - margin).max(0.0));
            let across = gate.at + gate.forward.perp() * (side * room);
            viewer.map.as_cheap_for(gate.place(), across, viewer.agent.costs).unwrap_or(room)
        });
    }
    // The posts of a door may stand between two gates, where no look across finds them.
    for leg in 1..gates.len() {
        let (Gate { at, forward, after, .. }, mut room) = (gates[leg - 1], [width; 2]);
        let length = after - gates[leg].after;
        viewer.map.walls_near(gates[leg - 1].place(), width + length, viewer.agent, |wall| {
            let (along, across) = (forward.dot(wall.from - at), forward.cross(wall.from - at));
            if (0.0..=length).contains(&along) {
                let room = &mut room[usize::from(across > 0.0)];
                *room = room.min((across.abs() - viewer.agent.radius).max(0.0));
            }
        });
        for gate in &mut gates[leg - 1..=leg] {
            gate.edges = [0, 1].map(|side| gate.edges[side].min(room[side]));
        }
    }
    // A narrow place is felt before and after it, so that lanes close up and fan out gradually.
    let steps = (1..gates.len()).map(|to| (to - 1, to));
    for (from, to) in steps.clone().chain(steps.rev().map(|(to, from)| (from, to))) {
        let spread = FUNNEL * (gates[from].after - gates[to].after).abs();
        gates[to].edges =
            [0, 1].map(|side| gates[to].edges[side].min(gates[from].edges[side] + spread));
    }
    for gate in &mut gates {
        let [right, left] = gate.edges;
        let share = |own: f64, other: f64| own.min((0.5 * width).max(width - other));
        gate.edges = [-share(right, left), share(left, right)];
    }
    Course { gates, width }
}
