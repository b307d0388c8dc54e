//! `clonescope print`

use std::path::PathBuf;

use clonescope::ir::Context;
use clonescope::text::{self, Numbering};

use crate::files::{Input, Output};
use crate::options::BehaviourOptions;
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
        let mut ctx = Context::default();
        let module = Input::read(&self.file)?.parse(&mut ctx, self.behaviour.behaviour())?.module;
        self.output.write(|sink| text::print_to(&ctx, &module, &Numbering::of(&ctx, &module), sink))?;
        Ok(Found::Nothing)
    }
}
