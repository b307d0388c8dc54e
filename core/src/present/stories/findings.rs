//! A finding as a chain of causes.

use super::{Narrator, TOLD, remedies};
use crate::analysis::diff::{Entity, Item, RootChange, Side};
use crate::analysis::finding::{Finding, FindingKind};
use crate::analysis::variables::{Loss, LostVariable};
use crate::analysis::verify::{Problem, Rule};
use crate::hashing::grouped;
use crate::ir::{InstId, MdId};
use crate::present::data::{Diagnosis, Prose, Story, counted, marked_up, prose};
use crate::present::names::{self, shortened};
use crate::present::variables::line_list;
use crate::present::wording::{abridged, code, listed, story, text};
use crate::transform::trace::{Abort, Omission, UnitLister};

impl Narrator<'_> {
    pub(crate) fn finding_story(&self, finding: &Finding) -> Story {
        if self.examiner.is_some() {
            return self.causes(finding);
        }
        let mut story = match finding.inherited {
            true => story("Is this error new?", vec![marked_up("No: the input has it already.")]),
            false => self.causes(finding),
        };
        // Of the problems that only follow from the finding, one of each kind is enough.
        let problems: Vec<&Problem> = match finding.kind {
            FindingKind::Breach(_) => finding.evidence.problems.iter().collect(),
            _ => grouped(&finding.evidence.problems, |problem| problem.rule)
                .into_values()
                .map(|all| all[0])
                .collect(),
        };
        let follows = !finding.inherited && !story.causes.is_empty();
        story.causes.extend(abridged(problems.into_iter(), TOLD, |problem| {
            let template = match (problem.is_error(), follows) {
                (true, true) => "So the verifier says: {}.",
                (true, false) => "The verifier says: {}.",
                (false, _) => "LLVM’s verifier accepts that, but Clonescope warns: {}.",
            };
            prose(template, [self.problem(finding, problem)])
        }));
        Story { remark: self.remedy(finding).unwrap_or(story.remark), ..story }
    }

    /// What removes a finding, once that is known.
    pub(crate) fn remedy(&self, finding: &Finding) -> Option<Prose> {
        finding.remedy.as_ref().map(remedies::sentence)
    }

    fn causes(&self, finding: &Finding) -> Story {
        let subjects = &finding.subjects;
        let remarking = |story: Story, remark| Story { remark: marked_up(remark), ..story };
        match finding.kind {
            FindingKind::Aborted(abort) => story("Why would LLVM abort?", self.abort_causes(abort)),
            FindingKind::Mistake(..) | FindingKind::Unexplained(_) => {
                let Diagnosis { title, evidence, repair, .. } = self.diagnosis(finding);
                Story { remark: repair, ..story("What is wrong?", [vec![title], evidence].concat()) }
            }
            FindingKind::RunsDiffer => story("Why do the two runs differ?", self.run_differences()),
            FindingKind::PassDamage(_) => {
                let edits = &finding.evidence.edits;
                let mut causes = self.edit_sentences(edits.iter().copied());
                let count = text(format!("This happens {}.", counted(edits.len(), "time")));
                causes.extend((edits.len() > causes.len()).then_some(count));
                story("What went wrong?", causes)
            }
            FindingKind::Duplicated { roots } => {
                let mut story = self.story(subjects[0]);
                for (template, items) in [
                    ("The same happens to {}.", &subjects[1..roots]),
                    ("From there the copying spreads to {}.", &subjects[roots..]),
                ] {
                    let nodes = self
                        .originals(items)
                        .into_iter()
                        .map(|item| self.numbered(self.described(item), item));
                    story.causes.extend((!items.is_empty()).then(|| prose(template, [listed(nodes)])));
                }
                story
            }
            FindingKind::Breach(rule) => {
                story("Why does the result fail the check?", self.breach_causes(rule, finding))
            }
            FindingKind::Mutated => {
                subjects[0].entity.as_node().map(|node| self.mapping_story(node)).unwrap_or_default()
            }
            FindingKind::AttachmentsDropped => {
                let is_function = matches!(subjects[0].entity, Entity::Global(global) if self.ctx.globals[global].function().is_some());
                let cause = prose(
                    "{} is only declared, and this CloneModule passes over a {} without a definition before it gets to the attachments.",
                    [self.item(subjects[0]), text(if is_function { "function" } else { "variable" })],
                );
                story("Where did the attachments go?", vec![cause])
            }
            FindingKind::IfuncsDropped => {
                let cause = "This CloneModule knows variables, functions and aliases, but no ifuncs. A use of one still names the original module’s.";
                story("Where did the ifunc go?", vec![marked_up(cause)])
            }
            FindingKind::SourceFilenameDropped => {
                let cause = "This CloneModule does not copy it, so in place of {} the clone has the module’s identifier.";
                let name = code(self.ctx.syms.text(self.diff.before.module.source_filename));
                story("Where did the source file name go?", vec![prose(cause, [name])])
            }
            FindingKind::SecondDeclares(index) => {
                let change = &self.diff.roots[index];
                let causes =
                    abridged(change.second_declares.iter(), TOLD, |&(variable, inst): &(MdId, InstId)| {
                        let variable = self.label(Entity::Node(variable).on(Side::Result));
                        prose("{} is declared again by {}.", [variable, self.instruction(change, inst)])
                    });
                let remark =
                    "A variable has one declare, which holds for all its life; a second can contradict it.";
                remarking(story("What is declared twice?", causes), remark)
            }
            FindingKind::LostVariables(index) => {
                let change = &self.diff.roots[index];
                let causes =
                    abridged(change.lost_variables.iter(), TOLD, |lost| self.lost_variable(change, lost));
                let remark = "A debugger shows such a variable as optimized out, or not at all. That is right if its code was dead.";
                remarking(story("Which variables can no longer be found?", causes), remark)
            }
            FindingKind::LostLines(loss, index) => self.line_loss_story(loss, &self.diff.roots[index]),
            FindingKind::LostVersion => self.lost_version_story(finding),
        }
    }

    /// Words for a node, with its number unless they end in that.
    pub(super) fn numbered(&self, words: Prose, item: Item) -> Prose {
        match names::source_name(self.diff, item) {
            Some(_) => prose("{} ({})", [words, self.item(item)]),
            None => words,
        }
    }

    pub(super) fn lost_variable(&self, change: &RootChange, lost: &LostVariable) -> Prose {
        let item = Entity::Node(lost.variable).on(Side::Input);
        let copy = || {
            let call =
                lost.inlined_at.map(|call| names::detail(self.diff, Entity::Node(call).on(Side::Result)));
            call.map(|call| format!(", where it is inlined at {call}")).unwrap_or_default()
        };
        let now = match lost.loss {
            Loss::Gone => marked_up("it has no debug record there any more"),
            Loss::Deleted => {
                return prose(
                    "{} went with its function, which {} called and which is deleted.",
                    [self.numbered(self.label(item), item), self.item(change.root)],
                );
            }
            Loss::Instance => text(format!("now one of its inlined copies has none{}", copy())),
            Loss::Bits => text(format!("now some of its bits have none{}", copy())),
            Loss::Lines => text(format!("now it has none at {}{}", line_list(&lost.lines), copy())),
            loss => prose("now all that its debug records give is {}", [code(loss.word())]),
        };
        prose(
            "{} had a location in {}, and {}.",
            [self.numbered(self.label(item), item), self.item(change.root), now],
        )
    }

    pub(super) fn instruction(&self, change: &RootChange, inst: InstId) -> Prose {
        let Entity::Global(function) = change.root.entity else { return Prose::new() };
        code(shortened(&self.diff.after.snippet(|printer| {
            printer.enter(function);
            printer.instruction(inst);
        })))
    }

    /// The passes do the same both times, so the cause is in the clone.
    fn run_differences(&self) -> Vec<Prose> {
        let opening = "`-run-twice` runs the passes on the module and on a clone of it, and expects the same text from both.";
        let is_of_clone = |finding: &&Finding| match finding.kind {
            FindingKind::Mutated
            | FindingKind::AttachmentsDropped
            | FindingKind::IfuncsDropped
            | FindingKind::SourceFilenameDropped => true,
            _ => finding.copy_reason.is_some(),
        };
        let faults: Vec<&Finding> = self.findings.iter().filter(is_of_clone).collect();
        let mut causes = abridged(faults.into_iter(), TOLD, |finding| self.title(finding));
        if causes.is_empty() {
            causes.push(marked_up("The clone has no finding, but it does not print like the input, or the passes treat it differently."));
        }
        [vec![marked_up(opening)], causes].concat()
    }

    fn abort_causes(&self, abort: Abort) -> Vec<Prose> {
        match abort {
            Abort::UnexpectedImport { function, import } => vec![
                prose(
                    "Cloning {} searches its debug info, and comes to a compile unit.",
                    [self.global(function)],
                ),
                prose(
                    "The unit imports {}, whose entity is no type, subprogram, namespace or module.",
                    [self.node(import)],
                ),
                marked_up(
                    "The search takes that for impossible, and aborts. The result shown is what it gives if it goes on.",
                ),
            ],
            Abort::SubprogramNotCloned { function, subprogram } => vec![
                prose(
                    "{} has the subprogram {}, so a clone in the same module needs a copy of it.",
                    [self.global(function), self.node(subprogram)],
                ),
                marked_up(
                    "Without `ModuleLevelChanges` the mapper copies nothing, and LLVM asserts against that.",
                ),
                marked_up("The result shown is that of a build without assertions."),
            ],
        }
    }

    /// What the mapper did with the node that the verifier names, and what a clone left undone.
    fn breach_causes(&self, rule: Rule, finding: &Finding) -> Vec<Prose> {
        let node = finding.subjects.first().and_then(|item| item.entity.as_node());
        let node = node.filter(|_| self.history.step_count() > 0);
        let mut causes = node.map(|node| self.mapping_story(node).causes).unwrap_or_default();
        let undone = self.history.omissions().iter().find_map(|&omission| {
            Some(match (rule, omission) {
                (Rule::UnlistedUnit | Rule::MissingVersion, Omission::Units(listing)) => match listing {
                    UnitLister::Caller => "This mode leaves `!llvm.dbg.cu` to its caller, which is meant to be CloneModule.",
                    UnitLister::Search => "The target’s `!llvm.dbg.cu` gets only the units that a search from the function’s **instructions** finds.",
                    UnitLister::Nobody => "Nothing here adds compile units to the target’s `!llvm.dbg.cu`.",
                },
                (Rule::SharedSubprogram, Omission::OwnSubprogram) => "This mode expects the original to give up its body, and with it the subprogram.",
                (Rule::RepeatedDeclare, Omission::Edges) => "A block is copied with all its debug records, a declare too.",
                _ => return None,
            })
        });
        let foreign = (rule == Rule::ForeignGlobal && self.history.step_count() > 0).then(|| match self.history.keeps_all() {
            true => "Metadata is not mapped, so a constant in it still names a global of the original module.",
            false => "A constant that the mapper never sees, or a global without an image, still belongs to the original module.",
        });
        causes.extend(undone.or(foreign).map(marked_up));
        causes
    }
}
