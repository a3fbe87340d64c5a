//! Times navcircle beside its peers, and holds the figures against the project's targets.

mod armies;
mod awkward;
mod bake;
#[cfg(feature = "bevy")]
mod bevy;
mod bodies;
mod chains;
mod changes;
mod chart;
mod contender;
mod crowd;
mod edits;
mod in_play;
mod jumps;
#[cfg(feature = "peers")]
mod languages;
mod levels;
mod memory;
mod ours;
#[cfg_attr(not(feature = "peers"), path = "peers/absent.rs")]
mod peers;
mod queries;
mod questions;
mod report;
mod shortcuts;
mod storeys;
mod terrain;
mod timing;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use levels::{SOURCES, Scene, Source};
use report::Report;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

type Section = (&'static str, fn(&mut Bench) -> Outcome);

const SECTIONS: &[Section] = &[
    ("queries", queries::run),
    ("shortcuts", shortcuts::run),
    ("bake", bake::run),
    ("changes", changes::run),
    ("play", in_play::run),
    ("edits", edits::run),
    ("awkward", awkward::run),
    ("jumps", jumps::run),
    ("storeys", storeys::run),
    ("terrain", terrain::run),
    ("questions", questions::run),
    ("chains", chains::run),
    #[cfg(feature = "bevy")]
    ("bevy", bevy::run),
    ("crowd", crowd::steps),
    ("armies", armies::run),
    ("bodies", bodies::run),
    ("sharing", crowd::shared_search),
    #[cfg(feature = "peers")]
    ("languages", languages::run),
];

const USAGE: &str = "\
usage: bench/run LEVELS_DIR [options]

LEVELS_DIR holds grids/NAME.map and mesh/NAME.mesh, each with its .scen beside it.

  --check          print each target with its figure, and exit with 1 if one is missed
  --only LEVEL     only this level; may be repeated
  --section NAME   only this section; may be repeated
  --no-peers       navcircle alone; needs only Rust
  --bevy           add the section for the Bevy plugin, which takes minutes to build
  --write-docs     put the tables and the chart into docs/performance.md
";

/// What a section works on, and where its results go.
struct Bench {
    folder: PathBuf,
    sources: Vec<Source>,
    report: Report,
}

impl Bench {
    fn scenes(&self) -> Outcome<Vec<Scene>> {
        self.sources.iter().map(|source| source.open(&self.folder)).collect()
    }
}

#[derive(Default)]
struct Arguments {
    folder: Option<PathBuf>,
    sources: Vec<Source>,
    sections: Vec<Section>,
    check: bool,
    write_docs: bool,
}

fn main() -> ExitCode {
    arguments().and_then(run).unwrap_or_else(|error| {
        eprintln!("bench/run: {error}");
        ExitCode::from(2)
    })
}

fn arguments() -> Outcome<Arguments> {
    use lexopt::prelude::*;

    let (mut parser, mut arguments) = (lexopt::Parser::from_env(), Arguments::default());
    while let Some(argument) = parser.next()? {
        match argument {
            Long("check") => arguments.check = true,
            Long("write-docs") => arguments.write_docs = true,
            Long("only") => arguments.sources.push(choose(&mut parser, &SOURCES, |it| it.name)?),
            Long("section") => arguments.sections.push(choose(&mut parser, SECTIONS, |it| it.0)?),
            // The script has acted on these: they choose what is built.
            Long("no-peers" | "bevy") => {}
            Long("help") | Short('h') => {
                println!("{USAGE}\nLevels: {}", names(&SOURCES, |it| it.name));
                println!("Sections: {}", names(SECTIONS, |it| it.0));
                std::process::exit(0);
            }
            Value(folder) if arguments.folder.is_none() => arguments.folder = Some(folder.into()),
            _ => return Err(argument.unexpected().into()),
        }
    }
    Ok(arguments)
}

fn names<T>(choices: &[T], name: fn(&T) -> &str) -> String {
    choices.iter().map(name).collect::<Vec<_>>().join(", ")
}

/// The choice that the option's value names.
fn choose<T: Copy>(parser: &mut lexopt::Parser, choices: &[T], name: fn(&T) -> &str) -> Outcome<T> {
    let wanted = parser.value()?;
    let found = choices.iter().find(|choice| wanted == name(choice)).copied();
    found.ok_or_else(|| format!("{wanted:?} is none of {}", names(choices, name)).into())
}

fn run(Arguments { folder, sources, sections, check, write_docs }: Arguments) -> Outcome<ExitCode> {
    let folder = folder.ok_or(format!("no folder of levels is given\n\n{USAGE}"))?;
    if write_docs && !(sources.is_empty() && cfg!(feature = "peers")) {
        return Err("--write-docs needs every level, and the peers".into());
    }
    let sources = if sources.is_empty() { SOURCES.to_vec() } else { sources };
    let mut bench = Bench { folder, sources, report: Report::default() };
    for (name, section) in if sections.is_empty() { SECTIONS } else { &sections } {
        eprintln!("{name}…");
        section(&mut bench)?;
        bench.report.end_section(name);
    }
    if write_docs {
        bench.report.write_docs(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs"))?;
    }
    let missed = check && !bench.report.check();
    Ok(ExitCode::from(u8::from(missed)))
}
