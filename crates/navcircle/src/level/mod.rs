//! What a level is made of, before it is baked.

mod grid;
mod jump;
mod obstacle;
mod shape;
mod storeys;

pub use grid::Grid;
pub use jump::Jump;
pub use obstacle::{Door, Obstacle};
pub use shape::Shape;
pub use storeys::Join;
pub(crate) use storeys::storey_named;

use crate::limits::{MAX_DOORS, MAX_POINTS};
use crate::{Error, Point};

/// Floors less obstacles, with thin walls. Every file format becomes one of these.
///
/// Shapes may wind either way, touch, overlap and cross themselves.
///
/// ```
/// use navcircle::{Level, Shape};
///
/// let level = Level::new()
///     .floor(Shape::rectangle([0.0, 0.0], [20.0, 10.0]))
///     .obstacle([[8.0, 2.0], [12.0, 2.0], [10.0, 7.0]])
///     .wall([[15.0, 0.0], [15.0, 6.0]]);
/// assert_eq!(level.obstacles.len(), 1);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// Agents can walk on the union of these.
    pub floors: Vec<Shape>,
    /// Cut out of the floors.
    pub obstacles: Vec<Shape>,
    /// Polylines without thickness that nothing can cross.
    pub walls: Vec<Vec<Point>>,
    /// Obstacles that block walking but not sight. The map has them among its
    /// [`obstacles`](crate::NavMap::obstacles), in this order.
    pub see_through: Vec<Obstacle>,
    /// Obstacles that open and shut.
    pub doors: Vec<Door>,
    /// Teleporters, ladders and drops.
    pub jumps: Vec<Jump>,
    /// Kinds of terrain, each with a shape that it covers. Later ones cover earlier ones, and none
    /// makes floor. All the rest is of the kind `ground`.
    pub terrain: Vec<(String, Shape)>,
    /// Floors that may lie over one another, each with its name.
    pub storeys: Vec<(String, Level)>,
    /// Where agents walk from one storey to another.
    pub joins: Vec<Join>,
}

impl Level {
    /// A level with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a floor.
    #[must_use]
    pub fn floor(mut self, shape: impl Into<Shape>) -> Self {
        self.floors.push(shape.into());
        self
    }

    /// Adds an obstacle.
    #[must_use]
    pub fn obstacle(mut self, shape: impl Into<Shape>) -> Self {
        self.obstacles.push(shape.into());
        self
    }

    /// Adds a thin wall through these points.
    #[must_use]
    pub fn wall(mut self, points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        self.walls.push(points.into_iter().map(Into::into).collect());
        self
    }

    /// Adds an obstacle that blocks walking but not sight, such as a fence or a river.
    #[must_use]
    pub fn see_through(mut self, obstacle: impl Into<Obstacle>) -> Self {
        self.see_through.push(obstacle.into());
        self
    }

    /// Adds a door.
    #[must_use]
    pub fn door(mut self, door: Door) -> Self {
        self.doors.push(door);
        self
    }

    /// Adds a jump.
    #[must_use]
    pub fn jump(mut self, jump: Jump) -> Self {
        self.jumps.push(jump);
        self
    }

    /// Covers a shape with a kind of terrain. For tiles, see [`Grid::to_shape`].
    #[must_use]
    pub fn terrain(mut self, kind: impl Into<String>, shape: impl Into<Shape>) -> Self {
        self.terrain.push((kind.into(), shape.into()));
        self
    }

    /// Refuses a level that is too large, or names its first point that is not a number.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let levels = || self.all_storeys().map(|(_, level)| level);
        let shapes = levels().flat_map(|level| level.floors.iter().chain(&level.obstacles));
        let walls = levels().flat_map(|level| &level.walls).map(Vec::as_slice);
        if shapes.flat_map(Shape::rings).chain(walls).map(<[Point]>::len).sum::<usize>()
            > MAX_POINTS
        {
            return Err(Error::TooLarge { what: "points in the level", limit: MAX_POINTS });
        }
        self.check_own()?;
        self.check_storeys()?;
        let (doors, jumps) = (self.all_doors(), self.all_jumps());
        if doors.len() > MAX_DOORS {
            return Err(Error::TooLarge { what: "doors", limit: MAX_DOORS });
        }
        Jump::check_count(&jumps)?;
        let used = jumps.iter().flat_map(|jump| jump.storeys).flatten();
        let (mut used, count) =
            (used.chain(doors.iter().map(|door| door.storey)), levels().count());
        used.try_for_each(|storey| Error::unless_among(storey, count, "storey"))
    }

    fn check_own(&self) -> Result<(), Error> {
        for (list, shapes) in [("floors", &self.floors), ("obstacles", &self.obstacles)] {
            for (index, shape) in shapes.iter().enumerate() {
                for point in shape.rings().flatten() {
                    point.checked(format_args!("{list}[{index}]"))?;
                }
            }
        }
        for (index, wall) in self.walls.iter().enumerate() {
            for point in wall {
                point.checked(format_args!("walls[{index}]"))?;
            }
        }
        for (index, obstacle) in self.see_through.iter().enumerate() {
            obstacle.check(format_args!("see_through[{index}]"))?;
        }
        for (index, door) in self.doors.iter().enumerate() {
            door.obstacle.check(format_args!("doors[{index}]"))?;
        }
        for (index, (kind, shape)) in self.terrain.iter().enumerate() {
            check_terrain(kind, shape, format_args!("terrain[{index}]"))?;
        }
        let mut jumps = self.jumps.iter().enumerate();
        jumps.try_for_each(|(index, jump)| jump.check(format_args!("jumps[{index}]")))
    }
}

pub(crate) fn check_terrain(
    kind: &str,
    shape: &Shape,
    place: impl std::fmt::Display,
) -> Result<(), Error> {
    if kind.is_empty() {
        return Err(Error::invalid(place, "its kind has no name"));
    }
    if shape.rings().map(<[Point]>::len).sum::<usize>() > MAX_POINTS {
        return Err(Error::TooLarge { what: "points in a shape of terrain", limit: MAX_POINTS });
    }
    shape.rings().flatten().try_for_each(|point| point.checked(&place).map(drop))
}
