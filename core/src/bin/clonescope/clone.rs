//! `clonescope clone`

use std::path::PathBuf;

use clonescope::clone::{self, Operation};
use clonescope::ir::Context;
use clonescope::text::{self, Numbering};

use crate::files::{Input, Output};
use crate::options::CloneOptions;
use crate::{Found, Status, messages};

#[derive(clap::Args)]
pub struct Clone {
    /// Textual IR, or `-` for standard input
    file: PathBuf,
    #[command(flatten)]
    options: CloneOptions,
    /// Append comments that say which nodes are shared and which copied, by LLVM's numbers
    #[arg(long)]
    provenance: bool,
    #[command(flatten)]
    output: Output,
}

impl Clone {
    pub fn run(self) -> Status {
        let (request, behaviour) = self.options.resolve()?;
        let (mut ctx, input) = (Context::default(), Input::read(&self.file)?);
        let parsed = input.parse(&mut ctx, behaviour)?;
        let operation = Operation::resolve(&mut ctx, &parsed.module, &request)
            .map_err(|error| messages::refuse(&error))?;
        let before = self.provenance.then(|| Numbering::of(&ctx, &parsed.module));

        let cloned = clone::run(&mut ctx, &parsed.module, &operation, behaviour, false);
        let numbering = Numbering::of(&ctx, &cloned.module);
        self.output.write(|sink| {
            text::print_to(&ctx, &cloned.module, &numbering, sink)?;
            before.map_or(Ok(()), |before| {
                clone::write_provenance(&ctx, &cloned.lineage, &before, &numbering, sink)
            })
        })?;
        let Some(abort) = cloned.abort else { return Ok(Found::Nothing) };
        messages::diagnostics(&input, &[abort.diagnostic(&ctx, &parsed.source_map)]);
        Ok(Found::Something)
    }
}
