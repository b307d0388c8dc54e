//! The results of the input's `RUN:` and `CHECK` lines.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TestReport {
    pub runs: Vec<TestRun>,
}

/// One `RUN:` line, with the `CHECK` lines that its FileCheck read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestRun {
    pub command: TestLine,
    pub checks: Vec<TestLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestLine {
    /// Its line in the input.
    pub line: u32,
    /// The directive as written, without the comment sign.
    pub text: String,
    pub status: TestStatus,
    /// Why it failed or is unsupported, or the line of output that it matched. For a `RUN:` line that passed,
    /// it says where LLVM 22's own tools would differ, in clauses separated by semicolons. It may be empty.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TestStatus {
    Passed,
    Failed,
    Unsupported,
    /// Not reached, after an earlier failure.
    Skipped,
}
