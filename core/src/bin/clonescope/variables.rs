//! `clonescope variables`

use std::path::PathBuf;

use clonescope::protocol::VariableQuery;
use clonescope::run::{Command, Compared, Format};

use crate::options::BehaviourOptions;
use crate::output::Output;
use crate::{Exit, engine};

#[derive(clap::Args)]
pub struct Variables {
    /// The module, or `-` for standard input
    #[arg(value_name = "A", required_unless_present = "log")]
    module: Option<PathBuf>,
    /// A later version of it, to compare with
    #[arg(value_name = "B")]
    after: Option<PathBuf>,
    /// Read the log of `-print-changed -print-module-scope`, and tell which pass took each value
    #[arg(long, value_name = "FILE", conflicts_with_all = ["module", "after"])]
    log: Option<PathBuf>,
    /// Only the variables of this function, and those inlined into it
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Only the variables of this name
    #[arg(long, value_name = "NAME")]
    variable: Option<String>,
    /// The form of the output: text or json
    #[arg(long, value_enum, default_value_t, hide_possible_values = true)]
    format: Format,
    /// Also list the variables of libraries and of the compiler, where the text would count them
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    options: BehaviourOptions,
    #[command(flatten)]
    output: Output,
}

impl Variables {
    pub fn run(self) -> Exit {
        let (settings, format, all) = (self.options.settings()?, self.format, self.all);
        let query = VariableQuery { function: self.function, variable: self.variable, search: String::new() };
        let command = |of| Command::Variables { of, query, format, all };
        match (self.module, self.after) {
            (Some(before), Some(after)) => {
                engine::run_on_pair([&before, &after], command(Compared::Pair), &settings, &self.output)
            }
            (Some(module), None) => engine::run(&module, command(Compared::Module), &settings, &self.output),
            (None, _) => engine::run_on_log(
                &self.log.unwrap_or_default(),
                command(Compared::Log),
                &settings,
                &self.output,
            ),
        }
    }
}
