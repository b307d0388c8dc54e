//! The commands that read one module and need no diff.

use super::{Execution, Refusal, Status};
use crate::format;
use crate::format::text::{self, Diagnostic, Numbering, ParseOptions, Parsed};
use crate::ir::Context;
use crate::present::abort;
use crate::present::provenance::write_provenance;
use crate::protocol::Side;
use crate::session::call;
use crate::transform::clone;
use crate::transform::trace::Trace;

impl Execution<'_> {
    /// The module is named after its file, as LLVM's tools do it.
    fn parse(&self, ctx: &mut Context) -> Result<Parsed, Vec<Diagnostic>> {
        text::parse(ctx, &self.task.input, ParseOptions::new(&self.sources[0].name, self.task.behaviour))
    }

    fn read(&mut self) -> Result<(Context, Parsed), Refusal> {
        let mut ctx = Context::default();
        let parsed = self.parse(&mut ctx).map_err(|errors| Refusal::Syntax(Side::Input, errors))?;
        self.point(Side::Input, &parsed.notes);
        Ok((ctx, parsed))
    }

    pub(super) fn print(&mut self) -> Result<Status, Refusal> {
        let (ctx, module) = match format::is_binary(&self.task.input) {
            true => self.read_binary()?,
            false => {
                self.load(Side::Input).and_then(|()| self.read()).map(|(ctx, parsed)| (ctx, parsed.module))?
            }
        };
        self.task.input = Default::default();
        self.write(move |out| text::print_to(&ctx, &module, &Numbering::of(&ctx, &module), out));
        Ok(Status::Clean)
    }

    pub(super) fn clone_module(&mut self, provenance: bool) -> Result<Status, Refusal> {
        let (mut ctx, parsed) = self.read()?;
        let (Parsed { module, mut source_map, .. }, behaviour) = (parsed, self.task.behaviour);
        let call =
            call::resolve(&mut ctx, &module, &source_map, &self.task.operation).map_err(Refusal::Settings)?;
        let before = provenance.then(|| Numbering::of(&ctx, &module));
        // The text is a third of the memory in use, and is needed only to give the position of an abort.
        if !clone::may_abort(behaviour) {
            (self.task.input, source_map) = Default::default();
        }
        let mut trace = Trace::default();
        let cloned = clone::run(&mut ctx, &module, &call, behaviour, &mut trace);
        let aborted = trace.abort().map(|abort| abort::diagnostic(abort, &ctx, &source_map));
        self.point(Side::Input, aborted.as_slice());
        self.write(move |out| {
            let numbering = Numbering::of(&ctx, &cloned.module);
            text::print_to(&ctx, &cloned.module, &numbering, out)?;
            before
                .iter()
                .try_for_each(|before| write_provenance(&ctx, &cloned.lineage, before, &numbering, out))
        });
        Ok(Status::found_if(aborted.is_some()))
    }
}
