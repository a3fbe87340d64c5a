//! Storage whose entries can be replaced, and whose changes can be taken back.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

use super::Pages;

/// Entries keep their numbers, and a removed entry's number is used again.
#[derive(Clone, Debug)]
pub(crate) struct Slots<T> {
    entries: Pages<T>,
    /// The lowest is used first, as it would be in a saved copy.
    vacant: BTreeSet<u32>,
    /// What has changed since [`Slots::begin`], oldest first.
    journal: Option<Vec<Change<T>>>,
}

/// An entry that can stand for nothing.
pub(crate) trait Slot: Copy {
    const VACANT: Self;
    fn is_vacant(&self) -> bool;
}

#[derive(Clone, Debug)]
enum Change<T> {
    Overwrote(u32, T),
    Grew,
    Vacated(u32),
    Reused(u32),
}

impl<T: Slot> Slots<T> {
    pub fn new(entries: &[T]) -> Self {
        let vacant = (0..).zip(entries).filter(|(_, entry)| entry.is_vacant());
        Self { vacant: vacant.map(|(id, _)| id).collect(), entries: entries.into(), journal: None }
    }

    /// Vacant ones too.
    #[inline]
    pub fn all(&self) -> &Pages<T> {
        &self.entries
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        (0..).zip(self.entries.iter()).filter(|(_, entry)| !entry.is_vacant())
    }

    pub fn add(&mut self, entry: T) -> u32 {
        let reused = self.vacant.pop_first();
        self.record(reused.map_or(Change::Grew, Change::Reused));
        let id = reused.unwrap_or_else(|| {
            self.entries.push(T::VACANT);
            self.entries.len() as u32 - 1
        });
        self[id] = entry;
        id
    }

    pub fn remove(&mut self, id: u32) {
        self[id] = T::VACANT;
        self.vacant.insert(id);
        self.record(Change::Vacated(id));
    }

    pub fn memory(&self) -> usize {
        self.entries.memory() + self.vacant.len() * size_of::<u32>()
    }

    /// Starts to record changes.
    pub fn begin(&mut self) {
        self.journal = Some(Vec::new());
    }

    /// Keeps the recorded changes.
    pub fn commit(&mut self) {
        self.journal = None;
    }

    /// Takes the recorded changes back, and shows `undone` each entry before and after.
    pub fn roll_back(&mut self, mut undone: impl FnMut(u32, &T, &T)) {
        for change in self.journal.take().into_iter().flatten().rev() {
            match change {
                Change::Overwrote(id, old) => {
                    undone(id, &self[id], &old);
                    self[id] = old;
                }
                Change::Grew => self.entries.pop(),
                Change::Vacated(id) => drop(self.vacant.remove(&id)),
                Change::Reused(id) => drop(self.vacant.insert(id)),
            }
        }
    }

    #[inline]
    fn record(&mut self, change: Change<T>) {
        if let Some(journal) = &mut self.journal {
            journal.push(change);
        }
    }
}

impl<T> Index<u32> for Slots<T> {
    type Output = T;
    #[inline]
    fn index(&self, id: u32) -> &T {
        &self.entries[id as usize]
    }
}

impl<T: Slot> IndexMut<u32> for Slots<T> {
    #[inline]
    fn index_mut(&mut self, id: u32) -> &mut T {
        self.record(Change::Overwrote(id, self[id]));
        &mut self.entries[id as usize]
    }
}
