//! Turns each page's Rust snippets into one test, in which later ones see the earlier ones' names.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

const PAGES: [&str; 7] = [
    "README.md",
    "docs/changing-levels.md",
    "docs/drawn-maps.md",
    "docs/guide.md",
    "docs/levels.md",
    "docs/movement.md",
    "docs/pictures.md",
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut tests = String::new();
    for page in PAGES.map(|page| Path::new("../..").join(page)) {
        println!("cargo::rerun-if-changed={}", page.display());
        let text = fs::read_to_string(&page)?;
        let blocks = text.split("```").skip(1).step_by(2);
        let code: String = blocks.filter_map(|block| block.strip_prefix("rust")).collect();
        if code.is_empty() {
            return Err(format!("{} has no Rust snippets", page.display()).into());
        }
        let name = page.file_stem().unwrap_or_default().to_string_lossy();
        let name = name.to_lowercase().replace('-', "_");
        writeln!(tests, "#[test] fn {name}() -> Outcome {{ enter_repository()?; {code} Ok(()) }}")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("pages.rs"), tests)?)
}
