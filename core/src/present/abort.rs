//! Explains why LLVM would have aborted.

use crate::format::text::{Diagnostic, Severity, SourceMap};
use crate::ir::{Context, Key};
use crate::transform::release::Fix;
use crate::transform::trace::Abort;

/// A clause, with code between backticks.
pub(crate) fn reason(abort: Abort, ctx: &Context) -> String {
    match abort {
        Abort::UnexpectedImport { import, .. } => {
            let entity = ctx.meta.child(import, Key::Entity).map_or("null", |entity| ctx.meta.kind(entity).word());
            format!("the search for debug info has no case for an import whose entity is a `{entity}`")
        }
        Abort::SubprogramNotCloned { .. } => {
            "it asserts that a function with a subprogram is cloned within its module only with `ModuleLevelChanges`".into()
        }
    }
}

pub(crate) fn diagnostic(abort: Abort, ctx: &Context, source_map: &SourceMap) -> Diagnostic {
    let span = source_map.node(abort.node()).map(|source| source.span).unwrap_or_default();
    let help = match abort {
        Abort::UnexpectedImport { .. } => format!("the fix is `{}`", Fix::AcceptAnyImport),
        Abort::SubprogramNotCloned { .. } => "without assertions, both functions get this subprogram".into(),
    };
    Diagnostic::new(Severity::Error, span, format!("LLVM would have aborted here: {}", reason(abort, ctx)))
        .with_help(help)
}
