//! Puts the diagnosis of one module into words: each mistake with its evidence, the *cure* (how to correct
//! the code that made it), and the *repair* (what we changed in the module).

mod clashes;
mod evidence;
mod mentions;
mod notes;
mod strays;
mod verdict;
mod verifier_output;

pub(crate) use clashes::{of_broken_module, of_clashes, of_unreadable_module, verdict_on_link};
pub(crate) use notes::note;
pub(crate) use verifier_output::{of_verifier_output, verdict_on_output};

use super::data::{Diagnosis, Prose, marked_up, prose};
use super::diagnostics::ModuleText;
use super::wording::{sentence, text};
use crate::analysis::Analysis;
use crate::analysis::causes::{Cause, Clue, Examination, Mistake};
use crate::analysis::finding::{Finding, FindingKind};
use crate::analysis::verify::Problem;
use crate::format::text::{Diagnostic, DumpMark, MarkKind, Severity};
use crate::ir::Context;

/// Puts the examination of a text into words.
#[derive(Clone, Copy)]
pub(crate) struct Examiner<'a> {
    input: ModuleText<'a>,
    examination: &'a Examination,
    /// The repaired module's, which holds the input's nodes too.
    ctx: &'a Context,
}

/// A mistake in words.
struct Account {
    /// A clause.
    title: Prose,
    evidence: Vec<Prose>,
    /// What the mends do, as sentences.
    repair: Prose,
}

impl<'a> Examiner<'a> {
    pub fn new(input: ModuleText<'a>, examination: &'a Examination) -> Self {
        let ctx = examination.repaired.as_ref().map_or(input.ctx, |repaired| &*repaired.ctx);
        Self { input, examination, ctx }
    }

    /// `None` unless the result is a repair.
    pub fn of(analysis: &'a Analysis) -> Option<Self> {
        let before = &analysis.diff.before;
        let input =
            ModuleText { ctx: &before.ctx, module: &before.module, map: before.source_map(), text: &[] };
        Some(Self::new(input, analysis.examination.as_ref()?))
    }

    /// The diagnoses of the dump's marks and of the findings, errors first, and no more than `most`.
    pub fn diagnoses(&self, findings: &[Finding], most: usize) -> Vec<Diagnosis> {
        let found = (0..)
            .zip(findings)
            .map(|(index, finding)| Diagnosis { finding: Some(index), ..self.finding(finding) });
        let marks = self.examination.marks.iter().copied().filter_map(of_mark);
        let mut all: Vec<Diagnosis> = found.take(most).chain(marks.take(most)).collect();
        all.sort_by_key(|diagnosis| !diagnosis.is_error);
        all.truncate(most);
        all
    }

    pub fn finding(&self, finding: &Finding) -> Diagnosis {
        match finding.kind {
            FindingKind::Mistake(index, _) => self.mistake(&self.examination.mistakes[index]),
            _ => self.unexplained(&finding.evidence.problems),
        }
    }

    pub fn mistake(&self, mistake: &Mistake) -> Diagnosis {
        let Account { title, mut evidence, mut repair } = self.account(mistake);
        // What the verifier says about the placeholder of a temporary is not true of the temporary itself.
        // And its advice to drop a fragment is wrong where the type is at fault.
        let problems = if matches!(mistake.clue, Clue::Temporary { .. } | Clue::MergedType { .. }) {
            &[]
        } else {
            &mistake.problems[..]
        };
        let errors: Vec<&Problem> = problems.iter().filter(|problem| problem.is_error()).collect();
        if let Some(first) = errors.first() {
            let more = match errors.len() - 1 {
                0 => String::new(),
                1 => " One more error follows from this.".into(),
                more => format!(" {more} more errors follow from this."),
            };
            evidence.push(prose("So the module does not verify: {}.{}", [self.problem(first), text(more)]));
        }
        if mistake.causes.len() > 1 {
            evidence.push(marked_up(
                "This evidence fits more than one cause, and the module does not tell which it was.",
            ));
        }
        if !mistake.is_mended {
            repair.extend(marked_up(" That does not remove every error here, so the cause is not proved."));
        }
        let wordings =
            mistake.complaints(&self.ctx.meta).filter_map(|complaint| complaint.wordings().first());
        Diagnosis {
            is_error: mistake.is_error(),
            title: sentence(title),
            evidence,
            causes: mistake.causes.iter().copied().map(note).collect(),
            is_proved: mistake.cause().is_some(),
            llvm_says: wordings.map(|&wording| wording.into()).collect(),
            repair,
            ..Diagnosis::default()
        }
    }

    /// Problems under one rule that no mistake explains.
    fn unexplained(&self, problems: &[Problem]) -> Diagnosis {
        let more = (problems.len() > 1).then(|| format!(", and {} more like it", problems.len() - 1));
        Diagnosis {
            is_error: problems[0].is_error(),
            title: sentence(prose("{}{}", [self.problem(&problems[0]), text(more.unwrap_or_default())])),
            causes: Cause::behind(problems[0].rule).map(note).collect(),
            ..Diagnosis::default()
        }
    }
}

/// `None` for `<temporary!>`, which is reported as a mistake with a cause.
pub(crate) fn of_mark(mark: DumpMark) -> Option<Diagnosis> {
    let Diagnostic { severity, message, help, .. } = mark.diagnostic();
    let hidden =
        mark.hides_body.then_some("the dump does not tell enough to examine the rest of this function");
    let repair = match mark.kind {
        MarkKind::Temporary => return None,
        MarkKind::DetachedInRecord if mark.is_mended() => {
            "The record now has `poison`, which says that the value is gone."
        }
        _ => "",
    };
    Some(Diagnosis {
        is_error: severity == Severity::Error,
        title: sentence(marked_up(&message)),
        evidence: help
            .as_deref()
            .into_iter()
            .chain(hidden)
            .map(|clause| sentence(marked_up(clause)))
            .collect(),
        repair: marked_up(repair),
        ..Diagnosis::default()
    })
}
