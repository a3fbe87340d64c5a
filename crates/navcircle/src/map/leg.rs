//! The shortest walk between two spots, by the fastest means at hand. All give the same corners.

use super::journey::Ends;
use super::{Change, Layer, NavMap};
use crate::axis::{Spot, search_radius};
use crate::geometry::Segment;
use crate::prepared::{Atlas, Lookup, Prepared, Progress, TangentSearch};
use crate::search::Route;
use crate::search::{Bend, Flood, MOST_TOLL, drop_grazed};
use crate::terrain::{Chart, TerrainSearch};
use crate::tolerance::SNAP_REACH;
use crate::{Path, Point};

/// What one agent walks on.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub layer: &'a Layer,
    pub atlas: Option<Dated<'a>>,
    /// If the agent has costs.
    pub chart: Option<&'a Chart>,
    /// The agent's true radius, in steps.
    pub radius: f64,
}

/// An atlas of the map as it was at some revision.
#[derive(Clone, Copy)]
pub(super) struct Dated<'a> {
    pub atlas: &'a Atlas,
    pub map: &'a NavMap,
    pub revision: u64,
    /// Whether the layer has the atlas's very axis.
    pub is_exact: bool,
}

impl<'a> Ground<'a> {
    pub fn is_cut_off(&self, [a, b]: &[Spot; 2]) -> bool {
        self.layer
            .known_parts(self.radius)
            .is_some_and(|parts| parts.of(a.lane) != parts.of(b.lane))
    }

    /// Notes in a path what terrain it passes through.
    pub fn survey(&self, path: &mut Path) {
        self.chart.iter().for_each(|chart| chart.survey(path));
    }

    pub fn is_in_sight(&self, spots: &[Spot; 2]) -> bool {
        self.layer.axis.walls.is_in_sight(spots, search_radius(self.radius))
    }

    pub fn with_tangents(&self) -> Option<&'a Prepared> {
        self.layer.prepared(self.radius).filter(|prepared| prepared.has_tangents())
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Leg {
    pub flood: Flood,
    lookup: Lookup,
    tangents: TangentSearch,
    pub method: Method,
    /// The corners, once they are found.
    pub bends: Vec<Bend>,
    terrain: TerrainSearch,
    spots: Option<[Spot; 2]>,
}

/// What has answered, or is at work.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Method {
    #[default]
    CutOff,
    Terrain([Spot; 2]),
    Sight,
    Atlas,
    Tangents([Spot; 2]),
    Beams([Spot; 2]),
}

impl Leg {
    pub fn begin(&mut self, ground: Ground, spots: &[Spot; 2]) {
        self.spots = Some(*spots);
        match ground.chart.filter(|chart| !chart.is_uniform() && !ground.is_cut_off(spots)) {
            Some(chart) => {
                self.terrain.begin(chart, spots);
                self.method = Method::Terrain(*spots);
            }
            None => self.begin_shortest(ground, spots),
        }
    }

    /// Draws the walk that was found into `path`, which has only its start.
    pub fn draw(
        &mut self,
        route: &mut Route,
        ground: Ground,
        ends: &Ends,
        goal: Point,
        path: &mut Path,
    ) {
        if let Method::Terrain(_) = self.method {
            self.bends.clear();
            for bend in self.terrain.bends() {
                if bend.reach == 0.0 {
                    let to = ends.frame.to_level(bend.center);
                    route.draw(ends.frame, &self.bends, to, ends.agent.radius, path);
                    self.bends.clear();
                } else {
                    self.bends.push((bend.center, bend.hand()));
                }
            }
        }
        route.draw(ends.frame, &self.bends, goal, ends.agent.radius, path);
        let on = (&ground.layer.axis.walls.seams, ends.frame);
        if let Method::Terrain(spots) = &self.method {
            route.label_by(on, spots, self.terrain.bends(), path);
        } else if let Some(spots) = &self.spots {
            route.label(on, spots, &self.bends, ends.agent.radius, path);
        }
    }

    fn begin_shortest(&mut self, ground: Ground, spots: &[Spot; 2]) {
        self.bends.clear();
        self.method = if ground.is_cut_off(spots) {
            Method::CutOff
        } else if ground.is_in_sight(spots) {
            Method::Sight
        } else if self.look_up(ground, spots).is_some() {
            Method::Atlas
        } else if let Some(prepared) = ground.with_tangents() {
            self.tangents.begin(&ground.layer.axis, prepared, spots);
            Method::Tangents(*spots)
        } else {
            self.begin_flood(ground, spots)
        };
    }

    /// Searches on for about `budget` steps, and deducts them. Once it has finished, tells whether
    /// there is a way.
    pub fn run(&mut self, ground: Ground, budget: &mut usize) -> Option<bool> {
        let spots = match self.method {
            Method::CutOff => return Some(false),
            Method::Sight | Method::Atlas => return Some(true),
            Method::Terrain(spots) => {
                // A chart can miss a gap that the agent only just fits, which the beams cannot.
                if !self.terrain.run(ground.chart?, budget)? {
                    self.begin_shortest(ground, &spots);
                    return self.run(ground, budget);
                }
                return Some(true);
            }
            Method::Tangents(spots) => {
                let prepared = ground.with_tangents()?;
                match self.tangents.run(&ground.layer.axis, prepared, budget) {
                    Progress::Unfinished => return None,
                    Progress::Finished => {}
                    Progress::GivenUp => {
                        self.method = self.begin_flood(ground, &spots);
                        return self.run(ground, budget);
                    }
                }
                self.bends.clear();
                self.bends.extend(self.tangents.bends_back(prepared));
                spots
            }
            Method::Beams(spots) => {
                let space = ground.layer.space(ground.radius, Some(&spots[1]));
                self.flood.run(space, budget).then_some(())?;
                self.bends.clear();
                self.bends.extend(self.flood.bends_back_from(space, 0).into_iter().flatten());
                spots
            }
        };
        if self.bends.is_empty() {
            // So that no later query for this radius searches in vain.
            ground.layer.parts(ground.radius);
            return Some(false);
        }
        self.bends.reverse();
        let ends = spots.map(|spot| spot.point);
        let is_taut = drop_grazed(ends, &mut self.bends, search_radius(ground.radius));
        if !is_taut && matches!(self.method, Method::Tangents(_)) {
            self.method = self.begin_flood(ground, &spots);
            return self.run(ground, budget);
        }
        Some(true)
    }

    /// An old atlas's walk is still the shortest if no change since lies on it, and no opening
    /// lies near enough to give a shorter one.
    fn look_up(&mut self, ground: Ground, spots: &[Spot; 2]) -> Option<()> {
        let Dated { atlas, map, revision, is_exact } = ground.atlas?;
        if is_exact {
            return atlas.look_up(spots, &mut self.lookup, &mut self.bends).map(drop);
        }
        let in_steps = |it: Change| Change { bounds: map.frame.bounds_to_grid(it.bounds), ..it };
        let mut changes = map.history.walls_since(revision)?.map(in_steps);
        let (ends, reach) = (spots.map(|spot| spot.point), 2.0 * ground.radius + SNAP_REACH);
        let by_way_of = |opening: Change| {
            let area = opening.bounds.grown(reach);
            ends.iter().map(|&end| area.distance_squared(end).sqrt()).sum::<f64>() - MOST_TOLL
        };
        let openings = changes.clone().filter(|change| change.opens);
        let least_shortcut = openings.map(by_way_of).fold(f64::INFINITY, f64::min);
        let straight = Segment::new(ends[0], ends[1]);
        (least_shortcut > straight.span().length()).then_some(())?;
        let [start, goal] = spots.map(|end| {
            atlas.axis.locate(end.place(), ground.radius).filter(|it| it.place() == end.place())
        });
        let spots = [start?, goal?];
        (!atlas.axis.walls.is_in_sight(&spots, search_radius(ground.radius))).then_some(())?;
        let length = atlas.look_up(&spots, &mut self.lookup, &mut self.bends)?;
        let corners = self.bends.iter().map(|bend| bend.0).chain([ends[1]]);
        let is_blocked = changes.any(|change| change.touches(ends[0], corners.clone(), reach));
        (least_shortcut > length && !is_blocked).then_some(())
    }

    fn begin_flood(
        &mut self,
        Ground { layer, radius, .. }: Ground,
        [start, goal]: &[Spot; 2],
    ) -> Method {
        self.flood.begin(layer.space(radius, Some(goal)), start, Some(goal.point));
        self.flood.add_goal(layer.space(radius, Some(start)), goal);
        Method::Beams([*start, *goal])
    }
}
