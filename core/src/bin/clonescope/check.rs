//! `clonescope check`

use std::path::PathBuf;

use clonescope::run::Command;

use crate::options::BehaviourOptions;
use crate::output::Output;
use crate::{Exit, engine};

#[derive(clap::Args)]
pub struct Check {
    /// Textual IR or bitcode, or `-` for standard input
    file: PathBuf,
    #[command(flatten)]
    behaviour: BehaviourOptions,
}

impl Check {
    pub fn run(self) -> Exit {
        engine::run(&self.file, Command::Check, &self.behaviour.settings()?, &Output { output: None })
    }
}
