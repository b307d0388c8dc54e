//! `clonescope reduce`

use std::path::PathBuf;

use clonescope::run::Command;

use crate::options::OperationOptions;
use crate::output::Output;
use crate::{Exit, engine};

#[derive(clap::Args)]
pub struct Reduce {
    /// Textual IR or bitcode, or `-` for standard input
    file: PathBuf,
    #[command(flatten)]
    options: OperationOptions,
    /// Keep this finding, counted from 1 as `explain` lists them
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    finding: u32,
    /// Print an LLVM-style test, with RUN and CHECK lines
    #[arg(long)]
    test: bool,
    #[command(flatten)]
    output: Output,
}

impl Reduce {
    pub fn run(self) -> Exit {
        engine::run(
            &self.file,
            Command::Reduce { finding: self.finding as usize - 1, test: self.test },
            &self.options.settings()?,
            &self.output,
        )
    }
}
