//! `clonescope link`

use std::path::PathBuf;

use clonescope::run::Command;

use crate::options::OperationOptions;
use crate::output::Output;
use crate::{Exit, engine};

#[derive(clap::Args)]
pub struct Link {
    /// Textual IR or bitcode, or `-` for standard input
    file: PathBuf,
    /// The address of the playground
    #[arg(long, value_name = "URL")]
    base: String,
    #[command(flatten)]
    options: OperationOptions,
    #[command(flatten)]
    output: Output,
}

impl Link {
    pub fn run(self) -> Exit {
        // The folders on the way to the file are nobody else's business.
        let name = self.file.file_name().filter(|&name| name != "-").unwrap_or_default();
        let command = Command::Link { base: self.base, name: name.to_string_lossy().into() };
        engine::run(&self.file, command, &self.options.settings()?, &self.output)
    }
}
