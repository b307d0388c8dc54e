//! Findings and stories as `explain` prints them.

use std::io::{self, Write};

use crate::analysis::Analysis;
use crate::analysis::diff::Item;
use crate::analysis::finding::Finding;
use crate::format::text::Lines;
use crate::present::data::{Span, Story, counted, plain};
use crate::present::stories::Narrator;
use crate::strings::visible;

/// `title` names the operation, and `input` is the text of the file `name`.
pub(crate) fn write_findings(
    out: &mut dyn Write,
    analysis: &Analysis,
    title: &str,
    name: &str,
    input: &[u8],
) -> io::Result<()> {
    let faults = analysis.findings.iter().filter(|finding| finding.is_fault()).count();
    writeln!(
        out,
        "{title}: {}.",
        if faults == 0 { "no findings".into() } else { counted(faults, "finding") }
    )?;
    if analysis.findings.is_empty() {
        return Ok(());
    }
    let (diff, narrator, lines) = (&analysis.diff, Narrator::new(analysis), Lines::new(input));
    let place = |finding: &Finding| {
        let start = |&item: &Item| Some(diff.before.span(diff.both(item)[0]?)?.start);
        let (line, column) = lines.position(input, start(finding.subjects.first()?)?);
        Some(format!("{name}:{line}:{column}"))
    };
    for finding in &analysis.findings {
        let label = match finding.inherited {
            true => "already in the input",
            false if finding.is_fault() => "finding",
            false => "loss",
        };
        let place = visible(place(finding).unwrap_or_else(|| name.into()));
        writeln!(out, "\n{place}: {label}: {}", shown(&narrator.title(finding)))?;
        if !finding.inherited {
            write_causes(out, &narrator.finding_story(finding))?;
        }
    }
    Ok(())
}

pub(crate) fn write_story(out: &mut dyn Write, story: &Story) -> io::Result<()> {
    writeln!(out, "{}", visible(&story.question))?;
    write_causes(out, story)
}

fn write_causes(out: &mut dyn Write, story: &Story) -> io::Result<()> {
    for (cause, number) in story.causes.iter().zip(1..) {
        writeln!(out, "  {number}. {}", shown(cause))?;
    }
    if story.remark.is_empty() { Ok(()) } else { writeln!(out, "  {}", shown(&story.remark)) }
}

fn shown(prose: &[Span]) -> String {
    visible(plain(prose))
}
