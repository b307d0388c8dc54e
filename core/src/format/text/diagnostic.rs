//! Messages about a place in a text.

use super::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    /// A word that no release up to 22 has. It is kept as written, and only `check` objects.
    Unknown,
    Warning,
}

impl std::fmt::Display for Severity {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Unknown => "note",
            Self::Warning => "warning",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    /// A clause, with names from the IR in backticks.
    pub message: String,
    /// How to correct it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// How the message about an unknown word ends.
    pub(super) const KEPT: &str = "; it is kept as written";

    pub(crate) fn new(severity: Severity, span: Span, message: impl Into<String>) -> Self {
        Self { severity, span, message: message.into(), help: None }
    }

    pub(crate) fn with_help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// This diagnostic, with an unknown word treated as a typo and so as an error.
    pub(crate) fn strict(self) -> Self {
        match self.severity {
            Severity::Unknown => Self {
                severity: Severity::Error,
                message: self.message.trim_end_matches(Self::KEPT).into(),
                ..self
            },
            _ => self,
        }
    }
}
