//! Reading files from disk, within the limit on their size.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::limits::MAX_FILE_BYTES;
use crate::{Error, text};

/// Reads a file that the user named, which may be a pipe.
pub(crate) fn load(path: &Path) -> Result<Vec<u8>, Error> {
    read_limited(path).map_err(|cause| match cause.kind() {
        io::ErrorKind::FileTooLarge => Error::too_large("bytes", MAX_FILE_BYTES).in_file(path),
        _ => Error::io(path, format_args!("cannot be read: {cause}")),
    })
}

/// Hands a file's text to `read`, whose errors then name the file.
pub(crate) fn with_text<T>(
    path: &Path,
    read: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    text::decode(&load(path)?).and_then(|text| read(&text)).map_err(|error| error.in_file(path))
}

/// Reads a file that a level refers to. A device or a pipe might never end, and is refused.
pub(crate) fn fetch(path: &Path) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    read_limited(path)
}

/// The files in a folder, in order of name. One that cannot be listed has none.
pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut files = Vec::from_iter(entries.map(|entry| folder.join(entry.file_name())));
    files.sort();
    files
}

fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let (size, limit) = (file.metadata()?.len(), MAX_FILE_BYTES as u64);
    if size <= limit {
        let mut bytes = Vec::with_capacity(size as usize);
        if file.take(limit + 1).read_to_end(&mut bytes)? <= MAX_FILE_BYTES {
            return Ok(bytes);
        }
    }
    Err(io::ErrorKind::FileTooLarge.into())
}
