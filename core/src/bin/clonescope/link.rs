//! `clonescope link`

use std::path::{Path, PathBuf};

use clonescope::protocol::{Operation, Settings};
use clonescope::run::Command;

use crate::options::LinkOptions;
use crate::output::Output;
use crate::{Exit, engine, messages};

#[derive(clap::Args)]
pub struct Link {
    /// Textual IR or bitcode, or `-` for standard input
    #[arg(required_unless_present = "log")]
    file: Option<PathBuf>,
    /// A second module, to compare the first with
    second: Option<PathBuf>,
    /// Link to the pass of this log that `--pass` names
    #[arg(long, value_name = "FILE", conflicts_with = "file", requires = "pass")]
    log: Option<PathBuf>,
    /// The address of the playground
    #[arg(long, value_name = "URL")]
    base: String,
    #[command(flatten)]
    options: LinkOptions,
    #[command(flatten)]
    output: Output,
}

impl Link {
    pub fn run(self) -> Exit {
        // The folders on the way to a file are nobody else's business.
        let name = |file: &Option<PathBuf>| {
            let name = file.as_deref().and_then(Path::file_name).filter(|&name| name != "-");
            name.unwrap_or_default().to_string_lossy().into()
        };
        let command = Command::Link { base: self.base, names: [&self.file, &self.second].map(name) };
        let (settings, output) = (self.options.settings()?, &self.output);
        match (&self.file, &self.second, &settings.operation) {
            (None, ..) => {
                engine::run_on_log(self.log.as_deref().unwrap_or(Path::new("-")), command, &settings, output)
            }
            (_, _, Operation::PassLog { .. }) => Err(messages::refuse("`--pass` needs `--log`")),
            (Some(file), None, _) => engine::run(file, command, &settings, output),
            (Some(file), Some(second), operation) if *operation == Operation::default() => {
                engine::run_on_pair(
                    [file, second],
                    command,
                    &Settings { operation: Operation::Compare, ..settings },
                    output,
                )
            }
            _ => Err(messages::refuse(
                "two modules are compared, so they take no option of a clone or of passes",
            )),
        }
    }
}
