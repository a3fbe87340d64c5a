//! The members of a crowd, packed in an array and found by id.

use crate::crowd::state::Presence;
use crate::saved::saved_fields;
use crate::{Error, Member, MemberId};

/// How many of the last members are looked at for options that a new one can share.
const KINDS: usize = 16;

/// What an id's slot holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    generation: u32,
    index: Option<u32>,
}

saved_fields!(Slot { generation, index });

/// Where each id's member is in the array.
#[derive(Clone, Debug, Default)]
pub(crate) struct Directory {
    slots: Vec<Slot>,
    vacant: Vec<u32>,
}

saved_fields!(Directory { slots, vacant });

impl Directory {
    #[inline]
    pub fn index(&self, id: MemberId) -> Option<usize> {
        let slot = self.slots.get(id.slot as usize).filter(|slot| slot.generation == id.generation);
        Some(slot?.index? as usize)
    }

    pub fn index_of_slot(&self, slot: u32) -> Option<usize> {
        Some(self.slots.get(slot as usize)?.index? as usize)
    }

    /// The indices of all members, in the order of their slots.
    pub fn indices(&self) -> impl Iterator<Item = usize> + '_ {
        self.slots.iter().filter_map(|slot| Some(slot.index? as usize))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    pub directory: Directory,
    pub members: Vec<Member>,
    /// What each member shows the others. Whoever changes a member brings this up to date.
    pub presences: Vec<Presence>,
}

impl Roster {
    /// The roster of these saved parts, if they agree.
    pub fn restore(directory: Directory, members: Vec<Member>) -> Option<Self> {
        let mut vacant = directory.vacant.clone();
        vacant.sort_unstable();
        let empty = (0..).zip(&directory.slots).filter(|(_, slot)| slot.index.is_none());
        let agree = empty.map(|(number, _)| number).eq(vacant)
            && directory.indices().count() == members.len()
            && members
                .iter()
                .enumerate()
                .all(|(at, member)| directory.index(member.id) == Some(at));
        agree.then(|| {
            let presences = members.iter().map(Member::presence).collect();
            Self { directory, members, presences }
        })
    }

    pub fn find(&self, id: MemberId) -> Result<usize, Error> {
        self.directory.index(id).ok_or(Error::StaleHandle)
    }

    /// The id that the next member to be inserted must have.
    pub fn next_id(&self) -> MemberId {
        let Directory { slots, vacant } = &self.directory;
        match vacant.last() {
            Some(&slot) => MemberId { slot, generation: slots[slot as usize].generation },
            None => MemberId { slot: slots.len() as u32, generation: 0 },
        }
    }

    pub fn insert(&mut self, mut member: Member) {
        if let Some(like) =
            self.members.iter().rev().take(KINDS).find(|it| it.options == member.options)
        {
            member.options = like.options.clone();
        }
        let index = Some(self.members.len() as u32);
        match self.directory.vacant.pop() {
            Some(slot) => self.directory.slots[slot as usize].index = index,
            None => self.directory.slots.push(Slot { generation: 0, index }),
        }
        if self.members.len() == self.members.capacity() {
            // Doubling would waste up to half of a large crowd's memory.
            let more = 8 + self.members.len() / 32;
            self.members.reserve_exact(more);
            self.presences.reserve_exact(more);
        }
        self.presences.push(member.presence());
        self.members.push(member);
    }

    pub fn remove(&mut self, id: MemberId) -> Result<(), Error> {
        let index = self.find(id)?;
        self.swap(index, self.members.len() - 1);
        self.members.pop();
        self.presences.pop();
        let generation = id.generation.wrapping_add(1);
        self.directory.slots[id.slot as usize] = Slot { generation, index: None };
        self.directory.vacant.push(id.slot);
        Ok(())
    }

    pub fn edit<T>(&mut self, index: usize, change: impl FnOnce(&mut Member) -> T) -> T {
        let outcome = change(&mut self.members[index]);
        self.presences[index] = self.members[index].presence();
        outcome
    }

    /// Puts the member at `order[i]` at `i`, using `order` up.
    pub fn rearrange(&mut self, order: &mut [u32]) {
        for start in 0..order.len() {
            let mut at = start;
            loop {
                let from = std::mem::replace(&mut order[at], at as u32) as usize;
                if from == start {
                    break;
                }
                self.swap(at, from);
                at = from;
            }
        }
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.members.swap(a, b);
        self.presences.swap(a, b);
        for index in [a, b] {
            self.directory.slots[self.presences[index].slot as usize].index = Some(index as u32);
        }
    }
}
