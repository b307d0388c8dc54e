//! `clonescope check`

use std::path::PathBuf;

use clonescope::run::{Command, Format, Session};

use crate::options::BehaviourOptions;
use crate::output::Output;
use crate::{Exit, engine, input};

#[derive(clap::Args)]
pub struct Check {
    /// Textual IR, bitcode or the verifier's message, or `-` for standard input
    file: PathBuf,
    /// Modules that will be linked with it, in that order
    #[arg(value_name = "MORE")]
    others: Vec<PathBuf>,
    /// The form of the output: text, json or sarif. Text goes to standard error
    #[arg(long, value_enum, default_value_t, hide_possible_values = true)]
    format: Format,
    #[command(flatten)]
    behaviour: BehaviourOptions,
}

impl Check {
    pub fn run(self) -> Exit {
        let (settings, first) = (self.behaviour.settings()?, input::read(&self.file)?);
        let others = self.others.iter().map(|file| input::read(file)).collect::<Result<_, _>>()?;
        let session = Session::open(first, None).linked_with(others);
        let reply = engine::ask(session, Command::Check { format: self.format }, &settings);
        engine::deliver(reply, &Output { output: None })
    }
}
