//! The license files of the npm package, whose modules have other people's crates compiled in.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::compiler::TARGET;
use crate::{MODULES, PACKAGE};

pub fn write() -> Result<()> {
    for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(name, Path::new(PACKAGE).join(name))?;
    }
    let mut page = String::from("The WebAssembly modules are built with these crates.\n");
    for (text, crates) in crates_by_license()? {
        page += &format!("\n==== {} ====\n\n{}\n", Vec::from_iter(crates).join(", "), text.trim());
    }
    Ok(fs::write(Path::new(PACKAGE).join("LICENSE-THIRD-PARTY"), page)?)
}

/// Each text once, with the crates that come under it.
fn crates_by_license() -> Result<BTreeMap<String, BTreeSet<String>>> {
    let used = used_crates()?;
    let metadata = cargo(&["metadata", "--format-version=1", "--filter-platform", TARGET])?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let mut licenses = BTreeMap::<_, BTreeSet<_>>::new();
    for package in metadata["packages"].as_array().context("Cargo lists no crates")? {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        // Ours and the compiler's plugins have a remark after their names, and so do not match.
        if used.lines().any(|line| line == name) {
            let texts = license_texts(Path::new(field("manifest_path")))?;
            let declared = || format!("{}, by {}", field("license"), package["authors"]);
            for text in if texts.is_empty() { vec![declared()] } else { texts } {
                licenses.entry(text).or_default().insert(name.clone());
            }
        }
    }
    Ok(licenses)
}

/// A line for each crate that is compiled into the package.
fn used_crates() -> Result<String> {
    let mut arguments = vec!["tree", "--edges=normal,no-proc-macro", "--prefix=none"];
    let modules = MODULES.iter().filter(|module| module.home == PACKAGE);
    arguments.extend(modules.flat_map(|module| ["--package", module.source]));
    arguments.extend(["--target", TARGET]);
    cargo(&arguments)
}

fn license_texts(manifest: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(manifest.with_file_name(""))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        // The package has the Apache License's text already.
        if name.starts_with("LICEN") && !name.contains("APACHE") && entry.path().is_file() {
            texts.push(fs::read_to_string(entry.path())?);
        }
    }
    Ok(texts)
}

fn cargo(arguments: &[&str]) -> Result<String> {
    let output = Command::new("cargo").args(arguments).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
