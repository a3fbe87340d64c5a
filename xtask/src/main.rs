//! Compiles the JavaScript package and the playground's game to WebAssembly, and writes their
//! bindings. Arguments name the modules to build, if not all of them. The argument `licenses` only
//! writes the notices that go with the native libraries.
//!
//! `WASM_RUSTC` names another compiler, for when the usual one lacks the target.

mod bindings;
mod compiler;
mod licenses;

use std::env;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// The npm package's folder.
const PACKAGE: &str = "crates/navcircle-js";

/// One WebAssembly module.
struct Module {
    name: &'static str,
    /// The crate that it is compiled from.
    source: &'static str,
    /// The folder in whose `wasm` it goes.
    home: &'static str,
}

const MODULES: [Module; 3] = [
    Module { name: "core", source: "navcircle-js", home: PACKAGE },
    Module { name: "formats", source: "navcircle-js-formats", home: PACKAGE },
    Module { name: "snek", source: "speed-snek", home: "playground" },
];

fn main() -> Result<()> {
    env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))?;
    let wanted: Vec<_> = env::args().skip(1).collect();
    if wanted == ["licenses"] {
        return licenses::write_native();
    }
    let is_wanted = |module: &Module| wanted.is_empty() || wanted.iter().any(|n| n == module.name);
    let modules: Vec<_> = MODULES.into_iter().filter(is_wanted).collect();
    ensure!(modules.len() >= wanted.len(), "the modules are core, formats and snek");
    compiler::compile(&modules)?;
    for module in &modules {
        bindings::write(module)
            .with_context(|| format!("cannot write the bindings of {}", module.source))?;
    }
    licenses::write().context("cannot write the package's licenses")
}
