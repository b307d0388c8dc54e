//! The readers of every input format, and the printer of textual IR.

mod bitcode;
pub mod complaint;
mod container;
mod load;
pub(crate) mod log;
mod magic;
pub mod text;
pub(crate) mod verifier_output;

pub(crate) use bitcode::Producer;
pub use load::Contents;
pub(crate) use load::{Loaded, load};
pub use magic::is_binary;

use text::{Diagnostic, Severity, Span};

/// An error in a binary file, which has no place in a text.
fn refusal<'a>(message: impl Into<String>, help: impl Into<Option<&'a str>>) -> Diagnostic {
    Diagnostic::new(Severity::Error, Span::default(), message).with_help(help.into().map(String::from))
}
