//! `clonescope print`

use std::path::PathBuf;

use clonescope::format::text::{self, Numbering};

use crate::input::{Input, new_context};
use crate::options::BehaviourOptions;
use crate::output::Output;
use crate::{Found, Status};

#[derive(clap::Args)]
pub struct Print {
    /// Textual IR, or `-` for standard input
    file: PathBuf,
    #[command(flatten)]
    behaviour: BehaviourOptions,
    #[command(flatten)]
    output: Output,
}

impl Print {
    pub fn run(self) -> Status {
        let ctx = new_context();
        let module = Input::read(&self.file)?.parse(ctx, self.behaviour.behaviour())?.module;
        self.output.write(|sink| text::print_to(ctx, &module, &Numbering::of(ctx, &module), sink))?;
        Ok(Found::Nothing)
    }
}
