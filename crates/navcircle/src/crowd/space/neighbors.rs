//! A member's nearest neighbors, in order.

use crate::Point;
use crate::crowd::space::Surroundings;
use crate::crowd::state::Presence;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Neighbor {
    /// The unit vector toward it.
    pub toward: Point,
    /// The distance between the rims: negative where they overlap.
    pub gap: f64,
    pub index: u32,
}

/// How far to look, as gaps between rims.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lookout {
    /// Everyone within this is wanted, however many they are: a large member touches many.
    pub least: f64,
    /// Where to look first.
    pub guess: f64,
    pub most: f64,
}

/// Up to this many neighbors are sorted by counting, for each, those that are nearer. That takes
/// more comparisons than a sort, but they go four at a time and none of them is a branch.
const FEW: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Neighbors {
    pub found: Vec<u32>,
    /// These two only ever grow, so that filling them needs no branch.
    unsorted: Vec<Neighbor>,
    sorted: Vec<Neighbor>,
    count: usize,
}

impl Neighbors {
    /// What was last found.
    #[inline]
    pub fn nearest(&self) -> &[Neighbor] {
        &self.sorted[..self.count]
    }

    /// Finds the nearest of those whom `me` avoids, and returns the guess for next time.
    #[inline]
    pub fn find(&mut self, me: &Presence, scene: &Surroundings, lookout: Lookout) -> f64 {
        let wanted = scene.options.neighbors;
        let most = lookout.most.max(lookout.least);
        let mut sight = lookout.guess.max(lookout.least).min(most);
        loop {
            self.measure(me, scene, sight);
            if self.count >= wanted || sight >= most {
                break;
            }
            sight = (1.25 * sight + me.radius).min(most);
        }
        self.sort(me.radius);
        let Some(last) = self.nearest().get(wanted - 1).map(|last| last.gap) else { return most };
        self.count = wanted
            + self.nearest()[wanted..].iter().take_while(|other| other.gap < lookout.least).count();
        last + 0.03 * (last + 2.0 * me.radius)
    }

    #[inline]
    fn measure(&mut self, me: &Presence, scene: &Surroundings, sight: f64) {
        let near = scene.near(me.place(), me.radius + sight, &mut self.found);
        if self.unsorted.len() < near.len().max(FEW) {
            self.unsorted.resize(2 * near.len().max(128), Neighbor::default());
            self.sorted.clone_from(&self.unsorted);
        }
        let mut count = 0;
        for &index in near {
            let other = &scene.presences[index as usize];
            let offset = other.nearest(me.position) - me.position;
            let distance = offset.length();
            let gap = distance - me.radius - other.radius;
            let is_other = other.slot != me.slot;
            let toward = if (distance == 0.0) & is_other {
                parting(me, other)
            } else {
                offset * (1.0 / distance)
            };
            self.unsorted[count] = Neighbor { toward, gap, index };
            count += usize::from(is_other & (gap <= sight) & (me.avoids & other.groups != 0));
        }
        self.count = count;
    }

    #[inline]
    fn sort(&mut self, radius: f64) {
        let unsorted = &self.unsorted[..self.count];
        if self.count > FEW {
            self.sorted[..self.count].copy_from_slice(unsorted);
            return self.sorted[..self.count]
                .sort_unstable_by(|a, b| a.gap.total_cmp(&b.gap).then(a.index.cmp(&b.index)));
        }
        // Positive floats are in the order of their bits, and the last four make each key unique.
        let mut keys = [i32::MAX; FEW];
        for (number, (key, neighbor)) in (0..).zip(keys.iter_mut().zip(unsorted)) {
            *key = ((neighbor.gap + 2.0 * radius) as f32).to_bits() as i32 & !15 | number;
        }
        for (key, neighbor) in keys.iter().zip(unsorted) {
            let nearer: i32 = keys.iter().map(|other| i32::from(other < key)).sum();
            self.sorted[nearer as usize] = *neighbor;
        }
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
