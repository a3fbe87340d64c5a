//! The license files of our packages, which have other people's crates compiled in.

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
    let modules = MODULES.iter().filter(|module| module.home == PACKAGE);
    write_notices(PACKAGE, modules.map(|module| module.source), TARGET)
}

/// For the libraries of C, C# and Python, on every platform.
pub fn write_native() -> Result<()> {
    write_notices(".", ["navcircle-c", "navcircle-py"].into_iter(), "all")
}

fn write_notices<'a>(
    folder: &str,
    ours: impl Iterator<Item = &'a str>,
    target: &'a str,
) -> Result<()> {
    let mut page = String::from("navcircle is built with these crates.\n");
    for (text, crates) in crates_by_license(&used_crates(ours, target)?)? {
        page += &format!("\n==== {} ====\n\n{}\n", Vec::from_iter(crates).join(", "), text.trim());
    }
    Ok(fs::write(Path::new(folder).join("LICENSE-THIRD-PARTY"), page)?)
}

/// Each text once, with the crates that come under it.
fn crates_by_license(used: &str) -> Result<BTreeMap<String, BTreeSet<String>>> {
    let metadata = cargo(&["metadata", "--format-version=1", "--all-features"])?;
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
fn used_crates<'a>(ours: impl Iterator<Item = &'a str>, target: &'a str) -> Result<String> {
    let mut arguments = vec!["tree", "--edges=normal,no-proc-macro", "--prefix=none"];
    arguments.extend(ours.flat_map(|name| ["--package", name]));
    arguments.extend(["--target", target, "--all-features"]);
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
