//! `extenso verify`.

use std::path::PathBuf;

use extenso_pipeline::Model;

use crate::progress::Console;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  extenso verify model")]
pub(crate) struct Verify {
    /// A folder that `extenso learn` wrote
    #[arg(value_name = "DIR")]
    model: PathBuf,
}

impl Verify {
    pub(super) fn run(self, console: &Console) -> anyhow::Result<()> {
        Model::verify(&self.model)?;
        console.summary(format!("{} is whole.", self.model.display()));
        Ok(())
    }
}
