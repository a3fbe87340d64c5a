//! Where an agent fits, and where it can get to.

use super::{Agent, NavMap};
use crate::axis::{Lane, search_radius};
use crate::random::Random;
use crate::tolerance::{END_MARGIN, SLACK, WEDGE};
use crate::{Bounds, NoPath, Path, Place, Point};

/// How many random points are tried over the whole map, and then over the reachable part.
const TRIES: [usize; 2] = [32, 4096];

impl NavMap {
    /// The distance to the nearest wall or shut door. It is 0 off the floor.
    pub fn clearance(&self, place: impl Into<Place>) -> f64 {
        self.clearance_in_steps(place.into(), 0) * self.frame.step
    }

    /// The nearest place where the agent fits: the point itself, if it does. None if it fits nowhere.
    pub fn nearest_point(&self, point: impl Into<Place>, agent: impl Into<Agent>) -> Option<Point> {
        self.nearest_place(point, agent).map(|place| place.point)
    }

    /// [`nearest_point`](Self::nearest_point), with the storey. That is the one given, or one that a
    /// straight line leads to. For a bare point off the floor, it is any.
    pub fn nearest_place(&self, place: impl Into<Place>, agent: impl Into<Agent>) -> Option<Place> {
        let (place, agent) = (place.into(), agent.into());
        match self.locate(place, agent, NoPath::StartBlocked) {
            Ok(spot) => Some(place.point.on(spot.storey.into())),
            Err(NoPath::StartBlocked) if !self.layer_for(agent).is_all_barred => {
                self.nearest_fit(place, agent, |_| true)
            }
            Err(_) => None,
        }
    }

    /// The shortest path to the goal or, if that is blocked or cut off, to the closest place that
    /// can be reached. [`Path::is_partial`] tells which.
    ///
    /// # Errors
    ///
    /// If the agent does not fit at the start.
    pub fn path_toward(
        &self,
        from: impl Into<Place>,
        to: impl Into<Place>,
        agent: impl Into<Agent>,
    ) -> Result<Path, NoPath> {
        let (from, to, agent) = (from.into(), to.into(), agent.into());
        match self.path(from, to, agent) {
            Err(NoPath::GoalBlocked | NoPath::Unreachable) => {}
            outcome => return outcome,
        }
        let start = self.locate(from, agent, NoPath::StartBlocked)?;
        let layer = self.layer_for(agent);
        let closest = self.nearest_fit(to, agent, self.reach(&layer, start, agent).1);
        let mut path = self.path(from, closest.unwrap_or(from), agent)?;
        path.mark_partial();
        Ok(path)
    }

    /// The radius of the widest agent without keys that can walk from one point to the other.
    /// None if not even a point can.
    pub fn widest(&self, from: impl Into<Place>, to: impl Into<Place>) -> Option<f64> {
        let ends = [from.into(), to.into()];
        let [start, goal] = ends.map(|end| self.spot(end, Agent::new(0.0)));
        let between = self.layer.widths().between(start?.lane.link(), goal?.lane.link())?;
        let widest =
            ends.iter().fold(between, |widest, &end| widest.min(self.clearance_in_steps(end, 0)));
        (between >= search_radius(0.0)).then_some(widest * self.frame.step)
    }

    /// A point that the agent can get to from `from`, with all equally likely. The same seed
    /// gives the same point. None if the agent does not fit at `from`.
    pub fn random_point(
        &self,
        from: impl Into<Place>,
        agent: impl Into<Agent>,
        seed: u64,
    ) -> Option<Point> {
        self.random_place(from, agent, seed).map(|place| place.point)
    }

    /// [`random_point`](Self::random_point), with the storey.
    pub fn random_place(
        &self,
        from: impl Into<Place>,
        agent: impl Into<Agent>,
        seed: u64,
    ) -> Option<Place> {
        let (from, agent) = (from.into(), agent.into());
        let (start, storeys) = (self.spot(from, agent)?, self.storeys().len());
        let layer = self.layer_for(agent);
        let (axis, (landings, is_in_region)) = (&layer.axis, self.reach(&layer, start, agent));
        let is_reachable =
            |place: &Place| self.spot(*place, agent).is_some_and(|spot| is_in_region(spot.lane));
        let mut random = Random::new(seed);
        let mut try_within = |area: Bounds, tries: usize| {
            let sample = |_| {
                let offset = Point::new(
                    area.size().x * random.fraction(),
                    area.size().y * random.fraction(),
                );
                let storey = if storeys > 1 { random.bits() % storeys as u64 } else { 0 };
                self.frame.to_level(area.min + offset).on(storey as usize)
            };
            (0..tries * storeys).map(sample).find(is_reachable)
        };
        try_within(axis.walls.tree.bounds(), TRIES[0]).or_else(|| {
            let radius = search_radius(agent.radius / self.frame.step);
            let links = landings.iter().flat_map(|landing| axis.region(landing.lane, radius));
            let ends = links.flat_map(|lane| [lane, lane.back()]);
            let circles: Vec<_> =
                ends.map(|lane| (axis.side(lane).circle(), axis.side(lane).site)).collect();
            let area = circles
                .iter()
                .map(|(circle, _)| circle.bounds())
                .fold(Bounds::EMPTY, Bounds::union);
            // An agent that only just fits has no area to choose from, but it has the circles.
            try_within(area.grown(-radius), TRIES[1]).or_else(|| {
                let first = Random::new(seed).bits() % circles.len() as u64;
                let centers = circles.iter().cycle().skip(first as usize).take(circles.len());
                centers
                    .map(|&(circle, site)| {
                        self.frame
                            .to_level(circle.center)
                            .on(axis.walls.storey_before(site, circle.center).into())
                    })
                    .find(is_reachable)
                    .or(Some(from.point.on(start.storey.into())))
            })
        })
    }

    fn clearance_in_steps(&self, place: Place, keys: u64) -> f64 {
        let walls = &self.layer_for(keys).axis.walls;
        let nearest =
            self.can_hold(place).then(|| walls.nearest_to(self.frame.place_to_grid(place)));
        nearest.flatten().filter(|nearest| nearest.on_floor).map_or(0.0, |nearest| nearest.distance)
    }

    /// A place at the full radius from the walls, unless one that fits only within the tolerance,
    /// as in a corridor of exactly the agent's width, is much nearer.
    fn nearest_fit(
        &self,
        place: Place,
        agent: Agent,
        admit: impl Fn(Lane) -> bool,
    ) -> Option<Place> {
        let (axis, place) =
            (&self.layer_for(agent).axis, self.frame.place_to_grid(self.place(place)));
        let radius = agent.radius / self.frame.step;
        let [full, tight] = [radius, radius - SLACK + 2.0 * END_MARGIN].map(|radius| {
            let near = |place| axis.nearest_with_room(place, radius.max(2.0 * END_MARGIN), &admit);
            near(place).or_else(|| near(place.point.into()))
        });
        let is_as_near = |full: &Place| {
            tight.is_none_or(|tight| {
                full.point.distance(place.point) <= tight.point.distance(place.point) + WEDGE
            })
        };
        full.filter(is_as_near).or(tight).map(|place| self.frame.place_to_level(place))
    }
}
