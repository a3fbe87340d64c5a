//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::Error;

/// Writes `bytes` to `path`. If that fails, what was there before is untouched.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Error> {
    let mut file = AtomicFile::create(&path)?;
    file.write_all(bytes).map_err(|cause| unwritable(path.as_ref(), &cause))?;
    file.commit()
}

/// A buffered file that takes its place only on [`commit`](Self::commit). Dropped before that, it
/// leaves nothing behind. Devices and pipes cannot be replaced, and are written to directly.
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
    // Declared first, so that it is closed before the draft is removed.
    writer: BufWriter<File>,
    draft: Option<Draft>,
    path: PathBuf,
}

/// A temporary file beside the target, removed when dropped.
#[derive(Debug)]
struct Draft(PathBuf);

impl AtomicFile {
    /// Starts a file that will replace `path`, or the file that `path` links to.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::start(path.as_ref()).map_err(|cause| unwritable(path.as_ref(), &cause))
    }

    fn start(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            let writer = BufWriter::new(File::options().write(true).open(path)?);
            return Ok(Self { writer, draft: None, path: path.to_owned() });
        }
        let path = if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
        let (draft, file) = Draft::beside(&path)?;
        if let Some(existing) = existing {
            if existing.permissions().readonly() {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { writer: BufWriter::new(file), draft: Some(draft), path })
    }

    /// Puts all that was written in place, in one step.
    pub fn commit(self) -> Result<(), Error> {
        let Self { writer, draft, path } = self;
        let finish = || {
            let file = writer.into_inner()?;
            let Some(mut draft) = draft else { return Ok(()) };
            file.sync_all()?;
            drop(file);
            fs::rename(&draft.0, &path)?;
            // The name is free again, and may already be another writer's.
            draft.0.clear();
            Ok(())
        };
        finish().map_err(|cause| unwritable(&path, &cause))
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

impl Draft {
    fn beside(target: &Path) -> io::Result<(Self, File)> {
        let mut attempt = 0_u64;
        loop {
            let path = target.with_file_name(format!(".navcircle-{attempt}.tmp"));
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
                created => return created.map(|file| (Self(path), file)),
            }
        }
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // Nothing more can be done about a draft that will not go.
        let _ = fs::remove_file(&self.0);
    }
}

fn unwritable(path: &Path, cause: &io::Error) -> Error {
    Error::io(path, format_args!("cannot be written: {cause}"))
}
