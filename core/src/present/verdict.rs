//! The *verdict*: the headline and summary of a result, whichever operation produced it.

use super::causes::Examiner;
use super::changes::{changes, odr_note};
use super::data::{
    Prose, Span, TestReport, TestStatus, Tone, Verdict, counted, marked_up, plain, with_commas,
};
use super::stories::Narrator;
use super::wording::{sentence, text};
use super::{limits, names, transformations};
use crate::analysis::Analysis;
use crate::analysis::diff::{Fate, NoSubprogram, RootChange};
use crate::analysis::finding::{Finding, FindingKind, LineLoss};
use crate::analysis::verify::Problem;

/// The operation that made the result. It decides the words of a verdict, and whether a difference is
/// expected.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Maker {
    Clone,
    Passes,
    LoggedPass,
    Unknown,
}

pub(crate) fn verdict(analysis: &Analysis, maker: Maker) -> Verdict {
    if let Some(examiner) = Examiner::of(analysis) {
        return examiner.verdict(analysis);
    }
    let (diff, own) = (&analysis.diff, analysis.own_findings());
    let mut clauses = if maker == Maker::Clone { Vec::new() } else { clauses(analysis) };
    let say = |clause: &String| plain(&sentence(text(clause)));
    let mut detail: Vec<Prose> = Vec::new();
    let (mut tone, headline) = match (own.first(), maker) {
        (Some(gravest), _) if gravest.is_fault() || matches!(maker, Maker::LoggedPass | Maker::Unknown) => {
            let narrator = Narrator::new(analysis);
            let reason = own.get(1).filter(|next| gravest.kind == FindingKind::RunsDiffer && next.is_fault());
            let headline =
                fault_headline(analysis, gravest, maker).unwrap_or_else(|| say(&clauses.remove(0)));
            let counted = tallies(analysis).into_iter().find(|tally| say(&tally.clause) == headline);
            detail.extend(
                match counted.map(|tally| {
                    own.iter().filter(|finding| (tally.counts)(finding.kind)).collect::<Vec<_>>()
                }) {
                    Some(all) if !all.is_empty() => narrator.particulars(all[0], all.len() == 1),
                    _ if reason.is_some() => None,
                    _ if matches!(
                        gravest.kind,
                        FindingKind::Aborted(_) | FindingKind::RunsDiffer | FindingKind::Mutated
                    ) =>
                    {
                        narrator.particulars(gravest, true)
                    }
                    _ => Some(narrator.title(gravest)),
                },
            );
            detail.extend(reason.map(|finding| narrator.title(finding)));
            (if gravest.is_fault() { Tone::Bad } else { Tone::Neutral }, headline)
        }
        // Plain metadata in IR that names no target was written by hand, and is the subject itself.
        (_, Maker::Clone | Maker::Passes)
            if !diff.before.has_debug_info() && !diff.before.is_sketch_of_metadata() =>
        {
            detail.push(marked_up("Compile with `-g` to get some."));
            (Tone::Neutral, "The input has no debug info.".into())
        }
        (_, Maker::Clone) => {
            let counts = diff.counts();
            detail.push(text(format!(
                "It shares {} and copies {}; nothing exists twice that should exist once.",
                counted(counts.of(Fate::Shared), "node"),
                with_commas(counts.of(Fate::Copied))
            )));
            let is_flawless = analysis.findings.is_empty();
            (
                Tone::Good,
                if is_flawless { "The clone is correct." } else { "The clone adds no fault." }.into(),
            )
        }
        (_, Maker::Passes) if analysis.differs() => {
            detail.extend(
                own.first().map(|_| text("What is lost, they could not keep or were meant to remove.")),
            );
            (Tone::Good, "The passes did no damage.".into())
        }
        (_, Maker::Passes) => (Tone::Good, "The metadata is as it was.".into()),
        (_, Maker::LoggedPass) if clauses.is_empty() => {
            detail.push(text("That says nothing of the log's other passes."));
            (Tone::Neutral, "This pass left the metadata as it was.".into())
        }
        (_, Maker::Unknown)
            if clauses.is_empty()
                && let Some(function) = diff.focus() =>
        {
            (Tone::Good, format!("The metadata of {} is the same.", names::readable(diff, function)))
        }
        (_, Maker::Unknown) if clauses.is_empty() => {
            detail.push(text("Numbering, order and spelling do not count, nor does code without metadata."));
            (Tone::Good, "The metadata is the same.".into())
        }
        (_, Maker::LoggedPass | Maker::Unknown) => {
            let headline = say(&clauses.remove(0));
            detail.push(text("No damage."));
            let totals = diff.totals().into_iter().filter(|(name, _)| !name.starts_with("instructions"));
            clauses.extend(totals.map(|(name, [before, after])| format!("{name}: {before} → {after}")));
            (Tone::Neutral, headline)
        }
    };
    detail.extend(clauses.iter().map(|clause| text(say(clause))));
    detail.extend(odr_note(diff).map(|note| marked_up(&note)));
    if tone != Tone::Bad && own.len() < analysis.findings.len() {
        tone = Tone::Neutral;
        detail.push(text("The input has errors of its own; see the findings."));
    }
    for clause in limits::clauses(&analysis.history.trace, &diff.after.ctx) {
        tone = tone.max(Tone::Neutral);
        detail.push(sentence(marked_up(&clause)));
    }
    Verdict { tone, headline, detail: detail.join(&Span::Text(" ".into())) }
}

const TEST_FAILS: &str = "The file’s test fails.";

/// Makes the verdict bad if the input is a test that fails, unless it is bad already.
pub(crate) fn with_test(verdict: Verdict, run_test: impl FnOnce() -> TestReport) -> Verdict {
    let runs = if verdict.tone == Tone::Bad { Vec::new() } else { run_test().runs };
    let Some(run) = runs.iter().find(|run| run.command.status == TestStatus::Failed) else { return verdict };
    let line =
        run.checks.iter().find(|check| check.status == TestStatus::Failed).unwrap_or(&run.command).line;
    let opening = text(format!("See line {line}. Apart from the test: {} ", verdict.headline));
    Verdict { tone: Tone::Bad, headline: TEST_FAILS.into(), detail: [opening, verdict.detail].concat() }
}

/// Whether [`with_test`] made it.
pub(crate) fn is_of_test(verdict: &Verdict) -> bool {
    verdict.headline == TEST_FAILS
}

/// `None` if a count of the findings makes a better headline.
fn fault_headline(analysis: &Analysis, gravest: &Finding, maker: Maker) -> Option<String> {
    let clone_has = |count: usize, noun| format!("The clone has {}.", counted(count, noun));
    Some(match gravest.kind {
        FindingKind::Aborted(_) => "LLVM would have aborted.".into(),
        FindingKind::RunsDiffer => "The two runs differ.".into(),
        FindingKind::PassDamage(_) => "A pass damaged debug info.".into(),
        FindingKind::Mutated => "The clone changed its original.".into(),
        FindingKind::Duplicated { .. } if maker == Maker::Clone => {
            clone_has(analysis.diff.duplicates().count(), "duplicated node")
        }
        FindingKind::AttachmentsDropped | FindingKind::IfuncsDropped | FindingKind::SourceFilenameDropped => {
            clone_has(analysis.own_findings().len(), "finding")
        }
        _ if maker == Maker::Clone => clone_has(analysis.own_findings().len(), "finding"),
        _ => return None,
    })
}

/// The clauses of a verdict: the transformations and the damage, and then the other changes. The damage comes
/// first if it is worse than a loss.
pub(super) fn clauses(analysis: &Analysis) -> Vec<String> {
    let story: Vec<String> =
        transformations::summary(&analysis.diff).iter().map(|clause| plain(clause)).collect();
    let has_fault = analysis.findings.iter().any(Finding::is_fault);
    let opening = if has_fault { [damage(analysis), story] } else { [story, damage(analysis)] };
    opening.concat().into_iter().chain(changes(&analysis.diff)).collect()
}

/// What the verifier says of the result and did not say of the input.
pub(super) fn new_problems(analysis: &Analysis) -> impl Iterator<Item = &Problem> {
    analysis.own_findings().iter().flat_map(|finding| &finding.evidence.problems)
}

/// Each sort of damage in a few words, the gravest first: "2 variables lost their location".
pub(crate) fn damage(analysis: &Analysis) -> Vec<String> {
    tallies(analysis).into_iter().map(|tally| tally.clause).collect()
}

type KindTest = fn(FindingKind) -> bool;

/// The total of one sort of damage.
struct Tally {
    clause: String,
    /// Whether a finding is of that sort, and its title says the same of one function.
    counts: KindTest,
}

fn tallies(analysis: &Analysis) -> Vec<Tally> {
    use {FindingKind::*, LineLoss::*};
    let total = |size: fn(&RootChange) -> usize| analysis.diff.roots.iter().map(size).sum::<usize>();
    let problems = |is_error| new_problems(analysis).filter(|problem| problem.is_error() == is_error).count();
    let lacking = |is_counted: fn(NoSubprogram) -> bool| {
        analysis.diff.roots.iter().filter(|change| change.no_subprogram.is_some_and(is_counted)).count()
    };
    let has_lost_version = analysis.findings.iter().any(|finding| finding.kind == FindingKind::LostVersion);
    let lost_variables = |is_partial| {
        let all = analysis.diff.roots.iter().flat_map(|change| &change.lost_variables);
        all.filter(|lost| lost.loss.is_partial() == is_partial).count()
    };
    let sorts: [(usize, &str, &str, KindTest); _] = [
        (analysis.diff.duplicates().count(), "node", "duplicated", |_| false),
        (problems(true), "new verifier error", "", |_| false),
        (total(|change| change.second_declares.len()), "variable", "gained a second declare", |kind| {
            matches!(kind, SecondDeclares(_))
        }),
        (problems(false), "new warning", "", |_| false),
        (lacking(|why| why == NoSubprogram::Lost), "function", "lost their subprogram", |kind| {
            matches!(kind, LostLines(Subprogram, _))
        }),
        (lost_variables(false), "variable", "lost their location", |kind| matches!(kind, LostVariables(_))),
        (lost_variables(true), "variable", "lost part of their location", |kind| {
            matches!(kind, LostVariables(_))
        }),
        (total(|change| change.lost_locations.len()), "instruction", "lost their !dbg", |kind| {
            matches!(kind, LostLines(Dropped, _))
        }),
        (total(|change| change.zeroed_lines.len()), "instruction", "went to line 0", |kind| {
            matches!(kind, LostLines(Zeroed, _))
        }),
        (lacking(|why| why != NoSubprogram::Lost), "new function", "got no debug info", |kind| {
            matches!(kind, LostLines(Subprogram, _))
        }),
        (total(|change| change.unlocated.len()), "new instruction", "got no !dbg", |kind| {
            matches!(kind, LostLines(NeverGiven, _))
        }),
    ];
    let phrase = |(count, noun, what, counts): (usize, &str, &str, _)| {
        let what = if count == 1 { what.replace("their", "its") } else { what.into() };
        Tally { clause: format!("{} {what}", counted(count, noun)).trim_end().to_owned(), counts }
    };
    let version = has_lost_version.then(|| Tally {
        clause: "the module lost its version flag, and so all its debug info".into(),
        counts: |kind| kind == LostVersion,
    });
    sorts.into_iter().filter(|sort| sort.0 > 0).map(phrase).chain(version).collect()
}
