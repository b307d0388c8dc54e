//! A diff written out for people, for programs, and for Graphviz.

mod dot;
mod explanation;
mod json;
mod kinds;
pub(super) mod sarif;
mod text;

use std::io::{self, Write};

use serde::Serialize;

use super::data::{Field, Prose, Severity, Span, plain};
use super::names::{file_and_line, shortened};
use super::panes::Layout;
use super::stories::Narrator;
use super::verdict::Maker;
use crate::analysis::Analysis;
use crate::analysis::diff::{Diff, Side};
use crate::analysis::finding::{Finding, Gravity};
use sarif::{Alert, FilePlace};

pub(crate) use explanation::{ExplainDocument, Story};
#[cfg(test)]
pub(crate) use json::DiffDocument;

/// An analysis, with the texts and names that are needed to give positions.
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

    /// The line that shows a finding best.
    fn finding_place(&self, finding: &Finding) -> FilePlace {
        let (side, line) = match (finding.evidence.witness, finding.subjects.first()) {
            (Some(site), _) => (site.side, self.layout.site_lines(self.diff, site)[site.side as usize]),
            (None, Some(&culprit)) => (culprit.side, self.layout.line(self.diff, culprit)),
            (None, None) => (Side::Result, None),
        };
        FilePlace { file: self.names[side as usize].into(), line, column: None }
    }

    /// What the input already had is left out, as it is from the other reports.
    pub(crate) fn write_sarif(&self, out: &mut dyn Write) -> io::Result<()> {
        let alert = |finding: &Finding| Alert {
            rule: kinds::name(finding.kind).into(),
            severity: match finding.gravity {
                Gravity::Error => Severity::Error,
                Gravity::Fault => Severity::Warning,
                Gravity::Loss => Severity::Note,
            },
            message: plain(&self.narrator.title(finding)),
            place: self.finding_place(finding),
            source: finding.subjects.iter().find_map(|&subject| {
                let (file, line) = file_and_line(self.diff, subject)?;
                FilePlace::in_source(file, line.try_into().ok()?)
            }),
        };
        sarif::write_sarif(out, &self.analysis.own_findings().iter().map(alert).collect::<Vec<_>>())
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

pub(crate) fn write_json(out: &mut dyn Write, document: &impl Serialize) -> io::Result<()> {
    // The serialiser writes a few bytes at a time, which is slow through `dyn Write`.
    let mut out = io::BufWriter::new(out);
    serde_json::to_writer_pretty(&mut out, document)?;
    writeln!(out).and_then(|()| out.flush())
}
