//! The verdict on one module.

use super::Examiner;
use crate::analysis::Analysis;
use crate::analysis::causes::Examination;
use crate::analysis::finding::{Finding, FindingKind};
use crate::analysis::verify::Problem;
use crate::format::text::MarkKind;
use crate::present::data::{Span, Tone, Verdict, counted, marked_up, plain};

impl Examiner<'_> {
    pub fn verdict(&self, analysis: &Analysis) -> Verdict {
        let diagnoses = self.diagnoses(&analysis.findings, 1);
        let say = |tone, headline: &str, detail: &str| Verdict {
            tone,
            headline: headline.into(),
            detail: marked_up(detail),
        };
        let first = match diagnoses.first() {
            Some(first) => first,
            None if !analysis.diff.before.has_debug_info() => {
                return say(Tone::Neutral, "The input has no debug info.", "Compile with `-g` to get some.");
            }
            None => return say(Tone::Good, "The debug info verifies.", "There is nothing to repair."),
        };
        let sentences = match first.is_error {
            true => self.consequences(first.finding.map(|index| &analysis.findings[index as usize])),
            false => vec!["LLVM’s verifier accepts the module as it is.".into()],
        };
        let tone = if first.is_error { Tone::Bad } else { Tone::Neutral };
        Verdict { tone, headline: plain(&first.title), detail: Span::Text(sentences.join(" ")).into() }
    }

    /// What follows from the first error, and how far the repair gets.
    fn consequences(&self, first: Option<&Finding>) -> Vec<String> {
        let Examination { mistakes, remaining, marks, .. } = self.examination;
        let errors = |problems: &[Problem]| problems.iter().filter(|problem| problem.is_error()).count();
        let mut sentences = Vec::new();
        if let Some(Finding { kind: FindingKind::Mistake(..), evidence, .. }) = first
            && let count @ 2.. = errors(&evidence.problems)
        {
            sentences.push(format!("{count} errors follow from this one mistake."));
        }
        let count = mistakes.iter().filter(|mistake| mistake.is_error()).count();
        sentences.extend((count > 1).then(|| format!("The module has {count} mistakes in all.")));
        // LLVM refuses a module outright for a mark, or for an error in its code.
        let is_of_code = |problem: &Problem| !problem.rule.is_debug_info();
        if marks.iter().all(|mark| mark.kind == MarkKind::Message) && !remaining.iter().any(is_of_code) {
            sentences.push("LLVM would drop all of this module’s debug info.".into());
        }
        sentences.push(match errors(remaining) + marks.iter().filter(|mark| !mark.is_mended()).count() {
            0 => "The repaired module verifies.".into(),
            left => format!("No repair is known for {}.", counted(left, "error")),
        });
        sentences
    }
}
