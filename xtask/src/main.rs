//! Compiles the JavaScript package and the playground's game to WebAssembly, and writes their
//! bindings. Arguments name the modules to build, if not all of them.
//!
//! `WASM_RUSTC` names another compiler, for when the usual one lacks the target.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// Less inlining takes 6% off the download. `opt-level = "z"` would halve the speed of queries.
const RUSTFLAGS: &str = "-Cllvm-args=-inline-threshold=20 -Cllvm-args=-inlinehint-threshold=30";

/// A crate, the folder for its bindings, and their name.
type Module = (&'static str, &'static str, &'static str);

const MODULES: [Module; 3] = [
    ("navcircle-js", "crates/navcircle-js/wasm", "core"),
    ("navcircle-js-formats", "crates/navcircle-js/wasm", "formats"),
    ("speed-snek", "playground/wasm", "snek"),
];

fn main() -> Result<()> {
    env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))?;
    let rustc = env::var_os("WASM_RUSTC").unwrap_or_else(|| "rustc".into());
    let is_wanted =
        |&(.., name): &Module| env::args().len() == 1 || env::args().any(|arg| arg == name);
    let modules: Vec<_> = MODULES.into_iter().filter(is_wanted).collect();
    ensure!(!modules.is_empty(), "the modules are core, formats and snek");
    install_target(&rustc)?;
    compile(&rustc, &modules)?;
    for (package, folder, name) in modules {
        Bindgen::new()
            .input_path(format!("target/web/{TARGET}/wasm/{}.wasm", package.replace('-', "_")))
            .out_name(name)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(false)
            // Refuses freed objects before the call, where it cannot leave others borrowed.
            .debug(true)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(folder)
            .with_context(|| format!("cannot write the bindings of {package}"))?;
    }
    Ok(())
}

fn install_target(rustc: &OsString) -> Result<()> {
    if !has_target(rustc)? {
        // Whatever becomes of this, the next check tells.
        _ = Command::new("rustup").args(["target", "add", TARGET]).status();
    }
    ensure!(
        has_target(rustc)?,
        "Rust's WebAssembly target is missing. Install it with `rustup target add {TARGET}`, or \
         set WASM_RUSTC to a rustc that has it: see docs/playground.md."
    );
    Ok(())
}

fn has_target(rustc: &OsString) -> Result<bool> {
    let output = Command::new(rustc)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .with_context(|| format!("cannot run {}", rustc.display()))?;
    Ok(Path::new(String::from_utf8(output.stdout)?.trim()).is_dir())
}

fn compile(rustc: &OsString, modules: &[Module]) -> Result<()> {
    let status = Command::new("cargo")
        .args(["build", "--profile", "wasm", "--target", TARGET, "--target-dir", "target/web"])
        .args(modules.iter().flat_map(|&(package, ..)| ["--package", package]))
        .env("RUSTC", rustc)
        .env("RUSTFLAGS", RUSTFLAGS)
        .status()?;
    ensure!(status.success(), "the WebAssembly build failed");
    Ok(())
}
