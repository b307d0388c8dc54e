//! `variables`, of one module, of two, or of a log.

use super::{Execution, Format, Refusal, Status};
use crate::analysis::diff::Version;
use crate::analysis::variables::Histories;
use crate::format::log::is_log;
use crate::format::text::{self, Parsed};
use crate::hashing::grouped;
use crate::ir::Context;
use crate::present::variables::{Compared, Listing, function_title};
use crate::protocol::{Operation, PassEffect, Severity, Side, VariableQuery};
use crate::session::task::Task;

impl Execution<'_> {
    pub(super) fn variables(
        &mut self,
        of: Compared,
        query: VariableQuery,
        format: Format,
        all: bool,
    ) -> Result<Status, Refusal> {
        let of = if of == Compared::Module && is_log(&self.task.input) { Compared::Log } else { of };
        let histories = match of {
            Compared::Module => {
                let mut ctx = Context::default();
                let parsed = text::parse(&mut ctx, &self.task.input, self.task.parse_options());
                let Parsed { module, notes, .. } =
                    parsed.map_err(|errors| Refusal::Syntax(Side::Input, errors))?;
                self.point(Side::Input, &notes);
                Histories::of_module(&Version::made(ctx.into(), module), function_title)
            }
            Compared::Pair => {
                let task = Task { operation: Operation::Compare, ..self.task.clone() };
                Histories::of_pair(&task.run()?.analysis.diff, function_title)
            }
            Compared::Log => {
                let log = self.read_log(&mut |_, _| {})?;
                let unknown =
                    log.passes().iter().zip(1..).filter(|(pass, _)| pass.effect == PassEffect::Unknown);
                let kinds = grouped(unknown, |(pass, _)| pass.is_unreadable);
                for passes in kinds.values() {
                    let (pass, number) = passes[0];
                    let others = Some(passes.len() - 1)
                        .filter(|&count| count > 0)
                        .map(|count| format!("; so is that of {count} more"));
                    self.say(
                        Severity::Note,
                        format!(
                            "the effect of pass {number}, {}, is {}{}",
                            pass.name,
                            pass.summary,
                            others.unwrap_or_default()
                        ),
                    );
                }
                log.ending().into_iter().for_each(|ending| self.say(Severity::Note, ending));
                log.into_histories()
            }
        };
        Listing::new(&histories, of, &query).check_names().map_err(Refusal::Settings)?;
        self.write(move |out| {
            let listing = Listing::new(&histories, of, &query);
            if format == Format::Json { listing.write_json(out) } else { listing.write_text(out, all) }
        });
        Ok(Status::Clean)
    }
}
