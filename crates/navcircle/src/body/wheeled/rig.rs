//! How a vehicle and its trailers move, and whether they fit while they do.

use super::Vehicle;
use crate::Point;
use crate::body::course::{Place, Stride};
use crate::body::room::{Capsule, Room};
use crate::limits::{MAX_POSES, MAX_TRAILERS};
use crate::saved::saved_fields;

/// Trailers are followed in steps of this share of the shortest, or of the turning radius.
const STEP: f64 = 0.125;

/// A trailer whose hinge has a smaller sine than this is in line.
const IN_LINE: f64 = 1e-9;

/// The pose of a whole vehicle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stance {
    pub place: Place,
    /// The way that each trailer faces.
    pub trailers: [Point; MAX_TRAILERS],
}

saved_fields!(Stance { place, trailers });

impl Stance {
    pub fn straight_at(at: Point, facing: Point) -> Self {
        Self::straight(Place::new(at, facing))
    }

    pub fn straight(place: Place) -> Self {
        Self { place, trailers: [place.facing; MAX_TRAILERS] }
    }
}

impl Vehicle {
    /// The nose if it has links, the rear axle, and the axle of each trailer.
    pub(crate) fn joints(&self, stance: &Stance) -> impl Iterator<Item = Point> {
        let has_links = self.length > 0.0 || !self.trailers.is_empty();
        let nose = has_links.then(|| stance.place.ahead(self.length));
        nose.into_iter().chain([stance.place.at]).chain(self.trailer_axles(stance))
    }

    /// The stance with any further trailers straight behind the last.
    pub(crate) fn for_more_trailers(&self, mut stance: Stance) -> Stance {
        let last = stance.trailers[..self.trailers.len()].last().copied();
        stance.trailers[self.trailers.len()..].fill(last.unwrap_or(stance.place.facing));
        stance
    }

    fn trailer_axles(&self, stance: &Stance) -> impl Iterator<Item = Point> {
        self.trailers.iter().zip(&stance.trailers).scan(stance.place.at, |axle, (&length, &way)| {
            *axle -= way * length;
            Some(*axle)
        })
    }

    /// The stance once the axle has made a short move to `place`.
    ///
    /// A trailer's axle moves along the mean of the ways that it faces before and after. For a
    /// length L and a move m of its hitch, that mean is along 2L · before + m. The rule is the same
    /// backward in time, so a vehicle that backs up retraces its tracks.
    pub(super) fn towed(&self, stance: &Stance, place: Place) -> Stance {
        let (mut towed, mut moved) = (Stance { place, ..*stance }, place.at - stance.place.at);
        for (way, &length) in towed.trailers.iter_mut().zip(&self.trailers) {
            let (before, mean) = (*way, *way * (2.0 * length) + moved);
            *way = (mean * (2.0 * mean.dot(before)) - before * mean.length_squared()).unit();
            moved -= (*way - before) * length;
        }
        towed
    }

    /// The stances along a stride, each with the distance to it, near enough together to tow by.
    pub(super) fn stances(
        &self,
        mut stance: Stance,
        stride: Stride,
    ) -> impl Iterator<Item = (f64, Stance)> {
        let (length, mut done) = (stride.length.abs(), 0.0);
        let shortest = self.trailers.iter().copied().fold(f64::MAX, f64::min);
        let step = STEP * shortest.min(1.0 / stride.curvature.abs());
        let step = length / (length / step.min(self.step().max(0.1 * STEP * shortest))).ceil();
        std::iter::from_fn(move || {
            (done < length).then(|| {
                let mut ways = stance.trailers[..self.trailers.len()].iter();
                let stays_rigid = self.trailers.is_empty()
                    || stride.curvature == 0.0
                        && ways.all(|way| way.cross(stride.from.facing).abs() < IN_LINE);
                done = if stays_rigid || done + 1.5 * step > length { length } else { done + step };
                let place = stride.place_at(done);
                stance =
                    if stays_rigid { Stance::straight(place) } else { self.towed(&stance, place) };
                (done, stance)
            })
        })
    }

    pub(super) fn step(&self) -> f64 {
        STEP * self.trailers.iter().copied().fold(self.steering.radius, f64::min)
    }

    /// How far the trailers cut inside a turn on which the last one goes round the turning circle.
    pub(super) fn inset(&self) -> f64 {
        let squares: f64 = self.trailers.iter().map(|length| length * length).sum();
        (self.steering.radius * self.steering.radius + squares).sqrt() - self.steering.radius
    }

    /// From the nose to the last axle, when straight.
    pub(crate) fn full_length(&self) -> f64 {
        self.length + self.trailers.iter().sum::<f64>()
    }
}

/// A vehicle, and the room that it has to fit.
#[derive(Clone, Copy)]
pub(crate) struct Rig<'a> {
    pub vehicle: &'a Vehicle,
    pub room: Room<'a>,
    /// How many poses a search may try.
    pub budget: usize,
    /// How far the nose is ahead of the axle. Negative for a search that goes back in time.
    pub(super) nose: f64,
}

impl<'a> Rig<'a> {
    pub fn new(vehicle: &'a Vehicle, room: Room<'a>) -> Self {
        Self { vehicle, room, budget: MAX_POSES, nose: vehicle.length }
    }

    pub fn within(self, budget: usize) -> Self {
        Self { budget, ..self }
    }

    /// See [`Stride::mirrored`].
    pub(super) fn mirrored(self) -> Self {
        Self { nose: -self.nose, ..self }
    }

    pub(super) fn turning_radius(&self) -> f64 {
        self.vehicle.steering.radius
    }

    pub(super) fn tractor(&self, place: Place) -> Capsule {
        Capsule::new(place.at, place.ahead(self.nose), self.vehicle.radius())
    }

    pub(super) fn links(&self, stance: &Stance) -> impl Iterator<Item = Capsule> {
        let trailers = self.vehicle.trailer_axles(stance).scan(stance.place.at, |hitch, axle| {
            Some(Capsule::new(axle, std::mem::replace(hitch, axle), self.vehicle.radius()))
        });
        std::iter::once(self.tractor(stance.place)).chain(trailers)
    }

    pub fn fits(&self, stance: &Stance) -> bool {
        self.links(stance).all(|link| self.room.holds(link))
    }

    /// The stance after these strides, if it can drive them.
    pub fn drive(&self, from: Stance, mut strides: impl Iterator<Item = Stride>) -> Option<Stance> {
        strides.try_fold(from, |stance, stride| self.stride(stance, stride))
    }

    pub(super) fn stride(&self, from: Stance, stride: Stride) -> Option<Stance> {
        let tractor = self.tractor(stride.from);
        let is_clear = if stride.curvature == 0.0 {
            let reach = [0.0, self.nose, stride.length, stride.length + self.nose].into_iter();
            let ends = [f64::min, f64::max].map(|pick| reach.clone().fold(0.0, pick));
            let [back, front] = ends.map(|end| stride.from.ahead(end));
            self.room.holds(Capsule::new(back, front, tractor.radius))
        } else {
            stride.curvature.abs() * self.turning_radius() <= 1.0 + 1e-9
                && self.room.holds_turning(tractor, stride.center(), stride.turn())
        };
        if !is_clear {
            return None;
        }
        if self.vehicle.trailers.is_empty() {
            return Some(Stance::straight(stride.end()));
        }
        let least_cosine = libm::cos(self.vehicle.hinge_limit);
        self.vehicle.stances(from, stride).try_fold(from, |before, (_, after)| {
            self.trailers_follow(&before, &after, least_cosine).then_some(after)
        })
    }

    /// Whether the trailers get from one stance to the next without a jackknife or a scrape.
    fn trailers_follow(&self, before: &Stance, after: &Stance, least_cosine: f64) -> bool {
        let ways = &after.trailers[..self.vehicle.trailers.len()];
        let ahead = std::iter::once(&after.place.facing).chain(ways);
        let mut moves = self.links(before).zip(self.links(after)).skip(1);
        ways.iter().zip(ahead).all(|(way, ahead)| way.dot(*ahead) >= least_cosine)
            && moves.all(|(old, new)| {
                // What it sweeps bulges past both poses by less than a move times the turn.
                let (old, Capsule { spine: new, radius, .. }) = (old.spine, new);
                let turn = old.span().cross(new.span()).abs() / new.span().length_squared();
                let radius = radius + 0.3 * turn * old.to.distance(new.to);
                self.room.holds(Capsule::along(new, radius))
                    && self.room.holds(Capsule::new(old.from, new.from, radius))
            })
            && self.links(after).enumerate().skip(3).all(|(index, link)| {
                let mut earlier = self.links(after).take(index - 2);
                !earlier.any(|other| {
                    other.spine.gap(link.spine) < link.radius.min(link.spine.span().length())
                })
            })
    }

    /// The curvature that takes the vehicle toward `aim`: its axle going forward, and its last
    /// trailer in reverse. There each hinge is steered to the angle that the one behind it needs.
    pub(super) fn steer_toward(&self, stance: &Stance, aim: Point, is_reverse: bool) -> f64 {
        let lengths = if is_reverse { &self.vehicle.trailers[..] } else { &[] };
        let leader = self.leader(stance, is_reverse);
        let mut curvature = leader.curvature_to(aim);
        let sharpest = libm::sin(0.8 * self.vehicle.hinge_limit.min(1.2));
        for (index, &length) in lengths.iter().enumerate().rev() {
            let ahead = index.checked_sub(1).map_or(stance.place.facing, |it| stance.trailers[it]);
            let hinge = stance.trailers[index].cross(ahead);
            // Past this, full lock no longer straightens it.
            let most = sharpest.min(0.75 * length / self.turning_radius());
            let wanted = (curvature * length / Point::new(1.0, curvature * length).length())
                .clamp(-most, most);
            let gain = 2.0 * (1 + lengths.len() - index) as f64;
            curvature = (hinge + gain * (hinge - wanted)) / length;
        }
        curvature
    }

    /// The axle that goes first.
    pub(super) fn leader(&self, stance: &Stance, is_reverse: bool) -> Place {
        let trailers = self.vehicle.trailer_axles(stance).zip(stance.trailers);
        let last = trailers.last().filter(|_| is_reverse);
        last.map_or(stance.place, |(at, facing)| Place::new(at, facing))
    }
}
