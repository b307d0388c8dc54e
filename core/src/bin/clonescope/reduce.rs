//! `clonescope reduce`

use std::path::PathBuf;

use clonescope::protocol::{Operation, Settings};
use clonescope::run::Command;

use crate::options::AllOptions;
use crate::output::Output;
use crate::{Exit, engine, messages};

#[derive(clap::Args)]
pub struct Reduce {
    /// Textual IR or bitcode, or `-` for standard input
    #[arg(required_unless_present = "log")]
    file: Option<PathBuf>,
    /// The module after, to reduce both for the damage between them
    second: Option<PathBuf>,
    /// Reduce the modules before and after one `--pass` of this log
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "second"])]
    log: Option<PathBuf>,
    #[command(flatten)]
    options: AllOptions,
    /// Keep this finding, counted from 1 as `explain` or `diff --all` lists them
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
        let (settings, output) = (self.options.settings()?, &self.output);
        let command = Command::Reduce { finding: self.finding as usize - 1, test: self.test };
        match (&self.file, &self.second, &self.log, &settings.operation) {
            (_, _, Some(log), Operation::PassLog { .. }) => {
                engine::run_on_log(log, command, &settings, output)
            }
            (_, _, Some(_), _) | (_, _, _, Operation::PassLog { .. }) | (None, ..) => {
                Err(messages::refuse("`--log` and `--pass` need each other"))
            }
            (Some(file), None, ..) => engine::run(file, command, &settings, output),
            (Some(before), Some(after), _, Operation::CloneModule { only: None }) => {
                let settings = Settings { operation: Operation::Compare, ..settings };
                engine::run_on_pair([before, after], command, &settings, output)
            }
            _ => Err(messages::refuse("two modules are compared, so they take no clone and no passes")),
        }
    }
}
