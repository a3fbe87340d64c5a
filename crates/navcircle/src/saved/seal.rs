//! The frame round a saved map or crowd.

use super::Saved;
use crate::Error;

/// The frame of a saved file: a signature, the format's version, the content, and a CRC-32 of all
/// before it.
pub(crate) struct Seal {
    pub signature: [u8; 4],
    /// The version that is written. All from 1 up to it are read.
    pub format: u32,
    pub what: &'static str,
}

impl Seal {
    pub fn close(&self, about: usize, content: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(about);
        bytes.extend(self.signature);
        self.format.save(&mut bytes);
        content(&mut bytes);
        crate::compact::crc32(&bytes).save(&mut bytes);
        bytes
    }

    /// The version and the content, if the frame is whole.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<(u32, &'a [u8]), Error> {
        let corrupt = |cause: &str| Error::Corrupt(cause.to_owned());
        let rest = bytes.strip_prefix(&self.signature);
        let mut rest = rest.ok_or_else(|| Error::Corrupt(format!("it is not {}", self.what)))?;
        let found = u32::load(&mut rest).ok_or_else(|| corrupt("it is cut off"))?;
        if found > self.format {
            return Err(Error::NewerFormat { found, supported: self.format });
        }
        let (content, checksum) =
            rest.split_last_chunk().ok_or_else(|| corrupt("it is cut off"))?;
        let is_whole = crate::compact::crc32(&bytes[..bytes.len() - checksum.len()])
            == u32::from_le_bytes(*checksum);
        if !is_whole || found == 0 {
            return Err(corrupt("it is cut off or damaged: the checksum is wrong"));
        }
        Ok((found, content))
    }
}
