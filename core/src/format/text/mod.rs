//! The parser and the printer of textual IR.

mod diagnostic;
mod lexer;
mod marks;
mod mistakes;
mod parse;
mod position;
mod print;
mod source_map;

pub(crate) use diagnostic::Diagnostic;
pub use diagnostic::Severity;
pub(crate) use lexer::Token;
pub use lexer::{Lexer, TokenKind};
pub(crate) use marks::{DumpMark, MarkKind, has_marks};
pub use parse::{ParseOptions, parse};
pub(crate) use parse::{Parsed, parse_constant};
pub(crate) use position::Lines;
pub use position::Span;
pub use print::{Numbering, print};
pub(crate) use print::{Printer, print_to, print_with_map};
pub(crate) use source_map::{NodeSource, SourceMap};

use std::io::Read;

/// Reads a saved file as the parser wants it: without a byte order mark, and with UTF-16 made
/// UTF-8. All other bytes pass through untouched, since IR strings need not be text.
pub fn decoder(file: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file)
}

/// Like [`decoder`], for a file in memory.
pub fn decoded(saved: Vec<u8>) -> Vec<u8> {
    if super::is_binary(&saved) {
        return saved;
    }
    let mut text = Vec::with_capacity(saved.len());
    decoder(&*saved).read_to_end(&mut text).expect("memory can be read");
    text
}
