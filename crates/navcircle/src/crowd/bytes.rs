//! Saving a crowd, and loading it again.

use crate::crowd::state::Roster;
use crate::saved::{Saved, Seal};
use crate::{Crowd, CrowdOptions, Error, Member, Point};

const SEAL: Seal = Seal { signature: *b"NAVK", format: 1, what: "a crowd" };

impl Crowd {
    /// Everything about the crowd but its threads. Loaded again and given the same map, it goes on
    /// with the same bits, and its ids stay valid.
    pub fn to_bytes(&self) -> Vec<u8> {
        SEAL.close(self.len() * size_of::<Member>(), |bytes| {
            self.options.save(bytes);
            self.roster.directory.save(bytes);
            self.roster.members.save(bytes);
            self.regions.save(bytes);
            self.revision.save(bytes);
            self.clock.save(bytes);
            self.steps.save(bytes);
        })
    }

    /// Loads what [`to_bytes`](Self::to_bytes) saved.
    ///
    /// # Errors
    /// If the bytes are damaged, are not a crowd, or come from a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut state = SEAL.open(bytes)?.1;
        let crowd = Self::load_state(&mut state).filter(|_| state.is_empty());
        crowd.ok_or_else(|| Error::Corrupt("its parts do not agree".to_owned()))
    }

    fn load_state(bytes: &mut &[u8]) -> Option<Self> {
        let crowd = Self {
            options: CrowdOptions::load(bytes).filter(|options| options.check().is_ok())?,
            roster: Roster::restore(Saved::load(bytes)?, Saved::load(bytes)?)?,
            regions: Saved::load(bytes)?,
            revision: Saved::load(bytes)?,
            clock: Saved::load(bytes)?,
            steps: Saved::load(bytes)?,
            ..Self::default()
        };
        let is_sound = are_modest([crowd.clock]) && crowd.regions.is_sound();
        (is_sound && crowd.roster.members.iter().all(Member::is_sound)).then_some(crowd)
    }
}

impl Member {
    /// Whether a step can work with it. What it remembers of the map cannot be checked without one.
    fn is_sound(&self) -> bool {
        self.options.check().is_ok()
            && self.position.is_valid()
            && are_modest_points([self.velocity, self.facing])
            && are_modest([self.sight])
            && self.errand.is_sound()
            && self.route.is_sound()
            && (!self.errand.has_route() || self.route.points().next().is_some())
            && self.progress.is_sound()
            && self.manner.is_sound()
            && self.pace.is_sound()
            && self.joints().len() == self.options.links.len() + 1
            && self.train.as_ref().is_none_or(|train| train.is_sound(&self.options))
    }
}

/// Whether the numbers are so small that a step's products of them stay finite. No play leads to
/// larger ones.
pub(super) fn are_modest(numbers: impl IntoIterator<Item = f64>) -> bool {
    numbers.into_iter().all(|number| number.abs() <= 1e36)
}

pub(super) fn are_modest_points(points: impl IntoIterator<Item = Point>) -> bool {
    are_modest(points.into_iter().flat_map(<[f64; 2]>::from))
}
