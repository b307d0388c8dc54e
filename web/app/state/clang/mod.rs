//! Talking to clang: what its worker is told and what it answers, the arguments for a job, and the
//! reading of its messages. Nothing here knows the state.

mod arguments;
mod messages;

pub use arguments::{Job, Language};
pub use messages::{Message, read_messages};

use serde::{Deserialize, Serialize};

/// What the worker is told. It gets the next order once it has answered the last in full.
#[derive(Debug, Serialize)]
pub enum Order {
    /// Starts clang from the browser's cache, or else from the site if that is allowed.
    Load {
        may_fetch: bool,
    },
    Run {
        arguments: Vec<String>,
        name: String,
        text: String,
    },
}

#[derive(Debug, Deserialize)]
pub enum Answer {
    /// So many bytes of the compiler are here. More answers follow.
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
        Order::Run { arguments: self.arguments.clone(), name: self.name.clone(), text: (&self.text).into() }
    }
}
