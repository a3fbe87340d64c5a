//! Making a move: laying its rail, and checking the body along that.

use super::{Move, Node, Outset, Search};
use crate::body::course::Stride;
use crate::body::jointed::fit::Fit;
use crate::body::jointed::rail::Rail;
use crate::body::room::Capsule;
use crate::body::trail::{Mark, step_back};
use crate::{Bounds, Point};

/// Within this share of a pace of another, a body is looked at so many times along each line.
const GRAZING: f64 = 0.25;
const GRAZING_LOOKS: u32 = 6;

impl Search<'_> {
    /// Makes the node's move if it can be made, and leaves its rail in `trail`.
    pub(super) fn make(&mut self, node: &mut Node) -> bool {
        let mut trail = std::mem::take(&mut self.trail);
        // No link spans more rail than π/2 times its length.
        let mut oldest = Some(self.beads[node.bead as usize].along - 1.6 * self.fit.length);
        trail.clear();
        trail.extend(self.beads_back_from(node.bead).map_while(|bead| {
            oldest = Some(oldest?).filter(|&oldest| bead.along >= oldest);
            Some(bead.at)
        }));
        trail.reverse();
        self.trail = trail;
        let old = self.trail.len();
        let is_made = match node.by {
            Move::Stay => return true,
            Move::Stride(stride) => self.stride(stride, node.is_reverse),
            Move::Ride(from, to) => {
                let (known, step) = (&self.known[usize::from(node.is_reverse)], self.fit.pace);
                let ends = (0..((to - from) / step).ceil() as u32)
                    .map(|part| from + step * f64::from(part));
                let points: Vec<_> =
                    ends.flat_map(|end| known.between(end, to.min(end + step)).skip(1)).collect();
                points
                    .into_iter()
                    .all(|point| self.line_to(point, false) && self.lies_clear(node.is_reverse))
            }
            Move::Switch => {
                let far = self.pose(!node.is_reverse);
                let body = self.trail[far.older..].iter().rev().copied().chain([far.at]);
                let trail = Rail::new(body);
                let after = Some((node.leg, node.bead));
                (node.bead, node.leg) =
                    (self.thread(None, trail.points()), self.outsets.len() as u32);
                self.outsets.push(Outset {
                    along: trail.length(),
                    is_reverse: node.is_reverse,
                    after,
                });
                self.trail = trail.points().to_vec();
                return true;
            }
        };
        if is_made {
            let trail = std::mem::take(&mut self.trail);
            node.bead = self.thread(Some(node.bead), &trail[old..]);
            self.trail = trail;
        }
        is_made
    }

    pub(super) fn stride(&mut self, stride: Stride, is_reverse: bool) -> bool {
        let Fit { pace, half_width, length, .. } = self.fit;
        let fine = if self.beside.is_empty() { half_width.max(pace) } else { 0.5 * pace };
        // On a line it can meet itself only until its tail is on that line too.
        let (step, near) = match stride.curvature {
            0.0 => (fine, stride.length.min(length)),
            _ => (pace, stride.length),
        };
        let (parts, every) = ((near / step).ceil(), (fine / step).max(1.0) as u32);
        (1..=parts as u32).all(|part| {
            self.line_to(stride.place_at(near * f64::from(part) / parts).at, true)
                && (part % every != 0 || self.lies_clear(is_reverse))
        }) && self.line_to(stride.end().at, true)
            && self.lies_clear(is_reverse)
    }

    /// Lengthens the trail, and says whether the longest link could be drawn along that.
    pub(super) fn line_to(&mut self, to: Point, minds_walls: bool) -> bool {
        if self.trail[self.trail.len() - 1].distance(to) <= 1e-9 * self.fit.pace {
            return true;
        }
        let Fit { room, reach, half_width, turning, .. } = self.fit;
        let needed =
            Bounds::around([self.trail[self.trail.len() - 1], to]).grown(reach + half_width);
        let (area, near) = &mut self.near;
        if area.union(needed) != *area {
            *area = needed.grown(2.0 * turning);
            near.clear();
            near.extend(room.others.iter().filter(|other| other.bounds().overlaps(area)));
        }
        self.trail.push(to);
        Fit { room: room.among(near), ..self.fit }.follows(&self.trail, minds_walls)
    }

    /// Finds the joints that are on the trail, leader first, and returns the last.
    pub(super) fn pose(&mut self, is_reverse: bool) -> Mark {
        let mut joint = Mark { at: self.trail[self.trail.len() - 1], older: self.trail.len() - 1 };
        self.joints.clear();
        self.joints.push(joint.at);
        for &length in &self.lengths[usize::from(is_reverse)] {
            joint = step_back(&self.trail, joint, length);
            if joint.older == 0 {
                joint.at = self.trail[0];
                self.joints.push(joint.at);
                break;
            }
            self.joints.push(joint.at);
        }
        joint
    }

    /// Whether the body on the trail is off itself, and off those beside it.
    pub(super) fn lies_clear(&mut self, is_reverse: bool) -> bool {
        self.pose(is_reverse);
        self.fit.gap_to_itself(&self.joints, &self.lengths[usize::from(is_reverse)])
            >= self.self_gap
            && (self.is_off_those_beside(GRAZING * self.fit.pace) || self.slides_past(is_reverse))
    }

    /// Whether it stays off those beside it all along the last line of the trail.
    fn slides_past(&mut self, is_reverse: bool) -> bool {
        let [.., from, to] = self.trail[..] else { return self.is_off_those_beside(0.0) };
        let last = self.trail.len() - 1;
        let is_clear = (0..GRAZING_LOOKS).all(|back| {
            self.trail[last] = to.lerp(from, f64::from(back) / f64::from(GRAZING_LOOKS));
            self.pose(is_reverse);
            self.is_off_those_beside(0.0)
        });
        self.trail[last] = to;
        is_clear
    }

    fn is_off_those_beside(&self, berth: f64) -> bool {
        let (room, radius) = (self.fit.room.among(&self.beside), self.fit.half_width + berth);
        self.joints.windows(2).all(|ends| room.is_vacant(Capsule::new(ends[0], ends[1], radius)))
    }
}
