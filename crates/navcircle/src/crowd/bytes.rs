//! Saving a crowd, and loading it again.

use super::roster::Roster;
use crate::saved::{Saved, Seal};
use crate::{Crowd, CrowdOptions, Error, Member};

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
        let mut state = SEAL.open(bytes)?;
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
        crowd.roster.members.iter().all(is_sound).then_some(crowd)
    }
}

fn is_sound(member: &Member) -> bool {
    member.options.check().is_ok()
        && (!member.errand.has_route() || member.route.points().next().is_some())
        && member.joints().len() == member.options.links.len() + 1
        && member
            .joints()
            .iter()
            .chain([&member.position, &member.errand.target])
            .all(|point| point.is_valid())
        && member.train.as_ref().is_none_or(|train| train.is_sound(&member.options))
}
