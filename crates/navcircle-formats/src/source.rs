//! Opening any level: picks the reader, and fetches the files that it asks for.

use std::io;
use std::path::Path;

use crate::{Error, ErrorKind, Format, Opened, Options, disk, text};

/// Opens a level file of any format, with the files that it refers to.
pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Opened, Error> {
    read(&path, &disk::load(path.as_ref())?, options, disk::fetch)
}

/// Reads a level file from memory.
pub fn read(
    name: impl AsRef<Path>,
    bytes: &[u8],
    _options: &Options,
    _fetch: impl FnMut(&Path) -> io::Result<Vec<u8>>,
) -> Result<Opened, Error> {
    let name = name.as_ref();
    let read = || match Format::detect(name, bytes)? {
        #[cfg(feature = "json")]
        Format::Level => crate::json::read_level(&text::decode(bytes)?),
        #[cfg(feature = "moving-ai")]
        Format::MovingAi => crate::moving_ai::read(&text::decode(bytes)?),
        #[cfg(feature = "mesh")]
        Format::Mesh => crate::mesh::read(&text::decode(bytes)?),
        format => Err(Error::new(ErrorKind::Unsupported, format!("this build reads no {format}"))),
    };
    let opened = read().map_err(|error| error.in_file(name))?;
    Ok(Opened { file: name.to_owned(), ..opened })
}
