//! The `extenso` command as a library: flags, progress and output. It is the only crate that prints.

mod commands;
mod input;
mod output;
mod progress;

use std::{ffi::OsString, io, num::NonZero, path::PathBuf};

use clap::Parser;
use progress::Console;

/// Learns a hospital's own shorthand from unlabelled notes and writes it out in context, offline.
#[derive(Parser)]
#[command(name = "extenso", version, max_term_width = 110, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
    /// Show no progress and no summary
    #[arg(long, short, global = true, help_heading = "General")]
    quiet: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = "General")]
    threads: Option<NonZero<usize>>,
}

const EXAMPLES: &str = "\
Examples:
  extenso expand note.txt
  extenso learn notes.csv --text-column note -o model
  extenso expand notes.csv --text-column note --model model

The exit status is 0 for success, 1 for bad input or a failed write, and 2 for wrong usage.";

/// The folder that holds the packs.
fn home() -> anyhow::Result<PathBuf> {
    let chosen = std::env::var_os("EXTENSO_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    (chosen.or_else(|| Some(dirs::data_dir()?.join("extenso"))))
        .ok_or_else(|| anyhow::anyhow!("there is no data folder; set EXTENSO_HOME"))
}

/// Runs the command line, program name first, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let Arguments { command, quiet, threads } = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments,
        Err(usage) => {
            let _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    let console = Console::new(quiet);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZero::get)).build();
    match pool.map_err(Into::into).and_then(|pool| pool.install(|| command.run(&console))) {
        Ok(()) => {
            console.close();
            0
        }
        // The reader has what it wanted, as with `| head`.
        Err(error)
            if error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            0
        }
        Err(error) => {
            console.error(&error);
            1
        }
    }
}
