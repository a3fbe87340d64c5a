//! The search for any radius: A* over beams, from one start to one or many goals.
//!
//! Each goal first finds its own tangents, its exits. A path is complete when it arrives at a
//! corner that has an exit further round.

use super::arrivals::{Arrival, Arrivals};
use super::beam::{Beam, Observer, Touch};
use super::marks::Marks;
use super::queue::Queue;
use super::root::{Bend, Hand, Root, is_forward};
use super::space::Space;
use super::window::Window;
use crate::Point;
use crate::axis::{NONE, Spot};

/// The parent of the first arrival on a path.
const START: u32 = NONE;

#[derive(Clone, Debug, Default)]
pub(crate) struct Flood {
    start: Point,
    /// The goal, if there is only one to steer toward.
    aim: Option<Point>,
    arrivals: Arrivals,
    /// Beams with the arrivals that they leave. Entries are used again.
    beams: Vec<(Beam, u32)>,
    spare_beams: Vec<u32>,
    queue: Queue,
    exits: Vec<Exit>,
    newest_exit: Marks<u32>,
    /// For each goal, the cost and last arrival of the best path so far.
    best: Vec<(f64, u32)>,
    unreached: usize,
    /// No beam that costs this much can improve on any path.
    limit: f64,
    stack: Vec<Beam>,
}

#[derive(Clone, Copy, Debug)]
struct Exit {
    goal: u32,
    hand: Hand,
    heading: Point,
    length: f64,
    /// The next older one at the same arc.
    older: u32,
}

impl Flood {
    /// `space` is that toward the goals.
    pub fn begin(&mut self, space: Space, start: &Spot, aim: Option<Point>) {
        (self.start, self.aim, self.unreached, self.limit) = (start.point, aim, 0, 0.0);
        self.arrivals.reset(space.axis.lane_count());
        self.newest_exit.reset(space.axis.lane_count());
        self.beams.clear();
        self.spare_beams.clear();
        self.queue.clear();
        self.exits.clear();
        self.best.clear();
        space.beams_from(start, |beam| self.push(0.0, beam, START));
    }

    /// Adds a goal that the start cannot see. `space` is that toward the start.
    pub fn add_goal(&mut self, space: Space, spot: &Spot) -> usize {
        let goal = self.best.len();
        self.best.push((f64::INFINITY, NONE));
        (self.unreached, self.limit) = (self.unreached + 1, f64::INFINITY);
        space.scan_from(spot, &mut self.stack, |touch| {
            let arc = space.arc_along(touch.lane_round_corner()).index();
            let older = self.newest_exit.get(arc).unwrap_or(NONE);
            self.newest_exit.set(arc, self.exits.len() as u32);
            let (hand, heading) = (touch.hand.other(), -touch.direction);
            self.exits.push(Exit { goal: goal as u32, hand, heading, length: touch.length, older });
        });
        goal
    }

    /// Searches on for about `budget` links, and deducts them. Returns whether it has finished.
    pub fn run(&mut self, space: Space, budget: &mut usize) -> bool {
        while *budget > 0 {
            let Some((least, slot)) = self.queue.pop_below(self.limit) else { return true };
            let (beam, parent) = self.beams[slot as usize];
            self.spare_beams.push(slot);
            let (root, from) = match self.arrivals.list.get(parent as usize) {
                Some(arrival) if arrival.is_beaten => continue,
                Some(arrival) => (space.root_at(arrival.arc, arrival.hand), Some(*arrival)),
                None => (Root::point(self.start), None),
            };
            let mut expansion = Expansion { flood: self, space, root, from, parent, least };
            *budget = budget.saturating_sub(space.follow(&root, beam, &mut expansion));
        }
        false
    }

    /// The corners on the way to a goal, from the last to the first. None if it was not reached.
    pub fn bends_back_from(&self, space: Space, goal: usize) -> Option<impl Iterator<Item = Bend>> {
        let arrival = |id: u32| self.arrivals.list.get(id as usize);
        let way =
            std::iter::successors(Some(arrival(self.best[goal].1)?), move |at| arrival(at.parent));
        Some(way.map(move |at| (space.root_at(at.arc, at.hand).center, at.hand)))
    }

    fn push(&mut self, cost: f64, beam: Beam, parent: u32) {
        if cost >= self.limit && parent != START {
            return;
        }
        let slot = self.spare_beams.pop().unwrap_or(self.beams.len() as u32);
        match self.beams.get_mut(slot as usize) {
            Some(entry) => *entry = (beam, parent),
            None => self.beams.push((beam, parent)),
        }
        self.queue.push(cost, slot);
    }

    /// For an arrival by a line of this length.
    fn try_exits(&mut self, id: u32, arrival: &Arrival, length: f64, radius: f64) {
        let mut next = self.newest_exit.get(arrival.arc.index()).unwrap_or(NONE);
        while let Some(exit) = self.exits.get(next as usize) {
            next = exit.older;
            let best = &mut self.best[exit.goal as usize];
            if exit.hand != arrival.hand || arrival.cost + exit.length >= best.0 {
                continue;
            }
            let sine = exit.hand.sign() * arrival.heading.cross(exit.heading);
            if !is_forward(sine, || [length, exit.length]) {
                continue;
            }
            let cost = arrival.cost + arrival.round_to(exit.heading, radius) + exit.length;
            if cost < best.0 {
                let (was, _) = std::mem::replace(best, (cost, id));
                self.unreached -= usize::from(was == f64::INFINITY);
                if self.unreached == 0 && was >= self.limit {
                    self.limit = self.best.iter().fold(0.0, |limit, best| best.0.max(limit));
                }
            }
        }
    }
}

/// One beam being followed.
struct Expansion<'a> {
    flood: &'a mut Flood,
    space: Space<'a>,
    root: Root,
    from: Option<Arrival>,
    parent: u32,
    /// The beam's own lower bound, which holds for all that comes of it.
    least: f64,
}

impl Observer for Expansion<'_> {
    fn touch(&mut self, touch: Touch) {
        let (flood, radius) = (&mut *self.flood, self.space.radius);
        let arc = self.space.arc_along(touch.lane_round_corner());
        let straight = self.from.map_or(0.0, |from| from.cost) + touch.length;
        if flood.arrivals.is_hopeless(arc, straight, radius) {
            return;
        }
        let cost = straight + self.from.map_or(0.0, |from| from.round_to(touch.direction, radius));
        let corner = self.space.root_at(arc, touch.hand);
        let bend = (corner.center, touch.hand);
        let arrival = Arrival::new(arc, bend, touch.direction, cost, self.parent);
        if let Some(id) = flood.arrivals.add(arrival, radius) {
            flood.try_exits(id, &arrival, touch.length, radius);
            let place = corner.origin(touch.direction);
            let least = cost + flood.aim.map_or(0.0, |aim| place.distance(aim));
            flood.push(
                least.max(self.least),
                Beam::round(touch.lane, touch.hand, touch.direction),
                id,
            );
        }
    }

    fn part(&mut self, beam: Beam) {
        let (cost, origin) = match self.from {
            Some(from) => (from.cost, self.root.origin(from.heading)),
            None => (0.0, self.root.center),
        };
        let window = Window::new(self.space, &self.root, &beam);
        if !self.flood.arrivals.outrun(self.space, &beam, &window, (cost, origin)) {
            let least = cost + window.shortest_through(origin, self.flood.aim);
            self.flood.push(least.max(self.least), beam, self.parent);
        }
    }
}
