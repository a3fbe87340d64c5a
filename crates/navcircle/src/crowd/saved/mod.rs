//! Saving a crowd, and loading it again.
//!
//! Version 2 is tagged sections. What the game has made comes first, as a [`record`] of each
//! member. The last section holds the members' [`working`] state, with which they go on bit for
//! bit. A reader that does not know its tag skips it, and they plan anew: so it takes a new tag
//! whenever its layout changes.

mod record;
mod sound;
mod storeys;
mod version_1;
mod working;

pub(super) use sound::{are_modest, are_modest_points};

use super::state::{Crossing, Directory, Regions, Roster};
use crate::saved::{Saved, Seal, Section, Sections, save_all, saved_fields};
use crate::{Costs, Crowd, CrowdOptions, Error, Member};
use record::Record;
use storeys::Storeys;

const SEAL: Seal = Seal { signature: *b"NAVK", format: 2, what: "a crowd" };

const SETTINGS: Section = Section { tag: *b"SETS", what: "settings" };
const REGIONS: Section = Section { tag: *b"REGS", what: "regions" };
const MEMBERS: Section = Section { tag: *b"MEMS", what: "members" };
const COSTS: Section = Section { tag: *b"COST", what: "members' costs" };
const JUMPS: Section = Section { tag: *b"JUMP", what: "members' jumps" };
const FLIGHTS: Section = Section { tag: *b"FLEE", what: "members' flights" };
const STOREYS: Section = Section { tag: *b"STRY", what: "members' storeys" };
const WORKING: Section = Section { tag: *b"wrk1", what: "members' routes" };

/// What every version holds.
struct Contents {
    options: CrowdOptions,
    regions: Regions,
    directory: Directory,
    records: Vec<Record>,
    orders: u64,
}

struct Jumping {
    is_manual: bool,
    crossing: Option<Crossing>,
}

saved_fields!(Jumping { is_manual, crossing });

impl Crowd {
    /// Everything about the crowd but its threads. Loaded again and given the same map, it goes on
    /// with the same bits, and its ids stay valid.
    pub fn to_bytes(&self) -> Vec<u8> {
        SEAL.close(self.len() * size_of::<Member>(), |bytes| {
            SETTINGS.write(bytes, |bytes| self.options.save(bytes));
            REGIONS.write(bytes, |bytes| self.regions.save(bytes));
            MEMBERS.write(bytes, |bytes| {
                self.roster.directory.save(bytes);
                save_all(self.roster.members.iter().map(Record::of), bytes);
                self.orders.save(bytes);
            });
            let costs = self.roster.members.iter().map(|member| member.options.costs);
            if costs.clone().any(|costs| !costs.is_none()) {
                COSTS.write(bytes, |bytes| save_all(costs, bytes));
            }
            let jumps = self
                .roster
                .members
                .iter()
                .map(|it| Jumping { is_manual: it.options.manual_jumps, crossing: it.crossing });
            if jumps.clone().any(|it| it.is_manual || it.crossing.is_some()) {
                JUMPS.write(bytes, |bytes| save_all(jumps, bytes));
            }
            if !self.flights.is_empty() {
                FLIGHTS.write(bytes, |bytes| self.flights.save(bytes));
            }
            if self.has_storeys
                || self.members().any(|it| it.errand.storey.is_some_and(|on| on > 0))
            {
                STOREYS.write(bytes, |bytes| {
                    save_all(self.roster.members.iter().map(Storeys::of), bytes);
                    self.flights.save_storeys(bytes);
                });
            }
            WORKING.write(bytes, |bytes| working::save(self, bytes));
        })
    }

    /// Loads what [`to_bytes`](Self::to_bytes) saved. A crowd from an earlier version of navcircle
    /// keeps its ids, options, positions, poses and goals, and plans its routes anew.
    ///
    /// # Errors
    /// If the bytes are damaged, are not a crowd, or come from a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let disagree = || Error::Corrupt("its parts do not agree".to_owned());
        let (version, content) = SEAL.open(bytes)?;
        if version == 1 {
            return version_1::load(content).and_then(Self::resume).ok_or_else(disagree);
        }
        let sections = Sections::split(
            content,
            &[SETTINGS, REGIONS, MEMBERS, COSTS, FLIGHTS, JUMPS, STOREYS],
        )?;
        let members = |bytes: &mut &[u8]| {
            Some((Saved::load(bytes)?, Saved::load(bytes)?, Saved::load(bytes)?))
        };
        let (directory, mut records, orders): (_, Vec<Record>, _) =
            sections.required(MEMBERS, members)?;
        let costs: Vec<Costs> = sections.optional(COSTS, Saved::load)?.unwrap_or_default();
        records.iter_mut().zip(costs).for_each(|(record, costs)| record.options.costs = costs);
        let jumps: Vec<Jumping> = sections.optional(JUMPS, Saved::load)?.unwrap_or_default();
        records
            .iter_mut()
            .zip(&jumps)
            .for_each(|(it, jump)| it.options.manual_jumps = jump.is_manual);
        let options = sections.required(SETTINGS, Saved::load)?;
        let regions = sections.required(REGIONS, Saved::load)?;
        let mut crowd = Self::resume(Contents { options, regions, directory, records, orders })
            .ok_or_else(disagree)?;
        crowd
            .roster
            .members
            .iter_mut()
            .zip(jumps)
            .for_each(|(it, jump)| it.crossing = jump.crossing);
        crowd.flights = sections.optional(FLIGHTS, Saved::load)?.unwrap_or_default();
        sections.optional(WORKING, |bytes| working::load(&mut crowd, bytes))?;
        let storeys = |bytes: &mut &[u8]| {
            Storeys::restore(Saved::load(bytes)?, &mut crowd.roster)
                .and_then(|()| crowd.flights.load_storeys(bytes))
        };
        crowd.has_storeys = sections.optional(STOREYS, storeys)?.is_some();
        Ok(crowd)
    }

    fn resume(Contents { options, regions, directory, records, orders }: Contents) -> Option<Self> {
        let members = records.into_iter().map(Record::resume).collect::<Option<_>>()?;
        let roster = Roster::restore(directory, members)?;
        (options.check().is_ok() && regions.is_sound()).then(|| Self {
            options,
            roster,
            regions,
            orders,
            ..Self::default()
        })
    }
}
