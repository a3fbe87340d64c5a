//! Why a file was refused.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use navcircle::Status;

use crate::Options;
use crate::text::NOT_UTF8;

/// Why a file could not be read or written. It prints as `file: place: cause`.
///
/// A cause names [`Options`] by the program's flags, so a last line says which fields those are.
/// The alternate form, `{:#}`, leaves that line out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    file: PathBuf,
    message: String,
}

/// The sort of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file, or one that it refers to, could not be fetched or written.
    Io,
    /// The file is damaged, or says something that makes no sense.
    Invalid,
    /// The file is past one of the [`limits`](crate::limits).
    TooLarge,
    /// The file is sound, but the [`Options`] must say more about how to read it.
    NeedsChoice,
    /// The format is unknown, or its cargo feature is off.
    Unsupported,
}

impl Error {
    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Its stable number and name.
    pub fn status(&self) -> Status {
        match self.kind {
            ErrorKind::Io => Status::Io,
            ErrorKind::Invalid => Status::Invalid,
            ErrorKind::TooLarge => Status::TooLarge,
            ErrorKind::NeedsChoice => Status::NeedsChoice,
            ErrorKind::Unsupported => Status::Unsupported,
        }
    }

    /// The file at fault, which may be one that the level refers to.
    pub fn file(&self) -> &Path {
        &self.file
    }

    pub(crate) fn new(kind: ErrorKind, cause: impl Display) -> Self {
        Self { kind, file: PathBuf::new(), message: cause.to_string() }
    }

    pub(crate) fn invalid(cause: impl Display) -> Self {
        Self::new(ErrorKind::Invalid, cause)
    }

    pub(crate) fn unsupported(cause: impl Display) -> Self {
        Self::new(ErrorKind::Unsupported, cause)
    }

    pub(crate) fn needs_choice(cause: impl Display) -> Self {
        Self::new(ErrorKind::NeedsChoice, cause)
    }

    pub(crate) fn too_large(what: &str, limit: usize) -> Self {
        Self::new(ErrorKind::TooLarge, format_args!("too many {what}: the limit is {limit}"))
    }

    pub(crate) fn io(file: &Path, cause: impl Display) -> Self {
        Self::new(ErrorKind::Io, cause).in_file(file)
    }

    /// Adds the place around those already named, unless the error comes from another file.
    pub(crate) fn at(mut self, place: impl Display) -> Self {
        if self.file.as_os_str().is_empty() {
            self.message = format!("{place}: {}", self.message);
        }
        self
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        self.at(format_args!("line {line}"))
    }

    /// Names the file, unless one is named already.
    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        if self.file.as_os_str().is_empty() {
            self.file = file.to_owned();
        }
        self
    }
}

impl From<navcircle::Error> for Error {
    fn from(error: navcircle::Error) -> Self {
        let kind = match error {
            navcircle::Error::TooLarge { .. } => ErrorKind::TooLarge,
            navcircle::Error::NewerFormat { .. } => ErrorKind::Unsupported,
            _ => ErrorKind::Invalid,
        };
        Self::new(kind, error)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.file.as_os_str().is_empty() {
            write!(f, "{}: ", self.file.display())?;
        }
        f.write_str(&self.message)?;
        if self.message.contains(char::REPLACEMENT_CHARACTER) {
            write!(f, "\nIn this file, {NOT_UTF8}")?;
        }
        if !f.alternate() {
            for (index, (flag, field)) in Options::named_in(&self.message).enumerate() {
                let lead = if index == 0 { "\nIn code," } else { "," };
                write!(f, "{lead} {flag} is Options::{field}")?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for Error {}
