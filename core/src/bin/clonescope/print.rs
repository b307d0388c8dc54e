//! `clonescope print`

use std::path::PathBuf;

use clonescope::run::Command;

use crate::options::BehaviourOptions;
use crate::output::Output;
use crate::{Exit, engine};

#[derive(clap::Args)]
pub struct Print {
    /// Textual IR or bitcode, or `-` for standard input
    file: PathBuf,
    #[command(flatten)]
    behaviour: BehaviourOptions,
    #[command(flatten)]
    output: Output,
}

impl Print {
    pub fn run(self) -> Exit {
        engine::run(&self.file, Command::Print, &self.behaviour.settings()?, &self.output)
    }
}
