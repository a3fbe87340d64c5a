//! Kinds of terrain on a map, and the map as an agent with costs sees it.

use std::sync::Arc;

use super::editing::Wish;
use super::history::{Subject, condensed};
use super::{Agent, Change, Layer, NavMap};
use crate::geometry::{Segment, Storey};
use crate::storage::Recent;
use crate::terrain::{Chart, KindSet, Tables, Terrain};
use crate::{Bounds, Costs, Error, Path, Place, Point, Shape};

/// What a chart is for: the keys that open something, the costs, and the bits of the radius.
type Profile = (u64, Costs, u64);

/// The charts that were used last.
#[derive(Clone, Debug, Default)]
pub(super) struct Charts {
    /// Every change drops these.
    pub current: Recent<Profile, Chart, 64>,
    tables: Recent<Profile, Tables, 64>,
}

impl Charts {
    pub fn memory(&self) -> usize {
        self.current.sum(Chart::memory) + self.tables.sum(Tables::memory)
    }
}

impl NavMap {
    /// What each kind of terrain is to cost an agent: a factor on its length, or [`Costs::NEVER`].
    /// A kind that is not named has the factor 1. All that is not painted is of the kind `ground`.
    ///
    /// ```
    /// use navcircle::{Agent, Level, NavMap, Shape};
    ///
    /// let level = Level::new()
    ///     .floor(Shape::rectangle([0.0, 0.0], [40.0, 20.0]))
    ///     .terrain("road", Shape::rectangle([0.0, 8.0], [40.0, 10.0]));
    /// let map = NavMap::bake(&level)?;
    /// let rider = Agent::new(0.5).with_costs(map.costs([("road", 0.4)])?);
    /// let path = map.path([2.0, 4.0], [38.0, 4.0], rider)?;
    /// assert_eq!(path.kind_at(path.length() / 2.0), Some("road"));
    /// assert!(path.cost() < 22.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a kind is not among the map's [`kinds`](Self::kinds), or a factor is not above 0.
    pub fn costs<S: AsRef<str>>(
        &self,
        factors: impl IntoIterator<Item = (S, f64)>,
    ) -> Result<Costs, Error> {
        let factors: Vec<(S, f64)> = factors.into_iter().collect();
        let mut kinds = factors.iter().map(|(kind, _)| kind.as_ref());
        if let Some(kind) = kinds.find(|kind| self.terrain.kind_named(kind).is_none()) {
            let cause = format!("the map has no such kind, only {}", self.kinds().join(", "));
            return Err(Error::invalid(format_args!("the cost of {kind:?}"), cause));
        }
        Costs::new(factors)
    }

    /// `ground`, and each kind of terrain that the map has ever had, in the order that they came.
    pub fn kinds(&self) -> &[String] {
        self.terrain.names()
    }

    /// The kind of terrain at a point, whether there is floor or not.
    pub fn kind_at(&self, point: impl Into<Place>) -> &str {
        let place = point.into();
        &self.kinds()[usize::from(self.terrain_at(place).kind_at(place.point))]
    }

    #[inline]
    fn terrain_at(&self, place: Place) -> &Terrain {
        self.terrain.on(if self.is_flat() { 0 } else { self.place(place).storey.unwrap_or(0) })
    }

    /// All that is of one kind, also beneath the walls. It is empty for an unknown kind.
    pub fn terrain(&self, kind: &str) -> Shape {
        self.terrain_on(0, kind)
    }

    /// The [`terrain`](Self::terrain) of a storey.
    pub fn terrain_on(&self, storey: usize, kind: &str) -> Shape {
        let kind = self.terrain.kind_named(kind);
        self.terrain.on(storey).shape_of(|other| Some(other) == kind, self.bounds())
    }

    /// Covers the terrain within a shape with a kind, which may be new. Painting `ground` erases,
    /// and a shape without points only makes its kind known. Painting makes no floor.
    ///
    /// # Errors
    ///
    /// If the shape is not valid, the kind has no name, or there would be more than
    /// [`MAX_KINDS`](crate::limits::MAX_KINDS). The map is then as it was.
    pub fn paint(&mut self, kind: &str, shape: impl Into<Shape>) -> Result<(), Error> {
        self.paint_on(0, kind, shape)
    }

    /// [`paint`](Self::paint)s one storey.
    ///
    /// # Errors
    ///
    /// Also if there is no such storey.
    pub fn paint_on(
        &mut self,
        storey: usize,
        kind: &str,
        shape: impl Into<Shape>,
    ) -> Result<(), Error> {
        let (storey, shape) = (self.checked_storey(storey)?, shape.into());
        crate::level::check_terrain(kind, &shape, "the painted shape")?;

        let Some(touched) = self.terrain.paint_on(storey, kind, &shape, self.frame.step)? else {
            return Ok(());
        };
        let rings = shape.rings().filter(|ring| !ring.is_empty());
        let areas = rings.map(|ring| Bounds::around(ring.iter().copied()).grown(self.tolerance()));
        let changes = condensed(areas.map(|bounds| Change { bounds, opens: true }));
        let mut given = kind.as_bytes().to_vec();
        crate::saved::Saved::save(&shape, &mut given);
        given.extend((storey > 0).then(|| storey.to_le_bytes()).into_iter().flatten());
        self.record(&given, changes.into_iter().map(|change| (Subject::Other, change)), |_| false);
        self.keyed.retain(|(_, barred)| barred & touched == 0);
        Ok(())
    }

    /// The share of its speed that the cheapest kind within `reach` of a point gives an agent, and
    /// how far the point may move with that true.
    #[inline]
    pub(crate) fn speed_near(&self, place: Place, reach: f64, costs: Costs) -> (f64, f64) {
        if costs.is_none() {
            return (1.0, f64::INFINITY);
        }
        let (factor, range) =
            self.terrain_at(place).least_factor_near(place.point, reach + self.tolerance(), costs);
        // A step may lead onto another storey.
        let range = if self.is_flat() { range } else { 0.0 };
        // One who is caught in a kind that is a wall to it has to get out.
        (if factor.is_finite() { (1.0 / factor).clamp(0.01, 100.0) } else { 1.0 }, range)
    }

    /// The cost of a straight line, whatever walls are in its way.
    pub(crate) fn price(&self, from: Place, to: Point, costs: Costs) -> f64 {
        let mut cost = 0.0;
        self.weigh(from, to, costs, |[from, to], factor| cost += factor * (to - from));
        cost
    }

    /// Visits the stretches of a line, on the storeys that it leads to, each with its factor.
    #[inline]
    fn weigh(&self, from: Place, to: Point, costs: Costs, mut visit: impl FnMut([f64; 2], f64)) {
        let (mut start, mut terrain) = (from.point, self.terrain_at(from));
        let mut weigh = |terrain: &Terrain, line: Segment| {
            let before = from.point.distance(line.from);
            terrain.weigh(line, costs, self.tolerance(), |ends, it| {
                visit(ends.map(|end| before + end), it)
            });
        };
        if !self.is_flat() {
            self.follow(from, to, |share, next| {
                let end = from.point.lerp(to, share);
                weigh(terrain, Segment::new(start, end));
                (start, terrain) = (end, self.terrain.on(next.into()));
            });
        }
        weigh(terrain, Segment::new(start, to));
    }

    /// How far along a line it first gets dearer than at its start.
    pub(crate) fn as_cheap_for(&self, from: Place, to: Point, costs: Costs) -> Option<f64> {
        if costs.is_none() {
            return None;
        }
        let (own, mut end) =
            (self.terrain_at(from).least_factor_near(from.point, self.tolerance(), costs).0, None);
        self.weigh(from, to, costs, |[from, _], factor| {
            end = end.or((factor > own).then_some(from));
        });
        end
    }

    /// Notes in a path what it passes through now.
    pub(crate) fn survey(&self, path: &mut Path, agent: Agent) {
        match self.chart_for(agent) {
            Some(chart) => chart.survey(path),
            None => path.forget_terrain(),
        }
    }

    /// None for an agent without costs.
    #[inline]
    pub(super) fn chart_for(&self, agent: Agent) -> Option<Arc<Chart>> {
        if agent.costs.is_none() || !agent.is_valid() {
            return None;
        }
        let profile = |it: Agent| (self.useful_keys(it.keys), it.costs, it.radius.to_bits());
        let mut prepared = self.prepared.iter().filter(|it| it.is_fresh_at(self.revision()));
        let prepared = prepared.find(|entry| profile(entry.agent) == profile(agent));
        prepared.and_then(|entry| entry.made.as_ref()?.chart.clone()).or_else(|| {
            Some(self.charts.current.get_or_make(profile(agent), || {
                let tables = self.charts.tables.get_or_make(profile(agent), Tables::default);
                let walls = self.layer_for(agent).axis.walls.clone();
                Chart::new(
                    walls,
                    self.terrain.clone(),
                    self.frame,
                    agent.costs,
                    agent.radius,
                    tables,
                )
            }))
        })
    }

    /// Makes walls of these kinds.
    pub(super) fn bar(&self, layer: &mut Layer, kinds: KindSet) {
        for storey in 0..self.storeys.len() as Storey {
            let terrain = self.terrain.on(usize::from(storey));
            let filled = terrain.shape_of(|kind| kinds >> kind & 1 == 1, self.bounds());
            if !filled.outer.is_empty() {
                let wish = Wish::Ground { dug: &Shape::default(), filled: &filled };
                layer.is_all_barred |= layer.edit(&wish.on(storey, self.frame)).is_err();
            }
        }
    }
}
