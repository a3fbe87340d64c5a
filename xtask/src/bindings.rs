//! The JavaScript and the types that go with a module.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use wasm_bindgen_cli_support::Bindgen;

use crate::{Module, PACKAGE, compiler};

/// The classes have `[Symbol.dispose]`, whichever version of JavaScript a project is set to.
const PREAMBLE: &str = "/// <reference lib=\"esnext.disposable\" />\n";

/// In place of the generated types for loading, which list every raw export and need the DOM's.
const LOADERS: &str = "\
export function initSync(options: { module: Uint8Array }): unknown;
export default function init(options?: { module_or_path: unknown }): Promise<unknown>;
";

pub fn write(module: &Module) -> Result<()> {
    let folder = Path::new(module.home).join("wasm");
    Bindgen::new()
        .input_path(compiler::output(module))
        .out_name(module.name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        // Refuses freed objects before the call, where it cannot leave others borrowed.
        .debug(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(&folder)?;
    let file = |ending: &str| folder.join(format!("{}{ending}", module.name));
    fs::remove_file(file("_bg.wasm.d.ts"))?;
    if module.home == PACKAGE {
        let base64 = BASE64_STANDARD.encode(fs::read(file("_bg.wasm"))?);
        fs::write(file(".base64.js"), format!("export default \"{base64}\";\n"))?;
    }
    fs::write(file(".js"), without_comments(&fs::read_to_string(file(".js"))?))?;
    let types = fs::read_to_string(file(".d.ts"))?;
    let (classes, _) = types.split_once("export type InitInput").context("no loader's types")?;
    Ok(fs::write(file(".d.ts"), [PREAMBLE, classes, LOADERS].concat())?)
}

/// The doc comments stand in the types too, and only those are read.
fn without_comments(script: &str) -> String {
    let is_comment = |line: &str| ["/**", "*"].iter().any(|start| line.trim().starts_with(start));
    script.split_inclusive('\n').filter(|line| !is_comment(line)).collect()
}
