//! A list whose copies share all that they have not changed.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// Entries on a page. A change copies whole pages, and a copy of the list counts them all.
const PAGE: usize = 128;

/// The last page is filled up with copies of some entry.
#[derive(Clone, Debug)]
pub(crate) struct Pages<T> {
    pages: Vec<Arc<[T; PAGE]>>,
    len: usize,
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self { pages: Vec::new(), len: 0 }
    }
}

impl<T> Pages<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        (index < self.len).then(|| &self[index])
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &T> {
        (0..self.len).map(|index| &self[index])
    }

    /// The indices on the pages that the two do not share. They agree at all others.
    pub fn unshared(&self, other: &Self) -> impl Iterator<Item = usize> {
        let shared_len = self.len.min(other.len);
        let pages = self.pages.iter().zip(&other.pages).enumerate();
        let unshared = pages.filter(|(_, (own, other))| !Arc::ptr_eq(own, other));
        unshared
            .flat_map(move |(page, _)| page * PAGE..shared_len.min((page + 1) * PAGE))
            .chain(shared_len..self.len.max(other.len))
    }

    pub fn memory(&self) -> usize {
        self.pages.len() * size_of::<[T; PAGE]>() + size_of_val(&*self.pages)
    }

    /// The bytes that it does not share with `other`.
    pub fn memory_beyond(&self, other: &Self) -> usize {
        self.unshared(other).count() * size_of::<T>() + size_of_val(&*self.pages)
    }

    pub fn pop(&mut self) {
        self.len -= 1;
        self.pages.truncate(self.len.div_ceil(PAGE));
    }
}

impl<T: Clone> Pages<T> {
    pub fn push(&mut self, entry: T) {
        let index = self.len;
        self.len += 1;
        match index % PAGE {
            0 => self.pages.push(Arc::new(std::array::from_fn(|_| entry.clone()))),
            _ => self[index] = entry,
        }
    }

    /// Adds copies of `entry` until there are at least `len`.
    pub fn grow_to(&mut self, len: usize, entry: T) {
        (self.len..len).for_each(|_| self.push(entry.clone()));
    }
}

impl<T> Pages<[T; 2]> {
    /// As if the pairs were laid end to end.
    #[inline]
    pub fn half(&self, index: usize) -> &T {
        &self.pages[index / (2 * PAGE)].as_flattened()[index % (2 * PAGE)]
    }
}

impl<T: Clone> From<&[T]> for Pages<T> {
    fn from(entries: &[T]) -> Self {
        let page = |part: &[T]| {
            Arc::new(std::array::from_fn(|index| part[index.min(part.len() - 1)].clone()))
        };
        Self { pages: entries.chunks(PAGE).map(page).collect(), len: entries.len() }
    }
}

impl<T> Index<usize> for Pages<T> {
    type Output = T;
    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.pages[index / PAGE][index % PAGE]
    }
}

impl<T: Clone> IndexMut<usize> for Pages<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut Arc::make_mut(&mut self.pages[index / PAGE])[index % PAGE]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_keeps_its_entries_and_tells_where_it_may_differ() {
        let numbers: Vec<usize> = (0..3 * PAGE + 5).collect();
        let original = Pages::from(&numbers[..]);
        let mut copy = original.clone();
        copy[PAGE + 1] = 0;
        copy.push(7);
        assert!(original.iter().eq(&numbers));
        assert_eq!((copy[PAGE + 1], copy.get(3 * PAGE + 5)), (0, Some(&7)));
        assert!(copy.unshared(&original).eq((PAGE..2 * PAGE).chain(3 * PAGE..3 * PAGE + 6)));
    }
}
