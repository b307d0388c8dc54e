//! Tracks how far the pinning for the current function has come, so that the trace can say why a node has no
//! pin.

use super::Mapper;
use crate::ir::{Kind, MdId};
use crate::transform::release::{Behaviour, Fix};
use crate::transform::trace::{Policy, Unpinned};

/// The state of the search of a function's instructions for nodes to pin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Search {
    /// No function is being cloned.
    Outside,
    Skipped,
    Pending,
    Done,
    /// It left out the instructions, as the new function is in no module.
    NoParent,
    /// The clone is over, and its caller uses the value map again.
    Over,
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
    /// From now on, maps as a plain `MapMetadata` does: only the value map's entries keep nodes from being
    /// copied.
    pub(crate) fn keep_only_the_map(&mut self) {
        (self.policy, self.search) = (Policy::CopyAll, Search::Over);
        self.exempt.clear();
    }

    pub(super) fn why_unpinned(&mut self, node: MdId) -> Unpinned {
        let kind = self.ctx.meta.kind(node);
        if self.search == Search::Over {
            return Unpinned::MapReused;
        } else if self.policy == Policy::CopyAll && self.behaviour.has(Fix::CloneChangeTypes) {
            return Unpinned::NothingIsPinned;
        }
        let is_own = self.own_subprogram.is_some()
            && kind.is_local_scope()
            && self.enclosing.subprogram(&self.ctx.meta, node) == self.own_subprogram;
        match self.search {
            Search::Outside | Search::Over => Unpinned::OutsideFunctions,
            _ if is_own => Unpinned::Own,
            _ if self.policy == Policy::ShareByKind => Unpinned::KindIsNotShared,
            _ if !is_pinned_if_found(kind, self.behaviour) => Unpinned::KindIsNotPinned,
            Search::Skipped => Unpinned::NotSearched,
            Search::Pending => Unpinned::BeforeSearch,
            Search::NoParent => Unpinned::NoParent,
            Search::Done => Unpinned::SearchMissedIt,
        }
    }
}
