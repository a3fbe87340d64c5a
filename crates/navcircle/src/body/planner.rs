//! All that can be asked for a body, of whichever kind it is.

use super::course::{Course, Place, Stride};
use super::curves::Steering;
use super::jointed::{Destination, Fit, Lying, Track};
use super::room::{Capsule, Room};
use super::way::Way;
use super::wheeled::{Haul, Rig, Stance, Vehicle};
use crate::{NoPath, Point, Pose};

/// A body draws aside on arcs this many times as wide as its tightest.
const GENTLE: f64 = 1.5;

/// Where a body is sent.
#[derive(Clone, Debug)]
pub(crate) enum Goal {
    /// Only a vehicle minds the heading.
    Pose(Pose),
    Along(Course),
}

/// Why there is no way, and the way to as near as the body gets.
pub(crate) type Shortfall = (NoPath, Option<Box<Way>>);

/// A body's measures, the room that it has, and how hard to search.
#[derive(Clone, Copy)]
pub(crate) struct Planner<'a> {
    pub room: Room<'a>,
    pub budget: usize,
    pub radius: f64,
    pub lengths: &'a [f64],
    pub hinge_limit: Option<f64>,
    /// None for a jointed body.
    pub vehicle: Option<&'a Vehicle>,
}

/// A way, and how far along it a body is.
pub(crate) type Underway<'a> = (&'a Way, f64);

impl<'a> Planner<'a> {
    pub fn among(self, others: &'a [Capsule]) -> Self {
        Self { room: self.room.among(others), ..self }
    }

    pub fn within(self, budget: usize) -> Self {
        Self { budget, ..self }
    }

    fn fit(&self) -> Fit<'a> {
        Fit::new(self.room, self.radius, self.lengths, self.hinge_limit).within(self.budget)
    }

    fn rig<'v>(&self, vehicle: &'v Vehicle) -> Rig<'v>
    where
        'a: 'v,
    {
        Rig::new(vehicle, self.room).within(self.budget)
    }

    pub fn turning_radius(&self) -> f64 {
        self.vehicle.map_or_else(|| self.fit().turning, |vehicle| vehicle.steering.radius)
    }

    /// At rest, at a point on the floor, facing as nearly along a unit vector as there is room for.
    pub fn lay_out(&self, at: Point, facing: Point) -> Option<Way> {
        match self.vehicle {
            Some(vehicle) => {
                self.rig(vehicle).stances_at(at, facing).next().map(|it| parked(vehicle, it))
            }
            None => self.fit().lay_out(at, facing).map(|lying| Way::Rails(Track::parked(lying))),
        }
    }

    /// At rest where a body of the `old` lengths is, if it fits there as it is now.
    pub fn refit(&self, (way, at): Underway, old: &[f64]) -> Option<Way> {
        match (way, self.vehicle) {
            (Way::Rails(track), None) => {
                let lying = track.lying(at, old);
                let kept = lying.at - lying.rail.tail(lying.at, old);
                self.fit().refit(&lying, kept).map(|lying| Way::Rails(Track::parked(lying)))
            }
            (Way::Wheels(was, haul), Some(vehicle)) => {
                let stance = was.for_more_trailers(haul.stance_at(was, at));
                let fits =
                    self.room.is_on_the_floor(stance.place.at) && self.rig(vehicle).fits(&stance);
                fits.then(|| parked(vehicle, stance))
            }
            _ => None,
        }
    }

    /// At rest where it is, so that its links no longer swing out into the others as it sets off.
    pub fn pull_taut(&self, (way, at): Underway) -> Option<Way> {
        let Way::Rails(track) = way else { return None };
        Some(Way::Rails(Track::parked(self.fit().pull_taut(&track.lying(at, self.lengths))?)))
    }

    pub fn go_to(&self, from: Underway, goal: &Goal) -> Result<Way, Shortfall> {
        let on_rails = |fit: Fit, lying| {
            let destination = match goal {
                Goal::Pose(pose) => Destination::Point(pose.position),
                Goal::Along(course) => {
                    let path = course.to_path(course.start().at);
                    Destination::Along(fit.flatten(&path, 1e-3).map_err(|why| (why, None))?)
                }
            };
            fit.go_on(&lying, &destination)
        };
        self.either(from, on_rails, |rig, stance| match goal {
            Goal::Pose(pose) => rig.go_on(stance, *pose),
            Goal::Along(course) => rig.follow(stance, course),
        })
    }

    /// To the end of its present way, round the others.
    pub fn go_round(&self, (way, at): Underway, goal: &Goal) -> Option<Way> {
        if let Way::Rails(track) = way
            && let Some(ahead) = track.last_stretch(at)
        {
            let way = self.fit().go_round(&track.lying(at, self.lengths), ahead).ok();
            return way.map(Way::Rails).filter(|way| self.is_true(way));
        }
        self.go_to((way, at), goal).ok()
    }

    /// To any place where no link touches `zone`.
    pub fn leave(&self, from: Underway, zone: &[Capsule]) -> Option<Way> {
        let on_rails = |fit: Fit, lying| fit.leave(&lying, zone).map_err(|why| (why, None));
        self.either(from, on_rails, |rig, stance| rig.leave(stance, zone, None)).ok()
    }

    /// A short way that gets as far as it can along a unit vector, up to about `far`.
    pub fn steer(&self, from: Underway, way: Point, far: f64) -> Option<Way> {
        let on_rails =
            |fit: Fit, lying| fit.steer(&lying, way, far).ok_or((NoPath::Unreachable, None));
        self.either(from, on_rails, |rig, stance| rig.steer(stance, way, far)).ok()
    }

    /// The distance in which it draws aside by `offset`.
    pub fn ramp(&self, offset: f64) -> f64 {
        2.2 * (GENTLE * self.turning_radius() * offset.abs()).sqrt() + offset.abs()
    }

    /// Its present way, but `offset` to the left of that until it has gone at least `least`, and
    /// `most` if there is room.
    pub fn draw_aside(
        &self,
        (way, at): Underway,
        offset: f64,
        [least, most]: [f64; 2],
    ) -> Option<Way> {
        let ((stop, is_reverse), ramp) = (way.next_stop(at), self.ramp(offset));
        let held = most.min(stop - at - ramp);
        (!is_reverse && held >= least.max(ramp)).then_some(())?;
        let steering = Steering { radius: GENTLE * self.turning_radius(), reverse_cost: None };
        let aside = |held: f64| {
            let parts = ((held - ramp) / ramp.max(steering.radius)).floor().clamp(1.0, 64.0);
            let stations = (0..=parts as u32)
                .map(|part| (ramp + (held - ramp) * f64::from(part) / parts, offset));
            let (mut from, mut strides) = (way.leader_at(at, self.lengths), Vec::<Stride>::new());
            for (distance, offset) in stations.chain([(held + ramp, 0.0)]) {
                let Place { at: on, facing } = way.leader_at(at + distance, self.lengths);
                let to = Place::new(on + facing.perp() * offset, facing);
                // Outside a bend it turns as the way does, and may have to inside.
                let mut curves = [steering, Steering { radius: self.turning_radius(), ..steering }]
                    .into_iter()
                    .filter_map(|steering| steering.curves::<1>(from, to.at, Some(facing)).next());
                let curve = curves
                    .find(|curve| curve.cost <= 1.3 * from.at.distance(to.at) + 1e-6 * ramp)?;
                strides.extend(curve.strides(std::mem::replace(&mut from, to)));
            }
            match way {
                Way::Rails(track) => {
                    self.fit().splice(track, at, &strides, at + held + ramp).map(Way::Rails)
                }
                Way::Wheels(vehicle, haul) => {
                    let (stance, course) = (haul.stance_at(vehicle, at), &haul.course);
                    let course = Course::new(
                        strides.into_iter().chain(course.after(at + held + ramp)),
                        course.end,
                    );
                    self.rig(vehicle).drive(stance, course.strides().iter().copied())?;
                    Some(Way::Wheels(vehicle.clone(), Haul::new(vehicle, stance, course)))
                }
            }
        };
        aside(held).or_else(|| aside(least.max(ramp))).filter(|way| self.is_true(way))
    }

    fn is_true(&self, way: &Way) -> bool {
        self.room.bears_out(way.ahead(0.0), self.radius)
    }

    fn either(
        &self,
        (way, at): Underway,
        on_rails: impl FnOnce(Fit, Lying) -> Result<Track, (NoPath, Option<Track>)>,
        on_wheels: impl FnOnce(Rig, Stance) -> Result<Course, NoPath>,
    ) -> Result<Way, Shortfall> {
        let found = match way {
            Way::Rails(track) => on_rails(self.fit(), track.lying(at, self.lengths))
                .map(Way::Rails)
                .map_err(|(why, nearest)| (why, nearest.map(Way::Rails).map(Box::new))),
            Way::Wheels(vehicle, haul) => {
                let stance = haul.stance_at(vehicle, at);
                let course = on_wheels(self.rig(vehicle), stance).map_err(|why| (why, None))?;
                Ok(Way::Wheels(vehicle.clone(), Haul::new(vehicle, stance, course)))
            }
        };
        match found {
            Ok(way) if !self.is_true(&way) => Err((NoPath::SearchLimit, None)),
            found => found.map_err(|(why, nearest)| (why, nearest.filter(|way| self.is_true(way)))),
        }
    }
}

fn parked(vehicle: &Vehicle, stance: Stance) -> Way {
    Way::Wheels(vehicle.clone(), Haul::parked(stance))
}
