//! The `navcircle` program.

mod advice;
mod answer;
mod changes;
mod commands;
mod console;
mod destination;
mod driving;
mod film;
mod framing;
mod progress;
mod source;
mod values;
mod weighing;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::commands::{Command, Outcome};
use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  navcircle info town.tmx
  navcircle path levels/market.json --from 3,30 --to 95,55 --radius 1 --draw way.png
  navcircle walk levels/temple.json --from 26,52 --to 105,27 --radius 1.2 \\
      --links 16 --link-length 2.8 --draw snake.svg --animate

Exit status: 0 done, 1 no path, 2 bad input or usage.";

/// Exact 2D paths and movement for agents of any size, from one bake.
#[derive(Parser)]
#[command(name = "navcircle", version, after_help = EXAMPLES)]
struct Program {
    #[command(subcommand)]
    command: Command,

    /// Print JSON, not text
    #[arg(long, global = true, display_order = 900)]
    json: bool,
}

/// `--radius -1` is then refused as a negative radius, not as an unknown option.
fn grammar() -> clap::Command {
    let allow_negative = |arg: clap::Arg| {
        let takes_value = arg.get_action().takes_values();
        arg.allow_negative_numbers(takes_value)
    };
    Program::command().mut_subcommands(|command| command.mut_args(allow_negative))
}

fn main() -> ExitCode {
    let program = Program::from_arg_matches(&grammar().get_matches());
    let Program { command, json } = program.unwrap_or_else(|error| error.exit());
    match command.run(&Console::new(json)) {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::NoPath) => ExitCode::from(1),
        Err(error) if error.is::<console::Closed>() => ExitCode::SUCCESS,
        Err(error) => {
            console::note("error", format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}
