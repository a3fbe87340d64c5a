//! A journey of either kind of body, as whoever drives it sees it.

use super::course::{Course, Place};
use super::jointed::{Lying, Split, Track};
use super::room::{Capsule, Swath};
use super::wheeled::{Haul, Stance, Vehicle};
use crate::Point;
use crate::saved::Saved;

/// Poses by distance. The distance only grows, whatever the gear.
#[derive(Clone, Debug)]
pub(crate) enum Way {
    Rails(Track),
    Wheels(Vehicle, Haul),
}

impl Way {
    /// A jointed body at rest on a trail that is given oldest point first.
    pub fn on_trail(trail: Vec<Point>) -> Self {
        Self::Rails(Track::parked(Lying::along(trail)))
    }

    pub fn length(&self) -> f64 {
        match self {
            Self::Rails(track) => track.length(),
            Self::Wheels(_, haul) => haul.course.length(),
        }
    }

    /// The distance at which it next has to stop, and whether it reverses until then.
    pub fn next_stop(&self, distance: f64) -> (f64, bool) {
        match self {
            Self::Rails(track) => track.next_stop(distance),
            Self::Wheels(_, haul) => haul.course.next_stop(distance),
        }
    }

    /// Finds the joints and the links that are part way through a jump. Returns the head of a
    /// jointed body, or the rear axle of a vehicle.
    pub fn pose(
        &self,
        distance: f64,
        lengths: &[f64],
        joints: &mut Vec<Point>,
        splits: &mut Vec<Split>,
    ) -> Place {
        splits.clear();
        match self {
            Self::Rails(track) => {
                track.pose(distance, lengths, joints, splits);
                let back = splits
                    .first()
                    .filter(|split| split.link == 0)
                    .map_or(joints[1], |split| split.exit);
                Place::new(joints[0], (joints[0] - back).unit())
            }
            Self::Wheels(vehicle, haul) => {
                let stance = haul.stance_at(vehicle, distance);
                joints.clear();
                joints.extend(vehicle.joints(&stance));
                stance.place
            }
        }
    }

    /// Where the end that leads will be at `distance`, and the way in which it will be going.
    pub fn leader_at(&self, distance: f64, lengths: &[f64]) -> Place {
        match self {
            Self::Rails(track) => track.leader_at(distance, lengths),
            Self::Wheels(_, haul) => {
                let place = haul.course.place_at(distance);
                if self.next_stop(distance).1 { place.turned_round() } else { place }
            }
        }
    }

    /// Lists the floor that it newly covers from one distance to another.
    pub fn sweep(&self, from: f64, to: f64, lengths: &[f64], radius: f64, swaths: &mut Vec<Swath>) {
        match self {
            Self::Rails(track) => track.sweep(from, to, lengths, radius, swaths),
            Self::Wheels(vehicle, haul) => haul.sweep(vehicle, from, to, |from, to, reached| {
                swaths.push(Swath { capsule: Capsule::new(from, to, radius), reached });
            }),
        }
    }

    /// The points that it has yet to pass.
    pub fn ahead(&self, distance: f64) -> impl Iterator<Item = Point> + '_ {
        let (track, haul) = match self {
            Self::Rails(track) => (Some(track), None),
            Self::Wheels(_, haul) => (None, Some(haul)),
        };
        let on_rails =
            track.into_iter().flat_map(move |track| track.ahead(distance)).map(|it| it.0);
        let strides = haul.into_iter().flat_map(move |haul| haul.course.after(distance));
        on_rails.chain(strides.flat_map(|stride| stride.points(0.2)))
    }

    /// Standing still as it stands at `distance`.
    pub fn parked(&self, distance: f64, lengths: &[f64]) -> Self {
        match self {
            Self::Rails(track) => Self::Rails(Track::parked(track.lying(distance, lengths))),
            Self::Wheels(vehicle, haul) => {
                Self::Wheels(vehicle.clone(), Haul::parked(haul.stance_at(vehicle, distance)))
            }
        }
    }

    /// With its head just out of a jump that begins where this way ends. Vehicles take no jumps.
    pub fn jumped(&self, exit: Point, lengths: &[f64]) -> Option<Self> {
        let Self::Rails(track) = self else { return None };
        Some(Self::Rails(Track::parked(track.jumped(exit, lengths))))
    }
}

impl Saved for Way {
    fn save(&self, bytes: &mut Vec<u8>) {
        matches!(self, Self::Wheels(..)).save(bytes);
        match self {
            Self::Rails(track) => track.save(bytes),
            Self::Wheels(vehicle, haul) => {
                vehicle.save(bytes);
                haul.start().save(bytes);
                haul.course.save(bytes);
            }
        }
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        if !bool::load(bytes)? {
            return Track::load(bytes).filter(Track::is_sound).map(Self::Rails);
        }
        let (vehicle, start, course) =
            (Vehicle::load(bytes)?, Stance::load(bytes)?, Course::load(bytes)?);
        let haul = Haul::restore(&vehicle, start, course)?;
        Some(Self::Wheels(vehicle, haul))
    }
}
