//! The verdict on one module.

use super::Examiner;
use crate::analysis::Analysis;
use crate::present::data::{Span, Tone, Verdict, counted, marked_up, plain};

impl Examiner<'_> {
    pub fn verdict(&self, analysis: &Analysis) -> Verdict {
        let (diagnoses, marks) = (self.diagnoses(&analysis.findings, 1), &self.examination.marks);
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
        let mut sentences = Vec::new();
        if first.is_error {
            let mistakes = self.examination.mistakes.iter().filter(|mistake| mistake.is_error()).count();
            let errors = self.examination.remaining.iter().filter(|problem| problem.is_error()).count();
            let errors = errors + marks.iter().filter(|mark| !mark.is_mended()).count();
            sentences.extend((mistakes > 1).then(|| format!("The module has {mistakes} mistakes in all.")));
            sentences.push(match errors {
                0 => "The repaired module verifies.".into(),
                _ => format!("No repair is known for {}.", counted(errors, "error")),
            });
        } else {
            sentences.push("LLVM’s verifier accepts the module as it is.".into());
        }
        let tone = if first.is_error { Tone::Bad } else { Tone::Neutral };
        Verdict { tone, headline: plain(&first.title), detail: Span::Text(sentences.join(" ")).into() }
    }
}
