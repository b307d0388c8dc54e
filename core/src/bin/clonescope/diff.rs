//! `clonescope diff`

use std::path::{Path, PathBuf};

use clonescope::protocol::Operation;
use clonescope::run::{Command, Format};

use crate::options::LogOptions;
use crate::output::Output;
use crate::{Exit, engine, messages};

#[derive(clap::Args)]
pub struct Diff {
    /// The module before, or `-` for standard input
    #[arg(value_name = "A", required_unless_present = "log")]
    before: Option<PathBuf>,
    /// The module after
    #[arg(value_name = "B", required_unless_present = "log")]
    after: Option<PathBuf>,
    /// Read the log of `-print-after-all -print-module-scope`, and list what each pass did
    #[arg(long, value_name = "FILE", conflicts_with_all = ["before", "after"])]
    log: Option<PathBuf>,
    /// The form of the output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// List every node or pass, where the text would count them
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    options: LogOptions,
    #[command(flatten)]
    output: Output,
}

impl Diff {
    pub fn run(self) -> Exit {
        let (settings, format, all) = (self.options.settings()?, self.format, self.all);
        let has_pass = matches!(settings.operation, Operation::PassLog { .. });
        let Some((before, after)) = self.before.as_deref().zip(self.after.as_deref()) else {
            let command =
                if has_pass { Command::Diff { format, all } } else { Command::Timeline { format, all } };
            return engine::run_on_log(
                self.log.as_deref().unwrap_or(Path::new("-")),
                command,
                &settings,
                &self.output,
            );
        };
        if has_pass {
            return Err(messages::refuse("`--pass` needs `--log`"));
        }
        engine::run_on_pair([before, after], Command::Diff { format, all }, &settings, &self.output)
    }
}
