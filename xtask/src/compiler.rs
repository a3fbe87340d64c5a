//! Running Cargo for the WebAssembly target.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::Module;

pub const TARGET: &str = "wasm32-unknown-unknown";

/// Apart from the native builds, whose compiler may be another.
const TARGET_DIR: &str = "target/web";

/// Less inlining takes 6% off the download, and vector instructions for the crowd's steering 2%.
/// `opt-level = "z"` would halve the speed of queries.
const FLAGS: [&str; 5] = [
    "-Cllvm-args=-inline-threshold=20",
    "-Cllvm-args=-inlinehint-threshold=30",
    "-Ctarget-feature=+simd128",
    "-Cno-vectorize-loops",
    "-Cno-vectorize-slp",
];

/// Where `compile` leaves a module.
pub fn output(module: &Module) -> PathBuf {
    format!("{TARGET_DIR}/{TARGET}/wasm/{}.wasm", module.source.replace('-', "_")).into()
}

pub fn compile(modules: &[Module]) -> Result<()> {
    let rustc = env::var_os("WASM_RUSTC").unwrap_or_else(|| "rustc".into());
    install_target(&rustc)?;
    let mut flags = Vec::from(FLAGS.map(String::from));
    // Or the messages of panics would publish the builder's home folder.
    flags.extend(env::var("CARGO_HOME").map(|home| format!("--remap-path-prefix={home}=cargo")));
    let status = Command::new("cargo")
        .args(["build", "--profile", "wasm", "--target", TARGET, "--target-dir", TARGET_DIR])
        .args(modules.iter().flat_map(|module| ["--package", module.source]))
        .env("RUSTC", rustc)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .status()?;
    ensure!(status.success(), "the WebAssembly build failed");
    Ok(())
}

fn install_target(rustc: &OsStr) -> Result<()> {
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

fn has_target(rustc: &OsStr) -> Result<bool> {
    let output = Command::new(rustc)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .with_context(|| format!("cannot run {}", rustc.display()))?;
    Ok(Path::new(String::from_utf8(output.stdout)?.trim()).is_dir())
}
