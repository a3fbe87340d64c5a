//! Checks where results will go, before any long work is done.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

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
