//! One module for each subcommand.

mod define;
mod expand;
mod learn;
mod pack;
mod suggest;
mod terms;
mod verify;
mod wordspace;

use crate::progress::Console;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Write out the shorthand in notes
    Expand(expand::Expand),
    /// Learn the shorthand of unlabelled notes
    Learn(learn::Learn),
    /// List the long forms that a model's notes suggest for short forms
    Suggest(suggest::Suggest),
    /// List the abbreviations that notes define for themselves
    Define(define::Define),
    /// List the terminology of notes
    Terms(terms::Terms),
    /// Add, list and remove language packs, which `terms` uses
    #[command(subcommand)]
    Pack(pack::Pack),
    /// Check every byte of a model
    Verify(verify::Verify),
    /// Train and query word spaces
    #[command(subcommand)]
    Wordspace(wordspace::Wordspace),
}

impl Command {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<()> {
        match self {
            Self::Expand(command) => command.run(console),
            Self::Learn(command) => command.run(console),
            Self::Suggest(command) => command.run(),
            Self::Define(command) => command.run(console),
            Self::Terms(command) => command.run(console),
            Self::Pack(command) => command.run(console),
            Self::Verify(command) => command.run(console),
            Self::Wordspace(command) => command.run(console),
        }
    }
}
