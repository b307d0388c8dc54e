//! `clonescope check`

use std::path::PathBuf;

use clonescope::run::{Command, Format};

use crate::options::BehaviourOptions;
use crate::output::Output;
use crate::{Exit, engine};

#[derive(clap::Args)]
pub struct Check {
    /// Textual IR or bitcode, or `-` for standard input
    file: PathBuf,
    /// The form of the output: text, json or sarif. Text goes to standard error
    #[arg(long, value_enum, default_value_t, hide_possible_values = true)]
    format: Format,
    #[command(flatten)]
    behaviour: BehaviourOptions,
}

impl Check {
    pub fn run(self) -> Exit {
        engine::run(
            &self.file,
            Command::Check { format: self.format },
            &self.behaviour.settings()?,
            &Output { output: None },
        )
    }
}
