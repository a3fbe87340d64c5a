//! Putting a vehicle's course together.
//!
//! A search gets out of a tight place far sooner than into one. So a manoeuvre at the goal is found
//! first, back in time from there to the guide, and then one from the start that joins the result.

use std::f64::consts::TAU;

use super::Pose;
use super::dock::Dock;
use super::guide::Guide;
use super::rig::{Rig, Stance};
use super::search::{Aim, Search};
use crate::body::course::{Course, Place};
use crate::body::curves::Steering;
use crate::body::room::Capsule;
use crate::{NoPath, Point};

/// The headings that are tried where any will do.
const HEADINGS: u32 = 16;

/// The most poses for each try that has another to fall back on.
const FIRST_TRY: usize = 400;

impl Rig<'_> {
    /// A course for a vehicle that stands straight.
    pub fn set_out(&self, from: Pose, to: Pose) -> Result<Course, NoPath> {
        match from.heading {
            Some(facing) => self.go_on(Stance::straight(Place::new(from.position, facing)), to),
            None => self.plan(from.position, None, to),
        }
    }

    pub fn go_on(&self, from: Stance, to: Pose) -> Result<Course, NoPath> {
        self.plan(from.place.at, Some(from), to)
    }

    /// A course to the start of the game's own, and along that wherever the vehicle can drive it.
    pub fn follow(&self, from: Stance, given: &Course) -> Result<Course, NoPath> {
        let Place { at, facing } = given.start();
        let lead =
            self.within(self.budget / 2).go_on(from, Pose::new(at, facing)).unwrap_or_default();
        let course = Course::new(lead.strides().iter().chain(given.strides()).copied(), given.end);
        if is_at(from.place, course.start())
            && self.drive(from, course.strides().iter().copied()).is_some()
            && course.is_smooth()
        {
            return Ok(course);
        }
        let mut guide = self.checked(course);
        guide.clear_from = guide.clear_from.max(f64::MIN_POSITIVE);
        self.join(Some(from), Aim::Join(guide, None), None, &mut { self.budget })
    }

    /// A short course that gets as far as it can along a unit vector, up to about `far`.
    pub fn steer(&self, from: Stance, way: Point, far: f64) -> Result<Course, NoPath> {
        let line = way.dot(from.place.at) + far + 2.0 * self.turning_radius();
        let steer =
            |rig: &Rig| rig.join(Some(from), Aim::Toward(way, line), None, &mut { self.budget });
        // It turns round rather than back up, if it has the room.
        let mut forward = self.vehicle.clone();
        forward.steering.reverse_cost = None;
        match steer(&Rig { vehicle: &forward, ..*self }) {
            Ok(course) if way.dot(course.end.at) >= line => Ok(course),
            _ => steer(self),
        }
    }

    /// A course to any place where no link touches `zone`, and all face about `way` if one is given.
    pub fn leave(
        &self,
        from: Stance,
        zone: &[Capsule],
        way: Option<Point>,
    ) -> Result<Course, NoPath> {
        self.join(Some(from), Aim::Leave(zone, way), None, &mut { self.budget })
    }

    /// The ways in which it can stand straight at a point, nearest to `facing` first.
    pub fn stances_at(&self, at: Point, facing: Point) -> impl Iterator<Item = Stance> {
        let turns = (0..HEADINGS)
            .map(|index| f64::from(index.div_ceil(2)) * [-1.0, 1.0][index as usize % 2]);
        let ways = turns.map(move |turn| facing.rotated(turn * TAU / f64::from(HEADINGS)));
        ways.map(move |way| Stance::straight(Place::new(at, way)))
            .filter(|stance| self.fits(stance))
    }

    /// Whether the true storeys bear a course out.
    fn is_true(&self, course: &Course) -> bool {
        self.room.bears_out(
            course.strides().iter().flat_map(|it| it.points(0.05)),
            self.vehicle.radius(),
        )
    }

    fn plan(&self, from: Point, start: Option<Stance>, to: Pose) -> Result<Course, NoPath> {
        let why = match self.plan_at_once(from, start, to) {
            Ok(course) if self.is_true(&course) => return Ok(course),
            Ok(_) => NoPath::SearchLimit,
            Err(why) => why,
        };
        let ([here, middle], ribbons) =
            self.room.halves(to.position, self.vehicle.radius()).ok_or(why)?;
        let rig = |start, ribbon| Rig {
            room: self.room.on(start, ribbon),
            ..self.within(self.budget / 4)
        };
        let (first, second) = (rig(here, &ribbons[0]), rig(middle, &ribbons[1]));
        let there = first.plan(from, start, middle.point.into()).or(Err(why))?;
        let stance = first.drive(
            start.unwrap_or(Stance::straight(there.start())),
            there.strides().iter().copied(),
        );
        let on = second.go_on(stance.ok_or(why)?, to).or(Err(why))?;
        Ok(Course::new(there.strides().iter().chain(on.strides()).copied(), on.end))
    }

    fn plan_at_once(&self, from: Point, start: Option<Stance>, to: Pose) -> Result<Course, NoPath> {
        if !self.room.is_on_the_floor(from) || start.is_some_and(|start| !self.fits(&start)) {
            return Err(NoPath::StartBlocked);
        }
        if let Some(direct) = self.direct(from, start, to).filter(|it| self.is_true(it)) {
            return Ok(direct);
        }
        let goal = to.heading.map(|facing| Place::new(to.position, facing));
        if !self.room.holds(self.tractor(goal.unwrap_or(Place::new(to.position, Point::ZERO)))) {
            return Err(NoPath::GoalBlocked);
        }
        let (guide, mut budget) = (self.guide(from, to.position)?, self.budget);
        match goal {
            None if start.is_none() && guide.clear_from == 0.0 => Ok(guide.course),
            None => self.join(start, Aim::Join(guide, None), None, &mut budget),
            Some(goal) if self.vehicle.trailers.is_empty() => {
                let course = self.back_from(goal, &guide, start, &mut budget)?;
                let aim = Aim::Join(Guide { course, clear_from: 0.0 }, Some(goal.facing));
                self.join(start, aim, None, &mut budget)
            }
            Some(goal) => self.haul_to(goal, &guide, start, &mut budget),
        }
    }

    /// A manoeuvre onto the guide, and the rest of that.
    fn join(
        &self,
        start: Option<Stance>,
        aim: Aim,
        dock: Option<&Dock>,
        budget: &mut usize,
    ) -> Result<Course, NoPath> {
        let mut starts = Vec::from_iter(start);
        if let Aim::Join(guide, _) = &aim {
            let first = guide.course.start();
            let is_lined_up = start.is_none_or(|start| is_at(start.place, first));
            if is_lined_up && guide.clear_from == 0.0 && self.vehicle.trailers.is_empty() {
                return Ok(guide.course.clone());
            }
            starts.extend(self.stances_at(first.at, first.facing).take_while(|_| start.is_none()));
        }
        if starts.is_empty() {
            return Err(NoPath::StartBlocked);
        }
        let mut search = Search::new(self.within(self.budget.min(*budget)), aim);
        search.dock = dock;
        search.run(&starts, budget)
    }

    /// Trailers are known only at the start, so they cannot be followed back from the goal. It tries
    /// briefly to drive in, then to back in, and then searches for any way at all.
    fn haul_to(
        &self,
        goal: Place,
        guide: &Guide,
        start: Option<Stance>,
        budget: &mut usize,
    ) -> Result<Course, NoPath> {
        let from = guide.course.start().at;
        let briefly = self.within(self.budget / 32);
        let drive_to =
            |rig: &Self, goal: Place, guide: &Guide, dock: Option<&Dock>, budget: &mut usize| {
                let aim = Aim::Join(self.lead_in(goal, guide, budget), Some(goal.facing));
                rig.join(start, aim, dock, budget)
            };
        let back_in = |budget: &mut usize| {
            Dock::all(briefly, goal, &guide.course).find_map(|dock| {
                let guide = self.guide(from, dock.staging().at).ok()?;
                drive_to(&briefly, dock.staging(), &guide, Some(&dock), budget).ok()
            })
        };
        drive_to(&briefly, goal, guide, None, budget)
            .or_else(|why| back_in(budget).ok_or(why))
            .or_else(|_| drive_to(self, goal, guide, None, budget))
    }

    /// The guide, ending on `goal` as a disc would drive that is wide enough to stand for the trailers.
    fn lead_in(&self, goal: Place, guide: &Guide, budget: &mut usize) -> Guide {
        let mut disc = self.vehicle.clone();
        let inset = disc.inset();
        disc.trailers.clear();
        disc.steering = Steering { radius: disc.steering.radius + inset, reverse_cost: None };
        let rig = Rig { vehicle: &disc, ..self.within(FIRST_TRY / 4) };
        rig.back_from(goal, guide, None, budget).map_or_else(
            |_| {
                let mut course = guide.course.clone();
                course.end = goal;
                Guide { clear_from: course.length(), course }
            },
            |course| self.checked(course),
        )
    }

    /// The shortest curve of open ground, if it is clear.
    fn direct(&self, from: Point, start: Option<Stance>, to: Pose) -> Option<Course> {
        let steering = self.vehicle.steering;
        let shortest = |from: Place, to: Point, facing: Option<Point>| {
            let strides = steering.curves::<1>(from, to, facing).next()?.strides(from);
            let end = strides.clone().last().map_or(from, |last| last.end());
            Some(Course::new(strides, Place::new(to, facing.unwrap_or(end.facing))))
        };
        let course = match (start, to.heading) {
            (Some(start), facing) => shortest(start.place, to.position, facing)?,
            (None, Some(facing)) => {
                shortest(Place::new(to.position, -facing), from, None)?.mirrored()
            }
            (None, None) => {
                let way =
                    if from == to.position { Point::new(1.0, 0.0) } else { to.position - from };
                shortest(Place::new(from, way.unit()), to.position, None)?
            }
        };
        let start = start.unwrap_or(Stance::straight(course.start()));
        (self.fits(&start) && self.drive(start, course.strides().iter().copied()).is_some())
            .then_some(course)
    }

    /// A course that ends on `goal`, from where the guide begins: as `start` faces if that is near
    /// and can be had soon, and otherwise facing any way. Deducts the poses that it tries.
    fn back_from(
        &self,
        goal: Place,
        guide: &Guide,
        start: Option<Stance>,
        budget: &mut usize,
    ) -> Result<Course, NoPath> {
        let (rig, goal) = (self.mirrored(), Some(Stance::straight(goal.turned_round())));
        let back = guide.course.mirrored();
        let exactly =
            start.filter(|_| back.length() < 8.0 * self.turning_radius()).and_then(|start| {
                let mut course = back.clone();
                course.end = start.place.turned_round();
                let aim = Aim::Join(
                    Guide { clear_from: back.length().max(f64::MIN_POSITIVE), course },
                    Some(-start.place.facing),
                );
                rig.within(FIRST_TRY.min(self.budget / 4)).join(goal, aim, None, budget).ok()
            });
        let anyhow = || rig.join(goal, Aim::Join(rig.checked(back), None), None, budget);
        exactly.map_or_else(anyhow, Ok).map(|course| course.mirrored())
    }
}

fn is_at(place: Place, other: Place) -> bool {
    place.facing.distance(other.facing) < 1e-6
        && place.at.distance(other.at) <= 1e-9 * (1.0 + place.at.length())
}
