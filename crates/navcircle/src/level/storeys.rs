//! Floors that lie over one another, and the joins between them.

use super::Level;
use crate::limits::{MAX_JOINS, MAX_STOREYS};
use crate::{Door, Error, Jump, Point};

/// The name of a level's own floor.
const GROUND: &str = "ground";

/// A straight edge along which agents walk from one storey to another.
///
/// It is open wherever one storey has floor on one side of it, and the other on the other. One of
/// them may go on behind it, as the ground does beneath a ramp: from there, it is a wall.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Join {
    /// Their names, in either order.
    pub storeys: [String; 2],
    /// Its ends.
    pub edge: [Point; 2],
}

impl Level {
    /// Adds a storey. The level's own floors, if it has any, are the first, and are named `ground`.
    ///
    /// ```
    /// use navcircle::{Level, NavMap, Point, Shape};
    ///
    /// let level = Level::new()
    ///     .floor(Shape::rectangle([0.0, 0.0], [40.0, 40.0]))
    ///     .storey("deck", Level::new().floor(Shape::rectangle([8.0, 18.0], [32.0, 22.0])))
    ///     .join(["ground", "deck"], [8.0, 18.0], [8.0, 22.0]);
    /// let map = NavMap::bake(&level)?;
    /// let (middle, deck) = (Point::new(20.0, 20.0), map.storey("deck")?);
    /// let path = map.path(middle.on(0), middle.on(deck), 0.5)?;
    /// assert!(path.length() > 24.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn storey(mut self, name: impl Into<String>, level: Self) -> Self {
        self.storeys.push((name.into(), level));
        self
    }

    /// [Joins](Join) two storeys along the line between two points.
    #[must_use]
    pub fn join(
        mut self,
        storeys: [&str; 2],
        from: impl Into<Point>,
        to: impl Into<Point>,
    ) -> Self {
        self.joins
            .push(Join { storeys: storeys.map(String::from), edge: [from.into(), to.into()] });
        self
    }

    /// Every storey with its name, in the order of a map's [`storeys`](crate::NavMap::storeys).
    /// There is always one.
    pub fn all_storeys(&self) -> impl Iterator<Item = (&str, &Self)> + Clone {
        let own = self.is_a_storey().then_some((GROUND, self));
        own.into_iter().chain(self.storeys.iter().map(|(name, level)| (name.as_str(), level)))
    }

    fn is_a_storey(&self) -> bool {
        self.storeys.is_empty() || !self.floors.is_empty()
    }

    /// The level's own, and then those of each storey.
    pub(crate) fn all_doors(&self) -> Vec<Door> {
        let theirs = self.upper().flat_map(|(storey, level)| {
            level.doors.iter().map(move |door| Door { storey, ..door.clone() })
        });
        self.doors.iter().cloned().chain(theirs).collect()
    }

    /// The level's own, and then those of each storey.
    pub(crate) fn all_jumps(&self) -> Vec<Jump> {
        let theirs = self.upper().flat_map(|(storey, level)| {
            let on = move |jump: &Jump| jump.storeys.map(|given| given.or(Some(storey)));
            level.jumps.iter().map(move |jump| Jump { storeys: on(jump), ..*jump })
        });
        self.jumps.iter().copied().chain(theirs).collect()
    }

    /// Those of `storeys`, with their indices in the map.
    fn upper(&self) -> impl Iterator<Item = (usize, &Self)> {
        (usize::from(self.is_a_storey())..).zip(self.storeys.iter().map(|(_, level)| level))
    }

    pub(super) fn check_storeys(&self) -> Result<(), Error> {
        let names: Vec<&str> = self.all_storeys().map(|(name, _)| name).collect();
        for (what, count, limit) in
            [("storeys", names.len(), MAX_STOREYS), ("joins", self.joins.len(), MAX_JOINS)]
        {
            if count > limit {
                return Err(Error::TooLarge { what, limit });
            }
        }
        if !(self.is_a_storey()
            || self.obstacles.is_empty()
                && self.walls.is_empty()
                && self.see_through.is_empty()
                && self.terrain.is_empty())
        {
            let cause = "it has no floors of its own, so its obstacles, walls and terrain belong in a storey";
            return Err(Error::invalid("the level", cause));
        }

        for (index, (storey, level)) in self.upper().enumerate() {
            let refuse = |cause| Err(Error::invalid(format_args!("storeys[{index}]"), cause));
            match names[storey] {
                "" => return refuse("it has no name".into()),
                name if names[..storey].contains(&name) => {
                    return refuse(format!("there is a storey named {name:?} already"));
                }
                _ if !(level.storeys.is_empty() && level.joins.is_empty()) => {
                    return refuse("it cannot have storeys or joins of its own".into());
                }
                _ => {}
            }
            level.check_own().map_err(|error| match error {
                Error::Invalid { place, cause } => {
                    Error::invalid(format_args!("storeys[{index}].{place}"), cause)
                }
                error => error,
            })?;
        }
        for (index, join) in self.joins.iter().enumerate() {
            let place = format!("joins[{index}]");
            join.edge.iter().try_for_each(|end| end.checked(&place).map(drop))?;
            if storey_named(&names, &join.storeys[0], &place)?
                == storey_named(&names, &join.storeys[1], &place)?
            {
                return Err(Error::invalid(place, "it joins a storey to itself"));
            }
        }
        Ok(())
    }
}

/// Its index, or an error at `place` that lists the names.
pub(crate) fn storey_named(
    names: &[impl AsRef<str>],
    name: &str,
    place: &str,
) -> Result<usize, Error> {
    names.iter().position(|it| it.as_ref() == name).ok_or_else(|| {
        let names = Vec::from_iter(names.iter().map(AsRef::as_ref)).join(", ");
        Error::invalid(place, format_args!("there is no storey named {name:?}, only {names}"))
    })
}
