//! The steps of the cloner and its mapper. Permalinks count them, so a new kind of record belongs
//! in [`Event`](super::Event).

use crate::ir::{AttachKind, GlobalId, InstId, MdId, Sym};

/// Globals and instructions are the input's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    /// A function's body is about to be cloned, under this policy for its metadata.
    Function { function: GlobalId, policy: Policy },
    /// The function's instructions were searched for debug info, and `found` nodes were new.
    Searched { function: GlobalId, found: u32 },
    /// The function's instructions were not searched, because it has no subprogram.
    NotSearched { function: GlobalId },
    /// The instructions are left out of the search, because the new function is in no module.
    NoParent { function: GlobalId },
    /// `node` was mapped to itself beforehand, perhaps in place of a copy that had been made.
    Pinned { node: MdId, function: GlobalId, reason: PinReason, replaced: Option<MdId> },
    /// `node` is to map to itself, but gets no entry in the value map until the mapper meets it.
    Exempted { node: MdId, function: GlobalId },
    /// The mapper met `node` for the first time.
    Mapped { node: MdId, image: MdId, decision: Decision, via: Via },
    /// A slot of an input node was overwritten.
    Mutated { node: MdId, slot: u32 },
    /// An instruction's location was recreated with a new atom group.
    Renumbered { location: MdId, image: MdId, function: GlobalId },
    /// The attachments of a declaration were left behind.
    AttachmentsDropped { global: GlobalId },
    /// A compile unit was added to the target's `!llvm.dbg.cu`.
    Listed { unit: MdId, image: MdId },
    /// Named metadata is about to be mapped.
    Named { name: Sym },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Policy {
    /// `RF_NoModuleLevelChanges`: every node is its own image.
    KeepAll,
    /// Distinct nodes are copied unless they are pinned.
    CopyUnpinned,
    /// Distinct nodes are copied unless they are of a kind that is shared.
    ShareByKind,
    /// Every distinct node is copied.
    CopyAll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PinReason {
    /// The function's own subprogram, when the clone is for another module.
    OwnSubprogram,
    /// The function's own subprogram, when the new function is in no module yet. LLVM treats that as a clone
    /// into another module.
    NoParent,
    /// The caller put it in the value map.
    Caller,
    /// The unit, type or file of the function's own subprogram.
    PartOfSubprogram,
    /// The search found it.
    Found,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Decision {
    /// It is distinct.
    Copied(Unpinned),
    /// It was [exempted](Step::Exempted).
    Exempt,
    /// It is uniqued, and the operand in this slot has another image.
    Rebuilt { slot: u32 },
    /// An operand has another image, but LLVM uniques the node by other fields, so rebuilding it gave the
    /// original back.
    FoundAgain { slot: u32 },
    /// It is uniqued, and nothing under it changes.
    Unchanged,
    /// It does not belong to the function that is being cloned.
    SharedByKind,
    /// It is distinct but kept, and its operands are mapped in place.
    Reused(Reuse),
}

/// Why a distinct node had no entry in the value map when the mapper met it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Unpinned {
    /// The mode copies every distinct node.
    NothingIsPinned,
    /// It was met from named metadata or the attachment of a declaration, outside any function.
    OutsideFunctions,
    NotSearched,
    /// The instructions were not searched, because the new function is in no module.
    NoParent,
    /// The caller mapped named metadata after the clone, which had left no entry for it.
    MapReused,
    /// The function's attachments were mapped before its instructions were searched.
    BeforeSearch,
    KindIsNotPinned,
    KindIsNotShared,
    /// The search does not follow every field.
    SearchMissedIt,
    /// It belongs to the function that is cloned within its module, and is meant to be copied.
    Own,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reuse {
    /// `RF_ReuseAndMutateDistinctMDs`, with which the attachments of variables were mapped.
    Flag,
    OdrType,
}

/// How the mapper came to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Via {
    Slot {
        parent: MdId,
        slot: u32,
    },
    /// An attachment of a global, or of one of its instructions.
    Attachment {
        global: GlobalId,
        inst: Option<InstId>,
        kind: AttachKind,
    },
    Operand {
        function: GlobalId,
        inst: InstId,
    },
    Named(Sym),
}
