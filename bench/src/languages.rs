//! What C, C# and Python add to the cost of a call, in the scene of `bindings/scene`.

use std::path::Path;
use std::process::Command;

use crate::report::Figure;
use crate::report::Goal::AtMost;
use crate::{Bench, Outcome};

/// Rust comes first: the others are held against it.
const LANGUAGES: [(&str, &str); 4] =
    [("Rust", "rust"), ("C", "c"), ("C#", "csharp"), ("Python", "python")];
const WORKS: [(&str, &str); 2] =
    [("batch", "A batch of queries"), ("step", "A crowd's step, with all positions read,")];
const LEVEL: &str = "levels/temple.json";
/// The queries in a batch, and the members of the crowd.
const COUNT: &str = "300";
const ROUNDS: usize = 15;

/// The word and the value on each line that the scene prints.
fn play(program: &Path, level: &Path) -> Outcome<Vec<(String, String)>> {
    let output = Command::new(program).arg(level).arg(COUNT).output()?;
    if !output.status.success() {
        return Err(String::from_utf8(output.stderr)?.into());
    }
    let text = String::from_utf8(output.stdout)?;
    let lines = text.lines().filter_map(|line| line.split_once(' '));
    Ok(lines.map(|(word, value)| (word.into(), value.into())).collect())
}

pub fn run(bench: &mut Bench) -> Outcome {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let (built, level) = (repository.join("target/languages"), repository.join(LEVEL));
    let mut build = Command::new(repository.join("bindings/build"));
    if !build.arg("release").arg(&built).stdout(std::io::stderr()).status()?.success() {
        return Err("the packages for C, C# and Python could not be built".into());
    }

    // Every run does the same work, so each batch and each step counts with its least time.
    let lines = play(&built.join("scene-rust"), &level)?;
    let mut least = LANGUAGES.map(|_| vec![f64::INFINITY; lines.len() - 1]);
    for _ in 0..ROUNDS {
        for ((name, program), least) in LANGUAGES.iter().zip(&mut least) {
            let played = play(&built.join(format!("scene-{program}")), &level)?;
            if played.last() != lines.last() {
                return Err(format!("{name} and Rust print different hashes").into());
            }
            for ((_, seconds), least) in played.iter().zip(least) {
                *least = least.min(seconds.parse()?);
            }
        }
    }
    for (word, work) in WORKS {
        let means = least.each_ref().map(|least| {
            let times = least.iter().zip(&lines).filter(|(_, line)| line.0 == word);
            crate::timing::mean(&Vec::from_iter(times.map(|(&seconds, _)| seconds)))
        });
        for ((name, _), mean) in LANGUAGES.iter().zip(means).skip(1) {
            let figure = Figure::time_ratio(mean, means[0]);
            bench.report.target(format!("{work} from {name} over Rust"), AtMost(1.2, "×"), figure);
        }
    }
    Ok(())
}
