//! The four tasks of the page. Each has one or more of the engine's operations.

use clonescope::protocol::Operation;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    Clone,
    Diagnose,
    Compare,
    Optimise,
}

impl Task {
    pub const ALL: [Task; 4] = [Task::Clone, Task::Diagnose, Task::Compare, Task::Optimise];

    pub fn of(operation: &Operation) -> Self {
        match operation {
            Operation::CloneModule { .. }
            | Operation::CloneFunction { .. }
            | Operation::CloneBlock { .. } => Task::Clone,
            Operation::Diagnose => Task::Diagnose,
            Operation::Compare => Task::Compare,
            Operation::Passes { .. } | Operation::PassLog { .. } | Operation::StreamedPass { .. } => {
                Task::Optimise
            }
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Task::Clone => "Clone",
            Task::Diagnose => "Diagnose",
            Task::Compare => "Compare",
            Task::Optimise => "Optimise",
        }
    }

    /// Whether it starts with ODR type uniquing, which `opt` has on.
    pub fn has_odr(self) -> bool {
        self == Task::Optimise
    }
}
