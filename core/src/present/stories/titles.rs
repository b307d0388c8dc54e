//! A finding in one sentence.

use super::Narrator;
use crate::analysis::diff::{Item, Side};
use crate::analysis::finding::{Finding, FindingKind, Misstep};
use crate::analysis::verify::Rule;
use crate::hashing::grouped;
use crate::present::data::{Prose, counted, marked_up, prose};
use crate::present::wording::{code, listed, noun, sentence, text};
use crate::present::{abort, names};
use crate::transform::trace::Effect;

impl Narrator<'_> {
    pub(crate) fn title(&self, finding: &Finding) -> Prose {
        let (subjects, problems) = (&finding.subjects, &finding.evidence.problems);
        let labels = || listed(subjects.iter().map(|&item| self.label(item)));
        let plural = |count: usize, one, many| text(if count == 1 { one } else { many });
        let root = |index: usize| Prose::from(names::mention(self.diff, self.diff.roots[index].root));
        sentence(match finding.kind {
            FindingKind::Aborted(abort) => {
                prose("LLVM would have aborted: {}", [marked_up(&abort::reason(abort, self.ctx))])
            }
            FindingKind::Mistake(..) | FindingKind::Unexplained(_) => return self.diagnosis(finding).title,
            FindingKind::RunsDiffer => marked_up("the run on the clone gives another module"),
            FindingKind::PassDamage(Misstep { pass, effect, .. }) => {
                let verb = match effect {
                    Effect::Dropped | Effect::Killed => "lost",
                    Effect::Doubled => "doubled",
                    Effect::Moved | Effect::Stranded => "misplaced",
                    Effect::Salvaged | Effect::Changed => "falsified",
                };
                let template =
                    if subjects.is_empty() { "{} {} debug info" } else { "{} {} the debug info of {}" };
                prose(template, [code(pass.word()), text(verb), labels()])
            }
            FindingKind::Duplicated { .. } => {
                let mut title = self.twice(finding);
                if problems.iter().any(|problem| problem.rule == Rule::UnlistedUnit) {
                    title.extend(marked_up(", and the second unit is missing from `!llvm.dbg.cu`"));
                }
                title
            }
            FindingKind::Breach(_) => {
                let more = (problems.len() > 1).then(|| format!(", and {} more like it", problems.len() - 1));
                prose("{}{}", [self.problem(finding, &problems[0]), text(more.unwrap_or_default())])
            }
            FindingKind::Mutated => prose(
                "the clone changed its original, at {}",
                [listed(subjects.iter().map(|&item| self.described(item)))],
            ),
            FindingKind::AttachmentsDropped => prose("the clone lacks the attachments of {}", [labels()]),
            FindingKind::IfuncsDropped => prose("the clone lacks the ifunc {}", [labels()]),
            FindingKind::SourceFilenameDropped => marked_up("the clone lost the module’s `source_filename`"),
            FindingKind::SecondDeclares(index) => prose(
                "{} {} gained a second declare in {}",
                [plural(subjects.len(), "variable", "variables"), labels(), root(index)],
            ),
            FindingKind::LostVariables(index) => prose(
                "{} {} lost {}{} location in {}",
                [
                    plural(subjects.len(), "variable", "variables"),
                    labels(),
                    text(
                        match self.diff.roots[index]
                            .lost_variables
                            .iter()
                            .filter(|lost| lost.loss.is_partial())
                            .count()
                        {
                            0 => "",
                            count if count == subjects.len() => "part of ",
                            _ => "all or part of ",
                        },
                    ),
                    plural(subjects.len(), "its", "their"),
                    root(index),
                ],
            ),
            FindingKind::LostLines(loss, index) => self.line_loss_title(loss, &self.diff.roots[index]),
            FindingKind::LostVersion => {
                marked_up("the module lost its `Debug Info Version` flag, and so all its debug info")
            }
        })
    }

    /// The details that a finding's title adds to a headline. `is_all` says that the headline counts no other
    /// finding.
    pub(crate) fn particulars(&self, finding: &Finding, is_all: bool) -> Option<Prose> {
        let subjects = finding.subjects.iter();
        let holder = || finding.evidence.holder.map(|holder| names::mention(self.diff, holder).into());
        Some(sentence(match finding.kind {
            FindingKind::Aborted(abort) => marked_up(&abort::reason(abort, self.ctx)),
            FindingKind::RunsDiffer => {
                marked_up("`-run-twice` expects the same text from the module and from its clone")
            }
            FindingKind::Mutated => {
                prose("it overwrote a field of {}", [listed(subjects.map(|&item| self.described(item)))])
            }
            FindingKind::SecondDeclares(_) | FindingKind::LostVariables(_) => prose(
                if is_all { "see {} in {}" } else { "see first {} in {}" },
                [listed(subjects.map(|&item| self.label(item))), holder()?],
            ),
            _ => prose(if is_all { "see {}" } else { "see first {}" }, [holder()?]),
        }))
    }

    /// "subprogram “area”, compile unit “area.c” and 3 types each exist twice"
    fn twice(&self, finding: &Finding) -> Prose {
        let (diff, first) = (self.diff, finding.subjects[0]);
        if finding.copy_reason.is_none() {
            let twin = diff.twin(first).unwrap_or(first);
            let [one, other] = [twin, first].map(|item| names::mention(diff, item).into());
            let kind = text(diff.kind(twin).map_or("", noun));
            return prose("{} {} exists twice, as {} and {}", [kind, names::quoted(diff, twin), one, other]);
        }
        let by_noun = grouped(self.originals(&finding.subjects), |&item| diff.kind(item).map_or("", noun));
        let named = by_noun.iter().map(|(noun, items)| match items[..] {
            [only] => self.described(only),
            _ => text(counted(items.len(), noun)),
        });
        prose(
            if finding.subjects.len() == 1 { "{} exists twice" } else { "{} each exist twice" },
            [listed(named)],
        )
    }

    pub(super) fn originals(&self, duplicates: &[Item]) -> Vec<Item> {
        duplicates.iter().filter_map(|&item| Some(self.diff.partner(item)?.on(Side::Input))).collect()
    }
}
