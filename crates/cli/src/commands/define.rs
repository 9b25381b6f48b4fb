//! `extenso define`.

use anyhow::Result;
use extenso_pipeline::record;

use crate::input::Input;
use crate::output::{Format, Output};
use crate::progress::Console;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 'Known peripheral artery disease (PAD).' | extenso define")]
pub(crate) struct Define {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
}

impl Define {
    pub(super) fn run(self, console: &Console) -> Result<()> {
        let (language, batches) = self.input.open(None, self.output.path(), console)?;
        self.output.each_note(batches, console, |note, is_alone, out| {
            let definitions = language.definer().find(&note.text);
            if self.output.format == Format::Jsonl {
                return record::write_definitions(note, &definitions, out);
            }
            let place = if is_alone { String::new() } else { format!("{}: ", note.id) };
            for definition in definitions {
                let long = note.text[definition.long].split_whitespace().collect::<Vec<_>>().join(" ");
                out.extend(format!("{place}{} = {long}\n", &note.text[definition.short]).bytes());
            }
        })
    }
}
