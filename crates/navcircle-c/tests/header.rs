//! The header is generated. This writes it again if the source has changed, and then fails once.

use std::fs;

#[test]
fn the_header_is_up_to_date() {
    let header = cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("cbindgen.toml").unwrap())
        .with_src("../navcircle/src/status.rs")
        .with_src("src/lib.rs")
        .generate()
        .unwrap();
    let mut text = Vec::new();
    header.write(&mut text);
    if fs::read("include/navcircle.h").ok().as_ref() != Some(&text) {
        fs::write("include/navcircle.h", text).unwrap();
        panic!("include/navcircle.h was out of date: commit it, with `bindings/csharp/generate`");
    }
}
