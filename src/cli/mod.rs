//! The command line. Exit status: 0 done, 1 refused, 2 bad usage.

mod aids;
mod console;
mod editor;
mod files;
mod progress;
mod scenarios;
mod screen;
mod simulate;
mod upkeep;
mod verify;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::engine::ScenarioError;
use crate::games::Catalogue;

/// Referees play-by-chat wargames. With no command, it runs the Discord bot, reading DISCORD_TOKEN,
/// DATABASE_URL, DISCORD_API_URL and PRUNE_AFTER_DAYS from the environment or from .env
#[derive(Parser)]
#[command(name = "adjutant", version)]
struct Arguments {
    #[command(subcommand)]
    task: Option<Task>,
}

#[derive(Subcommand)]
enum Task {
    /// Play in the terminal, with the bot's commands and no token
    Console(console::ConsoleArgs),
    /// List the built-in scenarios
    Scenarios {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Let bots play every seat, and sum up the results
    Simulate(simulate::Simulation),
    /// Roll dice
    Roll(aids::RollArgs),
    /// Work out the exact odds of a roll
    Odds(aids::OddsArgs),
    /// Validate a scenario or table file and print what was read
    Check {
        file: PathBuf,
        /// Which table to read, in a file of several
        #[arg(long)]
        name: Option<String>,
    },
    /// Check the dice in a finished game's export against its seed
    Verify(verify::VerifyArgs),
    /// Copy the bot's database to a new file. The bot may be running
    Backup(upkeep::Backup),
    /// Delete all that is stored about a Discord server, or one person. The bot must be stopped
    Forget(upkeep::Forget),
}

/// Why a task stopped.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("a built-in scenario is faulty: {0}")]
    BuiltIn(#[from] ScenarioError),
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let Some(task) = Arguments::parse().task else { return bot() };
    match run(task) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wants.
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => refuse(failure),
    }
}

fn refuse(why: impl std::fmt::Display) -> ExitCode {
    writeln!(io::stderr(), "adjutant: {why}").ok();
    ExitCode::FAILURE
}

fn bot() -> ExitCode {
    match Catalogue::built_in() {
        Ok(catalogue) => crate::discord::run(catalogue).map_or_else(refuse, |()| ExitCode::SUCCESS),
        Err(error) => refuse(Failure::from(error)),
    }
}

fn run(task: Task) -> Result<(), Failure> {
    let out = &mut io::stdout();
    match task {
        Task::Console(options) => console::run(Catalogue::built_in()?, options),
        Task::Scenarios { json } => scenarios::list(out, &Catalogue::built_in()?, json),
        Task::Simulate(simulation) => simulate::simulate(out, &Catalogue::built_in()?, &simulation),
        Task::Roll(roll) => aids::roll(out, &roll),
        Task::Odds(question) => aids::odds(out, &question),
        Task::Verify(options) => verify::verify(out, &options),
        Task::Backup(backup) => upkeep::back_up(out, &backup),
        Task::Forget(forget) => upkeep::forget(out, &forget),
        Task::Check { file, name } if aids::is_table(&file) => aids::check(out, &file, name),
        Task::Check { file, .. } => scenarios::check(out, &Catalogue::built_in()?, &file),
    }
}
