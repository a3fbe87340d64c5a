//! The storeys of a map, and which of them a point is on.

use super::NavMap;
use crate::geometry::Storey;
use crate::level::storey_named;
use crate::tolerance::PUBLIC;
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
