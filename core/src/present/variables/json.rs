//! The variables as JSON, which `docs/optimise.md` describes.

use std::io::{self, Write};

use serde::Serialize;

use super::{Listing, calls, words};
use crate::analysis::variables::{PassChange, Presence, SourcePlace, VariableHistory};
use crate::present::data::{Coverage, LineRun, Prose, ValueState, plain};
use crate::present::report::write_json;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Report"))]
pub(crate) struct VariablesDocument<'a> {
    /// The totals of the first module or dump; null for one module.
    before: Option<Coverage>,
    /// The totals of the only or last module.
    after: Coverage,
    variables: Vec<VariableEntry<'a>>,
}

/// A variable in its own function, or in one place where that was inlined.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct VariableEntry<'a> {
    name: &'a str,
    /// The source name of the function that declares it.
    function: &'a str,
    /// The function of the IR that holds it.
    symbol: &'a str,
    file: &'a str,
    line: u32,
    /// The calls through which it was inlined, the innermost first.
    inlined_at: Vec<InlinedAt<'a>>,
    is_argument: bool,
    /// It is neither a library's nor the compiler's.
    is_own: bool,
    /// That of `after`, or `none` if its code is gone.
    state: ValueState,
    /// In the first module, or when a log first shows it.
    before: Option<VariableState<'a>>,
    /// In the only or last module; null if its code is gone.
    after: Option<VariableState<'a>>,
    /// For a log, how it began, and then each pass that changed it.
    history: Vec<VariableStep<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct InlinedAt<'a> {
    function: &'a str,
    file: &'a str,
    line: u32,
    column: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct VariableState<'a> {
    state: ValueState,
    in_stack_slot: bool,
    /// The lines of its scope that have code, from its declaration on.
    lines: &'a [LineRun],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct VariableStep<'a> {
    /// `start`, the pass, or all that may have done it.
    pass: &'a str,
    /// For `diff --pass`; null at the start.
    number: Option<u32>,
    /// After the pass.
    state: ValueState,
    /// Whether the pass took lines, bits or all of it.
    is_loss: bool,
    /// Those at which it had a value, and has none.
    lost_lines: &'a [LineRun],
    /// The deleted instructions that held its value.
    deleted: Vec<&'a str>,
    message: String,
}

impl Listing<'_> {
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let (before, after) = self.coverage();
        let variables = self.rows.iter().map(|row| self.entry(row)).collect();
        write_json(out, &VariablesDocument { before, after, variables })
    }

    fn entry<'a>(&self, row: &'a VariableHistory) -> VariableEntry<'a> {
        let (declaration, place) = (&row.declaration, &row.declaration.place);
        let call = |call: &'a SourcePlace| InlinedAt {
            function: &call.function,
            file: &call.file,
            line: call.line,
            column: call.column,
        };
        let state = |presence: &'a Presence| VariableState {
            state: presence.state,
            in_stack_slot: presence.in_slot,
            lines: &presence.lines,
        };
        let step = |(step, sentence): (&'a PassChange, Prose)| VariableStep {
            pass: words::pass_name(step),
            number: step.blame.index.map(|index| index + 1),
            state: step.presence.state,
            is_loss: step.taken.is_loss(),
            lost_lines: &step.taken.lines,
            deleted: step.deleted.iter().map(|inst| words::without_attachments(inst)).collect(),
            message: plain(&sentence),
        };
        VariableEntry {
            name: &declaration.name,
            function: &place.function,
            symbol: &row.symbol,
            file: &place.file,
            line: place.line,
            inlined_at: calls(row).map(call).collect(),
            is_argument: declaration.is_argument,
            is_own: declaration.is_own,
            state: row.now.as_ref().map_or(ValueState::None, |now| now.state),
            before: self.before(row).map(state),
            after: row.now.as_deref().map(state),
            history: self.history(row).map(step).collect(),
        }
    }
}
