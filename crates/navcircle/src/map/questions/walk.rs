//! One agent's spread over a map, and the paths that come of it.

use std::cell::RefCell;
use std::sync::Arc;

use crate::axis::{DeadEnds, Spot};
use crate::frame::Frame;
use crate::map::network::Network;
use crate::map::reach::Hop;
use crate::map::{Layer, NavMap};
use crate::search::{Bend, Origin, Route, Shortcut, Space, Spread, Ways, drop_grazed};
use crate::terrain::Chart;
use crate::{Agent, Circle, Jump, NoPath, Path, Piece, Place, Point};

/// Whether the ways that are looked for lead away from the spread's starts, or to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Course {
    Outward,
    Homeward,
}

/// An end of a walk, in the level's units and located.
type End = (Point, Spot);

/// The map as one agent walks it.
///
/// A spread knows only lengths, so it prices all terrain as the cheapest kind. Where the kinds
/// differ, its costs are only lower bounds, and [`NavMap::path`] has the last word.
#[derive(Clone, Debug)]
pub(super) struct Walk {
    pub layer: Arc<Layer>,
    pub frame: Frame,
    pub agent: Agent,
    chart: Option<Arc<Chart>>,
    course: Course,
    /// The cost of one step of the grid.
    pub unit: f64,
    /// Those of the spread, in the level's units.
    starts: Vec<Place>,
    pub storeys: usize,
    network: Option<Arc<Network>>,
    /// The numbers there of the hops that the agent may take.
    hops: Vec<usize>,
}

thread_local! {
    static SPARE: RefCell<Vec<Spread>> = RefCell::default();
}

/// Lends one of this thread's own.
pub(super) fn with_spread<T>(work: impl FnOnce(&mut Spread) -> T) -> T {
    let mut spread = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
    let outcome = work(&mut spread);
    SPARE.with_borrow_mut(|spare| spare.push(spread));
    outcome
}

pub(super) fn checked_distance(distance: f64) -> Result<f64, NoPath> {
    if distance >= 0.0 { Ok(distance) } else { Err(NoPath::InvalidDistance) }
}

impl NavMap {
    pub(super) fn place_of(&self, spot: &Spot) -> Place {
        self.frame.to_level(spot.point).on(spot.storey.into())
    }

    /// Refuses a list that is empty, or holds something that is not a place on this map.
    pub(super) fn checked_places(
        &self,
        places: &[impl Into<Place> + Copy],
    ) -> Result<Vec<Place>, NoPath> {
        let places: Vec<Place> = places.iter().map(|&place| place.into()).collect();
        match places.iter().all(|&place| self.can_hold(place)) {
            _ if places.is_empty() => Err(NoPath::NoGoals),
            true => Ok(places),
            false => Err(NoPath::InvalidPoint),
        }
    }
}

impl Walk {
    pub fn new(map: &NavMap, agent: Agent, course: Course) -> Result<Self, NoPath> {
        if !agent.is_valid() {
            return Err(NoPath::InvalidRadius);
        }
        let (layer, frame, chart) = (map.layer_for(agent).kept(), map.frame, map.chart_for(agent));
        let unit = frame.step * chart.as_ref().map_or(1.0, |chart| chart.least_factor());
        let has_jumps = agent.jumps && !map.jumps.is_empty();
        let network = has_jumps.then(|| map.located_jumps(&layer, agent.radius));
        let ways = network.iter().flat_map(|network| &network.hops).zip(0..);
        let hops = ways.filter(|(way, _)| agent.may_take(&way.hop.jump)).map(|it| it.1).collect();
        Ok(Self {
            layer,
            frame,
            agent,
            chart,
            course,
            unit,
            starts: Vec::new(),
            storeys: map.storeys().len(),
            network,
            hops,
        })
    }

    /// By its number among the spread's shortcuts.
    fn hop(&self, number: usize) -> Option<&Hop> {
        Some(&self.network.as_ref()?.hops[self.hops[number]].hop)
    }

    /// Those that lead neither into a circle nor to a jump.
    pub fn dead_ends_beside(&self, aim: Circle) -> DeadEnds {
        let mut links = self.layer.axis.links_near(aim, self.storeys);
        let hops = (0..self.hops.len()).filter_map(|it| self.hop(it));
        links.extend(hops.map(|hop| hop.entry.lane.link()));
        self.layer.dead_ends_without(&links)
    }

    /// The agent's true radius, in steps.
    pub fn radius(&self) -> f64 {
        self.agent.radius / self.frame.step
    }

    #[inline]
    pub fn space(&self) -> Space<'_> {
        self.layer.space(self.radius(), None)
    }

    pub fn course(&self) -> Course {
        self.course
    }

    pub fn starts(&self) -> &[Place] {
        &self.starts
    }

    /// Whether the spread's costs are the true ones.
    pub fn is_exact(&self) -> bool {
        self.chart.as_ref().is_none_or(|chart| chart.is_uniform())
    }

    #[inline]
    pub fn locate(&self, place: Place) -> Option<Spot> {
        let is_possible = self.can_hold(place) && !self.layer.is_all_barred;
        is_possible
            .then(|| self.layer.axis.locate(self.frame.place_to_grid(place), self.radius()))?
    }

    #[inline]
    pub fn can_hold(&self, Place { point, storey }: Place) -> bool {
        point.is_valid() && storey.is_none_or(|storey| storey < self.storeys)
    }

    /// Begins a spread from those of the points where the agent fits.
    ///
    /// # Errors
    /// If that is none.
    pub fn begin(
        &mut self,
        spread: &mut Spread,
        starts: &[Place],
        aim: Option<Circle>,
    ) -> Result<(), NoPath> {
        let (points, spots): (Vec<Place>, Vec<Spot>) =
            starts.iter().filter_map(|&point| Some((point, self.locate(point)?))).unzip();
        if points.is_empty() {
            return Err(match self.course {
                _ if starts.iter().any(|&start| !self.can_hold(start)) => NoPath::InvalidPoint,
                Course::Outward => NoPath::StartBlocked,
                Course::Homeward => NoPath::GoalBlocked,
            });
        }
        self.starts = points;
        let shortcuts = (0..self.hops.len()).filter_map(|it| self.hop(it)).map(
            |&Hop { jump, entry, exit, .. }| {
                let [entry, exit] =
                    if self.course == Course::Outward { [entry, exit] } else { [exit, entry] };
                Shortcut { entry, exit, cost: jump.cost / self.unit }
            },
        );
        spread.begin(self.space(), &spots, shortcuts, aim);
        Ok(())
    }

    /// The path by `origin` between a start and another end.
    pub fn draw(&self, ways: &Ways, mut origin: Origin, mut far: End) -> Path {
        let is_outward = self.course == Course::Outward;
        let (mut stages, mut route) = (Vec::new(), Route::default());
        loop {
            let mut bends = Vec::with_capacity(32);
            let (source, number) = ways.walk_back(self.space(), origin, &mut bends);
            let taken = source.after.and_then(|(hop, before)| Some((self.hop(hop)?, before)));
            let hop_ends = taken.map(|(hop, _)| {
                let [entry, exit] = [(hop.jump.from, hop.entry), (hop.jump.to, hop.exit)];
                if is_outward { [exit, entry] } else { [entry, exit] }
            });
            let near =
                hop_ends.map_or_else(|| (self.starts[number].point, source.spot), |it| it[0]);
            match is_outward {
                true => bends.reverse(),
                false => bends.iter_mut().for_each(|bend| bend.1 = bend.1.other()),
            }
            let ends = if is_outward { [near, far] } else { [far, near] };
            stages.push(self.draw_walk(&mut route, ends, bends));
            let Some(((hop, before), [_, next])) = taken.zip(hop_ends) else { break };
            stages.push(draw_jump(hop));
            (origin, far) = (before, next);
        }
        if is_outward {
            stages.reverse();
        }
        let mut path = stages.into_iter().reduce(joined).unwrap_or_default();
        self.chart.iter().for_each(|chart| chart.survey(&mut path));
        path
    }

    fn draw_walk(&self, route: &mut Route, [from, to]: [End; 2], mut bends: Vec<Bend>) -> Path {
        let (mut path, radius) = (Path::default(), self.agent.radius);
        path.restart(from.0);
        drop_grazed([from.1.point, to.1.point], &mut bends, self.space().radius);
        route.draw(self.frame, &bends, to.0, radius, &mut path);
        let seams = (&self.layer.axis.walls.seams, self.frame);
        route.label(seams, &[from.1, to.1], &bends, radius, &mut path);
        path
    }

    /// The agent's own path from the one start to a spot that the spread has reached by `origin`.
    pub fn path_to(
        &self,
        map: &NavMap,
        ways: &Ways,
        (origin, spot): (Origin, Spot),
    ) -> Result<Path, NoPath> {
        let is_start = ways.departure(self.space(), origin).cost == 0.0
            && self.locate(self.starts[0]).is_some_and(|start| start.point == spot.point);
        let point = if is_start { self.starts[0].point } else { self.frame.to_level(spot.point) };
        match self.is_exact() {
            true => Ok(self.draw(ways, origin, (point, spot))),
            false => map.path(self.starts[0], point, self.agent),
        }
    }
}

fn draw_jump(&Hop { jump: Jump { from, to, cost, tag, .. }, entry, .. }: &Hop) -> Path {
    let mut path = Path::default();
    path.enter(entry.storey.into());
    path.push(Piece::Jump { from, to, cost, tag });
    path
}

fn joined(mut path: Path, next: Path) -> Path {
    for (index, &piece) in next.pieces().iter().enumerate() {
        path.enter(next.storey_of(index));
        path.push(piece);
    }
    path.enter(next.storey_of(usize::MAX));
    path
}
