//! Passes in a session. The diff says what changed, and the passes' own remarks say why, and which
//! of the losses need not have been.

use std::rc::Rc;

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::Task;
use super::analysis::{self, Account, Analysis, FINDINGS, Mark, Refusal, digest};
use crate::diff::{Diff, Fault, Item, Site, Thing, Version};
use crate::explain::names::{code, listed, sentence, text};
use crate::ir::Context;
use crate::lit::script::Script;
use crate::passes::opt::Invocation;
use crate::passes::{Effect, Pass, Pipeline, Remark};
use crate::protocol::{Operation, Prose, Side, Span, Story, Tone, Verdict, counted, marked_up, prose};
use crate::release::Behaviour;
use crate::text::Parsed;

pub struct Ran {
    pub findings: Vec<Told>,
    remarks: Vec<Remark>,
}

/// A finding, in words.
pub struct Told {
    headline: String,
    pub title: Prose,
    pub story: Story,
    pub culprits: Vec<Item>,
    pub witness: Option<Site>,
    pub marks: Vec<Mark>,
    /// A digest of its kind and cause.
    pub sort: u64,
}

impl Ran {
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
        let outcome = pipeline.run(&mut ctx, &mut module, behaviour, true);
        let mut names: Vec<&str> = pipeline.passes.iter().map(|pass| pass.word()).collect();
        names.extend(has_flags.then_some("options from RUN line"));
        names.extend(pipeline.twice.then_some("run twice"));
        // Of two runs that differ, the one on the clone is the one to look at.
        let differing = outcome.twice.filter(|twice| twice.differs);
        let runs_differ = differing.is_some();
        if let Some(twice) = differing.filter(|twice| !twice.second_is_clone) {
            module = twice.first;
        }
        names.extend(runs_differ.then_some("on the clone"));
        let title = format!(
            "{}, LLVM {}",
            if names.is_empty() { "No passes".into() } else { names.join(", ") },
            behaviour.release
        );
        let (after, mut printed) = Version::printed(ctx.into(), module);
        outcome.printed.lines().for_each(|line| printed.extend(format!("; {line}\n").bytes()));
        let diff = Diff::by_structure(before, after);

        let mut findings = Vec::new();
        if let Some(abort) = outcome.abort {
            let reason = sentence(marked_up(&abort.reason(&diff.after.ctx)));
            findings.push(Told {
                headline: "LLVM would have aborted.".into(),
                title: reason.clone(),
                story: story(
                    "Why would LLVM abort?",
                    vec![reason, marked_up("The result shown is what it gives if it goes on.")],
                ),
                culprits: located(&diff, Thing::Node(abort.node())).into_iter().collect(),
                witness: None,
                marks: vec![digest("abort")],
                sort: digest("abort"),
            });
        }
        let faults = diff.faults();
        if runs_differ {
            findings.push(runs_that_differ(task, behaviour, &diff, &faults)?);
        }
        findings.extend(damage(&diff, &outcome.remarks));
        let is_wrong = |fault: &&Fault| match fault {
            Fault::Duplicated(_) => !runs_differ,
            Fault::Broken(_) => true,
            _ => false,
        };
        findings.extend(faults.iter().filter(is_wrong).take(FINDINGS).map(|fault| Told {
            headline: "The result’s debug info is broken.".into(),
            title: diff.fault_title(fault),
            story: diff.fault_story(fault),
            culprits: diff.culprits(fault),
            witness: diff.witness(fault),
            marks: diff.marks(fault),
            sort: if let Fault::Broken(problems) = fault {
                digest(problems[0].rule.word())
            } else {
                digest("duplicate")
            },
        }));
        let account = Account::Passes(Self { findings, remarks: outcome.remarks });
        Ok(Analysis { diff, title, texts: [None, Some(printed)], account })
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
        let (tone, headline, opening) = match () {
            _ if !diff.before.has_debug_info() => {
                (Tone::Neutral, "The input has no debug info.", "Compile with `-g` to get some. ")
            }
            _ if !diff.differs() => (Tone::Good, "The metadata is as it was.", ""),
            _ if losses.is_empty() => (Tone::Good, "The passes did no damage.", ""),
            _ => (
                Tone::Good,
                "The passes did no damage.",
                "What is lost, they could not keep or were meant to remove. ",
            ),
        };
        let clauses = losses.into_iter().chain(diff.changes()).map(|clause| sentence(text(clause)));
        let detail = [marked_up(opening), clauses.collect::<Vec<_>>().join(&Span::Text(" ".into()))].concat();
        Verdict { tone, headline: headline.into(), detail }
    }

    /// What the diff says of an item, and then what the passes say.
    pub fn story(&self, diff: &Diff, item: Item) -> Story {
        const TOLD: usize = 6;
        let things = diff.both(item);
        let is_about = |remark: &&Remark| subjects(remark).any(|thing| things.contains(&Some(thing)));
        let causes: indexmap::IndexSet<&str, RandomState> =
            self.remarks.iter().filter(is_about).map(|remark| &*remark.cause).collect();
        let mut story = diff.story(item);
        story.causes.extend(causes.into_iter().take(TOLD).map(marked_up));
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

fn story(question: &str, causes: Vec<Prose>) -> Story {
    Story { question: question.into(), causes, remark: Prose::new() }
}

/// A remark's node, and then its function.
fn subjects(remark: &Remark) -> impl Iterator<Item = Thing> + use<> {
    remark.node.map(Thing::Node).into_iter().chain(remark.function.map(Thing::Global))
}

/// Passes edit in place, so an id means the same on each side that has it.
fn located(diff: &Diff, thing: Thing) -> Option<Item> {
    let side = [Side::Input, Side::Result].into_iter().find(|&side| diff.version(side).span(thing).is_some());
    side.map(|side| thing.on(side))
}

/// The instruction that a remark is about, in the result unless it was removed.
fn site(diff: &Diff, remark: &Remark) -> Option<Site> {
    let (function, inst) = remark.function.zip(remark.inst)?;
    let side = [Side::Result, Side::Input]
        .into_iter()
        .find(|&side| diff.version(side).source_map.insts[function][inst] > 0)?;
    Some(Site { side, function, inst })
}

/// One finding for each thing that a pass does wrong, however often it does it.
fn damage(diff: &Diff, remarks: &[Remark]) -> Vec<Told> {
    const TOLD: usize = 4;
    let mut sorts = IndexMap::<_, Vec<&Remark>, RandomState>::default();
    for remark in remarks.iter().filter(|remark| remark.is_damage) {
        sorts.entry((remark.pass, remark.effect, remark.fix)).or_default().push(remark);
    }
    let tell = |((pass, effect, fix), remarks): ((Pass, Effect, _), Vec<&Remark>)| {
        let items =
            remarks.iter().filter_map(|remark| subjects(remark).find_map(|thing| located(diff, thing)));
        let culprits: Vec<Item> = items.collect::<indexmap::IndexSet<_, RandomState>>().into_iter().collect();
        let verb = match effect {
            Effect::Dropped | Effect::Killed => "lost",
            Effect::Doubled => "doubled",
            Effect::Moved | Effect::Stranded => "misplaced",
            Effect::Salvaged | Effect::Changed => "falsified",
        };
        let what = match culprits.is_empty() {
            true => text("debug info"),
            false => prose("the debug info of {}", [listed(culprits.iter().map(|&item| diff.quoted(item)))]),
        };
        let causes: indexmap::IndexSet<&str, RandomState> =
            remarks.iter().map(|remark| &*remark.cause).collect();
        let mut told: Vec<Prose> = causes.iter().take(TOLD).map(|cause| marked_up(cause)).collect();
        told.extend(
            (remarks.len() > told.len())
                .then(|| text(format!("This happens {}.", counted(remarks.len(), "time")))),
        );
        Told {
            headline: "A pass damaged debug info.".into(),
            title: prose("{} {} {}.", [code(pass.word()), text(verb), what]),
            story: story("What went wrong?", told),
            culprits,
            witness: remarks.iter().find_map(|remark| site(diff, remark)),
            marks: vec![digest((pass, effect, fix))],
            sort: digest((pass, effect, fix)),
        }
    };
    sorts.into_iter().map(tell).collect()
}

/// The passes do the same both times, so the cause is in the clone.
fn runs_that_differ(
    task: &Task,
    behaviour: Behaviour,
    diff: &Diff,
    faults: &[Fault],
) -> Result<Told, Refusal> {
    let task = Task { operation: Operation::default(), ..task.clone() };
    let clone = Analysis::new(&task, analysis::read(&task)?, behaviour)?;
    let own = clone.findings().into_iter().filter(|(finding, _)| !finding.inherited);
    // The clone's own numbers are not those of the result that is shown.
    let unlinked = |span| match span {
        Span::Node { text, key } if key.starts_with("out:") => Span::Code(text),
        span => span,
    };
    let mut titles: Vec<Prose> =
        own.map(|(finding, _)| finding.title.into_iter().map(unlinked).collect()).collect();
    if titles.is_empty() {
        titles.push(marked_up("The clone has no finding, but it does not print like the input, or the passes treat it differently."));
    }
    let opening = marked_up(
        "`-run-twice` runs the passes on the module and on a clone of it, and expects the same text from both.",
    );
    let duplicates = faults.iter().filter(|fault| matches!(fault, Fault::Duplicated(_)));
    Ok(Told {
        headline: "The two runs differ.".into(),
        title: prose("The run on the clone gives another module. {}", [titles[0].clone()]),
        story: story("Why do the two runs differ?", [vec![opening], titles].concat()),
        culprits: duplicates.flat_map(|fault| diff.culprits(fault)).collect(),
        witness: None,
        sort: clone.essences().concat().first().map_or(digest("twice"), |essence| essence.sort),
        marks: clone
            .marks()
            .into_iter()
            .find(|marks| !marks.is_empty())
            .unwrap_or_else(|| vec![digest("twice")]),
    })
}
