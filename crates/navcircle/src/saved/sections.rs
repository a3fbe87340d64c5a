//! Tagged sections, which let a format grow without a new version.
//!
//! A section is four letters, its length as a `u64`, and its content. As in PNG, a tag that begins
//! with a small letter may be skipped by a reader that does not know it, and one that begins with
//! a capital may not. A section's layout never changes: a new layout takes a new tag.

use super::Saved;
use crate::Error;

/// One kind of section.
#[derive(Clone, Copy)]
pub(crate) struct Section {
    pub tag: [u8; 4],
    /// What it holds, in the plural, for messages.
    pub what: &'static str,
}

impl Section {
    pub fn write(self, bytes: &mut Vec<u8>, content: impl FnOnce(&mut Vec<u8>)) {
        bytes.extend(self.tag);
        0u64.save(bytes);
        let start = bytes.len();
        content(bytes);
        let length = (bytes.len() - start) as u64;
        bytes[start - size_of::<u64>()..start].copy_from_slice(&length.to_le_bytes());
    }

    pub fn damaged(self) -> Error {
        Error::Corrupt(format!("its {} are damaged", self.what))
    }
}

/// The sections of one file.
pub(crate) struct Sections<'a>(Vec<([u8; 4], &'a [u8])>);

impl<'a> Sections<'a> {
    /// Refuses content with a section that is not `known`, and may not be skipped.
    pub fn split(mut content: &'a [u8], known: &[Section]) -> Result<Self, Error> {
        let mut sections = Vec::new();
        while !content.is_empty() {
            let mut next = || {
                let (tag, length) = (<[u8; 4]>::load(&mut content)?, usize::load(&mut content)?);
                Some((tag, content.split_off(..length)?))
            };
            let (tag, bytes) =
                next().ok_or_else(|| Error::Corrupt("a section is cut off".into()))?;
            if !tag[0].is_ascii_lowercase() && known.iter().all(|section| section.tag != tag) {
                let tag = tag.escape_ascii();
                let cause = format!("its section {tag} needs a later version of navcircle");
                return Err(Error::Corrupt(cause));
            }
            sections.push((tag, bytes));
        }
        Ok(Self(sections))
    }

    /// The content of each section of one kind, in order.
    pub fn all(&self, section: Section) -> impl Iterator<Item = &'a [u8]> {
        self.0.iter().filter(move |found| found.0 == section.tag).map(|found| found.1)
    }

    /// Loads a section that may be absent. `load` must take all of its bytes.
    pub fn optional<T>(
        &self,
        section: Section,
        load: impl FnOnce(&mut &'a [u8]) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let whole = |mut bytes| load(&mut bytes).filter(|_| bytes.is_empty());
        self.all(section)
            .next()
            .map(whole)
            .map(|it| it.ok_or_else(|| section.damaged()))
            .transpose()
    }

    /// Loads a section that must be there.
    pub fn required<T>(
        &self,
        section: Section,
        load: impl FnOnce(&mut &'a [u8]) -> Option<T>,
    ) -> Result<T, Error> {
        let missing = || Error::Corrupt(format!("its {} are missing", section.what));
        self.optional(section, load)?.ok_or_else(missing)
    }
}
