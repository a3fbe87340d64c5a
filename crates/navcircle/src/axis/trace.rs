//! Tracing the medial axis: from each known circle, roll on to the next.
//!
//! The shortest open link is always traced first. Circles that nearly coincide are therefore all
//! found from one side, before any other way reaches them, and rounding cannot make two ways
//! disagree about their order.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::{BuildHasherDefault, Hasher};

use super::advance::{Event, advance};
use super::bisector::{Bisector, Disc};
use super::draft::Draft;
use super::walls::{Joint, Site, Walls};
use super::{Lane, NONE};
use crate::Error;
use crate::tolerance::{SAME_CIRCLE, TOUCH};

pub(super) struct Tracer<'a> {
    walls: &'a Walls,
    draft: Draft,
    /// The ports that lead nowhere yet, listed by their sites through `next_open`.
    open: HashMap<(Site, Site), u32, BuildHasherDefault<SitesHasher>>,
    next_open: Vec<u32>,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    /// For each queued port, how its link ends.
    events: Vec<Option<(Event, Disc)>>,
    /// The walls whose nook has been reached.
    nooks: std::collections::HashSet<u32, BuildHasherDefault<SitesHasher>>,
}

impl<'a> Tracer<'a> {
    pub fn new(walls: &'a Walls) -> Self {
        Self {
            walls,
            draft: Draft::default(),
            open: HashMap::default(),
            next_open: Vec::new(),
            queue: BinaryHeap::new(),
            events: Vec::new(),
            nooks: Default::default(),
        }
    }

    /// Takes over a circle of the map, with the sites and lane of each way out, from left to
    /// right. Ways without a lane are traced again.
    pub fn resume(&mut self, disc: Disc, ways: &[([Site; 2], Lane)]) -> Result<(), Error> {
        let first = self.draft.add(disc, ways.iter().map(|way| way.0));
        for (port, &(_, lane)) in (first..).zip(ways) {
            self.draft.ports[port as usize].lane = lane;

            if lane == Lane::NONE {
                self.open(port)?;
            }
        }
        Ok(())
    }

    /// Traces every open way, then every region that has a nook at the start of one of `walls`.
    pub fn finish(mut self, walls: impl IntoIterator<Item = u32>) -> Result<Draft, Error> {
        self.run()?;
        for id in walls {
            let wall = &self.walls.list[id];
            if wall.joint == Joint::Nook && self.nooks.insert(id) {
                let disc = Disc { anchor: wall.segment.from, ..Disc::default() };
                let port = self.draft.add(disc, [[Site::wall(wall.previous), Site::wall(id)]]);
                self.open(port)?;
                self.run()?;
            }
        }
        Ok(self.draft)
    }

    fn run(&mut self) -> Result<(), Error> {
        // A sound axis has fewer than 20 ports a wall.
        let most_ports = 32 * self.walls.list.all().len();
        while let Some(Reverse((_, port))) = self.queue.pop() {
            if self.draft.ports.len() > most_ports {
                return Err(self.lost(port));
            }
            let is_open = self.draft.ports[port as usize].mate == NONE;
            if let Some((event, disc)) = self.events[port as usize].filter(|_| is_open) {
                self.unlist(port);
                match self.oncoming(port, &disc) {
                    Some(other) => self.meet(port, other)?,
                    None => self.extend(port, event, disc)?,
                }
            }
        }
        Ok(())
    }

    fn open(&mut self, port: u32) -> Result<(), Error> {
        self.next_open.resize(self.draft.ports.len(), NONE);
        self.events.resize(self.draft.ports.len(), None);
        let ([left, right], start) = self.draft.way(port);
        let (event, end) =
            advance(self.walls, left, right, start).ok_or_else(|| self.lost(port))?;
        if let Some(other) = self.oncoming(port, &end) {
            return self.meet(port, other);
        }
        self.events[port as usize] = Some((event, end));
        self.next_open[port as usize] = self.open.insert((left, right), port).unwrap_or(NONE);
        self.queue.push(Reverse(((start.distance(&end) as f32).to_bits(), port)));
        Ok(())
    }

    fn unlist(&mut self, port: u32) {
        let [left, right] = self.draft.ports[port as usize].sites;
        let after = self.next_open[port as usize];
        match self.open.remove(&(left, right)).unwrap_or(NONE) {
            first if first == port && after == NONE => {}
            first if first == port => drop(self.open.insert((left, right), after)),
            first => {
                self.open.insert((left, right), first);
                let before = self.listed(first).find(|&p| self.next_open[p as usize] == port);
                if let Some(before) = before {
                    self.next_open[before as usize] = after;
                }
            }
        }
    }

    fn listed(&self, first: u32) -> impl Iterator<Item = u32> {
        let known = |port: u32| (port != NONE).then_some(port);
        std::iter::successors(known(first), move |&port| known(self.next_open[port as usize]))
    }

    /// The open port that faces this one, from no further away than `end`.
    fn oncoming(&self, port: u32, end: &Disc) -> Option<u32> {
        let ([left, right], start) = self.draft.way(port);
        let first = *self.open.get(&(right, left))?;
        let bisector = Bisector::new(self.walls, left, right)?;
        let span = bisector.place(&start)..=bisector.place(end);
        let circle = |port: u32| self.draft.ports[port as usize].circle;
        let disc = |port: u32| self.draft.way(port).1;
        let facing = self.listed(first).filter(|&other| {
            let at_an_end = disc(other).distance(end).min(disc(other).distance(&start)) <= TOUCH;
            circle(other) != circle(port)
                && (at_an_end || span.contains(&bisector.place(&disc(other))))
        });
        facing.min_by(|&a, &b| disc(a).distance(&start).total_cmp(&disc(b).distance(&start)))
    }

    fn meet(&mut self, port: u32, other: u32) -> Result<(), Error> {
        self.unlist(other);
        self.link(port, other)
    }

    fn extend(&mut self, port: u32, event: Event, disc: Disc) -> Result<(), Error> {
        let [left, right] = self.draft.ports[port as usize].sites;
        let back = [right, left];
        let first = match event {
            Event::Left(site) => self.draft.add(disc, [back, [site, right]]),
            Event::Right(site) => self.draft.add(disc, [back, [left, site]]),
            Event::Fork(site) => self.draft.add(disc, [back, [left, site], [site, right]]),
            Event::Nook if self.nooks.insert(left.owner()) => self.draft.add(disc, [back]),
            Event::Nook => return Err(self.lost(port)),
        };
        let onward = first + 1..self.draft.ports.len() as u32;
        self.link(port, first)?;
        onward.into_iter().try_for_each(|port| self.open(port))
    }

    /// Puts a circle at the link's waist, if it has one, so that every link is monotone.
    fn link(&mut self, port: u32, other: u32) -> Result<(), Error> {
        let (([left, right], start), (_, end)) = (self.draft.way(port), self.draft.way(other));
        let bisector = Bisector::new(self.walls, left, right).ok_or_else(|| self.lost(port))?;
        let (before, after) = (-bisector.place(&start), bisector.place(&end));
        if bisector.has_waist() && before.min(after) > SAME_CIRCLE {
            let waist = self.draft.add(bisector.disc(0.0), [[right, left], [left, right]]);
            self.draft.pair(port, waist);
            self.draft.pair(waist + 1, other);
        } else {
            self.draft.pair(port, other);
        }
        Ok(())
    }

    fn lost(&self, port: u32) -> Error {
        let at = self.draft.way(port).1.center();
        Error::Unsound(format!("the medial axis could not be followed from grid point {at:.1}"))
    }
}

/// Site numbers need no defence against chosen keys, and the default hasher is slow.
#[derive(Default)]
struct SitesHasher(u64);

impl Hasher for SitesHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    fn write_u32(&mut self, value: u32) {
        self.0 = (self.0.rotate_left(26) ^ u64::from(value)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }
}
