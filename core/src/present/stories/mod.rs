//! Puts findings into words, and tells the *story* of a node: why it met its fate. All of it is read from the
//! findings, the diff and the trace; nothing here knows what any release does.

mod copying;
mod differences;
mod findings;
mod lost_lines;
mod mentions;
mod remedies;
mod replay;
mod sharing;
mod titles;

use cranelift_entity::EntitySet;

use super::causes::Examiner;
use super::data::{Diagnosis, Prose, Story};
use super::edits;
use crate::analysis::Analysis;
use crate::analysis::diff::{Basis, Diff, Entity, Fate, Item};
use crate::analysis::finding::Finding;
use crate::analysis::history::History;
use crate::hashing::IndexSet;
use crate::ir::{Context, MdId};
use crate::transform::trace::{Action, Edit};

/// How many causes of one sort a story gives before it counts the rest.
const TOLD: usize = 8;

pub(crate) struct Narrator<'a> {
    diff: &'a Diff,
    history: &'a History,
    findings: &'a [Finding],
    examiner: Option<Examiner<'a>>,
    /// The result's context, which after a transform holds the input's nodes too.
    ctx: &'a Context,
    /// The nodes of the input that have a duplicate.
    duplicated: EntitySet<MdId>,
}

impl<'a> Narrator<'a> {
    pub(crate) fn new(analysis @ Analysis { diff, history, findings, .. }: &'a Analysis) -> Self {
        let mut duplicated = EntitySet::new();
        duplicated.extend(diff.duplicates().map(|(original, _)| original));
        Self { diff, history, findings, examiner: Examiner::of(analysis), ctx: &diff.after.ctx, duplicated }
    }

    /// Why the mapper shared or copied a node. For an item that did not go through the mapper, what differs
    /// in it, and what the findings and the passes say about it.
    pub(crate) fn story(&self, item: Item) -> Story {
        let original = self.diff.both(item)[0].and_then(Entity::as_node);
        let is_mapped_twice = self.diff.fate(item) == Some(Fate::Duplicated)
            && original.is_some_and(|original| self.history.meeting(original).is_some());
        match item.entity.as_node() {
            Some(node) if self.diff.basis != Basis::Structure || is_mapped_twice => self.mapping_story(node),
            _ => self.difference_story(self.diff.canonical(item)),
        }
    }

    /// Of a finding in the input of a repair.
    fn diagnosis(&self, finding: &Finding) -> Diagnosis {
        self.examiner.map(|examiner| examiner.finding(finding)).unwrap_or_default()
    }

    /// What edits did, each sort once.
    fn edit_sentences(&self, edits: impl Iterator<Item = Edit>) -> Vec<Prose> {
        let actions: IndexSet<Action> = edits.map(|edit| edit.action).collect();
        super::wording::abridged(actions.into_iter(), TOLD, |action| edits::sentence(self.ctx, action))
    }
}
