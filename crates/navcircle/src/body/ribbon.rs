//! The storeys that a body's plans lie on.
//!
//! Bodies plan in the plane. On a map with storeys, each point of a plan counts as on the floor of
//! the nearest part of a *ribbon*: the body itself, and the ways of discs to its goal. Where a
//! ribbon passes over itself, either floor will do. So a plan is taken only once it has been
//! followed on the true ones, and one that fails that is made again in two halves.

use crate::geometry::{Segment, Storey};
use crate::saved::saved_fields;
use crate::{Agent, NavMap, Path, Piece, Place, Point};

/// The most times that a way is halved.
const MOST_HALVINGS: u8 = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Ribbon {
    lines: Vec<Line>,
    /// Lines that are no more than this further off than the nearest count too.
    slack: f64,
    goal: Option<Line>,
    /// How often the way that it is for has been halved.
    halvings: u8,
}

#[derive(Clone, Copy, Debug)]
struct Line {
    segment: Segment,
    /// That of its start.
    storey: Storey,
}

saved_fields!(Ribbon { lines, slack, goal; halvings });
saved_fields!(Line { segment, storey });

impl Line {
    fn new(from: Place, to: Point) -> Self {
        Self { segment: Segment::new(from.point, to), storey: from.short().unwrap_or(0) }
    }

    fn start(&self) -> Place {
        self.segment.from.on(self.storey.into())
    }
}

impl Ribbon {
    /// Through places of which each sees the next, for a body with links of this length.
    pub fn through(places: impl IntoIterator<Item = Place>, slack: f64) -> Self {
        let mut ribbon = Self { slack, ..Self::default() };
        ribbon.add(places);
        ribbon
    }

    pub fn add(&mut self, places: impl IntoIterator<Item = Place>) {
        let mut places = places.into_iter().peekable();
        while let Some(from) = places.next() {
            self.lines.push(Line::new(from, places.peek().map_or(from.point, |to| to.point)));
        }
    }

    pub fn add_path(&mut self, path: &Path) {
        let walked = path.pieces().iter().take_while(|it| !matches!(it, Piece::Jump { .. }));
        let places = walked.enumerate().flat_map(|(index, piece)| {
            let middle =
                matches!(piece, Piece::Arc { .. }).then(|| piece.position_at(piece.length() / 2.0));
            let points = [piece.from()].into_iter().chain(middle).chain([piece.to()]);
            points.map(move |point| point.on(path.storey_of(index)))
        });
        self.add(places);
    }

    /// Adds the ways to a goal of a disc, and of a wider one.
    pub fn lead_to(mut self, map: &NavMap, [from, to]: [Place; 2], disc: Agent, wide: f64) -> Self {
        for agent in [disc, Agent { radius: wide, ..disc }].map(Agent::without_jumps) {
            let [from, to] = [from, to].map(|end| map.nearest_place(end, agent));
            let path = from.zip(to).and_then(|(from, to)| map.path(from, to, agent).ok());
            path.iter().for_each(|path| self.add_path(path));
        }
        self.add([to]);
        Self { goal: to.storey.map(|_| Line::new(to, to.point)), ..self }
    }

    /// The middle of the way between two places, and a ribbon for either half.
    pub(super) fn halves(
        &self,
        map: &NavMap,
        [from, to]: [Place; 2],
        disc: Agent,
    ) -> Option<(Place, [Self; 2])> {
        (self.halvings < MOST_HALVINGS).then_some(())?;
        let way = |radius| map.path(from, to, Agent { radius, ..disc }).ok();
        let path = way(self.slack.max(disc.radius)).or_else(|| way(disc.radius))?;
        let middle = path.place_at(path.length() / 2.0);
        let halves = [[from, middle], [middle, to]].map(|ends| {
            let half = Self { halvings: self.halvings + 1, ..Self::through([ends[0]], self.slack) };
            half.lead_to(map, ends, disc, self.slack)
        });
        Some((middle, halves))
    }

    /// Its goal, if that is at this point.
    pub(super) fn goal_at(&self, point: Point) -> Option<Place> {
        self.goal
            .map(|goal| goal.start())
            .filter(|goal| goal.point.distance(point) <= 1e-6 * self.slack)
    }

    /// The storeys that a point may be on, the likeliest first. There is at least one.
    pub(super) fn storeys_at(&self, point: Point, map: &NavMap) -> Vec<Storey> {
        let distance = |line: &Line| line.segment.distance_squared(point).sqrt();
        let least = self.lines.iter().map(distance).fold(f64::INFINITY, f64::min);
        let mut near =
            Vec::from_iter(self.lines.iter().filter(|it| distance(it) <= least + self.slack));
        near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let mut storeys = Vec::new();
        for line in near {
            let foot = map.carry(line.start(), line.segment.nearest(point));
            let storey = map.carry(foot, point).short().unwrap_or(0);
            // A floor that lies behind a wall is not the one that the point is on.
            let is_open = || map.sweep(foot, point, 0.0).is_none();
            if storeys.is_empty() || (!storeys.contains(&storey) && is_open()) {
                storeys.push(storey);
            }
        }
        if storeys.len() > 1 && map.clearance(point.on(storeys[0].into())) == 0.0 {
            storeys.remove(0);
        }
        storeys.extend(storeys.is_empty().then_some(0));
        storeys
    }

    pub fn is_sound(&self) -> bool {
        let mut ends =
            self.lines.iter().chain(&self.goal).flat_map(|it| [it.segment.from, it.segment.to]);
        self.slack >= 0.0 && ends.all(Point::is_valid)
    }
}
