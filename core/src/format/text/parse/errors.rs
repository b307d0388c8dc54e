//! Wording and recording what is wrong with the text.

use super::{Parser, Step, Stop};
use crate::format::text::{Diagnostic, Severity, Span, TokenKind, mistakes};
use crate::limits;

impl Parser<'_> {
    /// The text of a span, cut short for use in a message.
    pub(super) fn quote(&self, span: Span) -> String {
        const LONGEST: usize = 60;
        let line = Span::rest_of_line(self.text, span.start);
        let bytes = &self.text[span.start as usize..span.end.min(line.end) as usize];
        let cut = if bytes.len() > LONGEST { "…" } else { "" };
        format!("`{}{cut}`", String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST)]))
    }

    #[cold]
    pub(super) fn error(&mut self, span: Span, message: impl Into<String>) -> Stop {
        self.error_with_help(span, message.into(), None)
    }

    #[cold]
    pub(super) fn error_with_help(&mut self, span: Span, message: String, help: Option<String>) -> Stop {
        if self.errors < limits::DIAGNOSTICS {
            self.errors += 1;
            let error = self
                .runaway_string(span)
                .unwrap_or_else(|| Diagnostic::new(Severity::Error, span, message).with_help(help));
            self.diagnostics.push(error);
        }
        Stop
    }

    /// A string may span lines, but one that does so just before an error has lost its closing quote.
    fn runaway_string(&self, error: Span) -> Option<Diagnostic> {
        let is_runaway = |token: &Span| {
            token.end >= error.start && error.end >= token.start && self.text[token.range()].contains(&b'\n')
        };
        let string = [self.previous, self.token.span].into_iter().find(is_runaway)?;
        let what = if self.text[string.range()].starts_with(b"/*") {
            "comment has no end"
        } else {
            "string has no closing quote"
        };
        Some(Diagnostic::new(
            Severity::Error,
            Span::rest_of_line(self.text, string.start),
            format!("this {what}"),
        ))
    }

    /// Fails with `message` unless `condition` holds.
    #[inline]
    pub(super) fn require(&mut self, condition: bool, span: Span, message: &str) -> Step {
        if condition { Ok(()) } else { Err(self.error(span, message)) }
    }

    #[cold]
    pub(super) fn expected_token(&mut self, token: &dyn std::fmt::Display) -> Stop {
        self.expected(&format!("`{token}`"))
    }

    #[cold]
    pub(super) fn expected(&mut self, what: &str) -> Stop {
        self.expected_with_help(what, None)
    }

    #[cold]
    pub(super) fn expected_with_help(&mut self, what: &str, help: Option<String>) -> Stop {
        let mut span = self.token.span;
        let found = match (self.token.kind, self.bytes()) {
            (TokenKind::End, _) => {
                span = self.previous;
                "the end of the input".to_owned()
            }
            (TokenKind::Invalid, [b'/', b'*', ..]) => "a comment without its end".to_owned(),
            (TokenKind::Invalid, b"`") => "a backtick".to_owned(),
            (TokenKind::Invalid, [b'"', ..] | [_, b'"', ..]) => {
                "a string without its closing quote".to_owned()
            }
            (TokenKind::Invalid, bytes) if !bytes[0].is_ascii_graphic() => match str::from_utf8(bytes) {
                Ok(stray) => format!("the character U+{:04X}", stray.chars().next().map_or(0, u32::from)),
                Err(_) => format!("the byte 0x{:02X}", bytes[0]),
            },
            _ => self.quote(span),
        };
        span.end = span.end.min(Span::rest_of_line(self.text, span.start).end).max(span.start);
        let help = help.or_else(|| mistakes::stray(&self.text[span.start as usize..]).map(Into::into));
        self.error_with_help(span, format!("expected {what}, found {found}"), help)
    }

    /// Notes that a word from no known release is kept as written, once for each word.
    #[cold]
    pub(super) fn unknown(&mut self, span: Span, what: &str, help: impl FnOnce() -> Option<String>) {
        if self.diagnostics.len() - self.errors >= limits::DIAGNOSTICS {
            return;
        }
        let word = String::from_utf8_lossy(&self.text[span.range()]);
        let message = format!("no LLVM up to 22 has the {what} `{word}`{}", Diagnostic::KEPT);
        if self.diagnostics.iter().all(|earlier| earlier.message != message) {
            self.diagnostics.push(Diagnostic::new(Severity::Unknown, span, message).with_help(help()));
        }
    }
}
