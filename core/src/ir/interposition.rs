//! Interposition: whether another definition can replace a function's at link or load time.

use super::{Context, GlobalId, Linkage, Module};

/// Tells whether the linker or loader may put a different function in place of a definition.
#[derive(Clone, Copy)]
pub(crate) struct Interposition {
    is_semantic: bool,
}

impl Interposition {
    pub(crate) fn of(ctx: &Context, module: &Module) -> Self {
        Self { is_semantic: module.flag(ctx, "SemanticInterposition").is_some_and(|flag| flag != 0) }
    }

    pub(crate) fn applies_to(self, ctx: &Context, global: GlobalId) -> bool {
        let properties = ctx.globals[global].properties;
        matches!(
            properties.linkage,
            Linkage::Weak | Linkage::LinkOnce | Linkage::Common | Linkage::ExternWeak
        ) || (self.is_semantic && !properties.dso_local && !properties.implies_dso_local())
    }
}
