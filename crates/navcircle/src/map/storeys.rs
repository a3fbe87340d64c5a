//! The storeys of a map, and which of them a point is on.

use super::NavMap;
use crate::geometry::{Segment, Storey};
use crate::level::storey_named;
use crate::tolerance::{PUBLIC, SNAP_REACH};
use crate::{Error, Place, Point};

impl NavMap {
    /// The names of the [storeys](crate::Level::storey). A flat map has one, `ground`.
    pub fn storeys(&self) -> &[String] {
        &self.storeys
    }

    /// The index of the storey with this name.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn storey(&self, name: &str) -> Result<usize, Error> {
        storey_named(&self.storeys, name, "the storey")
    }

    /// The place as the map takes it. A bare point is on the first storey that has floor there,
    /// and stays bare if none has.
    pub fn place(&self, place: impl Into<Place>) -> Place {
        let place = place.into();
        if place.storey.is_some() || !place.point.is_valid() {
            return place;
        }
        let nearest = self.layer.axis.walls.nearest_to(self.frame.place_to_grid(place));
        let nearest = nearest.filter(|nearest| nearest.on_floor || nearest.distance <= PUBLIC);
        Place { storey: nearest.map(|nearest| nearest.storey.into()), ..place }
    }

    /// The stretches of the joins that are open now, each with the storeys on its left and right.
    pub fn joins(&self) -> impl Iterator<Item = ([Point; 2], [usize; 2])> {
        let seams = self.layer.axis.walls.seams.list().iter().filter(|it| it.storey < it.beyond);
        seams.map(|seam| {
            let edge = [seam.segment.from, seam.segment.to].map(|end| self.frame.to_level(end));
            (edge, [seam.storey, seam.beyond].map(usize::from))
        })
    }

    /// The storey of each of these points, for one who goes straight from each to the next and
    /// begins at a place. That follows a character whom the game moves, or the joints of a
    /// [`Chain`](crate::Chain) from its head. Walls are not looked at.
    pub fn storeys_along(
        &self,
        from: impl Into<Place>,
        points: impl IntoIterator<Item = impl Into<Point>>,
    ) -> impl Iterator<Item = usize> {
        points.into_iter().scan(self.place(from), |last, point| {
            *last = self.carry(*last, point.into());
            Some(last.storey.unwrap_or(0))
        })
    }

    /// Where a straight line from a place ends, whatever walls are in its way.
    #[inline]
    pub(crate) fn carry(&self, from: Place, to: Point) -> Place {
        if self.is_flat() { Place { point: to, ..from } } else { self.follow(from, to, |_, _| {}) }
    }

    /// The same, telling at what fraction of the line each other storey begins.
    pub(crate) fn follow(&self, from: Place, to: Point, enter: impl FnMut(f64, Storey)) -> Place {
        let (walls, line) = (
            &self.layer.axis.walls,
            Segment::new(self.frame.to_grid(from.point), self.frame.to_grid(to)),
        );
        let end = |storey| walls.seams.follow(walls.settled(line.from, storey), line, enter);
        Place::new(to, from.short().map(end))
    }

    /// Whether the straight line from one place ends on the storey of the other, if both have one.
    #[inline]
    pub(crate) fn leads(&self, from: Place, to: Place) -> bool {
        self.is_flat()
            || self.carry(from, to.point).short().zip(to.short()).is_none_or(|(end, wanted)| {
                let (walls, point) = (&self.layer.axis.walls, self.frame.to_grid(to.point));
                end == wanted || walls.joined_at(point, end, 2.0 * SNAP_REACH).contains(&wanted)
            })
    }

    /// How far a place is from the nearest join of its storey, if that is less than `most`.
    #[inline]
    pub(crate) fn distance_to_join(&self, place: Place, mut most: f64) -> f64 {
        let (at, step) = (self.frame.to_grid(place.point), self.frame.step);
        self.layer.axis.walls.seams.each_near(
            place.short().unwrap_or(0),
            Segment::new(at, at),
            most / step,
            |seam| {
                most = most.min(seam.segment.distance_squared(at).sqrt() * step);
            },
        );
        most
    }

    /// Cuts a path that keeps off the walls where it crosses a join, from the storey that it starts on.
    pub(crate) fn label(&self, path: &mut crate::Path, start: Place) {
        let walls = &self.layer.axis.walls;
        if let Some(storey) = start.short().filter(|_| !self.is_flat()) {
            let storey = walls.settled(self.frame.to_grid(start.point), storey);
            crate::search::Crossings::default().label(&walls.seams, self.frame, storey, path);
        }
    }

    #[inline]
    pub(crate) fn is_flat(&self) -> bool {
        self.storeys.len() == 1
    }

    #[inline]
    pub(super) fn can_hold(&self, Place { point, storey }: Place) -> bool {
        point.is_valid() && storey.is_none_or(|storey| storey < self.storeys.len())
    }

    pub(crate) fn checked_storey(&self, storey: usize) -> Result<Storey, Error> {
        Error::unless_among(storey, self.storeys.len(), "storey").map(|()| storey as Storey)
    }

    pub(crate) fn checked_place(&self, place: Place, what: &str) -> Result<Place, Error> {
        place.storey.map(|storey| self.checked_storey(storey)).transpose()?;
        place.point.checked(what).map(|_| place)
    }
}
