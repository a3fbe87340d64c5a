//! An axis, with what stands on it and the caches that speed up searches on it.

use std::sync::{Arc, OnceLock};

use crate::Error;
use crate::axis::{Axis, DeadEnds, Spot, Widths, search_radius};
use crate::saved::Saved;
use crate::scene::{Change, Placed, Scene};
use crate::search::Space;
use crate::tolerance::LEAST_RADIUS;

#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub axis: Axis,
    pub scene: Scene,
    caches: Caches,
}

/// Searches are right without these, and a change to the axis drops them.
#[derive(Clone, Debug, Default)]
struct Caches {
    dead_ends: Option<Arc<DeadEnds>>,
    /// Built again by the first question that cannot do without.
    widths: OnceLock<Arc<Widths>>,
}

impl Layer {
    pub fn new(axis: Axis, scene: Scene) -> Self {
        Self { axis, scene, caches: Caches::default() }
    }

    pub fn has_caches(&self) -> bool {
        self.caches.dead_ends.is_some()
    }

    pub fn build_caches(&mut self) {
        self.caches
            .dead_ends
            .get_or_insert_with(|| Arc::new(DeadEnds::new(&self.axis, LEAST_RADIUS)));
        self.widths();
    }

    pub fn save_caches(&self, bytes: &mut Vec<u8>) {
        self.has_caches().save(bytes);
        if let Some(dead_ends) = &self.caches.dead_ends {
            dead_ends.save(bytes);
            self.widths().save(bytes);
        }
    }

    pub fn load_caches(&mut self, bytes: &mut &[u8]) -> Option<()> {
        if bool::load(bytes)? {
            self.caches.dead_ends = Some(Arc::new(DeadEnds::load(bytes, &self.axis)?));
            self.caches.widths = Arc::new(Widths::load(bytes, &self.axis)?).into();
        }
        Some(())
    }

    /// Fills or empties a slot of the scene. Returns a hash of the repair, if one was needed.
    pub fn fill(&mut self, slot: u32, placed: Option<Placed>) -> Result<Option<u64>, Error> {
        let change = Change::begin(&self.scene, &mut self.axis, slot, placed)?;
        let repaired = change.digest;
        change.keep(&mut self.scene, &mut self.axis);
        if repaired.is_some() {
            self.caches = Caches::default();
        }
        Ok(repaired)
    }

    /// The space for an agent of this true radius, without dead ends that do not hold `toward`.
    pub fn space(&self, radius: f64, toward: Option<&Spot>) -> Space<'_> {
        let toward = self.caches.dead_ends.as_deref().zip(toward);
        let toward = toward.map(|(dead_ends, spot)| (dead_ends, dead_ends.rank(spot.lane)));
        Space { axis: &self.axis, radius: search_radius(radius), toward }
    }

    pub fn widths(&self) -> &Widths {
        self.caches.widths.get_or_init(|| Arc::new(Widths::new(&self.axis)))
    }

    /// Whether an agent of this true radius can walk from one to the other, if that is known
    /// without a search.
    pub fn connects(&self, a: &Spot, b: &Spot, radius: f64) -> Option<bool> {
        let widths = self.caches.widths.get()?;
        let region = |spot: &Spot| widths.root(spot.lane.link(), search_radius(radius));
        Some(region(a) == region(b))
    }

    pub fn memory(&self) -> usize {
        let Caches { dead_ends, widths } = &self.caches;
        self.axis.memory()
            + self.scene.memory()
            + dead_ends.as_ref().map_or(0, |dead_ends| dead_ends.memory())
            + widths.get().map_or(0, |widths| widths.memory())
    }
}
