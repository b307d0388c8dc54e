//! The replay, which shows the cloner's work one step of the trace at a time.

use foldhash::HashSet;

use super::Narrator;
use crate::analysis::diff::{Entity, Item, SIDES, Side};
use crate::analysis::history::Pin;
use crate::analysis::matching::content::is_value;
use crate::ir::MdId;
use crate::present::data::{MapEntry, Prose, Replay, Span, counted, marked_up, prose};
use crate::present::names;
use crate::present::wording::{kind_name, text};
use crate::transform::trace::{Decision, Policy, Step, Via};

/// How many entries of the value map one answer has.
const MAP_ROWS: usize = 100;

impl Narrator<'_> {
    /// The state after `count` steps, or after all if there are fewer.
    pub(crate) fn replay(&self, count: u32) -> Replay {
        let done = (1..=count.min(self.history.step_count())).filter_map(|number| self.history.step(number));
        let mut mapped = HashSet::default();
        let mut map: Vec<MapEntry> = Vec::new();
        for (node, image, how) in done.clone().rev().filter_map(entry) {
            if mapped.insert(node) && map.len() < MAP_ROWS {
                let from = prose("{} {}", [self.node(node), text(kind_name(self.ctx.meta.kind(node)))]);
                map.push(MapEntry {
                    from,
                    to: if image == node { text("itself") } else { self.image(image) },
                    how: how.into(),
                });
            }
        }
        map.reverse();
        let (phase, sentence, subject) = match done.clone().next_back() {
            Some(step) => self.tell(step),
            None => ("Start", marked_up("The value map has no metadata yet."), None),
        };
        let node = subject.and_then(|entity| self.drawn(entity)).map(|item| names::key(self.diff, item));
        Replay { phase: phase.into(), sentence, node, map, map_size: mapped.len() as u32 }
    }

    /// What the step of this number is about.
    pub(crate) fn step_subject(&self, number: u32) -> Option<Item> {
        self.drawn(self.tell(self.history.step(number.min(self.history.step_count()))?).2?)
    }

    /// The item for an entity of the trace, unless it is of a kind that the graph leaves out.
    fn drawn(&self, entity: Entity) -> Option<Item> {
        let has = |&side: &Side| match entity {
            Entity::Node(node) => self.diff.version(side).reaches(node) && !is_value(self.ctx, node),
            _ => self.diff.version(side).has(entity),
        };
        SIDES.into_iter().find(has).map(|side| entity.on(side))
    }

    /// "subprogram “area” (`!4`)", "location `!7`"
    fn introduced(&self, node: MdId) -> Prose {
        match self.drawn(Entity::Node(node)) {
            Some(item) if self.diff.version(item.side).number(node).is_some() => {
                self.numbered(self.described(item), item)
            }
            _ => self.node(node),
        }
    }

    /// A copy can be left over, when a pin or a new atom group takes its place.
    fn image(&self, image: MdId) -> Prose {
        if self.diff.after.number(image).is_some() {
            self.node(image)
        } else {
            text("a copy that the result does not keep")
        }
    }

    /// The phase of a step, what it did, and to what.
    fn tell(&self, step: Step) -> (&'static str, Prose, Option<Entity>) {
        let (global, metadata) = (|id| Some(Entity::Global(id)), |id| Some(Entity::Node(id)));
        match step {
            Step::Function { function, policy } => {
                let template = match policy {
                    Policy::KeepAll => {
                        "{} is cloned without module-level changes, so all its metadata is shared."
                    }
                    Policy::CopyUnpinned => {
                        "{} is cloned. Each distinct node that it leads to will be copied, unless it is pinned, which is to say mapped to itself."
                    }
                    Policy::ShareByKind => {
                        "{} is cloned. Compile units, types and other subprograms will be shared."
                    }
                    Policy::CopyAll => "{} is cloned. Every distinct node that it leads to will be copied.",
                };
                ("Copy", prose(template, [self.global(function)]), global(function))
            }
            Step::Searched { function, found } => (
                "Search",
                prose(
                    "`DebugInfoFinder` searches {}, and finds {}.",
                    [self.global(function), text(counted(found, "new node"))],
                ),
                global(function),
            ),
            Step::NotSearched { function } => (
                "Search",
                prose("{} has no subprogram, so it is not searched.", [self.global(function)]),
                global(function),
            ),
            Step::NoParent { function } => (
                "Search",
                prose(
                    "The clone of {} is in no module yet, so the search leaves out its instructions.",
                    [self.global(function)],
                ),
                global(function),
            ),
            Step::Pinned { node, function, reason, replaced } => {
                let mut pinning = self.pinning(node, Pin { function, reason });
                pinning.extend(replaced.map(|_| Span::Text(" The map forgets the copy that it had.".into())));
                ("Pin", pinning, metadata(node))
            }
            Step::Exempted { node, function } => (
                "Pin",
                prose(
                    "The search of {} finds {}, and puts it in a set of nodes that stay. The value map has no entry for it yet.",
                    [self.global(function), self.node(node)],
                ),
                metadata(node),
            ),
            Step::Mapped { node, image, decision, via } => {
                let (phase, outcome) = match decision {
                    Decision::Copied(_) => {
                        ("Copy", prose("It is distinct, so it is copied to {}.", [self.image(image)]))
                    }
                    Decision::Rebuilt { slot } => (
                        "Remap",
                        prose(
                            "Its {} has been replaced, so it is rebuilt as {}.",
                            [self.part(node, slot), self.image(image)],
                        ),
                    ),
                    Decision::FoundAgain { slot } => (
                        "Remap",
                        prose(
                            "Its {} has been replaced, but uniquing gives the same node back.",
                            [self.part(node, slot)],
                        ),
                    ),
                    Decision::Exempt => {
                        ("Remap", text("It is in the set of nodes that stay, so it is mapped to itself."))
                    }
                    Decision::Unchanged => ("Remap", text("None of its operands changes, so it is shared.")),
                    Decision::SharedByKind => {
                        ("Remap", text("It does not belong to the function, so it is shared."))
                    }
                    Decision::Reused(_) => {
                        ("Remap", text("It is kept, and its operands are replaced in place."))
                    }
                };
                let is_named = matches!(self.history.path(node).first(), Some((_, Via::Named(_))));
                let told = prose(
                    "From {}, the mapper reaches {}. {}",
                    [self.start(via), self.introduced(node), outcome],
                );
                (
                    if is_named { "Named metadata" } else { phase },
                    told,
                    metadata(if self.diff.after.number(image).is_some() { image } else { node }),
                )
            }
            Step::Mutated { node, slot } => (
                "Remap",
                prose(
                    "The original’s {} is changed in place: its {} is overwritten.",
                    [self.introduced(node), self.part(node, slot)],
                ),
                metadata(node),
            ),
            Step::Renumbered { location, image, .. } => (
                "Remap",
                prose("{} gets a new atom group, as {}.", [self.node(location), self.image(image)]),
                metadata(image),
            ),
            Step::AttachmentsDropped { global: holder } => (
                "Copy",
                prose("The attachments of {} are left behind.", [self.global(holder)]),
                global(holder),
            ),
            Step::Listed { image, .. } => (
                "Named metadata",
                prose("`!llvm.dbg.cu` of the target gets {}.", [self.node(image)]),
                metadata(image),
            ),
            Step::Named { name } => (
                "Named metadata",
                prose("The mapper goes through the nodes of {}.", [self.start(Via::Named(name))]),
                self.diff.before.find_named(name),
            ),
        }
    }
}

/// What a step enters in the value map: a node, its image, and how.
fn entry(step: Step) -> Option<(MdId, MdId, &'static str)> {
    match step {
        Step::Pinned { node, .. } => Some((node, node, "pinned")),
        Step::Mapped { node, image, decision, .. } => Some((
            node,
            image,
            match decision {
                Decision::Copied(_) => "copied",
                Decision::Rebuilt { .. } => "rebuilt",
                Decision::Unchanged | Decision::FoundAgain { .. } => "unchanged",
                Decision::SharedByKind | Decision::Exempt => "shared",
                Decision::Reused(_) => "reused",
            },
        )),
        _ => None,
    }
}
