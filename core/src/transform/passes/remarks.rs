//! What the passes say about the debug info that they touch.

use super::Pass;
use crate::ir::{Context, GlobalId, InstId, MdId};
use crate::transform::release::Fix;

#[derive(Clone, Debug)]
pub struct Remark {
    pub pass: Pass,
    pub effect: Effect,
    pub function: Option<GlobalId>,
    /// The instruction or debug record in that function. It may have been removed since.
    pub inst: Option<InstId>,
    /// The variable, location, subprogram or other node that is affected.
    pub node: Option<MdId>,
    /// One sentence, with code between backticks.
    pub cause: String,
    /// The debug info is now wrong, or was lost although the code still has the value.
    pub is_damage: bool,
    /// The fix that decided this, by being on or by being off.
    pub fix: Option<Fix>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// A node, or a reference to a value, is gone.
    Dropped,
    /// A variable is marked as having no value here.
    Killed,
    /// One description became two.
    Doubled,
    /// A variable is now computed from other values.
    Salvaged,
    /// A description stands somewhere else.
    Moved,
    /// A description stayed where its value is no longer defined.
    Stranded,
    /// A node or description says something else.
    Changed,
}

impl Remark {
    pub(super) fn new(effect: Effect, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self {
            pass: Pass::Verify,
            effect,
            function: None,
            inst: None,
            node: None,
            cause,
            is_damage: false,
            fix: None,
        }
    }

    pub(super) fn about(self, node: impl Into<Option<MdId>>) -> Self {
        Self { node: node.into(), ..self }
    }

    pub(super) fn within(self, function: GlobalId) -> Self {
        Self { function: Some(function), ..self }
    }

    pub(super) fn damage(self) -> Self {
        Self { is_damage: true, ..self }
    }

    pub(super) fn under(self, fix: impl Into<Option<Fix>>) -> Self {
        Self { fix: fix.into(), ..self }
    }
}

/// The sink for remarks. When it is off, none is even worded.
pub(super) struct Log {
    /// The pass that is running.
    pub pass: Pass,
    remarks: Option<Vec<Remark>>,
}

impl Log {
    pub fn new(is_on: bool) -> Self {
        Self { pass: Pass::Verify, remarks: is_on.then(Vec::new) }
    }

    pub fn is_on(&self) -> bool {
        self.remarks.is_some()
    }

    pub fn record(&mut self, remark: impl FnOnce() -> Remark) {
        if let Some(remarks) = &mut self.remarks {
            remarks.push(Remark { pass: self.pass, ..remark() });
        }
    }

    pub fn into_remarks(self) -> Vec<Remark> {
        self.remarks.unwrap_or_default()
    }
}

/// What a sentence calls a function.
pub(super) fn function_name(ctx: &Context, function: GlobalId) -> String {
    match ctx.syms.text(ctx.globals[function].name) {
        name if name.is_empty() => "an unnamed function".into(),
        name => format!("`@{name}`"),
    }
}
