//! A file that the user brings, and the text that stands for it.

use serde::{Deserialize, Serialize};

pub use crate::format::is_binary;
pub use crate::format::log::begins_log as is_log;

/// Text, bitcode, an object or an archive.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Upload {
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    /// One of [`Opened::members`], or its number counted from 1. `None` means the first.
    pub member: Option<String>,
}

/// One of several modules that will be linked: text, bitcode, an object or an archive.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NamedText {
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub text: Vec<u8>,
}

/// An opened file, with either a text or an error. The members are listed even with an error, since another
/// member may be readable.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Opened {
    /// For bitcode, what `print` gives. A [`Job`](super::Job) on the file has its lines.
    #[serde(with = "serde_bytes")]
    pub text: Option<Vec<u8>>,
    /// Who wrote the bitcode, as in `LLVM 22.1.2-rust-1.95.0-stable`.
    pub producer: Option<String>,
    /// That producer's release, if it is one from 5 to 22.
    pub release: Option<u8>,
    /// The names of the file's modules, if it has several.
    pub members: Vec<String>,
    /// The one of those that was opened.
    pub member: Option<String>,
    /// A clause on how far the text can be trusted.
    pub note: Option<String>,
    /// A clause on why there is no text, and another on the cure. Code is in backticks.
    pub error: Option<String>,
}
