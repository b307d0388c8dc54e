//! `clonescope repair`

use std::path::PathBuf;

use clonescope::run::Command;

use crate::options::BehaviourOptions;
use crate::output::Output;
use crate::{Exit, engine};

#[derive(clap::Args)]
pub struct Repair {
    /// Textual IR or bitcode, or `-` for standard input
    file: PathBuf,
    #[command(flatten)]
    behaviour: BehaviourOptions,
    #[command(flatten)]
    output: Output,
}

impl Repair {
    pub fn run(self) -> Exit {
        engine::run(&self.file, Command::Repair, &self.behaviour.settings()?, &self.output)
    }
}
