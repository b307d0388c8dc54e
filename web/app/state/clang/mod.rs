//! Talking to clang: what its worker is told and what it answers, the arguments for a job, and the
//! reading of its messages. Nothing here knows the state.

mod arguments;
mod messages;
mod outline;

pub use arguments::{Job, Language};
pub use messages::{Message, drops_debug_info, first_error, read_messages};
pub use outline::Outline;

use serde::{Deserialize, Serialize};

/// A log of up to this many bytes is kept whole in the state, and goes into links.
const SHORT_LOG_BYTES: usize = 768 << 10;

/// A message to the worker. It gets the next one once it has answered the last in full.
#[derive(Debug, Serialize)]
pub enum Order {
    /// Starts clang from the browser's cache, or else from the site if that is allowed.
    Load { may_fetch: bool },
    Run {
        arguments: Vec<String>,
        name: String,
        text: String,
        /// If set, standard error is a log, which comes in pieces. This many of its first bytes are also read
        /// as messages.
        log_head: Option<usize>,
    },
}

#[derive(Debug, Deserialize)]
pub enum Answer {
    /// This many bytes of the compiler have arrived. More answers follow.
    Fetched(u32),
    Loaded(Loaded),
    Finished(Finished),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Loaded {
    Ready,
    /// The browser's cache lacks it, and fetching was not allowed.
    NotKept,
    /// The site lacks its files.
    NotDeployed,
    /// The connection failed, or the browser could not start it.
    Broken,
}

#[derive(Debug, Default, Deserialize)]
pub struct Finished {
    pub output: String,
    pub messages: String,
    pub succeeded: bool,
    /// What the browser said, if clang did not end by itself.
    pub crash: Option<String>,
}

impl Job {
    pub fn order(&self) -> Order {
        Order::Run {
            arguments: self.arguments.clone(),
            name: self.name.clone(),
            text: (&self.text).into(),
            log_head: self.is_logged.then_some(SHORT_LOG_BYTES),
        }
    }
}
