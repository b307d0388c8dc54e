//! Whether the table of variables is shown, and which of its rows is selected.

use super::{Figure, State, Tab};
use clonescope::protocol::{Operation, Target, ValueState, VariableQuery, VariableRow};

/// A key for a row that does not depend on the order of the table or on the pass that is shown. Links hold
/// it.
pub fn variable_key(row: &VariableRow) -> String {
    let calls = row.inlined_at.iter().map(|call| format!(" {}:{}", call.line, call.column));
    format!("{} {} {}{}", row.symbol, row.name, row.line, calls.collect::<String>())
}

impl State {
    /// Unless the user has chosen, a log shows its variables and all else the graph.
    pub fn figure(&self) -> Figure {
        let usual = if self.document.is_log() { Figure::Variables } else { Figure::Graph };
        self.document.viewpoint.figure.unwrap_or(usual)
    }

    pub(super) fn variable_query(&self) -> Option<VariableQuery> {
        let search = self.document.viewpoint.variable_search.clone();
        (self.figure() == Figure::Variables).then(|| VariableQuery {
            function: self.picked_function().map(String::from),
            search,
            ..VariableQuery::default()
        })
    }

    /// Until the user selects something, that is the first of their own variables that lacks a value
    /// somewhere. A pipeline that takes nothing from them has its first variable selected.
    pub fn selected_variable(&self) -> Option<&VariableRow> {
        let table = self.answers.variables.as_ref().filter(|_| self.figure() == Figure::Variables)?;
        let (mut rows, viewpoint) = (table.variables.iter(), &self.document.viewpoint);
        match &viewpoint.variable {
            Some(key) => rows.find(|row| variable_key(row) == *key),
            None if viewpoint.target.is_some() => None,
            None => {
                let first = table.variables.first()?;
                let lacks_value = |row: &VariableRow| {
                    row.after.as_ref().is_some_and(|after| after.state != ValueState::All)
                };
                rows.find(|row| row.is_own == first.is_own && lacks_value(row))
                    .or(self.document.pipeline.map(|_| first))
            }
        }
    }

    /// Selects a variable, and in a log goes to one of the passes that changed it.
    pub(super) fn pick_variable(&mut self, key: String, pass: Option<u32>) {
        if let Some(pass) = pass {
            self.configure(self.with_operation(Operation::PassLog { pass }));
        }
        let rows = self.answers.variables.iter().flat_map(|table| &table.variables);
        let node =
            rows.filter(|row| pass.is_none() && variable_key(row) == key).find_map(|row| row.node.clone());
        self.pick(node.map(Target::Node));
        (self.document.viewpoint.variable, self.document.viewpoint.tab) = (Some(key), Tab::Why);
    }
}
