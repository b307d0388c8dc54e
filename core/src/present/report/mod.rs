//! A diff written out for people, for programs, and for Graphviz.

mod dot;
mod explanation;
mod json;
mod text;

use super::data::{Field, Prose, Span};
use super::names::shortened;
use super::panes::Layout;
use super::stories::Narrator;
use super::verdict::Maker;
use crate::analysis::Analysis;
use crate::analysis::diff::Diff;

pub(crate) use explanation::{write_findings, write_story};

/// An analysis, with what it takes to say where things are.
pub(crate) struct DiffReport<'a> {
    analysis: &'a Analysis,
    diff: &'a Diff,
    narrator: Narrator<'a>,
    maker: Maker,
    layout: &'a Layout,
    /// Of the two files.
    names: [&'a str; 2],
}

impl<'a> DiffReport<'a> {
    pub(crate) fn new(analysis: &'a Analysis, maker: Maker, names: [&'a str; 2], layout: &'a Layout) -> Self {
        Self { analysis, diff: &analysis.diff, narrator: Narrator::new(analysis), maker, layout, names }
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
