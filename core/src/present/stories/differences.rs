//! The story of an item that did not go through the mapper. It says what differs, and not why.

use super::{Narrator, TOLD};
use crate::analysis::diff::{Entity, Fate, Item, Side};
use crate::analysis::finding::{Finding, FindingKind};
use crate::ir::Key;
use crate::present::changes::root_changes;
use crate::present::data::{Prose, Story, marked_up, plain, prose};
use crate::present::wording::{abridged, code, listed, sentence, story, text};
use crate::present::{names, transformations};

impl Narrator<'_> {
    pub(super) fn difference_story(&self, item: Item) -> Story {
        let diff = self.diff;
        let entities = diff.both(item);
        let blames = |finding: &&Finding| {
            !matches!(finding.kind, FindingKind::Duplicated { .. } | FindingKind::PassDamage(_))
                && finding.subjects.iter().any(|&subject| diff.canonical(subject) == item)
        };
        let blaming: Vec<&Finding> = self.findings.iter().filter(blames).collect();
        let mut events = abridged(blaming.into_iter(), TOLD, |finding| self.part_in(finding, item));
        let edits = self.history.trace.edits().map(|(_, edit)| edit);
        events.extend(self.edit_sentences(
            edits.filter(|edit| Entity::of_edit(edit).any(|entity| entities.contains(&Some(entity)))),
        ));
        let causes = match item.entity {
            Entity::Node(_) if diff.fate(item) == Some(Fate::Shared) && !events.is_empty() => {
                [events, vec![marked_up("The node itself is as it was.")]].concat()
            }
            Entity::Node(_) => [self.node_differences(item), events].concat(),
            _ => [self.root_differences(item), events].concat(),
        };
        story(format!("What happened to {}?", plain(&names::quoted(diff, item))), causes)
    }

    /// What a finding says of one of its subjects.
    fn part_in(&self, finding: &Finding, item: Item) -> Prose {
        let FindingKind::LostVariables(index) = finding.kind else { return self.title(finding) };
        let change = &self.diff.roots[index];
        let origin = self.diff.both(item)[0].and_then(Entity::as_node);
        let lost = change.lost_variables.iter().find(|lost| Some(lost.variable) == origin);
        lost.map_or_else(|| self.title(finding), |lost| self.lost_variable(change, lost))
    }

    /// For a location that inlining made, its call site, which may be itself.
    fn inlined_at(&self, item: Item) -> Option<Item> {
        let node = item
            .entity
            .as_node()
            .filter(|&node| item.side == Side::Result && self.diff.inlined_locations.contains(node))?;
        let site = if self.ctx.meta.is_distinct(node) {
            node
        } else {
            self.ctx.meta.child(node, Key::InlinedAt).unwrap_or(node)
        };
        Some(Entity::Node(site).on(Side::Result))
    }

    fn origin_of(&self, item: Item) -> Prose {
        let origin = self.diff.both(item)[0];
        origin.map(|entity| names::mention(self.diff, entity.on(Side::Input)).into()).unwrap_or_default()
    }

    fn root_differences(&self, item: Item) -> Vec<Prose> {
        if let Some(change) = self.diff.roots.iter().find(|change| change.root == item) {
            let named = change
                .transformations
                .iter()
                .map(|each| sentence(transformations::clause(self.diff, item, each)));
            let changes = root_changes(self.diff, change).into_iter().map(|clause| sentence(text(clause)));
            return abridged(named, TOLD, |told| told).into_iter().chain(changes).collect();
        }
        vec![match self.diff.fate(item) {
            None => marked_up("It uses the same metadata on both sides, or partners of it."),
            Some(Fate::Copied) => prose("It is a clone of {}.", [self.origin_of(item)]),
            Some(fate) => text(format!("It was {}.", fate.word())),
        }]
    }

    fn node_differences(&self, item: Item) -> Vec<Prose> {
        let (diff, origin) = (self.diff, self.origin_of(item));
        let mention = |item: Item| Prose::from(names::mention(diff, item));
        let twin = diff.twin(item).map(mention).unwrap_or_default();
        vec![match diff.fate(item) {
            None => marked_up("Nothing in its module refers to it, so it takes no part in the comparison."),
            Some(Fate::Shared) => prose(
                "Nothing: it equals the input’s {} in every field, and refers to the same nodes.",
                [origin],
            ),
            Some(Fate::Changed) => prose(
                "It stands where the input’s {} did, and differs from it in {}.",
                [origin, listed(diff.changed_fields(item).into_iter().map(code))],
            ),
            Some(Fate::Added) => marked_up("The input has no node like it, in its place or elsewhere."),
            Some(Fate::Removed) => marked_up("Nothing in the result refers to a node like it any more."),
            Some(Fate::Copied) if let Some(site) = self.inlined_at(item) => match item == site {
                true => prose(
                    "It is the call at the input’s {}, which the code that was inlined there has as its `inlinedAt`.",
                    [origin],
                ),
                false => prose(
                    "It is the input’s {}, copied when its function was inlined at {}.",
                    [origin, mention(site)],
                ),
            },
            Some(Fate::Copied) if twin.is_empty() => prose(
                "It equals the input’s {}, but refers to a second version of one of its operands.",
                [origin],
            ),
            Some(Fate::Copied) => prose(
                "It is a second version of the input’s {}, beside {}, made along with a copy of what it belongs to.",
                [origin, twin],
            ),
            Some(Fate::Duplicated) => {
                let again =
                    "The result has it as {}, and again as {}, so their users no longer share one node.";
                return vec![
                    prose("The input has one such node, {}.", [origin]),
                    prose(again, [twin, mention(item)]),
                ];
            }
        }]
    }
}
