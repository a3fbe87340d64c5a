//! Things that can be put on a baked map, and doors.

use std::fmt::Display;

use super::Shape;
use crate::limits::{MAX_COORDINATE, MAX_POINTS};
use crate::{Circle, Error, Point};

/// Something that blocks the way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Obstacle {
    /// A polygon.
    Shape(Shape),
    /// A disc. It blocks as the polygon round it that `Shape::from` gives.
    Disc(Circle),
    /// A polyline without thickness.
    Wall(Vec<Point>),
    /// One that blocks walking but not [sight](crate::NavMap::sees), as a fence or a river does.
    SeeThrough(Box<Self>),
}

impl Obstacle {
    /// The thin wall through these points.
    pub fn wall(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self::Wall(points.into_iter().map(Into::into).collect())
    }

    /// The same obstacle, blocking walking but not sight.
    pub fn see_through(obstacle: impl Into<Self>) -> Self {
        match obstacle.into() {
            clear @ Self::SeeThrough(_) => clear,
            solid => Self::SeeThrough(Box::new(solid)),
        }
    }

    /// The shape, disc or wall that it is, whether that is see-through or not.
    pub fn solid(&self) -> &Self {
        match self {
            Self::SeeThrough(obstacle) => obstacle.solid(),
            solid => solid,
        }
    }

    /// Refuses one that could not block anything, or holds something that is not a number.
    pub(crate) fn check(&self, place: impl Display) -> Result<(), Error> {
        match self {
            Self::SeeThrough(_) => self.solid().check(place),
            Self::Shape(shape) => shape.check(place),
            Self::Wall(points) => check_lines(&[points], 2, place),
            Self::Disc(Circle { center, radius }) if *radius > 0.0 && *radius <= MAX_COORDINATE => {
                center.checked(place).map(drop)
            }
            Self::Disc(Circle { radius, .. }) => {
                let cause =
                    format!("the radius {radius} is not above 0 and at most {MAX_COORDINATE:e}");
                Err(Error::invalid(place, cause))
            }
        }
    }
}

impl Shape {
    /// Refuses one that could not hold anything, or holds something that is not a number.
    pub(crate) fn check(&self, place: impl Display) -> Result<(), Error> {
        check_lines(&Vec::from_iter(self.rings()), 3, place)
    }
}

/// The first line needs `least` points.
fn check_lines(lines: &[&[Point]], least: usize, place: impl Display) -> Result<(), Error> {
    if lines.iter().map(|line| line.len()).sum::<usize>() > MAX_POINTS {
        return Err(Error::TooLarge { what: "points in an obstacle", limit: MAX_POINTS });
    }
    if lines[0].len() < least {
        let cause = format!("it has {} points, and needs {least}", lines[0].len());
        return Err(Error::invalid(place, cause));
    }
    lines.iter().copied().flatten().try_for_each(|point| point.checked(&place).map(drop))
}

impl From<Shape> for Obstacle {
    fn from(shape: Shape) -> Self {
        Self::Shape(shape)
    }
}

impl From<&Shape> for Obstacle {
    fn from(shape: &Shape) -> Self {
        Self::Shape(shape.clone())
    }
}

impl From<&Self> for Obstacle {
    fn from(obstacle: &Self) -> Self {
        obstacle.clone()
    }
}

impl TryFrom<Obstacle> for Shape {
    type Error = Error;

    /// The area of a valid polygon or disc.
    fn try_from(obstacle: Obstacle) -> Result<Self, Error> {
        match obstacle {
            Obstacle::Shape(shape) => Ok(shape),
            Obstacle::Disc(disc) => obstacle.check("the disc").map(|()| disc.into()),
            _ => Err(Error::invalid("the shape", "only a polygon or a disc will do here")),
        }
    }
}

impl From<Circle> for Obstacle {
    fn from(disc: Circle) -> Self {
        Self::Disc(disc)
    }
}

/// An obstacle that opens and shuts, and lets those through who hold its key.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Door {
    /// What it blocks when shut.
    pub obstacle: Obstacle,
    /// An agent that holds any of these keys passes it even when it is shut. With 0, none does.
    pub keys: u64,
    /// Whether everyone can pass.
    pub open: bool,
    /// For the game to find it by.
    pub name: String,
    /// The storey that it stands on. One that is given with a storey of a level stands on that.
    pub storey: usize,
}

impl Door {
    /// A shut door without a key or a name.
    pub fn new(obstacle: impl Into<Obstacle>) -> Self {
        Self { obstacle: obstacle.into(), keys: 0, open: false, name: String::new(), storey: 0 }
    }
}
