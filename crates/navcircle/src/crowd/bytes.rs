//! A saved crowd: `NAVK`, the format's version, the state, and a CRC-32 of all before it.

use super::roster::Roster;
use super::saved::Saved;
use crate::{Crowd, CrowdOptions, Error, Member};

const SIGNATURE: &[u8] = b"NAVK";

/// Raised whenever a saved field is added, removed or moved.
const FORMAT: u32 = 1;

impl Crowd {
    /// Everything about the crowd but its threads. Loaded again and given the same map, it goes on
    /// with the same bits, and its ids stay valid.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = SIGNATURE.to_vec();
        FORMAT.save(&mut bytes);
        self.options.save(&mut bytes);
        self.roster.directory.save(&mut bytes);
        self.roster.members.save(&mut bytes);
        self.regions.save(&mut bytes);
        self.revision.save(&mut bytes);
        self.clock.save(&mut bytes);
        self.steps.save(&mut bytes);
        crate::compact::crc32(&bytes).save(&mut bytes);
        bytes
    }

    /// Loads what [`to_bytes`](Self::to_bytes) saved.
    ///
    /// # Errors
    /// If the bytes are damaged, are not a crowd, or come from a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let corrupt = |cause: &str| Error::Corrupt(cause.to_owned());
        let mut rest = bytes.strip_prefix(SIGNATURE).ok_or_else(|| corrupt("it is not a crowd"))?;
        let found = u32::load(&mut rest).ok_or_else(|| corrupt("it is cut off"))?;
        if found > FORMAT {
            return Err(Error::NewerFormat { found, supported: FORMAT });
        }
        let (mut state, checksum) =
            rest.split_last_chunk().ok_or_else(|| corrupt("it is cut off"))?;
        if crate::compact::crc32(&bytes[..bytes.len() - checksum.len()])
            != u32::from_le_bytes(*checksum)
        {
            return Err(corrupt("it is cut off or damaged: the checksum is wrong"));
        }
        let crowd = Self::load_state(&mut state).filter(|_| state.is_empty() && found == FORMAT);
        crowd.ok_or_else(|| corrupt("its parts do not agree"))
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
        && member.route.points().next().is_some()
        && member.joints().len() == member.options.links.len() + 1
        && member
            .joints()
            .iter()
            .chain([&member.position, &member.errand.target])
            .all(|point| point.is_valid())
        && member.train.as_ref().is_none_or(|train| train.is_sound(&member.options))
}
