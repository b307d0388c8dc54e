//! A clone in a session: its trace and findings, and the verdict on it.

use std::rc::Rc;

use super::Task;
use super::analysis::{self, Account, Analysis, Essence, Refusal};
use crate::analysis::diff::{Diff, Entity, Item, Version};
use crate::format::text::Parsed;
use crate::hashing::hash;
use crate::ir::{Context, Key};
use crate::present::explain::{Explainer, Fault, Finding, Subject};
use crate::present::wording::noun;
use crate::protocol::{Fate, Side, Tone, Verdict, counted, marked_up};
use crate::transform::clone::{self, CloneCall, Cloned};
use crate::transform::release::Behaviour;
use crate::transform::trace::{Event, Trace};

pub struct Cloning {
    operation: CloneCall,
    behaviour: Behaviour,
    cloned: Cloned,
    trace: Trace,
    pub findings: Vec<Finding>,
}

impl Cloning {
    pub fn analyse(
        task: &Task,
        mut ctx: Context,
        parsed: Parsed,
        behaviour: Behaviour,
    ) -> Result<Analysis, Refusal> {
        let operation =
            CloneCall::resolve(&mut ctx, &parsed.module, &task.operation).map_err(Refusal::Settings)?;
        let mut trace = Trace::full();
        let cloned = clone::run(&mut ctx, &parsed.module, &operation, behaviour, &mut trace);
        let ctx = Rc::new(ctx);
        let is_intact = cloned.lineage.mutated.is_empty() && cloned.lineage.block.is_none();
        let before =
            Version::parsed(if is_intact { ctx.clone() } else { analysis::read(task)?.0.into() }, parsed);
        let (after, text) = Version::printed(ctx, cloned.module.clone());
        let diff = Diff::of_clone(before, after, &operation, &cloned.lineage);

        let title = format!("{}, LLVM {}", operation.title(behaviour), behaviour.release);
        let mut cloning = Self { operation, behaviour, cloned, trace, findings: Vec::new() };
        cloning.findings = cloning.explainer(&diff).findings();
        Ok(Analysis {
            diff,
            title,
            texts: [None, Some(text)],
            account: Account::Clone(cloning.into()),
            doubt: None,
        })
    }

    pub fn explainer<'a>(&'a self, diff: &'a Diff) -> Explainer<'a> {
        Explainer::new(Subject {
            ctx: &diff.after.ctx,
            input: &diff.before.module,
            input_map: &diff.before.source_map,
            input_problems: diff.before.problems(),
            operation: &self.operation,
            behaviour: self.behaviour,
            cloned: &self.cloned,
            trace: &self.trace,
            result: diff.after.numbering(),
        })
    }

    pub fn steps(&self) -> u32 {
        self.trace.events().iter().filter(|event| matches!(event, Event::Step(_))).count() as u32
    }

    /// What a finding blames, the item at the root of it first.
    pub fn culprits(diff: &Diff, finding: &Finding) -> Vec<Item> {
        let node =
            |node| Entity::Node(node).on(if diff.after.reaches(node) { Side::Result } else { Side::Input });
        let side = if finding.inherited { Side::Input } else { Side::Result };
        let others: Vec<Item> = match &finding.fault {
            Fault::Duplicated { .. } => finding.duplicates().map(|duplicate| node(duplicate.copy)).collect(),
            Fault::Mutated(nodes) => nodes.iter().copied().map(node).collect(),
            Fault::AttachmentsDropped(globals) | Fault::IfuncsDropped(globals) => {
                globals.iter().map(|&global| Entity::Global(global).on(Side::Input)).collect()
            }
            _ => finding.problems.iter().filter_map(|problem| diff.blamed(side, problem)).collect(),
        };
        finding.node().map(node).into_iter().chain(others).collect()
    }

    pub fn essences(ctx: &Context, finding: &Finding) -> Vec<Essence> {
        let sort = hash(std::mem::discriminant(&finding.fault));
        match &finding.fault {
            _ if finding.inherited => Vec::new(),
            Fault::Duplicated { cause, roots, .. } => {
                let essence = |node| Essence {
                    sort: hash((cause, noun(ctx.meta.kind(node)))),
                    name: hash(&ctx.syms[ctx.meta.string(node, Key::Name)]),
                };
                roots.iter().map(|root| essence(root.original)).collect()
            }
            Fault::Verifier(rule) => vec![Essence { sort: hash(rule.word()), name: 0 }],
            _ => vec![Essence { sort, name: 0 }],
        }
    }

    pub fn verdict(&self, diff: &Diff) -> Verdict {
        let counts = diff.counts();
        let own = self.findings.iter().filter(|finding| !finding.inherited).count();
        if let Some(gravest) = self.findings.first().filter(|_| own > 0) {
            let headline = match gravest.fault {
                Fault::Aborted(_) => "LLVM would have aborted.".into(),
                Fault::Duplicated { .. } => {
                    format!("The clone has {}.", counted(counts.of(Fate::Duplicated), "duplicated node"))
                }
                Fault::Mutated(_) => "The clone changed its original.".into(),
                _ => format!("The clone has {}.", counted(own, "finding")),
            };
            return Verdict { tone: Tone::Bad, headline, detail: self.explainer(diff).title(gravest) };
        }
        let tally = format!(
            "It shares {} and copies {}",
            counted(counts.of(Fate::Shared), "node"),
            counts.of(Fate::Copied)
        );
        let (tone, headline, detail) = if !self.findings.is_empty() {
            (
                Tone::Neutral,
                "The clone adds no fault.",
                format!("{tally}. The input has errors of its own; see the findings."),
            )
        } else if !diff.before.has_debug_info() {
            (
                Tone::Neutral,
                "The input has no debug info.",
                format!("Compile with `-g` to get some. The clone is correct. {tally}."),
            )
        } else {
            (
                Tone::Good,
                "The clone is correct.",
                format!("{tally}; nothing exists twice that should exist once."),
            )
        };
        Verdict { tone, headline: headline.into(), detail: marked_up(&detail) }
    }
}
