//! Passes in a session: the run, the verdict on it, and what the passes say of each item.

use std::rc::Rc;

use super::Task;
use super::analysis::{Account, Analysis, Refusal};
use super::pass_findings::{self, Told, subjects};
use crate::analysis::diff::{Diff, Item, Version};
use crate::format::text::Parsed;
use crate::ir::Context;
use crate::present::wording::{sentence, text};
use crate::protocol::{Prose, Span, Story, Tone, Verdict, marked_up};
use crate::session::lit::script::Script;
use crate::session::opt::Invocation;
use crate::transform::passes::{Pass, Pipeline};
use crate::transform::release::{Behaviour, Fix};
use crate::transform::trace::{Edit, Trace};

pub struct PassRun {
    pub findings: Vec<Told>,
    remarks: Vec<Edit>,
}

impl PassRun {
    pub fn analyse(
        task: &Task,
        mut pipeline: Pipeline,
        (mut ctx, parsed): (Context, Parsed),
        behaviour: Behaviour,
    ) -> Result<Analysis, Refusal> {
        let before = Version::parsed(Rc::new(ctx.clone()), parsed);
        let mut module = before.module.clone();
        let flags = pipeline.passes.contains(&Pass::Merge).then(|| merge_flags(&task.input)).flatten();
        let has_flags = flags.is_some();
        if let Some(flags) = flags {
            pipeline.merging = flags.pipeline.merging;
        }
        let mut trace = Trace::full();
        let outcome = pipeline.run(
            &mut ctx,
            &mut module,
            behaviour.switched(Fix::RunTwiceOnClone, true),
            &mut trace,
            &mut |_, _| {},
        );
        let mut names: Vec<&str> = pipeline.passes.iter().map(|pass| pass.word()).collect();
        names.extend(has_flags.then_some("options from RUN line"));
        names.extend(pipeline.twice.then_some("run twice"));
        let runs_differ = outcome.differing.is_some();
        names.extend(runs_differ.then_some("on the clone"));
        let title = format!(
            "{}, LLVM {}",
            if names.is_empty() { "No passes".into() } else { names.join(", ") },
            behaviour.release
        );
        let (after, mut printed) = Version::printed(ctx.into(), module);
        outcome.printed.lines().for_each(|line| printed.extend(format!("; {line}\n").bytes()));
        let diff = Diff::by_structure(before, after);

        let findings = pass_findings::all(task, behaviour, &diff, &trace, trace.abort(), runs_differ)?;
        let account = Account::Passes(Self { findings, remarks: trace.edits().map(|each| each.1).collect() });
        Ok(Analysis { diff, title, texts: [None, Some(printed)], account, doubt: None })
    }

    pub fn verdict(&self, diff: &Diff) -> Verdict {
        if let Some(gravest) = self.findings.first() {
            return Verdict {
                tone: Tone::Bad,
                headline: gravest.headline.clone(),
                detail: gravest.title.clone(),
            };
        }
        let losses = diff.damage(&[]);
        let (tone, headline, opening) = if !diff.before.has_debug_info() {
            (Tone::Neutral, "The input has no debug info.", "Compile with `-g` to get some. ")
        } else if !diff.differs() {
            (Tone::Good, "The metadata is as it was.", "")
        } else if losses.is_empty() {
            (Tone::Good, "The passes did no damage.", "")
        } else {
            (
                Tone::Good,
                "The passes did no damage.",
                "What is lost, they could not keep or were meant to remove. ",
            )
        };
        let clauses = losses.into_iter().chain(diff.changes()).map(|clause| sentence(text(clause)));
        let detail = [marked_up(opening), clauses.collect::<Vec<_>>().join(&Span::Text(" ".into()))].concat();
        Verdict { tone, headline: headline.into(), detail }
    }

    /// What the diff says of an item, and then what the passes say.
    pub fn story(&self, diff: &Diff, item: Item) -> Story {
        const TOLD: usize = 6;
        let things = diff.both(item);
        let is_about = |remark: &&Edit| subjects(remark).any(|thing| things.contains(&Some(thing)));
        let causes: Vec<Prose> = self
            .remarks
            .iter()
            .filter(is_about)
            .map(|remark| crate::present::edits::sentence(&diff.after.ctx, *remark))
            .collect();
        let mut story = diff.story(item);
        story.causes.extend(causes.into_iter().take(TOLD));
        story
    }
}

/// The page has no fields for the merging pass's options, so it takes those of the first `RUN:` line.
fn merge_flags(input: &[u8]) -> Option<Invocation> {
    let script = Script::read(input);
    let words = script.commands.first()?.1.split_whitespace();
    let flags: Vec<String> =
        words.filter(|word| word.contains("-mergesimilarfunc-")).map(String::from).collect();
    Invocation::parse(&flags).ok().filter(|_| !flags.is_empty())
}
