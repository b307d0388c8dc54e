//! A diff by structure in words: the verdict on the whole, and the story of one item. There is no
//! trace behind it, so it says what differs and not why.

use crate::analysis::diff::{Diff, Entity, FATES, Fate, Fault, Item, RootChange, Side};
use crate::ir::Key;
use crate::present::data::{Prose, Story, Tone, Verdict, counted, marked_up, plain, prose};
use crate::present::wording::{code, listed, sentence, story, text};

impl Diff {
    /// Each sort of damage in a few words, the gravest first: "2 variables lost their location".
    pub fn damage(&self, faults: &[Fault]) -> Vec<String> {
        let total = |size: fn(&RootChange) -> usize| self.roots.iter().map(size).sum::<usize>();
        let errors = faults.iter().map(Fault::errors);
        let sorts = [
            (self.counts().of(Fate::Duplicated) as usize, "node", "duplicated"),
            (errors.sum(), "new verifier error", ""),
            (total(|change| change.second_declares.len()), "variable", "gained a second declare"),
            (total(|change| change.lost_variables.len()), "variable", "lost their location"),
            (total(|change| change.lost_locations.len()), "instruction", "lost their !dbg"),
        ];
        let phrase = |(count, noun, what): (usize, &str, &str)| {
            let what = if count == 1 { what.replace("their", "its") } else { what.into() };
            format!("{} {what}", counted(count, noun)).trim_end().to_owned()
        };
        sorts.into_iter().filter(|sort| sort.0 > 0).map(phrase).collect()
    }

    /// What differs without being damage: "1 node changed, 12 added", or else how nodes are used.
    pub fn changes(&self) -> Option<String> {
        let counts = self.counts();
        let fates = FATES
            .into_iter()
            .filter(|&fate| counts.of(fate) > 0 && !matches!(fate, Fate::Shared | Fate::Duplicated));
        let phrases: Vec<String> = fates
            .enumerate()
            .map(|(index, fate)| match index {
                0 => format!("{} {}", counted(counts.of(fate), "node"), fate.word()),
                _ => format!("{} {}", counts.of(fate), fate.word()),
            })
            .collect();
        let total = |count: fn(&RootChange) -> u32| self.roots.iter().map(count).sum();
        let insts = instruction_changes([
            total(|root| root.added),
            total(|root| root.removed),
            total(|root| root.changed),
        ]);
        match &self.roots[..] {
            _ if !phrases.is_empty() => Some(phrases.join(", ")),
            _ if counts.of(Fate::Duplicated) > 0 => None,
            _ if !insts.is_empty() => Some(format!("{}, but no node", insts.join(", "))),
            [] => None,
            [only] => Some(format!("no node differs, but {} does", self.label(only.root))),
            roots => Some(format!("no node differs, but {} of their users do", roots.len())),
        }
    }

    /// Whether a type with an identifier is distinct on one side only, as `opt` makes it on loading.
    pub(crate) fn shows_odr_uniquing(&self) -> bool {
        self.node_fates().any(|(item, fate)| {
            fate == Fate::Changed
                && item
                    .entity
                    .as_node()
                    .is_some_and(|node| !self.after.ctx.meta.string(node, Key::Identifier).is_empty())
                && self.changed_fields(item).contains(&"distinct")
        })
    }

    pub fn verdict(&self, faults: &[Fault]) -> Verdict {
        let say = |clause: &String| plain(&sentence(text(clause)));
        let (damage, changes) = (self.damage(faults), self.changes());
        match (damage.split_first(), changes) {
            (Some((gravest, others)), changes) => {
                let others = others.iter().chain(&changes).map(|clause| text(format!(" {}", say(clause))));
                let detail = self.fault_title(&faults[0]).into_iter().chain(others.flatten()).collect();
                Verdict { tone: Tone::Bad, headline: say(gravest), detail }
            }
            (None, Some(changes)) => {
                let totals = self.totals().into_iter().filter(|(name, _)| !name.starts_with("instructions"));
                let totals = totals.map(|(name, [before, after])| {
                    format!(" {}", say(&format!("{name}: {before} → {after}")))
                });
                let detail = format!("No damage.{}", totals.collect::<String>());
                Verdict { tone: Tone::Neutral, headline: say(&changes), detail: text(detail) }
            }
            (None, None) => Verdict {
                tone: Tone::Good,
                headline: "The metadata is the same.".into(),
                detail: marked_up(
                    "Numbering, order and spelling do not count, nor does code without metadata.",
                ),
            },
        }
    }

    /// What a root's change consists of, as clauses.
    pub(crate) fn root_changes(&self, change: &RootChange) -> Vec<String> {
        let label =
            |side: Side| self.both(change.root)[side as usize].map(|entity| self.label(entity.on(side)));
        let origin = label(Side::Input).unwrap_or_default();
        let mut clauses = match self.fate(change.root) {
            _ if let (Side::Result, Entity::Global(function)) = (change.root.side, change.root.entity)
                && let Some(extraction) = &self.extractions[function] =>
            {
                vec![format!(
                    "extracted from {}",
                    self.label(Entity::Global(extraction.source).on(Side::Input))
                )]
            }
            Some(Fate::Copied) => vec![format!("a clone of {origin}")],
            fate => fate.map(Fate::word).into_iter().map(String::from).collect(),
        };
        clauses.extend(change.renamed.then(|| format!("renamed from {origin}")));
        if change.holds_others {
            let fields = self.fields(change.root).into_iter().filter(|field| field.changed);
            clauses.extend(fields.take(3).map(|field| super::report::field_change(&field)));
        }
        clauses.extend(instruction_changes([change.added, change.removed, change.changed, change.moved]));
        clauses
    }

    pub fn story(&self, item: Item) -> Story {
        let item = self.canonical(item);
        let mention = |item: Item| Prose::from(self.mention(item));
        let origin = self.both(item)[0].map(|entity| mention(entity.on(Side::Input))).unwrap_or_default();
        let twin = self.twin(item).map(mention).unwrap_or_default();
        let change = self.roots.iter().find(|change| change.root == item);
        let causes = match (item.entity.as_node(), self.fate(item)) {
            (None, _) if change.is_some() => change
                .into_iter()
                .flat_map(|change| self.root_changes(change))
                .map(|clause| sentence(text(clause)))
                .collect(),
            (None, None) => vec![marked_up("It uses the same metadata on both sides, or partners of it.")],
            (None, Some(Fate::Copied)) => vec![prose("It is a clone of {}.", [origin])],
            (None, Some(fate)) => vec![text(format!("It was {}.", fate.word()))],
            (_, None) => {
                vec![marked_up("Nothing in its module refers to it, so it takes no part in the comparison.")]
            }
            (_, Some(Fate::Shared)) => {
                vec![prose(
                    "Nothing: it equals the input’s {} in every field, and refers to the same nodes.",
                    [origin],
                )]
            }
            (_, Some(Fate::Changed)) => {
                let fields = listed(self.changed_fields(item).into_iter().map(code));
                vec![prose(
                    "It stands where the input’s {} did, and differs from it in {}.",
                    [origin, fields],
                )]
            }
            (_, Some(Fate::Added)) => {
                vec![marked_up("The input has no node like it, in its place or elsewhere.")]
            }
            (_, Some(Fate::Removed)) => {
                vec![marked_up("Nothing in the result refers to a node like it any more.")]
            }
            (_, Some(Fate::Copied)) if twin.is_empty() => {
                vec![prose(
                    "It equals the input’s {}, but refers to a second version of one of its operands.",
                    [origin],
                )]
            }
            (_, Some(Fate::Copied)) => {
                vec![prose(
                    "It is a second version of the input’s {}, beside {}, made along with a copy of what it belongs to.",
                    [origin, twin],
                )]
            }
            (_, Some(Fate::Duplicated)) => vec![
                prose("The input has one such node, {}.", [origin]),
                prose(
                    "The result has it as {}, and again as {}, so their users no longer share one node.",
                    [twin, mention(item)],
                ),
            ],
        };
        story(format!("What happened to {}?", plain(&self.quoted(item))), causes)
    }
}

/// "3 instructions added", "1 changed"
fn instruction_changes(counts: impl IntoIterator<Item = u32>) -> Vec<String> {
    let counts =
        counts.into_iter().zip(["added", "removed", "changed", "moved out"]).filter(|&(count, _)| count > 0);
    let clause = |(index, (count, what))| match index {
        0 => format!("{} {what}", counted(count, "instruction")),
        _ => format!("{count} {what}"),
    };
    counts.enumerate().map(clause).collect()
}
