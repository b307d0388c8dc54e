//! Findings and stories as `explain` gives them: one document, written as text or as JSON.

use std::cell::OnceCell;
use std::io::{self, Write};

use serde::Serialize;

use super::kinds;
use crate::analysis::Analysis;
use crate::analysis::diff::Item;
use crate::analysis::finding::{self, Gravity};
use crate::format::text::Lines;
use crate::present::data::{self, Span, counted, plain};
use crate::present::stories::Narrator;
use crate::strings::visible;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Report"))]
pub(crate) struct ExplainDocument {
    /// What was run: "CloneModule, LLVM 6".
    title: String,
    /// How many of the findings show that the operation is wrong. The others are losses or inherited.
    faults: usize,
    findings: Vec<Finding>,
    /// Of the node that was asked for.
    story: Option<Story>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Finding {
    /// Such as `duplicate`, or the name of the rule that is broken.
    kind: &'static str,
    gravity: Gravity,
    /// The input already had it.
    inherited: bool,
    /// One sentence.
    message: String,
    file: String,
    /// Of the input's node at the root of it, counted from 1.
    line: Option<usize>,
    column: Option<usize>,
    story: Story,
    /// What removes it, if anything does.
    remedy: Option<Remedy>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Story {
    question: String,
    /// The chain of causes, from its root.
    causes: Vec<String>,
    remark: Option<String>,
}

/// The options under which a finding is gone.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Remedy {
    With(Vec<String>),
    Llvm(u8),
}

impl ExplainDocument {
    /// `title` names the operation, and `input` is the text of the file `name`.
    pub fn new(analysis: &Analysis, title: &str, name: &str, input: &[u8], story: Option<Story>) -> Self {
        let (diff, narrator, lines) = (&analysis.diff, OnceCell::new(), OnceCell::new());
        let describe = |finding: &finding::Finding| {
            let narrator = narrator.get_or_init(|| Narrator::new(analysis));
            let start = |&item: &Item| Some(diff.before.span(diff.both(item)[0]?)?.start);
            let position = |start| lines.get_or_init(|| Lines::new(input)).position(input, start);
            let (line, column) = finding.subjects.first().and_then(start).map(position).unzip();
            Finding {
                kind: kinds::name(finding.kind),
                gravity: finding.gravity,
                inherited: finding.inherited,
                message: shown(&narrator.title(finding)),
                file: visible(name),
                line,
                column,
                story: narrator.finding_story(finding).into(),
                remedy: match finding.remedy.clone() {
                    Some(finding::Remedy::Fixes(fixes)) => Some(Remedy::With(fixes)),
                    Some(finding::Remedy::Release(major)) => Some(Remedy::Llvm(major)),
                    Some(finding::Remedy::None) | None => None,
                },
            }
        };
        let faults = analysis.findings.iter().filter(|finding| finding.is_fault()).count();
        Self {
            title: title.into(),
            faults,
            findings: analysis.findings.iter().map(describe).collect(),
            story,
        }
    }

    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let count = if self.faults == 0 { "no findings".into() } else { counted(self.faults, "finding") };
        writeln!(out, "{}: {count}.", self.title)?;
        for Finding { gravity, inherited, message, file, line, column, story, .. } in &self.findings {
            let label = match (inherited, gravity) {
                (true, _) => "already in the input",
                (false, Gravity::Loss) => "loss",
                (false, _) => "finding",
            };
            let place = line.zip(*column).map(|(line, column)| format!(":{line}:{column}"));
            writeln!(out, "\n{file}{}: {label}: {message}", place.unwrap_or_default())?;
            if !inherited {
                story.write_causes(out)?;
            }
        }
        Ok(())
    }
}

impl Story {
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.question)?;
        self.write_causes(out)
    }

    fn write_causes(&self, out: &mut dyn Write) -> io::Result<()> {
        self.causes.iter().zip(1..).try_for_each(|(cause, number)| writeln!(out, "  {number}. {cause}"))?;
        self.remark.iter().try_for_each(|remark| writeln!(out, "  {remark}"))
    }
}

impl From<data::Story> for Story {
    fn from(data::Story { question, causes, remark }: data::Story) -> Self {
        Self {
            question: visible(question),
            causes: causes.iter().map(|cause| shown(cause)).collect(),
            remark: (!remark.is_empty()).then(|| shown(&remark)),
        }
    }
}

fn shown(prose: &[Span]) -> String {
    visible(plain(prose))
}
