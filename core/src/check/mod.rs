//! The verifier. It works on the IR alone, in time linear in the module, and takes any module that
//! parses, cycles included. [`Rule`] lists what it checks.

mod describe;
mod problem;
mod rule;

pub use describe::Source;
pub use problem::{Culprit, Mention, Problem, added};
pub use rule::Rule;

use foldhash::HashMap;

use crate::ir::{Context, Module};
use crate::text::{self, Diagnostic, ParseOptions, Severity};

/// All that is wrong with a text, in its order. A word that no known release has is an error here,
/// since it may be a typo.
pub fn check_text(text: &[u8], options: ParseOptions) -> Vec<Diagnostic> {
    let mut ctx = Context::default();
    let mut diagnostics = match text::parse(&mut ctx, text, options) {
        Ok(parsed) => {
            let source = Source { ctx: &ctx, module: &parsed.module, map: &parsed.source_map, text };
            [parsed.notes, source.diagnostics(&verify(&ctx, &parsed.module))].concat()
        }
        Err(errors) => errors,
    };
    for unknown in diagnostics.iter_mut().filter(|diagnostic| diagnostic.severity == Severity::Unknown) {
        unknown.severity = Severity::Error;
    }
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    diagnostics
}

/// Every error and warning in a module.
pub fn verify(ctx: &Context, module: &Module) -> Vec<Problem> {
    let mut holders = HashMap::default();
    let definitions = module.functions.iter().filter(|&&function| ctx.globals[function].body().is_some());
    let shared = definitions.filter_map(|&function| {
        let subprogram = ctx.subprogram(function)?;
        let first = *holders.entry(subprogram).or_insert(function);
        (first != function).then(|| Problem {
            rule: Rule::SharedSubprogram,
            culprit: function.into(),
            template: "subprogram {} is attached to both {} and {}",
            mentions: vec![subprogram.into(), first.into(), function.into()],
        })
    });
    shared.collect()
}
