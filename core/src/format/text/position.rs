//! Places in a text: ranges of bytes, and lines.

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
    pub(crate) fn rest_of_line(text: &[u8], start: u32) -> Self {
        let rest = &text[start as usize..];
        let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
        Self { start, end: start + line.trim_ascii_end().len() as u32 }
    }
}

/// Where each line of a text starts. Lines are counted from 0.
pub(crate) struct Lines(Vec<u32>);

impl Lines {
    pub(crate) fn new(text: &[u8]) -> Self {
        Self(std::iter::once(0).chain(memchr::memchr_iter(b'\n', text).map(|at| at as u32 + 1)).collect())
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn line_of(&self, offset: u32) -> usize {
        self.0.partition_point(|&start| start <= offset) - 1
    }

    /// The line and column as messages give them: from 1, with columns counted in characters.
    pub(crate) fn position(&self, text: &[u8], offset: u32) -> (usize, usize) {
        let line = self.line_of(offset);
        (
            line + 1,
            String::from_utf8_lossy(&text[self.start(line) as usize..offset as usize]).chars().count() + 1,
        )
    }

    pub(crate) fn start(&self, line: usize) -> u32 {
        self.0[line]
    }
}
