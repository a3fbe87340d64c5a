//! A table that is emptied in no time.

/// Entries from earlier rounds read as absent.
#[derive(Clone, Debug)]
pub(crate) struct Marks<T> {
    entries: Vec<(u32, T)>,
    round: u32,
}

impl<T> Default for Marks<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), round: 0 }
    }
}

impl<T: Copy + Default> Marks<T> {
    /// Empties it, and makes room for keys below `size`.
    pub fn reset(&mut self, size: usize) {
        if self.round == u32::MAX {
            *self = Self::default();
        }
        self.round += 1;
        if self.entries.len() < size {
            self.entries.resize(size, (0, T::default()));
        }
    }

    #[inline]
    pub fn get(&self, key: usize) -> Option<T> {
        let (round, value) = self.entries[key];
        (round == self.round).then_some(value)
    }

    #[inline]
    pub fn set(&mut self, key: usize, value: T) {
        self.entries[key] = (self.round, value);
    }
}
