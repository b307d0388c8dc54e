//! `clonescope check`

use std::path::PathBuf;

use clonescope::analysis::verify;
use clonescope::format::text::{ParseOptions, Severity};
use clonescope::transform::release::Behaviour;

use crate::input::Input;
use crate::options::BehaviourOptions;
use crate::stored::Stored;
use crate::{Found, Status, messages};

#[derive(clap::Args)]
pub struct Check {
    /// Textual IR or bitcode, or `-` for standard input
    file: PathBuf,
    #[command(flatten)]
    behaviour: BehaviourOptions,
}

impl Check {
    pub fn run(self) -> Status {
        let (behaviour, mut status) = (self.behaviour.behaviour(), Ok(Found::Nothing));
        Stored::read(&self.file)?.each_input(|input| match input.map(|input| has_error(&input, behaviour)) {
            Ok(true) if status.is_ok() => status = Ok(Found::Something),
            Ok(_) => {}
            Err(refused) => status = Err(refused),
        });
        status
    }
}

/// Also writes the messages.
fn has_error(input: &Input, behaviour: Behaviour) -> bool {
    let diagnostics = verify::check_text(&input.text, ParseOptions::new(&input.name, behaviour));
    messages::diagnostics(input, &diagnostics);
    diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
}
