//! *Mends*: the edits that a repair is made of. None changes code or removes a debug record.

use crate::ir::{GlobalId, InstId, MdId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mend {
    /// The function is left with this `!dbg` alone, or with none.
    Attach {
        function: GlobalId,
        subprogram: Option<MdId>,
    },
    /// The function gets a copy of its subprogram, and its code moves there. If `unit` is set, the copy
    /// becomes a definition in that unit.
    CopySubprogram {
        function: GlobalId,
        unit: Option<MdId>,
    },
    /// The subprogram becomes a definition in this unit.
    Define {
        subprogram: MdId,
        unit: MdId,
    },
    /// The function's code that is scoped in `from` moves to the function's own subprogram.
    Rescope {
        function: GlobalId,
        from: MdId,
    },
    /// The function's code that is scoped in `callee` gets `site` as its `inlinedAt:`.
    Inline {
        function: GlobalId,
        callee: MdId,
        site: CallSite,
    },
    /// The locations in the function's loop IDs move to where its code is.
    UpdateLoops {
        function: GlobalId,
    },
    /// The instruction gets line 0 of its function.
    Locate {
        function: GlobalId,
        inst: InstId,
    },
    /// The record's variable or label moves to the subprogram of the record's location.
    MoveVariable {
        function: GlobalId,
        record: InstId,
    },
    /// The record keeps its line, and gets the scope of its variable and this call site.
    MoveRecord {
        function: GlobalId,
        record: InstId,
        site: Option<MdId>,
    },
    /// Each retained node that belongs to another subprogram is replaced by this subprogram's own version.
    OwnRetainedNodes {
        subprogram: MdId,
    },
    /// `copy`, and all that was copied with it, is replaced by `original`.
    Merge {
        copy: MdId,
        original: MdId,
    },
    /// Throughout the function, the assign ID `id` is replaced by `to`, or by a new one.
    RenewAssignId {
        function: GlobalId,
        id: MdId,
        to: Option<MdId>,
    },
    Renumber {
        variable: MdId,
        argument: u16,
    },
    /// The record loses its fragment, and so describes its whole variable.
    DropFragment {
        function: GlobalId,
        record: InstId,
    },
    /// A `DIGlobalVariableExpression` loses its fragment.
    DropGlobalFragment {
        expression: MdId,
    },
    /// The variable gets a copy of its type that has this size in bits, and no identifier.
    Widen {
        variable: MdId,
        bits: u64,
    },
    /// The definition gets a `declaration:`.
    Declare {
        subprogram: MdId,
    },
    /// A node that was temporary becomes an ordinary one.
    Resolve {
        node: MdId,
    },
    ListUnit {
        unit: MdId,
    },
    RemoveUnitList,
    SetVersion,
}

/// Where code is taken to have been inlined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CallSite {
    /// At the call site that the callee's code next to it has.
    Known(MdId),
    /// At a new call site, with the source position of this location.
    Beside(MdId),
    /// At line 0 of the function.
    Unknown,
}
