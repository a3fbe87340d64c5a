//! A member's nearest neighbors, in order.

use super::presence::Presence;
use super::step::Scene;
use crate::Point;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Neighbor {
    /// The unit vector toward it.
    pub toward: Point,
    /// The distance between the rims: negative where they overlap.
    pub gap: f64,
    pub index: u32,
}

/// How far to look, as gaps between rims.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lookout {
    /// Everyone within this is wanted, however many they are.
    pub least: f64,
    /// Where to look first.
    pub guess: f64,
    pub most: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Neighbors {
    pub found: Vec<u32>,
    unsorted: Vec<Neighbor>,
    keys: Vec<u64>,
    pub nearest: Vec<Neighbor>,
}

impl Neighbors {
    /// Finds the nearest of those whom `me` avoids, and returns the guess for next time.
    #[inline]
    pub fn find(&mut self, me: &Presence, scene: &Scene, lookout: Lookout) -> f64 {
        let wanted = scene.options.neighbors;
        let most = lookout.most.max(lookout.least);
        let mut sight = lookout.guess.max(lookout.least).min(most);
        loop {
            self.measure(me, scene, sight);
            if self.unsorted.len() >= wanted || sight >= most {
                break;
            }
            sight = (1.5 * sight + me.radius).min(most);
        }
        self.sort(me.radius);
        let Some(last) = self.nearest.get(wanted - 1).map(|last| last.gap) else { return most };
        let kept = self.nearest.iter().rposition(|other| other.gap <= lookout.least);
        self.nearest.truncate(wanted.max(kept.map_or(0, |last| last + 1)));
        last + 0.06 * (last + 2.0 * me.radius)
    }

    #[inline]
    fn measure(&mut self, me: &Presence, scene: &Scene, sight: f64) {
        self.unsorted.clear();
        self.unsorted.reserve(128);
        for &index in scene.grid.near(me.position, me.radius + sight, &mut self.found) {
            let other = &scene.presences[index as usize];
            let offset = other.nearest(me.position) - me.position;
            let distance = offset.length();
            let gap = distance - me.radius - other.radius;
            if gap <= sight && me.heeds(other) {
                let toward =
                    if distance > 0.0 { offset * (1.0 / distance) } else { parting(me, other) };
                self.unsorted.push(Neighbor { toward, gap, index });
            }
        }
    }

    #[inline]
    fn sort(&mut self, radius: f64) {
        self.keys.clear();
        self.keys.reserve(128);
        self.keys.extend((0..).zip(&self.unsorted).map(|(number, neighbor): (u64, _)| {
            // Positive floats are in the order of their bits.
            u64::from(((neighbor.gap + 2.0 * radius).max(0.0) as f32).to_bits()) << 32 | number
        }));
        self.keys.sort_unstable();
        self.nearest.clear();
        self.nearest.reserve(128);
        self.nearest.extend(self.keys.iter().map(|&key| self.unsorted[key as u32 as usize]));
    }
}

/// The direction between two members on exactly the same point, as if each stood a hair off it on
/// a sunflower's spiral. A whole heap then parts outward.
#[cold]
fn parting(me: &Presence, other: &Presence) -> Point {
    const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
    let seed =
        |slot: u32| Point::from_angle(f64::from(slot) * GOLDEN_ANGLE) * f64::from(slot).sqrt();
    (seed(other.slot) - seed(me.slot)).unit()
}
