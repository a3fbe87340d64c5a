//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use crate::Error;

/// Writes `bytes` to `path`. If that fails, what was there before is untouched.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Error> {
    let mut file = AtomicFile::create(&path)?;
    file.write_all(bytes).map_err(|cause| unwritable(path.as_ref(), &cause))?;
    file.commit()
}

/// A buffered file that takes its place only on [`commit`](Self::commit). Until then it has no
/// name, so it leaves nothing behind if it is dropped or the program is killed. Devices and pipes
/// cannot be replaced, and are written to directly.
///
/// ```no_run
/// use std::io::Write;
///
/// let mut trace = navcircle_formats::AtomicFile::create("trace.csv")?;
/// writeln!(trace, "time,x,y")?;
/// trace.commit()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct AtomicFile {
    writer: BufWriter<File>,
    path: PathBuf,
    is_direct: bool,
}

impl AtomicFile {
    /// Starts a file that will replace `path`, or the file that `path` links to.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::start(path.as_ref()).map_err(|cause| unwritable(path.as_ref(), &cause))
    }

    fn start(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            let writer = BufWriter::new(File::options().write(true).open(path)?);
            return Ok(Self { writer, path: path.to_owned(), is_direct: true });
        } else if existing.is_some_and(|existing| existing.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        let path = if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
        let writer = BufWriter::new(tempfile::tempfile_in(path.with_file_name("."))?);
        Ok(Self { writer, path, is_direct: false })
    }

    /// Puts all that was written in place, in one step.
    pub fn commit(self) -> Result<(), Error> {
        let Self { writer, path, is_direct } = self;
        let written = writer.into_inner().map_err(io::Error::from);
        let placed = written.and_then(|file| if is_direct { Ok(()) } else { replace(&path, file) });
        placed.map_err(|cause| unwritable(&path, &cause))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Only a file with a name can be renamed, so the content is copied to one.
fn replace(path: &Path, mut content: File) -> io::Result<()> {
    // `create_new` gives the permissions of an ordinary file, where `tempfile`'s own are private.
    let mut draft =
        tempfile::Builder::new().make_in(path.with_file_name("."), |it| File::create_new(it))?;
    if let Ok(existing) = fs::metadata(path) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    content.rewind()?;
    io::copy(&mut content, draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    Ok(draft.into_temp_path().persist(path)?)
}

fn unwritable(path: &Path, cause: &io::Error) -> Error {
    Error::io(path, format_args!("cannot be written: {cause}"))
}
