//! `clonescope clone`

use std::path::PathBuf;

use clonescope::run::Command;

use crate::options::CloneOptions;
use crate::output::Output;
use crate::{Exit, engine};

#[derive(clap::Args)]
pub struct Clone {
    /// Textual IR or bitcode, or `-` for standard input
    file: PathBuf,
    #[command(flatten)]
    options: CloneOptions,
    /// Append comments that say which nodes are shared and which copied, by LLVM's numbers
    #[arg(long)]
    provenance: bool,
    #[command(flatten)]
    output: Output,
}

impl Clone {
    pub fn run(self) -> Exit {
        engine::run(
            &self.file,
            Command::Clone { provenance: self.provenance },
            &self.options.settings()?,
            &self.output,
        )
    }
}
