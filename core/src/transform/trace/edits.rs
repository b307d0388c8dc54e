//! The trace's record of what passes do to the debug info that they touch.

use crate::ir::{GlobalId, InstId, MdId, Opcode, Sym};
use crate::transform::release::Fix;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    pub action: Action,
    pub function: Option<GlobalId>,
    /// The instruction or debug record in that function. It may have been removed since.
    pub(crate) inst: Option<InstId>,
    /// The variable, location, subprogram or other node that is affected.
    pub node: Option<MdId>,
    /// The fix whose presence or absence decided this.
    pub fix: Option<Fix>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    NamedMetadataStripped(Sym),
    FunctionStripped(GlobalId),
    DeadGlobalRemoved,
    DeadUnitRemoved,
    /// Metadata named this global, which was deleted.
    GlobalDeleted(GlobalId),

    /// An attachment did not follow a function to its new signature.
    AttachmentLeftBehind,
    MarkedNocall(GlobalId),
    /// A call was replaced, and the debug users of its result were not handed on.
    ResultNotHandedOn {
        result: Local,
        keeps_type: bool,
    },
    /// The debug users of an argument were not handed on to the function with the new signature.
    ArgumentNotHandedOn {
        function: GlobalId,
        argument: Local,
    },
    /// A dead value was replaced by a placeholder. Unless that marks it as missing, the variable now reads as
    /// zero.
    ValueRemoved {
        value: Local,
        what: DeadValue,
        is_marked: bool,
    },
    /// Callers no longer pass an argument that the function ignores.
    ArgumentNotPassed {
        argument: Local,
        is_marked: bool,
    },
    ReturnNotLocated,

    /// The instruction that a record used went away or moved, so the record had to be salvaged.
    Salvaging {
        value: Local,
        occasion: Occasion,
        result: Salvage,
    },
    /// A record moved with a sinking instruction.
    RecordSunk(Local),
    /// A record stayed where a sinking instruction was.
    RecordLeftBehind(Local),
    RecordCopied {
        value: Local,
        is_declare: bool,
    },
    /// A declare now names the operand of a sinking cast.
    DeclaredPastCast(Local),

    BodyMoved {
        from: GlobalId,
        to: GlobalId,
        keeps_subprogram: bool,
    },
    /// The code of a function now runs in `holder`, under the debug info of another.
    CodeShared {
        function: GlobalId,
        holder: GlobalId,
    },
    /// An instruction of `partner` was put beside another function's.
    Woven {
        partner: GlobalId,
        keeps_line: bool,
    },
}

/// A local, as it was identified at the time of the edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Local {
    Named(Sym),
    /// Counted from 1.
    Argument(u32),
    Unnamed(Opcode),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DeadValue {
    Argument,
    Result,
    PartOfResult,
}

/// What happened to an instruction whose debug users are salvaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Occasion {
    Removed,
    Sunk,
    /// After a merge it runs for only some callers.
    MadeConditional,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Salvage {
    Done,
    /// The record now says that the variable has no value.
    Killed,
    Deleted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// A node, or a reference to a value, is gone.
    Dropped,
    /// A variable is marked as having no value here.
    Killed,
    /// One debug record became two.
    Doubled,
    /// A variable is now computed from other values.
    Salvaged,
    /// A debug record was moved.
    Moved,
    /// A debug record stayed where its value is no longer defined.
    Stranded,
    /// A node or debug record has different content.
    Changed,
}

impl Action {
    pub fn effect(self) -> Effect {
        use Action::*;
        match self {
            Salvaging { result: Salvage::Done, .. } | DeclaredPastCast(_) => Effect::Salvaged,
            Salvaging { result: Salvage::Killed, .. }
            | ValueRemoved { is_marked: true, .. }
            | ArgumentNotPassed { is_marked: true, .. } => Effect::Killed,
            ValueRemoved { .. } | MarkedNocall(_) => Effect::Changed,
            ArgumentNotPassed { .. } | RecordLeftBehind(_) => Effect::Stranded,
            RecordCopied { .. } => Effect::Doubled,
            RecordSunk(_) | BodyMoved { .. } | Woven { keeps_line: true, .. } => Effect::Moved,
            _ => Effect::Dropped,
        }
    }

    /// Whether the debug info is now wrong, or was lost although the code still has the value.
    pub fn is_damage(self) -> bool {
        use Action::*;
        matches!(
            self,
            AttachmentLeftBehind
                | ResultNotHandedOn { keeps_type: true, .. }
                | ArgumentNotHandedOn { .. }
                | ValueRemoved { is_marked: false, .. }
                | ArgumentNotPassed { is_marked: false, .. }
                | ReturnNotLocated
                | Salvaging { result: Salvage::Deleted, .. }
                | RecordLeftBehind(_)
                | RecordCopied { is_declare: true, .. }
        )
    }
}

impl Edit {
    pub(crate) fn new(action: Action) -> Self {
        Self { action, function: None, inst: None, node: None, fix: None }
    }

    pub(crate) fn about(self, node: impl Into<Option<MdId>>) -> Self {
        Self { node: node.into(), ..self }
    }

    pub(crate) fn within(self, function: GlobalId) -> Self {
        Self { function: Some(function), ..self }
    }

    pub(crate) fn under(self, fix: impl Into<Option<Fix>>) -> Self {
        Self { fix: fix.into(), ..self }
    }
}
