//! How sentences refer to things. A node of the input has its number from the user's text.

use super::Narrator;
use crate::analysis::diff::{Entity, Item, Side};
use crate::analysis::finding::Finding;
use crate::analysis::verify::Problem;
use crate::ir::{GlobalId, MdId};
use crate::present::data::{Prose, Span, marked_up, prose};
use crate::present::names;
use crate::present::source_names;
use crate::present::wording::{code, noun, ordinal, text, worded};
use crate::transform::trace::Via;

impl Narrator<'_> {
    /// `!4`, or for a node that the clone made, "`!7` of the result".
    pub(super) fn node(&self, node: MdId) -> Prose {
        let link = |side: &str, number: u32| Span::Node {
            text: format!("!{number}"),
            key: format!("{side}:{number}"),
        };
        match (self.diff.before.number(node), self.diff.after.number(node)) {
            (Some(number), _) => link("in", number).into(),
            (None, Some(number)) => prose("{} of the result", [link("out", number)]),
            (None, None) => prose("an unnumbered {}", [Span::Code(self.ctx.meta.kind(node).word().into())]),
        }
    }

    pub(super) fn global(&self, global: GlobalId) -> Prose {
        match self.ctx.syms.text(self.ctx.globals[global].name) {
            name if name.is_empty() => marked_up("an unnamed global"),
            name => {
                Span::Node { text: source_names::or_symbol(self.ctx, global), key: format!("@{name}") }.into()
            }
        }
    }

    /// Between two texts, each side's nodes go by its own numbers.
    pub(super) fn item(&self, item: Item) -> Prose {
        match item.entity {
            Entity::Node(node) if self.history.is_known() => self.node(node),
            _ => names::mention(self.diff, item).into(),
        }
    }

    /// “area” if the item is a node with a name, and else as [`Self::item`] has it.
    pub(super) fn label(&self, item: Item) -> Prose {
        names::source_name(self.diff, item).unwrap_or_else(|| self.item(item))
    }

    /// "subprogram “area”"
    pub(super) fn described(&self, item: Item) -> Prose {
        prose("{} {}", [text(self.diff.kind(item).map_or("", noun)), self.label(item)])
    }

    /// `scope`, or for a member of a tuple, `[2]`.
    pub(super) fn slot(&self, node: MdId, slot: u32) -> Prose {
        let kind = self.ctx.meta.kind(node);
        let spelled = kind.fields().iter().find(|field| {
            kind.slot(field.stored_as) == Some(slot as usize)
                && field.era.suits(self.diff.before.module.spelling)
        });
        code(spelled.map_or_else(
            || format!("[{}]", slot as usize - kind.slot_count()),
            |field| field.key.to_string(),
        ))
    }

    /// `scope`, or "third member".
    pub(super) fn part(&self, node: MdId, slot: u32) -> Prose {
        match (slot as usize).checked_sub(self.ctx.meta.kind(node).slot_count()) {
            Some(position) => text(format!("{} member", ordinal(position + 1))),
            None => self.slot(node, slot),
        }
    }

    /// Where the mapper started: "the `!dbg` of a `mul` in `@tile`".
    pub(super) fn start(&self, via: Via) -> Prose {
        let ctx = self.ctx;
        let opcode = |function: GlobalId, inst| {
            code(ctx.globals[function].body().map_or("", |body| body.insts[inst].opcode.word()))
        };
        match via {
            Via::Attachment { global, inst, kind } => {
                let kind = code(format!("!{}", String::from_utf8_lossy(&ctx.meta.attach_kinds[kind])));
                match inst {
                    Some(inst) => {
                        prose("the {} of the {} in {}", [kind, opcode(global, inst), self.global(global)])
                    }
                    None => prose("the {} of {}", [kind, self.global(global)]),
                }
            }
            Via::Operand { function, inst } => {
                prose("an operand of the {} in {}", [opcode(function, inst), self.global(function)])
            }
            Via::Named(name) => {
                let name = format!("!{}", ctx.syms.text(name));
                Span::Node { text: name.clone(), key: name }.into()
            }
            Via::Slot { parent, slot } => prose("the {} of {}", [self.part(parent, slot), self.node(parent)]),
        }
    }

    /// "`!3` → `scope` `!4` → `unit` `!0`". Each node comes with the slot of the one before that
    /// holds it. The middle of a long chain is counted, not shown.
    pub(super) fn chain(&self, first: MdId, rest: &[(u32, MdId)]) -> Prose {
        const AT_EACH_END: usize = 3;
        let hidden = AT_EACH_END..rest.len().saturating_sub(AT_EACH_END);
        let (mut chain, mut holder) = (self.node(first), first);
        for (index, &(slot, node)) in rest.iter().enumerate() {
            if hidden.len() < 2 || !hidden.contains(&index) {
                chain.extend(prose(" → {} {}", [self.slot(holder, slot), self.node(node)]));
            } else if index == hidden.start {
                chain.extend(text(format!(" → ({} more)", hidden.len())));
            }
            holder = node;
        }
        chain
    }

    /// One of a finding's problems, as a clause. A node that is named by its number in the input is called
    /// the original if it has a duplicate.
    pub(super) fn problem(&self, finding: &Finding, problem: &Problem) -> Prose {
        let side = if finding.inherited { Side::Input } else { Side::Result };
        let node = |node| {
            let is_original = self.history.is_known() && self.duplicated.contains(node);
            prose(
                if is_original { "{} (the original)" } else { "{}" },
                [self.item(Entity::Node(node).on(side))],
            )
        };
        worded(problem, node, |global| self.item(Entity::Global(global).on(side)))
    }
}
