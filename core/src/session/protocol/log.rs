//! A pass log that arrives in pieces, so that nobody has to hold all of it.
//!
//! The session keeps the list of its passes and the history of its variables, whatever else is run,
//! until the next log begins. [`Operation::StreamedPass`](super::Operation::StreamedPass) shows a pass.

use serde::{Deserialize, Serialize};

use super::{LoggedPass, Settings};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LogPiece {
    /// Starts a new log. Of the settings, only the release and ODR uniquing count.
    Begin(Settings),
    /// The next bytes of the file, split anywhere. A few MiB at a time keep the engine responsive.
    Bytes(#[serde(with = "serde_bytes")] Vec<u8>),
    End,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LogProgress {
    /// How many bytes have been read.
    pub bytes: u64,
    /// The passes that this piece completed. They follow those of earlier answers.
    pub passes: Vec<LoggedPass>,
    /// At the end, a sentence if the verifier stopped the compiler.
    pub ending: Option<String>,
    /// A clause on why the log cannot be used, with code between backticks. Passes that were given
    /// earlier then do not count, and further pieces are ignored.
    pub error: Option<String>,
}
