//! Members that are sent to the same spot.
//!
//! If each made for the spot itself, the first would stop on it and the rest pile up on one side.
//! So a party marches in formation until its middle is on the spot, and only then closes up.

use std::f64::consts::TAU;

use crate::crowd::avoiding::GIVE;
use crate::crowd::state::{Presence, Stance};
use crate::geometry::at_most;
use crate::saved::saved_variants;
use crate::{Agent, NavMap, Point};

/// The directions in which the room round a spot is measured.
const RAYS: usize = 12;

/// The share of a gathering's disc that its members cover.
const PACKING: f64 = 0.55;

/// A party closes up once its middle is within this share of its radius from the spot.
const CENTERED: f64 = 0.15;

/// The factor by which a marching party means to shrink.
const TIGHTEN: f64 = 0.8;

/// The fewest members that march in formation.
const LEAST_PARTY: u32 = 6;

/// A member's part among those who are sent to the same spot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::crowd) enum Party {
    /// It has met none of them.
    #[default]
    None,
    Joined,
    /// Heading for its place in the formation.
    Marching,
    /// It got to that place: the march is over for all.
    Halted,
}

saved_variants!(Party { None, Joined, Marching, Halted });

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::crowd) struct Gathering {
    spot: Point,
    count: u32,
    /// The sum of the squared radii.
    area: f64,
    /// The sum of the positions from the spot, each times its squared radius.
    moment: Point,
    /// The part of the area that has come to rest.
    resting_area: f64,
    pub has_settled: bool,
}

impl Gathering {
    /// The radius of the disc that all of it will fill.
    pub fn radius(&self) -> f64 {
        (self.area / PACKING).sqrt()
    }

    /// How far out the next to come may settle. Were that the whole radius from the start, a file
    /// would settle as a file.
    pub fn frontier(&self) -> f64 {
        ((0.8 * self.resting_area + 0.2 * self.area) / PACKING).sqrt()
    }

    /// The share by which it has to reach further, because walls take some of its disc.
    pub fn cramping(&self, map: &NavMap, keys: u64) -> f64 {
        let room: [f64; RAYS] = std::array::from_fn(|ray| {
            let far =
                Point::from_angle(TAU * (ray as f64 + 0.5) / RAYS as f64) * (4.0 * self.radius());
            let hit = map.sweep(self.spot, self.spot + far, Agent::new(0.0).with_keys(keys));
            hit.map_or(4.0, |hit| hit.distance / self.radius())
        });
        let floor_within =
            |reach: f64| room.iter().map(|room| room.min(reach).powi(2)).sum::<f64>() / RAYS as f64;
        (0..30)
            .map(|tenths| f64::from(tenths) * 0.1)
            .find(|more| floor_within(1.0 + more) >= 1.0)
            .unwrap_or(3.0)
    }

    /// Where the member at `position` should head for, while the party is marching.
    pub fn place_in_formation(&self, position: Point) -> Option<Point> {
        if self.has_settled || self.count < LEAST_PARTY {
            return None;
        }
        let off_center = self.moment / self.area;
        let place = at_most(position - self.spot - off_center, self.radius()) * TIGHTEN;
        (off_center.length() > CENTERED * self.radius()).then_some(self.spot + place)
    }
}

/// All gatherings, in the order of their spots' bits.
#[derive(Clone, Debug, Default)]
pub(in crate::crowd) struct Gatherings(Vec<Gathering>);

impl Gatherings {
    pub fn clear(&mut self) {
        self.0.clear();
        self.0.reserve(64);
    }

    #[inline]
    pub fn count(&mut self, member: &Presence) {
        if member.party == Party::None && member.stance != Stance::Gathered {
            return;
        }
        let index = self.find(member.spot).unwrap_or_else(|index| {
            self.0.insert(index, Gathering { spot: member.spot, ..Gathering::default() });
            index
        });
        let (gathering, area) = (&mut self.0[index], member.radius * member.radius);
        gathering.count += 1;
        gathering.area += area;
        gathering.resting_area += if member.is_resting() { area } else { 0.0 };
        gathering.moment += (member.position - member.spot) * area;
        gathering.has_settled |= member.is_resting() || member.party == Party::Halted;
    }

    pub fn at(&self, spot: Point) -> Gathering {
        self.find(spot).map(|index| self.0[index]).unwrap_or_default()
    }

    fn find(&self, spot: Point) -> Result<usize, usize> {
        let bits = |point: Point| [point.x.to_bits(), point.y.to_bits()];
        self.0.binary_search_by_key(&bits(spot), |gathering| bits(gathering.spot))
    }
}

/// Whether `other` has taken the spot that `me` is sent to, or rests nearer to it for want of room.
#[inline]
pub(in crate::crowd) fn is_mate(me: &Presence, other: &Presence) -> bool {
    let width = (1.0 - GIVE) * (me.radius + other.radius);
    let to_spot = |point: Point| (point - me.spot).length_squared();
    let is_parked = other.is_firm() && other.intent == Point::ZERO;
    let shares_spot =
        to_spot(other.spot) < width * width && to_spot(other.position) < to_spot(me.position);
    (other.is_resting() || is_parked) && shares_spot
        || is_parked && to_spot(other.nearest(me.spot)) < width * width
}
