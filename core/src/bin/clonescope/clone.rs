//! `clonescope clone`

use std::path::PathBuf;

use clonescope::format::text::{self, Numbering};
use clonescope::transform::clone::{self, CloneCall};

use crate::input::{Input, new_context};
use crate::options::CloneOptions;
use crate::output::Output;
use crate::{Found, Status, messages};

#[derive(clap::Args)]
pub struct Clone {
    /// Textual IR or bitcode, or `-` for standard input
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
        let (ctx, input) = (new_context(), Input::read(&self.file)?);
        self.output.spare(&input.binary)?;
        let parsed = input.parse(ctx, behaviour)?;
        let operation =
            CloneCall::resolve(ctx, &parsed.module, &request).map_err(|error| messages::refuse(&error))?;
        let before = self.provenance.then(|| Numbering::of(ctx, &parsed.module));
        // The text is a third of the memory in use, and only the place of an abort needs it.
        let source = clone::may_abort(behaviour).then_some((input, parsed.source_map));

        let mut trace = clonescope::transform::trace::Trace::default();
        let cloned = clone::run(ctx, &parsed.module, &operation, behaviour, &mut trace);
        if trace.abort().is_some() {
            self.output.spare([&self.file])?;
        }
        let numbering = Numbering::of(ctx, &cloned.module);
        self.output.write(|sink| {
            text::print_to(ctx, &cloned.module, &numbering, sink)?;
            before.map_or(Ok(()), |before| {
                clonescope::present::provenance::write_provenance(
                    ctx,
                    &cloned.lineage,
                    &before,
                    &numbering,
                    sink,
                )
            })
        })?;
        let Some((abort, (input, source_map))) = trace.abort().zip(source) else { return Ok(Found::Nothing) };
        messages::diagnostics(&input, &[clonescope::present::abort::diagnostic(abort, ctx, &source_map)]);
        Ok(Found::Something)
    }
}
