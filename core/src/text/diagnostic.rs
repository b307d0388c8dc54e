//! Messages about a place in a text.

use std::ops::Range;

/// A range of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From `start` to the end of its line.
    pub fn rest_of_line(text: &[u8], start: u32) -> Self {
        let rest = &text[start as usize..];
        let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
        Self { start, end: start + line.trim_ascii_end().len() as u32 }
    }
}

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
    /// The cure.
    pub help: Option<String>,
}

impl Diagnostic {
    /// How the message about an unknown word ends.
    pub(super) const KEPT: &str = "; it is kept as written";

    /// The same, but with an unknown word taken for a typo.
    pub fn strict(self) -> Self {
        match self.severity {
            Severity::Unknown => Self {
                severity: Severity::Error,
                message: self.message.trim_end_matches(Self::KEPT).into(),
                ..self
            },
            _ => self,
        }
    }
    pub fn new(severity: Severity, span: Span, message: impl Into<String>) -> Self {
        Self { severity, span, message: message.into(), help: None }
    }

    pub fn with_help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }
}

/// Suggests the candidate nearest to a mistyped word, if one is near.
pub fn did_you_mean<S: AsRef<str>>(word: &[u8], candidates: impl IntoIterator<Item = S>) -> Option<String> {
    const LONGEST_NAME: usize = 80;
    let word = str::from_utf8(word).ok().filter(|word| word.len() <= LONGEST_NAME)?.to_lowercase();
    let distance = |candidate: &S| strsim::osa_distance(&word, &candidate.as_ref().to_lowercase());
    let nearest = candidates.into_iter().min_by_key(distance)?;
    (distance(&nearest) <= (word.len() / 3).clamp(1, 4))
        .then(|| format!("did you mean `{}`?", nearest.as_ref()))
}

/// Where each line of a text starts. Lines are counted from 0.
pub struct Lines(Vec<u32>);

impl Lines {
    pub fn new(text: &[u8]) -> Self {
        Self(std::iter::once(0).chain(memchr::memchr_iter(b'\n', text).map(|at| at as u32 + 1)).collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn line_of(&self, offset: u32) -> usize {
        self.0.partition_point(|&start| start <= offset) - 1
    }

    /// The line and column as messages give them: from 1, with columns counted in characters.
    pub fn position(&self, text: &[u8], offset: u32) -> (usize, usize) {
        let line = self.line_of(offset);
        (
            line + 1,
            String::from_utf8_lossy(&text[self.start(line) as usize..offset as usize]).chars().count() + 1,
        )
    }

    pub fn start(&self, line: usize) -> u32 {
        self.0[line]
    }
}
