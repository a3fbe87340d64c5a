//! Freshly traced circles, and how they are written into the map.

use super::bisector::Disc;
use super::walls::{Site, Walls};
use super::{Axis, Contact, Lane, Link, NONE, Side};
use crate::Point;
use crate::storage::Slot;
use crate::tolerance::SAME_CIRCLE;

/// A way out of a circle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Port {
    pub circle: u32,
    /// To the left and to the right, going out.
    pub sites: [Site; 2],
    /// The port at the link's other end.
    pub mate: u32,
    /// The lane that leaves by it, once that is in the map.
    pub lane: Lane,
    /// The same circle's next port to the right.
    around: u32,
}

#[derive(Default)]
pub(super) struct Draft {
    discs: Vec<Disc>,
    pub ports: Vec<Port>,
}

impl Draft {
    /// Adds a circle with its ports from left to right, and returns the first of them.
    pub fn add(&mut self, disc: Disc, ways: impl IntoIterator<Item = [Site; 2]>) -> u32 {
        let (circle, first) = (self.discs.len() as u32, self.ports.len() as u32);
        self.discs.push(disc);
        let port = |(around, sites)| Port { circle, sites, mate: NONE, lane: Lane::NONE, around };
        self.ports.extend((first + 1..).zip(ways).map(port));
        if let Some(last) = self.ports.last_mut() {
            last.around = first;
        }
        first
    }

    pub fn way(&self, port: u32) -> ([Site; 2], Disc) {
        let port = &self.ports[port as usize];
        (port.sites, self.discs[port.circle as usize])
    }

    pub fn pair(&mut self, a: u32, b: u32) {
        self.ports[a as usize].mate = b;
        self.ports[b as usize].mate = a;
    }

    /// Returns the lanes that were written.
    pub fn write_into(mut self, axis: &mut Axis) -> Vec<Lane> {
        self.merge_coinciding(&axis.walls);
        self.assign_lanes(axis);
        let ports = self.ports.iter().filter(|port| port.circle != NONE);
        let write = |port: &Port| {
            let (disc, onward) =
                (self.discs[port.circle as usize], self.ports[port.around as usize]);
            let (site, next_site) = (port.sites[1], onward.sites[0]);
            let contact = contact(&axis.walls, site, next_site, &disc);
            let arriving = port.lane.back();
            *axis.side_mut(arriving) =
                Side { contact, radius: disc.radius, site, next: onward.lane };
            if next_site != site {
                axis.walls.set_first_lane(next_site, onward.lane);
            }
            arriving
        };
        ports.map(write).collect()
    }

    /// Where more than three sites tie, the tracer leaves links without length. Their circles
    /// become one.
    fn merge_coinciding(&mut self, walls: &Walls) {
        for port in 0..self.ports.len() as u32 {
            let Port { circle, mate, sites, .. } = self.ports[port as usize];
            if mate == NONE || mate < port {
                continue;
            }
            let (here, there) = (self.way(port).1, self.way(mate).1);
            let coincide = here.distance(&there) <= SAME_CIRCLE && here.radius > 0.1;
            if coincide
                && self.ports[mate as usize].circle != circle
                && !sites.iter().any(|&site| is_slight(walls, site))
            {
                self.merge(port, mate);
            }
        }
    }

    fn merge(&mut self, port: u32, mate: u32) {
        let circle = self.ports[port as usize].circle;
        let [last, mates_last] = [port, mate].map(|first| {
            let mut at = first;
            while self.ports[at as usize].around != first {
                at = self.ports[at as usize].around;
                self.ports[at as usize].circle = circle;
            }
            at
        });
        self.ports[last as usize].around = self.ports[mate as usize].around;
        self.ports[mates_last as usize].around = self.ports[port as usize].around;
        self.ports[port as usize].circle = NONE;
        self.ports[mate as usize].circle = NONE;
    }

    /// Depth first, so that links which a search takes in turn lie together in memory.
    fn assign_lanes(&mut self, axis: &mut Axis) {
        let mut waiting = Vec::new();
        for seed in 0..self.ports.len() as u32 {
            waiting.push(seed);
            while let Some(first) = waiting.pop() {
                let mut at = first;
                while self.ports[at as usize].circle != NONE {
                    let Port { mate, lane, around, .. } = self.ports[at as usize];
                    if lane == Lane::NONE {
                        let lane = Lane(axis.links.add(Link::VACANT) * 2);
                        self.ports[at as usize].lane = lane;
                        self.ports[mate as usize].lane = lane.back();
                        waiting.push(mate);
                    }
                    at = around;
                    if at == first {
                        break;
                    }
                }
            }
        }
    }
}

/// Whether a site is so small, or turns so little, that all its links may be short.
fn is_slight(walls: &Walls, site: Site) -> bool {
    let wall = walls.of(site);
    site.is_corner() && wall.normal.distance(walls.list[wall.previous].normal) < 1e-3
}

/// Where a corner and a wall hand over, the contact takes the exact point of one and the exact
/// normal of the other.
fn contact(walls: &Walls, site: Site, next_site: Site, disc: &Disc) -> Contact {
    let wall = walls.of(site);
    let start = wall.segment.from;
    let center = disc.seen_from(start);
    let (point, normal): (Point, Point) = match (site.is_corner(), site == next_site) {
        (true, true) => (start, center.unit()),
        (true, false) => (start, walls.of(next_site).normal),
        (false, true) => (start + wall.direction() * center.dot(wall.direction()), wall.normal),
        (false, false) => (start, wall.normal),
    };
    Contact { point, normal }
}
