//! `clonescope explain`

use std::path::PathBuf;

use clonescope::run::{Command, Format};

use crate::options::OperationOptions;
use crate::output::Output;
use crate::{Exit, engine};

#[derive(clap::Args)]
pub struct Explain {
    /// Textual IR or bitcode, or `-` for standard input
    file: PathBuf,
    #[command(flatten)]
    options: OperationOptions,
    /// Tell the story of the node that has this number in FILE
    #[arg(long, value_name = "N", value_parser = |text: &str| text.trim_start_matches('!').parse::<u32>())]
    node: Option<u32>,
    /// The form of the output: text or json
    #[arg(long, value_enum, default_value_t, hide_possible_values = true)]
    format: Format,
    #[command(flatten)]
    output: Output,
}

impl Explain {
    pub fn run(self) -> Exit {
        engine::run(
            &self.file,
            Command::Explain { node: self.node, format: self.format },
            &self.options.settings()?,
            &self.output,
        )
    }
}
