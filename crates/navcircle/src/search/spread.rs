//! The shortest ways from some starts to everywhere: Dijkstra's algorithm over beams.
//!
//! Where a [`Flood`](super::Flood) keeps only what leads to its goal, a spread notes a [`Slice`] for
//! each cell that a beam crosses. The cheapest of the slices that hold a point is the exact way
//! there, once the front has passed that cost. It can be stopped, read, and taken further.

use super::arrivals::Arrival;
use super::beam::{Beam, Edge, Observer, Touch};
use super::cell::CellId;
use super::marks::Marks;
use super::queue::Queue;
use super::root::{Hand, Root};
use super::space::Space;
use super::ways::{Origin, Slice, Source, Ways};
use super::window::Window;
use crate::axis::{Lane, NONE, Spot};
use crate::{Circle, Point};

/// A jump, in the direction of the spread.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortcut {
    pub entry: Spot,
    pub exit: Spot,
    pub cost: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Spread {
    pub ways: Ways,
    /// In the order in which they were found.
    pub slices: Vec<Slice>,
    /// For each slice, the one before it in its cell.
    older_slices: Vec<u32>,
    newest_slice: Marks<u32>,
    entrances: Vec<Entrance>,
    newest_entrance: Marks<u32>,
    steps: Vec<Step>,
    queue: Queue,
    aim: Option<Aim>,
}

#[derive(Clone, Copy, Debug)]
struct Entrance {
    shortcut: Shortcut,
    /// The cheapest way to it so far.
    best: (f64, Origin),
    /// The one before it in its cell.
    older: u32,
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Follow(Beam, Origin),
    /// With the cost of the way to its entrance, which may be outdated.
    Jump(usize, f64),
}

/// All that is looked for lies within this circle, so the spread goes there first, and need
/// note no slices elsewhere.
#[derive(Clone, Copy, Debug)]
struct Aim {
    circle: Circle,
    /// No way that still has a shortcut to take gets there for less.
    least_by_shortcut: f64,
}

impl Aim {
    fn least_from(&self, point: Point) -> f64 {
        (point.distance(self.circle.center) - self.circle.radius).clamp(0.0, self.least_by_shortcut)
    }
}

impl Spread {
    /// The starts become the first sources, in order.
    pub fn begin(
        &mut self,
        space: Space,
        starts: &[Spot],
        shortcuts: impl IntoIterator<Item = Shortcut>,
        aim: Option<Circle>,
    ) {
        let lanes = space.axis.lane_count();
        self.ways.sources.clear();
        self.ways.arrivals.reset(lanes);
        self.slices.clear();
        self.older_slices.clear();
        self.newest_slice.reset(2 * lanes);
        self.entrances.clear();
        self.newest_entrance.reset(2 * lanes);
        self.steps.clear();
        self.queue.clear();
        self.aim = aim.map(|circle| Aim { circle, least_by_shortcut: f64::INFINITY });
        for shortcut in shortcuts {
            let cell = CellId::of(space.axis, &shortcut.entry).index();
            let older = self.newest_entrance.get(cell).unwrap_or(NONE);
            self.newest_entrance.set(cell, self.entrances.len() as u32);
            self.entrances.push(Entrance { shortcut, best: (f64::INFINITY, NONE), older });
            if let Some(aim) = &mut self.aim {
                let least = shortcut.cost + aim.least_from(shortcut.exit.point);
                aim.least_by_shortcut = aim.least_by_shortcut.min(least);
            }
        }
        for &spot in starts {
            self.set_out(space, Source { spot, cost: 0.0, after: None });
        }
    }

    /// All ways that cost less have been found; with an aim, all that lead into it.
    #[inline]
    pub fn front(&self) -> f64 {
        self.queue.least()
    }

    /// Finds all ways that cost no more than `limit`.
    pub fn grow_to(&mut self, space: Space, limit: f64) {
        while self.front() <= limit && self.advance(space) {}
    }

    /// Takes one step. Returns false if none was left.
    pub fn advance(&mut self, space: Space) -> bool {
        let Some((least, step)) = self.queue.pop_below(f64::INFINITY) else { return false };
        match self.steps[step as usize] {
            Step::Follow(_, origin) if self.ways.is_beaten(origin) => {}
            Step::Follow(beam, origin) => {
                let from = self.ways.departure(space, origin);
                let (root, cost, arrival) = (from.root, from.cost, from.arrival.copied());
                let spread = self;
                let mut expansion = Expansion { spread, space, root, cost, arrival, origin, least };
                space.follow(&root, beam, &mut expansion);
            }
            Step::Jump(index, cost) => {
                let Entrance { shortcut, best, .. } = self.entrances[index];
                if cost == best.0 {
                    let (cost, after) = (cost + shortcut.cost, Some((index, best.1)));
                    self.set_out(space, Source { spot: shortcut.exit, cost, after });
                }
            }
        }
        true
    }

    /// The cheapest way to a spot that has been found so far.
    pub fn way_to(&self, space: Space, spot: &Spot) -> Option<(f64, Origin)> {
        let newest = self.newest_slice.get(CellId::of(space.axis, spot).index());
        let older = |&slice: &u32| Some(self.older_slices[slice as usize]).filter(|&it| it != NONE);
        let slices = std::iter::successors(newest, older).map(|it| &self.slices[it as usize]);
        self.ways.cheapest(space, slices, spot.point)
    }

    fn set_out(&mut self, space: Space, source: Source) {
        let Source { spot, cost, .. } = source;
        // A landing that has been walked to adds nothing.
        if source.after.is_some() && self.way_to(space, &spot).is_some_and(|way| way.0 <= cost) {
            return;
        }
        let origin = !(self.ways.sources.len() as u32);
        self.ways.sources.push(source);
        let cell = CellId::of(space.axis, &spot);
        self.note(space, Slice { cell, origin, rays: [Point::ZERO; 2], hugs: false, least: cost });
        let least = cost + self.least_from(spot.point);
        space.beams_from(&spot, |beam| self.push(least, Step::Follow(beam, origin)));
    }

    #[inline]
    fn least_from(&self, point: Point) -> f64 {
        self.aim.map_or(0.0, |aim| aim.least_from(point))
    }

    #[inline]
    fn push(&mut self, least: f64, step: Step) {
        self.queue.push(least, self.steps.len() as u32);
        self.steps.push(step);
    }

    #[inline]
    fn note(&mut self, space: Space, slice: Slice) {
        let cell = slice.cell.index();
        self.older_slices.push(self.newest_slice.get(cell).unwrap_or(NONE));
        self.newest_slice.set(cell, self.slices.len() as u32);
        self.slices.push(slice);
        if self.entrances.is_empty() {
            return;
        }
        let mut next = self.newest_entrance.get(cell).unwrap_or(NONE) as usize;
        while let Some(&Entrance { shortcut, best, older }) = self.entrances.get(next) {
            if let Some(cost) = self.ways.cost_in(space, &slice, shortcut.entry.point, best.0) {
                self.entrances[next].best = (cost, slice.origin);
                let least = cost + shortcut.cost + self.least_from(shortcut.exit.point);
                self.push(least, Step::Jump(next, cost));
            }
            next = older as usize;
        }
    }
}

/// One beam being followed.
struct Expansion<'a> {
    spread: &'a mut Spread,
    space: Space<'a>,
    root: Root,
    cost: f64,
    arrival: Option<Arrival>,
    origin: Origin,
    /// The beam's own lower bound, which holds for all that comes of it.
    least: f64,
}

impl Expansion<'_> {
    #[inline]
    fn is_wanted(&self, lane: Lane) -> bool {
        let is_near = |aim: Aim| self.space.axis.comes_near(lane, aim.circle);
        self.spread.aim.is_none_or(is_near) || !self.spread.entrances.is_empty()
    }

    #[inline]
    fn note(&mut self, cell: CellId, rays: [Point; 2], hugs: bool) {
        let least = if self.spread.aim.is_some() { self.cost } else { self.least };
        self.spread.note(self.space, Slice { cell, origin: self.origin, rays, hugs, least });
    }
}

impl Observer for Expansion<'_> {
    fn touch(&mut self, touch: Touch) {
        let (arrivals, radius) = (&mut self.spread.ways.arrivals, self.space.radius);
        let arc = self.space.arc_along(touch.lane_round_corner());
        let straight = self.cost + touch.length;
        if arrivals.is_hopeless(arc, straight, radius) {
            return;
        }
        let cost = straight + self.arrival.map_or(0.0, |it| it.round_to(touch.direction, radius));
        let corner = self.space.root_at(arc, touch.hand);
        let bend = (corner.center, touch.hand);
        let arrival = Arrival::new(arc, bend, touch.direction, cost, self.origin);
        if let Some(origin) = arrivals.add(arrival, radius) {
            let least = cost + self.spread.least_from(corner.origin(touch.direction));
            let beam = Beam::round(touch.lane, touch.hand, touch.direction);
            self.spread.push(least.max(self.least), Step::Follow(beam, origin));
        }
    }

    fn part(&mut self, beam: Beam) {
        let start = self.arrival.map_or(self.root.center, |it| self.root.origin(it.heading));
        let window = Window::new(self.space, &self.root, &beam);
        if self.spread.ways.arrivals.outrun(self.space, &beam, &window, (self.cost, start)) {
            return;
        }
        let near = window.shortest_through(start, None);
        let least = self.spread.aim.map_or(near, |Aim { circle, least_by_shortcut }| {
            let beyond = window.shortest_through(start, Some(circle.center)) - circle.radius;
            beyond.clamp(near, near + least_by_shortcut)
        });
        self.spread.push((self.cost + least).max(self.least), Step::Follow(beam, self.origin));
    }

    #[inline]
    fn enter(&mut self, beam: &Beam) {
        // A source has noted its own cell.
        if beam.edges[0] == Edge::Inside || !self.is_wanted(beam.lane) {
            return;
        }
        let (axis, mut rays, mut hugs) = (self.space.axis, beam.rays, false);
        if let Some(Arrival { hand, .. }) = self.arrival
            && beam.edges[hand as usize] == Edge::Hugging
        {
            let (side, far) = match hand {
                Hand::Left => (beam.lane, beam.lane),
                Hand::Right => (beam.lane.back(), axis.previous(beam.lane.back())),
            };
            hugs = axis.side(side).site == self.root.site;
            if hugs {
                rays[hand as usize] = hand.heading_at(axis.side(far).contact.normal);
            }
        }
        self.note(CellId::link(beam.lane), rays, hugs);
    }

    #[inline]
    fn leave(&mut self, beam: &Beam) {
        // A circle with only one way onward has only one chord, and no cell.
        if self.space.axis.onward(beam.lane).nth(1).is_some() && self.is_wanted(beam.lane) {
            self.note(CellId::fork(self.space.axis, beam.lane), beam.rays, false);
        }
    }
}
