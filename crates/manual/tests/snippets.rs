//! The manual's snippets, which `build.rs` has gathered.

// A snippet names a result to show what it is, and need not use it.
#![allow(unused_variables)]

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn enter_repository() -> std::io::Result<()> {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

include!(concat!(env!("OUT_DIR"), "/snippets.rs"));
