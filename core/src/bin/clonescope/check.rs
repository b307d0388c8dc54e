//! `clonescope check`

use std::path::PathBuf;

use clonescope::analysis::verify;
use clonescope::format::text::{ParseOptions, Severity};

use crate::input::Input;
use crate::options::BehaviourOptions;
use crate::{Found, Status, messages};

#[derive(clap::Args)]
pub struct Check {
    /// Textual IR, or `-` for standard input
    file: PathBuf,
    #[command(flatten)]
    behaviour: BehaviourOptions,
}

impl Check {
    pub fn run(self) -> Status {
        let input = Input::read(&self.file)?;
        let options = ParseOptions::new(&input.name, self.behaviour.behaviour());
        let diagnostics = verify::check_text(&input.text, options);
        messages::diagnostics(&input, &diagnostics);
        let has_error = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
        Ok(if has_error { Found::Something } else { Found::Nothing })
    }
}
