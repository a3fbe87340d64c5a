//! Driving a vehicle along its path.

use super::Walker;
use crate::body::{Haul, Stance};
use crate::{Error, NavMap, NoPath, Path, Place, Point, Pose, Vehicle};

/// A [`Walker`] for a [`Vehicle`]: it knows where the nose and the trailers are, and plans again
/// from just how they stand.
///
/// ```
/// use navcircle::{Driver, Level, NavMap, Pose, Shape, Vehicle};
///
/// let map = NavMap::bake(&Level::new().floor(Shape::rectangle([0.0, 0.0], [60.0, 40.0])))?;
/// let lorry = Vehicle::new(1.2, 6.0)?.with_links([3.5, 8.0])?;
/// let mut driver = Driver::new(lorry, [15.0, 10.0], [1.0, 0.0], 5.0)?;
/// let goal = Pose::new([15.0, 30.0], [-1.0, 0.0]);
/// driver.replan(&map, goal)?;
/// while !driver.walker().has_arrived() {
///     driver.advance(1.0 / 60.0);
/// }
/// assert_eq!(driver.joints()[1], goal.position);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Driver {
    vehicle: Vehicle,
    walker: Walker,
    haul: Haul,
    joints: Vec<Point>,
    /// The map's revision and the goal that were last planned for, and how that went.
    seen: Option<(u64, Pose, Result<(), NoPath>)>,
    /// Whether it was put on a bare point, and has seen no map yet.
    is_bare: bool,
}

impl Driver {
    /// Stands straight, with nowhere to go yet. The speed is in level units a second.
    ///
    /// # Errors
    /// If a number is out of range, or the heading is zero.
    pub fn new(
        vehicle: Vehicle,
        position: impl Into<Place>,
        heading: impl Into<Point>,
        speed: f64,
    ) -> Result<Self, Error> {
        let Pose { position, heading, storey } =
            Pose::new(position, heading).checked().map_err(|why| Error::invalid("pose", why))?;
        let stance = Stance::straight_at(position, heading.unwrap_or_default());
        let mut path = Path::through([position])?;
        path.enter(storey.unwrap_or(0));
        let walker = Walker::new(path, speed)?;
        let joints = vehicle.joints(&stance).collect();
        Ok(Self {
            vehicle,
            walker,
            haul: Haul::parked(stance),
            joints,
            seen: None,
            is_bare: storey.is_none(),
        })
    }

    /// Keeps it on a way to `goal`: call this each frame before it advances. While the map's
    /// revision and the goal stay the same, that only compares them. A path is kept for as long as
    /// it is clear, unless the new one saves more than a turning radius.
    ///
    /// # Errors
    /// As for [`NavMap::vehicle_path`]. It then stands still until the map or the goal changes.
    pub fn replan(&mut self, map: &NavMap, goal: impl Into<Pose>) -> Result<(), NoPath> {
        let goal = goal.into().checked()?;
        let is_same_goal = match self.seen {
            Some((revision, seen, outcome)) if (revision, seen) == (map.revision(), goal) => {
                return outcome;
            }
            seen => seen.is_some_and(|(_, seen, outcome)| seen == goal && outcome.is_ok()),
        };

        let (stance, driven) = (self.stance(), self.walker.walked());
        let at = stance.place.at;
        let here = if std::mem::take(&mut self.is_bare) {
            map.place(at)
        } else {
            at.on(self.walker.storey())
        };
        let mut is_open = false;
        let found = self.vehicle.course_on(map, [here, goal.place()], |rig| {
            is_open = is_same_goal && rig.drive(stance, self.haul.course.after(driven)).is_some();
            rig.go_on(stance, goal)
        });
        let to_beat = self.walker.remaining() - self.vehicle.steering.radius;

        let is_kept = is_open && found.as_ref().ok().is_none_or(|new| new.length() > to_beat);
        let outcome = if is_kept { Ok(()) } else { found.as_ref().map(|_| ()).map_err(|&why| why) };
        if !is_kept {
            let haul = found.map(|course| Haul::new(&self.vehicle, stance, course));
            self.haul = haul.unwrap_or_else(|_| Haul::parked(stance));
            let mut path = self.haul.course.to_path(stance.place.at);
            map.label(&mut path, here);
            outcome.inspect_err(|_| path.mark_partial()).ok();
            self.walker.follow(path);
        }
        self.seen = Some((map.revision(), goal, outcome));
        outcome
    }

    /// Drives on, and returns the new position of the rear axle.
    pub fn advance(&mut self, seconds: f64) -> Point {
        self.walker.advance(seconds);
        let stance = self.stance();
        self.joints.clear();
        self.joints.extend(self.vehicle.joints(&stance));
        stance.place.at
    }

    /// Changes the speed. Zero pauses.
    ///
    /// # Errors
    /// If the speed is negative or not a finite number.
    pub fn set_speed(&mut self, speed: f64) -> Result<(), Error> {
        self.walker.set_speed(speed)
    }

    /// The way it faces, as a unit vector, also while it stands or reverses.
    pub fn heading(&self) -> Point {
        self.stance().place.facing
    }

    /// The nose, the rear axle, and the axle of each trailer. A disc has one: its center.
    pub fn joints(&self) -> &[Point] {
        &self.joints
    }

    /// Its path, and how far along that it is.
    pub fn walker(&self) -> &Walker {
        &self.walker
    }

    fn stance(&self) -> Stance {
        let driven = if self.walker.has_arrived() {
            self.haul.course.length()
        } else {
            self.walker.walked()
        };
        self.haul.stance_at(&self.vehicle, driven)
    }
}
