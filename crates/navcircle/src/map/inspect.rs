//! What a map is made of.

use super::NavMap;
use crate::axis::{Lane, Walls};
use crate::geometry::Segment;
use crate::resolve::{Ground, Seam};
use crate::{Bounds, Circle, Error, Place, Point, tolerance};

impl NavMap {
    /// The largest empty circles at which something changes. One of radius 0 is a room's corner.
    pub fn circles(&self) -> impl Iterator<Item = Circle> {
        let axis = &self.layer.axis;
        axis.circles().map(|lane| axis.side(lane).circle()).map(|circle| {
            Circle::new(self.frame.to_level(circle.center), circle.radius * self.frame.step)
        })
    }

    /// The links, as indices into [`circles`](Self::circles). The radius only grows or only
    /// shrinks along each, so an agent passes one if it fits both ends.
    pub fn links(&self) -> impl Iterator<Item = [usize; 2]> {
        let axis = &self.layer.axis;
        let mut circle_of = vec![0; axis.lane_count()];
        for (circle, lane) in axis.circles().enumerate() {
            axis.arriving_with(lane).for_each(|lane| circle_of[lane.index()] = circle);
        }
        let lanes = axis.links.iter().map(|(link, _)| Lane(link * 2));
        lanes.map(move |lane| [lane.back(), lane].map(|lane| circle_of[lane.index()]))
    }

    /// The walls, as closed rings with the floor on their left when y is up. Fill them even-odd.
    /// A thin wall is a ring, or a spike of one, without area.
    pub fn outline(&self) -> Vec<Vec<Point>> {
        let mut rings = self.layer.axis.walls.rings();
        rings.iter_mut().flatten().for_each(|point| *point = self.frame.to_level(*point));
        rings
    }

    /// The floor of one storey, as rings like those of [`outline`](Self::outline) that are closed
    /// along its joins. Only these can be filled on a map with storeys.
    pub fn outline_on(&self, storey: usize) -> Vec<Vec<Point>> {
        let walls = &self.layer.axis.walls;
        let edges = walls
            .list
            .iter()
            .map(|(_, wall)| wall.edge())
            .chain(walls.seams.list().iter().map(Seam::edge));
        let own: Vec<Segment> =
            edges.filter(|it| usize::from(it.storey) == storey).map(|it| it.segment).collect();
        self.rings_of(own).unwrap_or_default()
    }

    /// The rings that the walls of one storey form, in the level's units.
    pub(super) fn rings_of(&self, walls: Vec<Segment>) -> Result<Vec<Vec<Point>>, Error> {
        let mut rings = Walls::new(&Ground::flat(walls).1, 1)?.rings();
        rings.iter_mut().flatten().for_each(|point| *point = self.frame.to_level(*point));
        Ok(rings)
    }

    /// The area that a point can walk on.
    pub fn floor_area(&self) -> f64 {
        self.layer.axis.walls.floor_area() * self.frame.step * self.frame.step
    }

    /// The smallest upright rectangle that holds the floor.
    pub fn bounds(&self) -> Bounds {
        self.frame.bounds_to_level(self.layer.axis.walls.tree.bounds())
    }

    /// Distances that differ by less than this are the same to the map. It is between 2 and 4
    /// ten-millionths of the level's size, and up to 8 of the largest size that it has been dug to.
    pub fn tolerance(&self) -> f64 {
        tolerance::PUBLIC * self.frame.step
    }

    /// A hash of the level and of every change to it since. While it stays the same, also across
    /// saving and loading, so do all answers.
    pub fn revision(&self) -> u64 {
        self.history.revision()
    }

    /// The bytes that the map holds, with its prepared radii.
    pub fn memory(&self) -> usize {
        let made = self.prepared.iter().flat_map(|entry| &entry.made);
        let networks = made.clone().flat_map(|made| &made.network).map(|network| network.memory());
        let atlases = made.flat_map(|made| &made.atlas).map(|atlas| atlas.memory(&self.layer.axis));
        self.layer.memory()
            + self.keyed.sum(|layer| layer.memory_beyond(&self.layer))
            + self.opaque.memory_beyond(&self.layer)
            + self.terrain.memory()
            + self.charts.memory()
            + atlases.chain(networks).sum::<usize>()
    }

    /// Whether the level's y axis points up, as in a plan, and not down, as on a screen. It is
    /// only a note for whoever draws the map, which is saved with it.
    pub fn y_up(&self) -> bool {
        self.y_up
    }

    /// Sets [`y_up`](Self::y_up), which is false after a bake.
    pub fn set_y_up(&mut self, y_up: bool) {
        self.y_up = y_up;
    }

    /// The grid on which the ends of all walls lie.
    pub(crate) fn frame(&self) -> crate::frame::Frame {
        self.frame
    }

    /// Visits the walls within `distance` of `point`, in no fixed order. Each has the floor on its left.
    pub(crate) fn walls_near(
        &self,
        place: Place,
        distance: f64,
        access: impl Into<super::Access>,
        mut visit: impl FnMut(Segment),
    ) {
        let (walls, frame) = (&self.layer_for(access).axis.walls, self.frame);

        let storey = if walls.is_flat() { 0 } else { self.place(place).storey.unwrap_or(0) as u16 };
        let storey = walls.settled(frame.to_grid(place.point), storey);
        let (point, limit) = (frame.to_grid(place.point), (distance / frame.step).powi(2));
        let is_near = |bounds: &Bounds| bounds.distance_squared(point) <= limit;
        walls.tree.matching(is_near, |wall| {
            let segment = walls.list[wall].segment;
            if segment.distance_squared(point) <= limit
                && walls.is_beside(point, storey, &walls.list[wall])
            {
                visit(Segment::new(frame.to_level(segment.from), frame.to_level(segment.to)));
            }
        });
    }
}
