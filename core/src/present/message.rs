//! What a command says besides its output, with the line that it is about.

use std::ops::Range;

use super::data::Severity;
use crate::format::text::{self, Diagnostic, Lines, Span};
use crate::strings::visible;

/// How many bytes of a long line are shown on each side of the start of the mark.
const CONTEXT: usize = 70;

/// A message for a terminal. None of its texts holds a control character.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub severity: Severity,
    /// A clause, with code between backticks.
    pub text: String,
    pub help: Option<String>,
    /// Lines that go below it.
    pub details: Vec<String>,
    /// The file that it is about.
    pub file: Option<String>,
    pub excerpt: Option<Excerpt>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    /// Both count from 1, and columns count characters.
    pub line: usize,
    pub column: usize,
    /// The line, or of a long one the part around the mark.
    pub text: String,
    /// The bytes of that to mark.
    pub marked: Range<usize>,
}

impl Message {
    pub fn new(severity: Severity, text: impl AsRef<[u8]>) -> Self {
        Self { severity, text: visible(text), help: None, details: Vec::new(), file: None, excerpt: None }
    }

    /// A diagnostic about a file, without its place there.
    pub(crate) fn about(file: &str, Diagnostic { severity, message, help, .. }: &Diagnostic) -> Self {
        Self {
            help: help.as_ref().map(visible),
            file: Some(visible(file)),
            ..Self::new((*severity).into(), message)
        }
    }
}

impl From<text::Severity> for Severity {
    fn from(severity: text::Severity) -> Self {
        match severity {
            text::Severity::Error => Self::Error,
            text::Severity::Warning => Self::Warning,
            text::Severity::Unknown => Self::Note,
        }
    }
}

/// Diagnostics about the text of the file `name`.
pub(crate) fn messages(name: &str, text: &[u8], diagnostics: &[Diagnostic]) -> Vec<Message> {
    if diagnostics.is_empty() {
        return Vec::new();
    }
    let lines = Lines::new(text);
    let message = |diagnostic: &Diagnostic| Message {
        excerpt: Some(excerpt(text, &lines, diagnostic.span)),
        ..Message::about(name, diagnostic)
    };
    diagnostics.iter().map(message).collect()
}

pub(crate) fn excerpt(text: &[u8], lines: &Lines, span: Span) -> Excerpt {
    let (line, column) = lines.position(text, span.start);
    let (whole, start) = (Span::rest_of_line(text, lines.start(line - 1)).range(), span.start as usize);
    let shown = whole.start.max(start.saturating_sub(CONTEXT))..whole.end.clamp(start, start + CONTEXT);
    let end = span.range().end.clamp(start, shown.end);
    let [before, marked, after] =
        [shown.start..start, start..end, end..shown.end].map(|part| visible(&text[part]));
    let [opening, ending] =
        [shown.start > whole.start, shown.end < whole.end].map(|is_cut| if is_cut { "…" } else { "" });
    let start = opening.len() + before.len();
    let text = format!("{opening}{before}{marked}{after}{ending}");
    Excerpt { line, column, text, marked: start..start + marked.len() }
}
