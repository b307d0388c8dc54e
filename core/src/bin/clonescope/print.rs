//! `clonescope print`

use std::path::PathBuf;

use clonescope::format::text::{self, Numbering};

use crate::input::new_context;
use crate::options::BehaviourOptions;
use crate::output::Output;
use crate::stored::Stored;
use crate::{Found, Status};

#[derive(clap::Args)]
pub struct Print {
    /// Textual IR or bitcode, or `-` for standard input
    file: PathBuf,
    #[command(flatten)]
    behaviour: BehaviourOptions,
    #[command(flatten)]
    output: Output,
}

impl Print {
    pub fn run(self) -> Status {
        let (ctx, behaviour, stored) = (new_context(), self.behaviour.behaviour(), Stored::read(&self.file)?);
        self.output.spare(&stored.binary)?;
        let module = match stored.binary {
            Some(_) => stored.into_module(ctx)?,
            None => stored.into_input()?.parse(ctx, behaviour)?.module,
        };
        self.output.write(|sink| text::print_to(ctx, &module, &Numbering::of(ctx, &module), sink))?;
        Ok(Found::Nothing)
    }
}
