//! How far the pinning for the function at hand has come, and so why a node has no pin.

use super::Mapper;
use crate::ir::{Kind, MdId};
use crate::transform::release::{Behaviour, Fix};
use crate::transform::trace::{Policy, Unpinned};

/// The search of a function's instructions for nodes to pin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Search {
    /// No function is being cloned.
    Outside,
    Skipped,
    Pending,
    Done,
}

/// Whether a node of this kind is pinned if the search finds it.
pub(crate) fn is_pinned_if_found(kind: Kind, behaviour: Behaviour) -> bool {
    match kind {
        Kind::Subprogram => true,
        Kind::CompileUnit => behaviour.has(Fix::PinCompileUnits),
        _ if kind.is_block() => behaviour.has(Fix::CloneChangeTypes) && behaviour.has(Fix::PinInlinedBlocks),
        _ => kind.is_type() && behaviour.has(Fix::PinInlinedTypes),
    }
}

impl Mapper<'_> {
    pub(super) fn why_unpinned(&mut self, node: MdId) -> Unpinned {
        let kind = self.ctx.meta.kind(node);
        if self.policy == Policy::CopyAll && self.behaviour.has(Fix::CloneChangeTypes) {
            return Unpinned::NothingIsPinned;
        }
        let is_own = self.own_subprogram.is_some()
            && kind.is_local_scope()
            && self.enclosing.subprogram(&self.ctx.meta, node) == self.own_subprogram;
        match self.search {
            Search::Outside => Unpinned::OutsideFunctions,
            _ if is_own => Unpinned::Own,
            _ if self.policy == Policy::ShareByKind => Unpinned::KindIsNotShared,
            _ if !is_pinned_if_found(kind, self.behaviour) => Unpinned::KindIsNotPinned,
            Search::Skipped => Unpinned::NotSearched,
            Search::Pending => Unpinned::BeforeSearch,
            Search::Done => Unpinned::SearchMissedIt,
        }
    }
}
