//! A finding in one sentence, and then as a chain of causes.

use super::{Explainer, Fault, Finding};
use crate::analysis::verify::Rule;
use crate::hashing::grouped;
use crate::ir::{GlobalId, MdId};
use crate::present::data::{Prose, Story, counted, marked_up, prose};
use crate::present::wording::{code, listed, noun, sentence, story, text};
use crate::transform::clone::{CloneCall, Mode};
use crate::transform::lineage::Duplicate;
use crate::transform::release::Fix;
use crate::transform::trace::{Abort, Step};

impl Explainer<'_> {
    pub fn title(&self, finding: &Finding) -> Prose {
        let globals = |globals: &[GlobalId]| listed(globals.iter().map(|&global| self.global(global)));
        sentence(match &finding.fault {
            Fault::Aborted(abort) => prose(
                "LLVM would have aborted: {}",
                [marked_up(&crate::present::abort::reason(*abort, self.subject.ctx))],
            ),
            Fault::Duplicated { roots, followers, .. } => {
                let mut title = self.twice(roots, followers);
                if finding.problems.iter().any(|problem| problem.rule == Rule::UnlistedUnit) {
                    title.extend(marked_up(", and the second unit is missing from `!llvm.dbg.cu`"));
                }
                title
            }
            Fault::Mutated(nodes) => prose(
                "the clone changed its original, at {}",
                [listed(nodes.iter().map(|&node| self.described(node)))],
            ),
            Fault::AttachmentsDropped(dropped) => {
                prose("the clone lacks the attachments of {}", [globals(dropped)])
            }
            Fault::IfuncsDropped(dropped) => prose("the clone lacks the ifunc {}", [globals(dropped)]),
            Fault::SourceFilenameDropped => marked_up("the clone lost the module’s `source_filename`"),
            Fault::Verifier(_) => match finding.problems.len() - 1 {
                0 => self.problem(&finding.problems[0]),
                more => prose(
                    "{}, and {} more like it",
                    [self.problem(&finding.problems[0]), text(more.to_string())],
                ),
            },
        })
    }

    /// "subprogram “area”, compile unit “area.c” and 3 types each exist twice"
    fn twice(&self, roots: &[Duplicate], followers: &[Duplicate]) -> Prose {
        let originals = roots.iter().chain(followers).map(|duplicate| duplicate.original);
        let by_noun = grouped(originals, |&node| noun(self.subject.ctx.meta.kind(node)));
        let named = by_noun.iter().map(|(noun, nodes)| match nodes[..] {
            [only] => self.described(only),
            _ => text(counted(nodes.len(), noun)),
        });
        prose(
            if roots.len() + followers.len() == 1 { "{} exists twice" } else { "{} each exist twice" },
            [listed(named)],
        )
    }

    pub fn finding_story(&self, finding: &Finding) -> Story {
        let ctx = self.subject.ctx;
        let mut story = match &finding.fault {
            _ if finding.inherited => {
                story("Did the clone do this?", vec![marked_up("No: the input has this error already.")])
            }
            Fault::Aborted(abort) => story("Why would LLVM abort?", self.abort_causes(*abort)),
            Fault::Duplicated { roots, followers, .. } => {
                let mut story = self.node_story(roots[0].copy);
                let nodes = |duplicates: &[Duplicate]| {
                    listed(duplicates.iter().map(|each| self.node_with_noun(each.original)))
                };
                if roots.len() > 1 {
                    story.causes.push(prose("The same happens to {}.", [nodes(&roots[1..])]));
                }
                if !followers.is_empty() {
                    story.causes.push(prose("From there the copying spreads to {}.", [nodes(followers)]));
                }
                story
            }
            Fault::Mutated(nodes) => self.node_story(nodes[0]),
            Fault::AttachmentsDropped(globals) => {
                let what = if ctx.globals[globals[0]].function().is_some() { "function" } else { "variable" };
                let cause = prose(
                    "{} is only declared, and this CloneModule passes over a {} without a definition before it gets to the attachments.",
                    [self.global(globals[0]), text(what)],
                );
                story("Where did the attachments go?", vec![cause])
            }
            Fault::IfuncsDropped(_) => {
                let cause = "This CloneModule knows variables, functions and aliases, but no ifuncs. A use of one still names the original module’s.";
                story("Where did the ifunc go?", vec![marked_up(cause)])
            }
            Fault::SourceFilenameDropped => {
                let cause = "This CloneModule does not copy it, so in place of {} the clone has the module’s identifier.";
                story(
                    "Where did the source file name go?",
                    vec![prose(cause, [code(ctx.syms.text(self.subject.input.source_filename))])],
                )
            }
            Fault::Verifier(rule) => {
                story("Why does the clone fail the check?", self.breach_causes(*rule, finding))
            }
        };
        let verdict = if finding.inherited { "The verifier says: {}." } else { "So the verifier says: {}." };
        let mut rules = Vec::new();
        for problem in &finding.problems {
            if !rules.contains(&problem.rule) {
                rules.push(problem.rule);
                story.causes.push(prose(verdict, [self.problem(problem)]));
            }
        }
        story
    }

    fn node_with_noun(&self, node: MdId) -> Prose {
        match self.label(node) {
            label if label == self.node(node) => self.described(node),
            _ => prose("{} ({})", [self.described(node), self.node(node)]),
        }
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

    /// What the trace says about the node that the verifier names, and what the mode left undone.
    fn breach_causes(&self, rule: Rule, finding: &Finding) -> Vec<Prose> {
        let (subject, steps) = (&self.subject, &self.history.steps);
        let mut causes = finding.node().map(|node| self.node_story(node).causes).unwrap_or_default();
        let mode = match *subject.operation {
            CloneCall::FunctionInto { mode, .. } => Some(mode.under(subject.behaviour)),
            _ => None,
        };
        let searched = steps.iter().any(|step| matches!(step, Step::Searched { .. }));
        causes.push(marked_up(match (rule, mode) {
            (Rule::UnlistedUnit, Some(Mode::ClonedModule)) => "This mode leaves `!llvm.dbg.cu` to its caller, which is meant to be CloneModule.",
            (Rule::UnlistedUnit, Some(_)) if searched && subject.behaviour.has(Fix::ListClonedUnits) => {
                "The target’s `!llvm.dbg.cu` gets only the units that a search from the function’s **instructions** finds, and they do not lead to this one."
            }
            (Rule::UnlistedUnit, Some(_)) => "Nothing here adds compile units to the target’s `!llvm.dbg.cu`.",
            (Rule::SharedSubprogram, Some(Mode::ExtractingFunctions)) => {
                "This mode expects the original to give up its body, and with it the subprogram."
            }
            (Rule::ForeignGlobal, _) if self.history.keeps_all() => "Metadata is not mapped, so a constant in it still names a global of the original module.",
            (Rule::ForeignGlobal, _) => "A constant that the mapper never sees, or a global without an image, still belongs to the original module.",
            (Rule::RepeatedDeclare, _) if subject.cloned.lineage.block.is_some() => {
                "A block is copied with all its debug records, a declare too."
            }
            _ => return causes,
        }));
        causes
    }
}
