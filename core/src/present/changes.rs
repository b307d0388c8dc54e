//! Describes the differences between two modules in short clauses.

use super::data::{counted, with_commas};
use super::{fields, names};
use crate::analysis::diff::{Diff, Entity, FATES, Fate, RootChange, SIDES, Side};
use crate::analysis::transformations::TransformationKind;

/// The differences that are not damage: "1 node changed, 12 added", or else how nodes are used.
pub(crate) fn changes(diff: &Diff) -> Option<String> {
    let counts = diff.counts();
    let fates = FATES
        .into_iter()
        .filter(|&fate| counts.of(fate) > 0 && !matches!(fate, Fate::Shared | Fate::Duplicated));
    let phrases: Vec<String> = fates
        .enumerate()
        .map(|(index, fate)| match index {
            0 => format!("{} {}", counted(counts.of(fate), "node"), fate.word()),
            _ => format!("{} {}", with_commas(counts.of(fate)), fate.word()),
        })
        .collect();
    let total = |count: fn(&RootChange) -> u32| diff.roots.iter().map(count).sum();
    let insts = instruction_changes([
        total(|root| root.added),
        total(|root| root.removed),
        total(|root| root.changed),
    ]);
    match &diff.roots[..] {
        _ if !phrases.is_empty() => Some(phrases.join(", ")),
        _ if counts.of(Fate::Duplicated) > 0 => None,
        _ if !insts.is_empty() => Some(format!("{}, but no node", insts.join(", "))),
        [] => None,
        [only] => Some(format!("no node differs, but {} does", names::readable(diff, only.root))),
        roots => Some(format!("no node differs, but {} of their users do", roots.len())),
    }
}

/// A sentence, if one side was read with ODR uniquing because the other had been through it.
pub(crate) fn odr_note(diff: &Diff) -> Option<String> {
    let side = SIDES.into_iter().find(|&side| diff.version(side).is_uniqued_to_match)?;
    let [plain, uniqued] = if side == Side::Input { ["first", "second"] } else { ["second", "first"] };
    Some(format!(
        "The {uniqued} module has been through ODR type uniquing, as in `opt`, so the {plain} was read that way too."
    ))
}

/// What a root's change consists of, as clauses.
pub(crate) fn root_changes(diff: &Diff, change: &RootChange) -> Vec<String> {
    let label = |side: Side| {
        diff.both(change.root)[side as usize].map(|entity| names::readable(diff, entity.on(side)))
    };
    let origin = label(Side::Input).unwrap_or_default();
    let mut clauses = match diff.fate(change.root) {
        _ if let (Side::Result, Entity::Global(function)) = (change.root.side, change.root.entity)
            && let Some(extraction) = &diff.extractions[function] =>
        {
            vec![format!(
                "extracted from {}",
                names::readable(diff, Entity::Global(extraction.source).on(Side::Input))
            )]
        }
        Some(Fate::Copied)
            if change.transformations.iter().any(|each| each.kind() == TransformationKind::Cloned) =>
        {
            vec![format!("a clone of {origin}")]
        }
        Some(Fate::Copied) => vec![format!("added, like {origin}")],
        fate => fate.map(Fate::word).into_iter().map(String::from).collect(),
    };
    clauses.extend(change.renamed.then(|| format!("renamed from {origin}")));
    if change.holds_others {
        let fields = fields::of(diff, change.root).into_iter().filter(|field| field.changed);
        clauses.extend(fields.take(3).map(|field| super::report::field_change(&field)));
    }
    clauses.extend(instruction_changes([change.added, change.removed, change.changed, change.moved]));
    if clauses.is_empty() {
        clauses.extend((!change.unlocated.is_empty()).then(|| "new code without metadata".into()));
        clauses.extend((!change.zeroed_lines.is_empty()).then(|| "code at line 0".into()));
    }
    clauses
}

/// "3 instructions added", "1 changed"
fn instruction_changes(counts: impl IntoIterator<Item = u32>) -> Vec<String> {
    let counts =
        counts.into_iter().zip(["added", "removed", "changed", "moved out"]).filter(|&(count, _)| count > 0);
    let clause = |(index, (count, what))| match index {
        0 => format!("{} {what}", counted(count, "instruction")),
        _ => format!("{} {what}", with_commas(count)),
    };
    counts.enumerate().map(clause).collect()
}
