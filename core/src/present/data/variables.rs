//! The table of variables: where each has a value, and what became of it.

use serde::{Deserialize, Serialize};

use super::{NodeKey, Prose, Verdict};
pub use crate::analysis::variables::{Coverage, LineRun, ValueState};

/// Which rows to give. The default gives all.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VariableQuery {
    /// The source name or symbol of the function that declares a variable, or that it was inlined into.
    pub function: Option<String>,
    /// The exact name of a variable.
    pub variable: Option<String>,
    /// A part of the name of a variable, of its function, or of a pass in its history. Case does not count.
    pub search: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VariableTable {
    /// The verdict on the rows that the query asks for: "3 variables lose a value."
    pub verdict: Verdict,
    /// The user's own variables come first, and among them those that lost something. The rest is in source
    /// order.
    pub variables: Vec<VariableRow>,
    /// How many more rows answer the query.
    pub unlisted: u32,
    /// The coverage of all rows that match the query. There is no `before` for one module.
    pub before: Option<Coverage>,
    pub after: Coverage,
    /// The symbols of the functions that hold variables, for a picker. A long list is cut off.
    pub functions: Vec<String>,
    pub unlisted_functions: u32,
}

/// A source variable in its own function, or in one place where that was inlined.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VariableRow {
    pub name: String,
    /// The source name of the function that declares it.
    pub function: String,
    /// The IR function that holds this instance of the variable.
    pub symbol: String,
    /// The calls through which it was inlined, the innermost first.
    pub inlined_at: Vec<CallSite>,
    /// Where it is declared. Its other lines are in this file too.
    pub file: String,
    pub line: u32,
    pub is_argument: bool,
    /// It is neither from a system header or a standard library, nor made up by the compiler.
    pub is_own: bool,
    /// Its node, if the current run has it.
    pub node: Option<NodeKey>,
    /// In the first of two modules, or when a log first shows it.
    pub before: Option<Availability>,
    /// In the only or second module, or at the end of a log. `None` if its code is gone.
    pub after: Option<Availability>,
    /// For a log, its initial state and then each pass that changed it. Between steps it stays as it was.
    pub history: Vec<HistoryStep>,
    /// How it ends: "It has a value at 1 of its 2 lines with code. Any further loss is the back end's."
    pub remark: Prose,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CallSite {
    /// The source name of the caller.
    pub function: String,
    pub file: String,
    pub line: u32,
    pub column: u32,
}

/// Where a variable has a value in one module.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Availability {
    /// Never [`ValueState::Unassigned`].
    pub state: ValueState,
    /// For a cell of the table: "stack slot", "all", "1 of 2 lines", "in part" or "none".
    pub summary: String,
    /// The lines of its scope that have code, from its declaration on, in ascending order.
    pub lines: Vec<LineRun>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HistoryStep {
    /// The index of the pass in the log. `None` for the state in the log's first dump.
    pub index: Option<u32>,
    /// The name of the pass, such as `IndVarSimplifyPass`, the names of all that may have done it, or
    /// `start`.
    pub pass: String,
    /// After the pass.
    pub availability: Availability,
    /// Whether the pass removed its value, at some lines, in some bits or altogether.
    pub is_loss: bool,
    /// The lines at which it had a value, and now has none.
    pub lost_lines: Vec<LineRun>,
    /// The instructions that held its value and that the pass deleted, as IR.
    pub deleted: Vec<String>,
    /// "**IndVarSimplify** deleted `%add`, and left it no value at line 5."
    pub sentence: Prose,
}
