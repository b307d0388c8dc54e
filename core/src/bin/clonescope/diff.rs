//! `clonescope diff`

use std::path::{Path, PathBuf};

use clonescope::protocol::Operation;
use clonescope::run::{Command, Format, Gate};

use crate::options::LogOptions;
use crate::output::Output;
use crate::{Exit, Refused, engine, input, messages};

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
    /// Give status 1 only for findings of these kinds: error, warning, duplicate, lost-subprogram, lost-variable, lost-location, new-without-location
    #[arg(long, value_name = "KIND,…", value_delimiter = ',')]
    fail_on: Vec<String>,
    /// Accept the findings that this file lists
    #[arg(long, value_name = "FILE", requires = "fail_on")]
    baseline: Option<PathBuf>,
    /// Print a baseline that accepts all that is found now
    #[arg(long, requires = "fail_on", conflicts_with_all = ["baseline", "format"])]
    print_baseline: bool,
    #[command(flatten)]
    options: LogOptions,
    #[command(flatten)]
    output: Output,
}

impl Diff {
    pub fn run(self) -> Exit {
        let settings = self.options.settings()?;
        let has_pass = matches!(settings.operation, Operation::PassLog { .. });
        match self.before.as_deref().zip(self.after.as_deref()) {
            Some(_) if has_pass => Err(messages::refuse("`--pass` needs `--log`")),
            Some(files) => engine::run_on_pair(files.into(), self.command(false)?, &settings, &self.output),
            None => {
                let log = self.log.as_deref().unwrap_or(Path::new("-"));
                engine::run_on_log(log, self.command(!has_pass)?, &settings, &self.output)
            }
        }
    }

    fn command(&self, whole_log: bool) -> Result<Command, Refused> {
        let (format, all) = (self.format, self.all);
        if self.fail_on.is_empty() {
            return Ok(if whole_log {
                Command::Timeline { format, all }
            } else {
                Command::Diff { format, all }
            });
        } else if self.baseline.as_deref() == Some(Path::new("-")) {
            return Err(messages::refuse("the baseline cannot come from standard input"));
        }
        self.output.spare(&self.baseline)?;
        let baseline = self.baseline.as_deref().map(input::read).transpose()?;
        let gate = Gate { kinds: self.fail_on.clone(), baseline, prints_baseline: self.print_baseline };
        Ok(Command::Gate { gate, whole_log, format, all })
    }
}
