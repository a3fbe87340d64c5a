//! A spread that is kept, to be asked about any point.

use std::sync::Arc;

use super::outline::{Outline, checked_error};
use super::walk::{Course, Walk, checked_distance, with_spread};
use crate::axis::Spot;
use crate::geometry::Storey;
use crate::search::{CellId, Origin, Slice, Ways};
use crate::{Agent, Error, NavMap, NoPath, Path, Place, Shape};

/// The shortest ways between some places and all that lies within a distance of them.
/// [`NavMap::field_from`] gives where an agent can get to, and [`NavMap::field_to`] the way to the
/// nearest goal for any number of agents.
///
/// It describes the map as it was when it was made.
///
/// ```
/// # use navcircle::{Level, NavMap, Shape};
/// let room = Shape::rectangle([0.0, 0.0], [20.0, 10.0]);
/// let map = NavMap::bake(&Level::new().floor(room).wall([[10.0, 0.0], [10.0, 7.0]]))?;
/// let reach = map.field_from([8.0, 2.0], 6.0, 0.5)?;
/// assert_eq!(reach.distance([8.0, 6.0]), Some(4.0));
/// assert_eq!(reach.distance([12.0, 2.0]), None);
/// assert_eq!(reach.shapes(0.01)?.len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Field {
    walk: Walk,
    ways: Ways,
    /// In the order of their cells, and within each the most promising first.
    slices: Vec<Slice>,
    /// Each cell that has slices, and its first.
    cells: Vec<(CellId, u32)>,
    within: f64,
    revision: u64,
    /// Only where terrain makes the spread's costs lower bounds.
    map: Option<Arc<NavMap>>,
}

impl NavMap {
    /// All that an agent can get to for at most `within`, which may be infinite. The work follows
    /// that area, not the map.
    ///
    /// # Errors
    ///
    /// If the agent does not fit at the start, or the distance is negative or not a number.
    pub fn field_from(
        &self,
        from: impl Into<Place>,
        within: f64,
        agent: impl Into<Agent>,
    ) -> Result<Field, NoPath> {
        Field::new(self, Walk::new(self, agent.into(), Course::Outward)?, &[from.into()], within)
    }

    /// The way to the nearest of the goals, from wherever that costs at most `within`, which may be
    /// infinite. Goals that are blocked are passed over.
    ///
    /// # Errors
    ///
    /// If there are no goals, all are blocked, or the distance is negative or not a number.
    pub fn field_to(
        &self,
        goals: &[impl Into<Place> + Copy],
        within: f64,
        agent: impl Into<Agent>,
    ) -> Result<Field, NoPath> {
        let walk = Walk::new(self, agent.into(), Course::Homeward)?;
        Field::new(self, walk, &self.checked_places(goals)?, within)
    }
}

impl Field {
    fn new(map: &NavMap, mut walk: Walk, starts: &[Place], within: f64) -> Result<Self, NoPath> {
        let limit = checked_distance(within)? / walk.unit;
        with_spread(|spread| {
            walk.begin(spread, starts, None)?;
            spread.grow_to(walk.space(), limit);
            let useful = (0..).zip(&spread.slices).filter(|it| !spread.ways.is_beaten(it.1.origin));
            let mut order: Vec<u64> =
                useful.map(|(number, slice)| (slice.cell.index() as u64) << 32 | number).collect();
            order.sort_unstable();
            let slices: Vec<Slice> =
                order.iter().map(|&key| spread.slices[key as u32 as usize]).collect();
            let mut cells: Vec<(CellId, u32)> = slices.iter().map(|it| it.cell).zip(0..).collect();
            cells.dedup_by_key(|cell| cell.0);
            let (ways, revision) = (spread.ways.kept(), map.revision());
            let map = (!walk.is_exact()).then(|| Arc::new(map.clone()));
            Ok(Self { walk, ways, slices, cells, within, revision, map })
        })
    }

    /// The cost of the point's [`path`](Self::path). None if it has none.
    pub fn distance(&self, point: impl Into<Place>) -> Option<f64> {
        let point = point.into();
        match self.map {
            None => self.way_to(&self.walk.locate(point)?).map(|way| way.0),
            Some(_) => self.path(point).ok().map(|path| path.cost()),
        }
    }

    /// The shortest path from the field's start to the point, or from the point to the nearest of
    /// the field's goals.
    ///
    /// # Errors
    ///
    /// If the point is blocked, cut off, or beyond the field's distance.
    pub fn path(&self, point: impl Into<Place>) -> Result<Path, NoPath> {
        let point = point.into();
        let spot = self.walk.locate(point).ok_or(match self.walk.course() {
            _ if !self.walk.can_hold(point) => NoPath::InvalidPoint,
            Course::Outward => NoPath::GoalBlocked,
            Course::Homeward => NoPath::StartBlocked,
        })?;
        let (_, origin) = self.way_to(&spot).ok_or(NoPath::Unreachable)?;
        let Some(map) = &self.map else {
            return Ok(self.walk.draw(&self.ways, origin, (point.point, spot)));
        };
        let path = self.weighed_path(map, point);
        path.filter(|path| path.cost() <= self.within).ok_or(NoPath::Unreachable)
    }

    /// Where [`distance`](Self::distance) has an answer, as shapes that do not overlap.
    /// Storeys are all seen from above. The
    /// outlines stray by at most `max_error`, or the map's tolerance if that is more.
    ///
    /// # Errors
    ///
    /// If `max_error` is not above zero, or the outlines have too many points.
    pub fn shapes(&self, max_error: f64) -> Result<Vec<Shape>, Error> {
        self.outline(None, max_error)
    }

    /// The [`shapes`](Self::shapes) on one storey.
    ///
    /// # Errors
    ///
    /// Also if there is no such storey.
    pub fn shapes_on(&self, storey: usize, max_error: f64) -> Result<Vec<Shape>, Error> {
        Error::unless_among(storey, self.walk.storeys, "storey")?;
        self.outline(Some(storey as Storey), max_error)
    }

    fn outline(&self, storey: Option<Storey>, max_error: f64) -> Result<Vec<Shape>, Error> {
        let Self { walk, ways, .. } = self;
        let error = checked_error(max_error, walk.frame)?;
        let mut outline = Outline::new(walk.space(), ways, self.within / walk.unit, error, storey);
        let cells = self.slices.chunk_by(|a, b| a.cell == b.cell);
        match &self.map {
            None => cells.for_each(|slices| outline.add_cell(slices)),
            Some(map) => {
                let factors = map.kinds().iter().map(|kind| walk.agent.costs.factor(kind));
                let dearest = factors.filter(|it| it.is_finite()).fold(0.0, f64::max);
                let cost = |spot: Spot| {
                    let point = map.nearest_point(walk.frame.to_level(spot.point), walk.agent)?;
                    Some(self.weighed_path(map, point.into())?.cost() / walk.unit)
                };
                outline.add_sampled(cells, dearest * walk.frame.step / walk.unit, cost);
            }
        }
        outline.into_shapes(walk.frame)
    }

    /// The map's [revision](NavMap::revision) when the field was made.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// With its cost in the level's units, if that is within the field's distance.
    #[inline]
    fn way_to(&self, spot: &Spot) -> Option<(f64, Origin)> {
        let space = self.walk.space();
        let cell = CellId::of(space.axis, spot);
        let first = self.cells[self.cells.binary_search_by_key(&cell, |it| it.0).ok()?].1 as usize;
        let slices = self.slices[first..].iter().take_while(|slice| slice.cell == cell);
        let (cost, origin) = self.ways.cheapest(space, slices, spot.point)?;
        Some((cost * self.walk.unit, origin)).filter(|way| way.0 <= self.within)
    }

    fn weighed_path(&self, map: &NavMap, point: Place) -> Option<Path> {
        let (starts, agent) = (self.walk.starts(), self.walk.agent);
        match self.walk.course() {
            Course::Outward => map.path(starts[0], point, agent).ok(),
            Course::Homeward => Some(map.nearest_of(point, starts, 1, agent).ok()?.pop()?.1),
        }
    }
}

impl std::fmt::Debug for Field {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Field").field("within", &self.within).finish_non_exhaustive()
    }
}
