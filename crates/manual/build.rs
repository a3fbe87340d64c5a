//! Turns each page's Rust snippets into one test, in which later ones see the earlier ones' names.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Its snippets are systems, which the plugin's own tests run.
const BEVY_PAGE: &str = "bevy.md";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../../README.md\ncargo::rerun-if-changed=../../docs");
    // A packaged copy of this crate has no manual: it builds, and its tests do not.
    let tests = tests().unwrap_or_else(|error| format!("compile_error!({:?});", error.to_string()));
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("snippets.rs"), tests)?)
}

fn tests() -> Result<String, Box<dyn Error>> {
    let mut pages = vec![PathBuf::from("../../README.md")];
    for entry in fs::read_dir("../../docs")? {
        pages.push(entry?.path());
    }
    pages.retain(|page| page.extension() == Some("md".as_ref()) && !page.ends_with(BEVY_PAGE));
    let mut tests = String::new();
    for page in pages {
        let text = fs::read_to_string(&page)?;
        let blocks = text.split("```").skip(1).step_by(2);
        let code: String = blocks.filter_map(|block| block.strip_prefix("rust")).collect();
        let end = if code.contains("fn main()") { "main()" } else { "Ok(())" };
        let name = page.file_stem().unwrap_or_default().to_string_lossy();
        let name = name.to_lowercase().replace('-', "_");
        if !code.is_empty() {
            writeln!(
                tests,
                "#[test] fn {name}() -> Outcome {{ enter_repository()?; {code} {end} }}"
            )?;
        }
    }
    Ok(tests)
}
