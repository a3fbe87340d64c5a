//! The largest files that are read, beyond [`navcircle::limits`]. Anything larger is refused at once.

/// The most bytes in one file.
pub const MAX_FILE_BYTES: usize = 1 << 30;
