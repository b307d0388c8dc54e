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
    /// The form of the output. Text goes to standard error, and JSON to standard output
    #[arg(long, value_enum, default_value_t)]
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
