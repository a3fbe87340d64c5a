//! Runs the examples in `--help` and in the manual.

use std::fs;

use crate::sandbox::{Sandbox, repository};

/// The commands in a text that work on the shipped levels, without the program's name.
fn examples(text: &str) -> Vec<String> {
    let text = text.replace("\r\n", "\n").replace("\\\n", " ");
    let words = |line: &str| {
        let starts = ["navcircle ", "cargo run --release -- "];
        starts.iter().find_map(|start| line.trim().strip_prefix(start)).map(str::to_owned)
    };
    text.lines().filter_map(words).filter(|words| words.contains(" levels/")).collect()
}

#[test]
fn every_command_has_examples_that_run() {
    let sandbox = Sandbox::new();
    for command in ["", "info", "bake", "sketch", "draw", "path", "walk", "chain", "crowd"] {
        let examples = examples(&sandbox.run(&format!("{command} --help")));
        assert!(!examples.is_empty(), "{command}");
        for example in examples {
            sandbox.run(&example);
        }
    }
}

#[test]
fn the_manuals_examples_run() {
    let sandbox = Sandbox::new();
    let pages = fs::read_dir(repository().join("docs")).unwrap().map(|page| page.unwrap().path());
    let pages = pages.chain([repository().join("README.md")]).filter(|page| page.is_file());
    let examples: Vec<_> =
        pages.flat_map(|page| examples(&fs::read_to_string(page).unwrap())).collect();
    assert!(examples.len() >= 7);
    for example in examples {
        sandbox.run(&example);
    }
}

#[test]
fn completions_know_the_options() {
    assert!(Sandbox::new().run("completions bash").contains("--link-length"));
}
