//! Checks where results will go, before any long work is done, and saves them there.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, ensure};
use navcircle_formats::write_atomically;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// Refuses an output that has no folder to go in, or that would replace an input or another output.
/// Returns the outputs, to be checked again once the files that a level refers to are known.
pub fn check<'a>(
    outputs: impl IntoIterator<Item = &'a Path>,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<Vec<PathBuf>> {
    let outputs: Vec<PathBuf> = outputs.into_iter().map(Path::to_owned).collect();
    let mut taken: Vec<_> = inputs.into_iter().flat_map(Path::canonicalize).collect();
    for output in &outputs {
        let name = output.display();
        ensure!(!output.is_dir(), "{name}: this is a folder, not a file");
        let folder = output.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "{name}: there is no folder {}", folder.display());

        let file = match output.canonicalize() {
            Ok(file) => file,
            Err(_) => folder.canonicalize()?.join(output.file_name().unwrap_or_default()),
        };
        ensure!(
            !taken.contains(&file),
            "{name}: this command uses that file already: choose another"
        );
        taken.push(file);
    }
    Ok(outputs)
}

/// Writes a whole file.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    Ok(uninterrupted(|| write_atomically(path, bytes))?)
}

/// Holds one Ctrl-C back while `saving` has a temporary file that would be left behind.
pub fn uninterrupted<T>(saving: impl FnOnce() -> T) -> T {
    // A signal ends the program if this is set, and sets it otherwise.
    static IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let is_fatal = Arc::new(AtomicBool::new(true));
        for signal in [SIGINT, SIGTERM] {
            // Without the handlers, the file is saved all the same.
            let _ = flag::register_conditional_default(signal, Arc::clone(&is_fatal))
                .and_then(|_| flag::register(signal, Arc::clone(&is_fatal)));
        }
        is_fatal
    });
    IS_FATAL.store(false, Ordering::SeqCst);
    let saved = saving();
    if IS_FATAL.swap(true, Ordering::SeqCst) {
        let _ = low_level::emulate_default_handler(SIGINT);
    }
    saved
}
