//! A diff written out for people, for programs, and for Graphviz.

mod dot;
mod json;
mod text;

use std::ops::Range;

use super::names::shortened;
use crate::analysis::diff::{Diff, Fault};
use crate::present::data::{Field, Prose, Span};
use crate::present::panes::Layout;

/// A diff by structure, with what it takes to say where things are.
pub struct Report<'a> {
    diff: &'a Diff,
    faults: Vec<Fault>,
    layout: Layout,
    /// Of the two files.
    names: [&'a str; 2],
}

impl<'a> Report<'a> {
    pub fn new(diff: &'a Diff, names: [&'a str; 2], texts: [&[u8]; 2]) -> Self {
        Self { diff, faults: diff.faults(), layout: Layout::new(texts), names }
    }

    /// Of one pass of a log, with the log's own line numbers.
    pub fn of_pass(diff: &'a Diff, name: &'a str, log: &[u8], dumps: &[Range<usize>; 2]) -> Self {
        let mut report = Self::new(diff, [name; 2], dumps.clone().map(|dump| &log[dump]));
        report.layout.lines_above =
            dumps.clone().map(|dump| memchr::memchr_iter(b'\n', &log[..dump.start]).count() as u32);
        report
    }
}

/// A field's value as IR.
fn value(value: &Prose) -> String {
    let pieces = value.iter().map(|span| {
        let (Span::Text(text) | Span::Strong(text) | Span::Code(text) | Span::Node { text, .. }) = span;
        text.as_str()
    });
    pieces.collect()
}

/// `name: "int" → "long"`
pub(super) fn field_change(field: &Field) -> String {
    let [before, after] = [&field.before, &field.after].map(|side| match side.is_empty() {
        true => "none".into(),
        false => shortened(&value(side)),
    });
    format!("{}: {before} → {after}", field.name)
}
