//! What is wrong after passes. The diff says what changed, and the passes' own remarks say which of
//! the losses need not have been.

use super::Task;
use super::analysis::{self, Analysis, FINDINGS, Mark, Refusal};
use crate::analysis::diff::{Diff, Entity, Fault, Item, Site};
use crate::hashing::{IndexSet, grouped, hash};
use crate::present::wording::{code, listed, sentence, story, text};
use crate::protocol::{Operation, Prose, Side, Span, Story, counted, marked_up, prose};
use crate::transform::passes::Pass;
use crate::transform::release::Behaviour;
use crate::transform::trace::{Abort, Edit, Effect, Trace};

/// A finding, in words.
pub struct Told {
    pub headline: String,
    pub title: Prose,
    pub story: Story,
    pub culprits: Vec<Item>,
    pub witness: Option<Site>,
    pub marks: Vec<Mark>,
    /// A digest of its kind and cause.
    pub sort: u64,
}

/// The gravest first.
pub fn all(
    task: &Task,
    behaviour: Behaviour,
    diff: &Diff,
    remarks: &Trace,
    abort: Option<Abort>,
    runs_differ: bool,
) -> Result<Vec<Told>, Refusal> {
    let mut findings = Vec::new();
    if let Some(abort) = abort {
        let reason = sentence(marked_up(&crate::present::abort::reason(abort, &diff.after.ctx)));
        findings.push(Told {
            headline: "LLVM would have aborted.".into(),
            title: reason.clone(),
            story: story(
                "Why would LLVM abort?",
                vec![reason, marked_up("The result shown is what it gives if it goes on.")],
            ),
            culprits: located(diff, Entity::Node(abort.node())).into_iter().collect(),
            witness: None,
            marks: vec![hash("abort")],
            sort: hash("abort"),
        });
    }
    let faults = diff.faults();
    if runs_differ {
        findings.push(runs_that_differ(task, behaviour, diff, &faults)?);
    }
    findings.extend(damage(diff, remarks));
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
            hash(problems[0].rule.word())
        } else {
            hash("duplicate")
        },
    }));
    Ok(findings)
}

/// One finding for each thing that a pass does wrong, however often it does it.
fn damage(diff: &Diff, remarks: &Trace) -> Vec<Told> {
    const TOLD: usize = 4;
    let damaging = remarks.edits().filter(|each| each.1.action.is_damage());
    let sorts = grouped(damaging, |(pass, edit)| (*pass, edit.action.effect(), edit.fix));
    let tell = |((pass, effect, fix), remarks): ((Pass, Effect, _), Vec<(Pass, Edit)>)| {
        let remarks: Vec<Edit> = remarks.into_iter().map(|each| each.1).collect();
        let items =
            remarks.iter().filter_map(|remark| subjects(remark).find_map(|entity| located(diff, entity)));
        let culprits: Vec<Item> = items.collect::<IndexSet<_>>().into_iter().collect();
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
        let causes: IndexSet<Edit> = remarks.iter().map(|remark| Edit::new(remark.action)).collect();
        let mut told: Vec<Prose> = causes
            .iter()
            .take(TOLD)
            .map(|cause| crate::present::edits::sentence(&diff.after.ctx, *cause))
            .collect();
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
            marks: vec![hash((pass, effect, fix))],
            sort: hash((pass, effect, fix)),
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
        sort: clone.essences().concat().first().map_or(hash("twice"), |essence| essence.sort),
        marks: clone
            .marks()
            .into_iter()
            .find(|marks| !marks.is_empty())
            .unwrap_or_else(|| vec![hash("twice")]),
    })
}

/// A remark's node, and then its function.
pub fn subjects(remark: &Edit) -> impl Iterator<Item = Entity> + use<> {
    remark.node.map(Entity::Node).into_iter().chain(remark.function.map(Entity::Global))
}

/// Passes edit in place, so an id means the same on each side that has it.
fn located(diff: &Diff, entity: Entity) -> Option<Item> {
    let side =
        [Side::Input, Side::Result].into_iter().find(|&side| diff.version(side).span(entity).is_some());
    side.map(|side| entity.on(side))
}

/// The instruction that a remark is about, in the result unless it was removed.
fn site(diff: &Diff, remark: &Edit) -> Option<Site> {
    let (function, inst) = remark.function.zip(remark.inst)?;
    let side = [Side::Result, Side::Input]
        .into_iter()
        .find(|&side| diff.version(side).source_map.insts[function][inst] > 0)?;
    Some(Site { side, function, inst })
}
