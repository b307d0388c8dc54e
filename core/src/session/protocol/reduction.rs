//! The search for a small module with the same finding.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reduction {
    /// How many candidates have been tried.
    pub trials: u32,
    /// The lines of the smallest module so far, or of both.
    pub lines: u32,
    /// Set once no further cut keeps the finding.
    pub result: Option<Reduced>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reduced {
    pub module: String,
    /// For a finding between two texts or two dumps of a log, the later module. `module` is the earlier one.
    pub second: Option<String>,
    /// The module with `RUN:` and `CHECK` lines that pass once the finding is fixed. It is empty unless the
    /// finding is a fault of a clone or of passes, and the test passed when it was tried.
    pub test: String,
}
