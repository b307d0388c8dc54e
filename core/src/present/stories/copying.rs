//! The story of one node in a clone: its fate, and the chain of causes from a root.

use super::Narrator;
use crate::analysis::diff::{Entity, Side};
use crate::analysis::history::Meeting;
use crate::ir::{GlobalId, Key, Kind, MdId};
use crate::present::data::{Prose, Story, marked_up, plain, prose};
use crate::present::wording::{code, noun, story, text};
use crate::transform::trace::{Decision, Step, Unpinned, Via};

impl Narrator<'_> {
    /// `node` is a node of the input or of the result. An input node that was copied has the story
    /// of its copy.
    pub(super) fn mapping_story(&self, node: MdId) -> Story {
        let is_in_input = self.diff.before.has(Entity::Node(node));
        let making = self.history.making(node).filter(|_| !is_in_input);
        let original = match making {
            Some(Step::Mapped { node, .. } | Step::Renumbered { location: node, .. }) => node,
            _ => node,
        };
        let meeting = self.history.meeting(original);
        let is_duplicate = self.duplicated.contains(original);
        let is_copied = meeting.is_some_and(|meeting| meeting.image != original);
        let (question, causes) = match meeting {
            _ if matches!(making, Some(Step::Renumbered { .. })) => {
                ("Why is {} made anew?", self.renumbering(original, node))
            }
            Some(meeting) if is_duplicate => {
                ("Why does {} exist twice?", self.duplication(original, meeting))
            }
            Some(meeting) if is_copied => ("Why is {} copied?", self.copying(original, meeting)),
            Some(meeting) if self.mutated_slots(original).next().is_some() => {
                ("Why did cloning change {}?", self.mutation(original, meeting))
            }
            _ if !is_in_input => ("Where is {} from?", vec![marked_up("The fresh module starts with it.")]),
            _ if self.diff.after.number(node).is_none()
                && meeting.is_none()
                && self.ctx.meta.kind(node) != Kind::Expression =>
            {
                (
                    "Why is {} not in the result?",
                    vec![marked_up("Nothing that was cloned refers to it, so the mapper never met it.")],
                )
            }
            _ => ("Why is {} shared?", self.sharing(original)),
        };
        story(plain(&prose(question, [self.label(Entity::Node(original).on(Side::Result))])), causes)
    }

    /// The function from which the mapper came by `start`, if it started in one.
    fn function_of(&self, start: Via) -> Option<GlobalId> {
        match start {
            Via::Attachment { global, .. } | Via::Operand { function: global, .. } => Some(global),
            Via::Named(_) | Via::Slot { .. } => None,
        }
    }

    /// The slots of a node of the input that were overwritten.
    fn mutated_slots(&self, node: MdId) -> impl Iterator<Item = u32> {
        self.history.steps().filter_map(move |step| match step {
            Step::Mutated { node: mutated, slot } if mutated == node => Some(slot),
            _ => None,
        })
    }

    /// "The mapper reaches `!4` from the `!dbg` of the `mul` in `@tile`: `!3` → `scope` `!4`."
    pub(super) fn arrival(&self, path: &[(MdId, Via)]) -> Prose {
        let (Some(&(first, start)), Some(&(last, _))) = (path.first(), path.last()) else {
            return Prose::new();
        };
        let slot = |&(node, via): &(MdId, Via)| {
            if let Via::Slot { slot, .. } = via { Some((slot, node)) } else { None }
        };
        let rest: Vec<(u32, MdId)> = path.iter().filter_map(slot).collect();
        let opening = prose("The mapper reaches {} from {}", [self.node(last), self.start(start)]);
        if rest.is_empty() {
            prose("{}.", [opening])
        } else {
            prose("{}: {}.", [opening, self.chain(first, &rest)])
        }
    }

    /// Why a node has a copy. For a uniqued one, that is the story of the change under it.
    fn copying(&self, node: MdId, meeting: Meeting) -> Vec<Prose> {
        let meta = &self.ctx.meta;
        if matches!(meeting.decision, Decision::Copied(_)) {
            return self.distinct_copying(node);
        }
        let (mut last, mut rest, mut constant) = (node, Vec::new(), None);
        while let Some(Decision::Rebuilt { slot }) =
            self.history.meeting(last).map(|meeting| meeting.decision)
        {
            let content = meta.slots(last)[slot as usize];
            let Some(operand) = content.as_node() else {
                constant = Some(content);
                break;
            };
            rest.push((slot, operand));
            last = operand;
        }
        let mut causes = match (constant, self.history.meeting(last)) {
            (Some(constant), _) => {
                let constant = self.diff.after.snippet(|printer| printer.metadata(constant));
                let holds = prose(
                    "{} holds {}, and the clone has a global of its own for that.",
                    [self.node(last), code(constant)],
                );
                vec![self.arrival(&self.history.path(node)), holds]
            }
            (None, Some(cause)) if matches!(cause.decision, Decision::Copied(_)) => {
                self.distinct_copying(last)
            }
            _ => vec![self.arrival(&self.history.path(node))],
        };
        if !rest.is_empty() {
            causes.push(prose("{} refers to it: {}.", [self.node(node), self.chain(node, &rest)]));
        }
        causes.push(prose(
            "{} is **uniqued**: with another operand it is another node, so it is rebuilt.",
            [self.node(node)],
        ));
        causes
    }

    /// Why a distinct node was copied. If the path to it leads through a duplicate, the story starts with
    /// that one.
    fn distinct_copying(&self, node: MdId) -> Vec<Prose> {
        let path = self.history.path(node);
        let mut distinct = path.iter().map(|step| step.0).filter(|&node| self.ctx.meta.is_distinct(node));
        let first = distinct.find(|&node| self.duplicated.contains(node)).unwrap_or(node);
        let copied =
            prose("{} is **distinct** and not in the value map, so it is copied.", [self.node(first)]);
        let mut causes = vec![self.unpinned(first, path[0].1), self.arrival(&path), copied];
        if first != node {
            causes.push(prose(
                "The operands of a copy are mapped in turn, so the distinct {} is copied too.",
                [self.node(node)],
            ));
        }
        causes
    }

    /// Why a distinct node had no entry in the value map. `start` is the root that led to it.
    fn unpinned(&self, node: MdId, start: Via) -> Prose {
        let function = self.function_of(start).map(|function| self.global(function)).unwrap_or_default();
        let (this, kind) = (self.node(node), text(noun(self.ctx.meta.kind(node))));
        let Some(Decision::Copied(reason)) = self.history.meeting(node).map(|meeting| meeting.decision)
        else {
            return prose("{} is kept, and its operands are mapped in place.", [this]);
        };
        match reason {
            Unpinned::NothingIsPinned => marked_up(
                "A clone for another module pins nothing: it gets its own copy of every distinct node.",
            ),
            Unpinned::OutsideFunctions => {
                prose("No function’s search has found {}, so nothing has pinned it.", [this])
            }
            Unpinned::NotSearched => prose(
                "{} has no subprogram, so its instructions are not searched for nodes to pin.",
                [function],
            ),
            Unpinned::NoParent => prose(
                "The clone of {} is in no module yet, so the instructions are not searched for nodes to pin.",
                [function],
            ),
            Unpinned::MapReused => prose(
                "The caller maps named metadata through the clone’s value map. The clone left no entry for {} there, and `MapMetadata` shares only what has one.",
                [this],
            ),
            Unpinned::BeforeSearch => prose(
                "The attachments of {} are mapped before its instructions are searched for nodes to pin.",
                [function],
            ),
            Unpinned::KindIsNotPinned => {
                prose("Cloning {} pins some kinds of node beforehand, but no {}.", [function, kind])
            }
            Unpinned::KindIsNotShared => prose(
                "Cloning {} shares compile units, types, and other subprograms with their scopes and variables, but no {}.",
                [function, kind],
            ),
            Unpinned::SearchMissedIt => prose(
                "The search of {} for nodes to pin follows only some fields, and never comes to {}.",
                [function, this],
            ),
            Unpinned::Own => prose(
                "{} belongs to {}, and a second function in one module needs its own.",
                [this, function],
            ),
        }
    }

    fn duplication(&self, node: MdId, meeting: Meeting) -> Vec<Prose> {
        let mut causes = self.copying(node, meeting);
        let both = "The result now reaches both the original and the copy.";
        let function = self.history.path(node).first().and_then(|&(_, start)| self.function_of(start));
        let within = function.filter(|&function| self.diff.after.has(Entity::Global(function)));
        causes.push(match (self.history.pin(node), within) {
            (Some(pin), _) => prose("{} That is too late for what already uses the copy. {}", [self.pinning(node, pin), text(both)]),
            (None, Some(_)) => marked_up("The original is still in the module, and nothing about it has changed: now two nodes describe one thing."),
            (None, None) => match self.shelter(node) {
                Some((keeper, rest)) => {
                    prose("But {} is shared, and still refers to the original: {}. {}", [self.node(keeper), self.chain(keeper, &rest), text(both)])
                }
                None => text(both),
            },
        });
        causes
    }

    fn mutation(&self, node: MdId, meeting: Meeting) -> Vec<Prose> {
        let mut causes = self.kept_on_meeting(node, meeting).unwrap_or_default();
        for slot in self.mutated_slots(node).take(3) {
            let content = self.ctx.meta.slots(node)[slot as usize].as_node();
            let now = content.map_or_else(|| text("a constant of the clone"), |content| self.node(content));
            causes.push(prose(
                "So the {} of the **original’s** {} is overwritten with {}.",
                [self.slot(node, slot), self.node(node), now],
            ));
        }
        causes
    }

    fn renumbering(&self, location: MdId, image: MdId) -> Vec<Prose> {
        let group = |node| text(self.ctx.meta.number(node, Key::AtomGroup).to_string());
        vec![
            prose(
                "{} is in atom group {}: a debugger stops once for all instructions of a group.",
                [self.node(location), group(location)],
            ),
            prose(
                "So that it stops in the copy too, the clone’s instructions get group {}, in a location that is in no map. This is no fault.",
                [group(image)],
            ),
        ]
    }
}
