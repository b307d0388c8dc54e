//! Runs LLVM-style tests in process: the `RUN:` lines of a file against its `CHECK` lines. A test that needs
//! something we lack is reported as unsupported, never as passed.

mod caveats;
pub mod filecheck;
pub(crate) mod script;
mod shell;
mod tools;

use crate::protocol::{TestLine, TestReport, TestRun, TestStatus};
use crate::transform::release::Behaviour;
use script::Script;
use tools::Test;

pub(crate) fn has_run_lines(text: &[u8]) -> bool {
    memchr::memmem::find(text, b"RUN:").is_some()
}

/// Runs each `RUN:` line of `text`, in which `%s` is `name`.
pub fn run(text: &[u8], name: &str, behaviour: Behaviour) -> TestReport {
    let (script, test) = (Script::read(text), Test { text, name, behaviour });
    let run = |(line, command): &(u32, String)| {
        let outcome = script.obstacle.clone().map_or_else(|| test.run(command), Err);
        let Completion { status, message, checks } = outcome.unwrap_or_else(Completion::from);
        TestRun {
            command: TestLine { line: *line, text: format!("RUN: {command}"), status, message },
            checks,
        }
    };
    TestReport { runs: script.commands.iter().map(run).collect() }
}

/// What came of a command or a pipeline.
pub struct Completion {
    pub status: TestStatus,
    /// Why it did not pass, or for a whole pipeline that did, where LLVM would differ.
    pub message: String,
    pub checks: Vec<TestLine>,
}

/// Why something cannot be run. Each holds a clause with code between backticks.
#[derive(Clone, Debug)]
pub enum Obstacle {
    /// LLVM's tools would fail on it too.
    Malformed(String),
    /// LLVM's tools may well accept it.
    Unsupported(String),
}

impl Obstacle {
    fn undefined(variable: &str) -> Self {
        Self::Malformed(format!("the variable `{variable}` is not defined"))
    }

    fn verdict(self) -> (TestStatus, String) {
        match self {
            Self::Malformed(message) => (TestStatus::Failed, message),
            Self::Unsupported(message) => (TestStatus::Unsupported, message),
        }
    }
}

impl From<Obstacle> for Completion {
    fn from(refusal: Obstacle) -> Self {
        let (status, message) = refusal.verdict();
        Self { status, message, checks: Vec::new() }
    }
}

/// The status of a whole, from those of its parts. It has passed only if none failed and none is
/// unsupported.
pub(crate) fn worst(statuses: impl IntoIterator<Item = TestStatus>) -> TestStatus {
    statuses.into_iter().fold(TestStatus::Passed, |worst, status| match (worst, status) {
        (TestStatus::Failed, _) | (_, TestStatus::Passed | TestStatus::Skipped) => worst,
        _ => status,
    })
}
