//! The points at which LLVM would have stopped.

use crate::format::text::{Diagnostic, Severity, SourceMap};
use crate::ir::{Context, GlobalId, Key, MdId};
use crate::transform::release::{Behaviour, Fix};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Abort {
    /// The search of `function` met an import of a kind that it has no case for.
    UnexpectedImport { function: GlobalId, import: MdId },
    /// A function with a subprogram was cloned within its module without `ModuleLevelChanges`.
    SubprogramNotCloned { function: GlobalId, subprogram: MdId },
}

impl Abort {
    /// Whether any clone can abort under `behaviour`.
    pub fn is_possible(behaviour: Behaviour) -> bool {
        !behaviour.has(Fix::AcceptAnyImport) || !behaviour.has(Fix::CloneChangeTypes)
    }

    /// The input's node that it is about.
    pub fn node(self) -> MdId {
        let (Self::UnexpectedImport { import: node, .. }
        | Self::SubprogramNotCloned { subprogram: node, .. }) = self;
        node
    }

    /// A clause, with code between backticks.
    pub fn reason(self, ctx: &Context) -> String {
        match self {
            Self::UnexpectedImport { import, .. } => {
                let entity = ctx.meta.child(import, Key::Entity).map_or("null", |entity| ctx.meta.kind(entity).word());
                format!("the search for debug info has no case for an import whose entity is a `{entity}`")
            }
            Self::SubprogramNotCloned { .. } => {
                "it asserts that a function with a subprogram is cloned within its module only with `ModuleLevelChanges`".into()
            }
        }
    }

    pub fn diagnostic(self, ctx: &Context, source_map: &SourceMap) -> Diagnostic {
        let span = source_map.node(self.node()).map(|source| source.span).unwrap_or_default();
        let help = match self {
            Self::UnexpectedImport { .. } => format!("the fix is `{}`", Fix::AcceptAnyImport),
            Self::SubprogramNotCloned { .. } => {
                "without assertions, both functions get this subprogram".into()
            }
        };
        Diagnostic::new(Severity::Error, span, format!("LLVM would have aborted here: {}", self.reason(ctx)))
            .with_help(help)
    }
}
