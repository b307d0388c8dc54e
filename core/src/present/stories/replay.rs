//! The algorithm, one step of the trace at a time.

use foldhash::HashSet;

use super::Narrator;
use crate::analysis::history::Pin;
use crate::ir::MdId;
use crate::present::data::{MapEntry, Prose, Replay, Span, counted, marked_up, prose};
use crate::present::wording::{kind_name, noun, sentence, text};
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
        let (phase, sentence, node) = match done.clone().next_back() {
            Some(step) => self.tell(step),
            None => ("Start", marked_up("The value map has no metadata yet."), None),
        };
        let key = |node| {
            self.node(node)
                .into_iter()
                .find_map(|span| if let Span::Node { key, .. } = span { Some(key) } else { None })
        };
        Replay { phase: phase.into(), sentence, node: node.and_then(key), map, map_size: mapped.len() as u32 }
    }

    /// A copy can be left over, when a pin or a new atom group takes its place.
    fn image(&self, image: MdId) -> Prose {
        if self.diff.after.number(image).is_some() {
            self.node(image)
        } else {
            text("a copy that the result does not keep")
        }
    }

    /// The phase of a step, what it did, and to which node.
    fn tell(&self, step: Step) -> (&'static str, Prose, Option<MdId>) {
        match step {
            Step::Function { function, policy } => {
                let template = match policy {
                    Policy::KeepAll => "Clone {} without module-level changes: all metadata stays.",
                    Policy::CopyUnpinned => "Clone {}, copying the distinct nodes that are not pinned.",
                    Policy::ShareByKind => "Clone {}, sharing units, types and other subprograms.",
                    Policy::CopyAll => "Clone {}, copying every distinct node.",
                };
                ("Copy", prose(template, [self.global(function)]), None)
            }
            Step::Searched { function, found } => (
                "Search",
                prose(
                    "Search {} for debug info: {}.",
                    [self.global(function), text(counted(found, "new node"))],
                ),
                None,
            ),
            Step::NotSearched { function } => (
                "Search",
                prose("{} has no subprogram, so it is not searched.", [self.global(function)]),
                None,
            ),
            Step::NoParent { function } => (
                "Search",
                prose(
                    "The clone of {} is in no module yet, so the search leaves out its instructions.",
                    [self.global(function)],
                ),
                None,
            ),
            Step::Pinned { node, function, reason, replaced } => {
                let mut pinning = self.pinning(node, Pin { function, reason });
                pinning.extend(replaced.map(|_| Span::Text(" The map forgets the copy that it had.".into())));
                ("Pin", pinning, Some(node))
            }
            Step::Exempted { node, function } => (
                "Pin",
                prose(
                    "The search of {} finds {}, and puts it in a set of nodes that stay. The value map has no entry for it yet.",
                    [self.global(function), self.node(node)],
                ),
                Some(node),
            ),
            Step::Mapped { node, image, decision, via } => {
                let (phase, outcome) = match decision {
                    Decision::Copied(_) => {
                        ("Copy", prose("is distinct: it is copied to {}", [self.image(image)]))
                    }
                    Decision::Rebuilt { slot } => (
                        "Remap",
                        prose(
                            "has another {}: it is rebuilt as {}",
                            [self.slot(node, slot), self.image(image)],
                        ),
                    ),
                    Decision::FoundAgain { slot } => (
                        "Remap",
                        prose("has another {}, but uniquing gives it back", [self.slot(node, slot)]),
                    ),
                    Decision::Exempt => {
                        ("Remap", text("is in the set of nodes that stay: it is mapped to itself"))
                    }
                    Decision::Unchanged => ("Remap", text("has no operand that changes: it stays")),
                    Decision::SharedByKind => (
                        "Remap",
                        text(format!(
                            "is a {} from outside the function: it stays",
                            noun(self.ctx.meta.kind(node))
                        )),
                    ),
                    Decision::Reused(_) => ("Remap", text("is kept, and its operands are mapped in place")),
                };
                let is_named = matches!(self.history.path(node).first(), Some((_, Via::Named(_))));
                let told = sentence(prose("{}, met as {}, {}", [self.node(node), self.start(via), outcome]));
                (
                    if is_named { "Named metadata" } else { phase },
                    told,
                    Some(if self.diff.after.number(image).is_some() { image } else { node }),
                )
            }
            Step::Mutated { node, slot } => (
                "Remap",
                prose(
                    "The {} of the original’s {} is overwritten.",
                    [self.slot(node, slot), self.node(node)],
                ),
                Some(node),
            ),
            Step::Renumbered { location, image, .. } => (
                "Remap",
                prose("{} gets a new atom group, as {}.", [self.node(location), self.image(image)]),
                Some(image),
            ),
            Step::AttachmentsDropped { global } => {
                ("Copy", prose("The attachments of {} are left behind.", [self.global(global)]), None)
            }
            Step::Listed { image, .. } => (
                "Named metadata",
                prose("`!llvm.dbg.cu` of the target gets {}.", [self.node(image)]),
                Some(image),
            ),
            Step::Named { name } => {
                ("Named metadata", prose("Map the nodes of {}.", [self.start(Via::Named(name))]), None)
            }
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
