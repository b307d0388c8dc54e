//! What things are called in a sentence. A node of the input goes by its number in the user's text.

use super::Explainer;
use crate::analysis::verify::Problem;
use crate::ir::{GlobalId, Key, Kind, MdId};
use crate::present::data::{Prose, Span, marked_up, prose};
use crate::present::wording::{code, noun, text, worded};
use crate::transform::trace::Via;

impl Explainer<'_> {
    /// `!4`, or for a node that the clone made, "`!7` of the result".
    pub(super) fn node(&self, node: MdId) -> Prose {
        let link = |side: &str, number: u32| Span::Node {
            text: format!("!{number}"),
            key: format!("{side}:{number}"),
        };
        match (self.subject.input_map.number(node), self.subject.result.number(node)) {
            (Some(number), _) => link("in", number).into(),
            (None, Some(number)) => prose("{} of the result", [link("out", number)]),
            (None, None) => {
                prose("an unnumbered {}", [Span::Code(self.subject.ctx.meta.kind(node).word().into())])
            }
        }
    }

    pub(super) fn global(&self, global: GlobalId) -> Prose {
        match self.subject.ctx.syms.text(self.subject.ctx.globals[global].name) {
            name if name.is_empty() => marked_up("an unnamed global"),
            name => Span::Node { text: format!("@{name}"), key: format!("@{name}") }.into(),
        }
    }

    /// “area” if the node has a name, and else its number.
    pub(super) fn label(&self, node: MdId) -> Prose {
        let (ctx, meta) = (self.subject.ctx, &self.subject.ctx.meta);
        let file = meta.child(node, Key::File).filter(|_| meta.kind(node) == Kind::CompileUnit);
        match file.map_or(meta.string(node, Key::Name), |file| meta.string(file, Key::Filename)) {
            name if name.is_empty() => self.node(node),
            name => text(format!("“{}”", ctx.syms.text(name))),
        }
    }

    /// "subprogram “area”"
    pub(super) fn described(&self, node: MdId) -> Prose {
        prose("{} {}", [text(noun(self.subject.ctx.meta.kind(node))), self.label(node)])
    }

    /// `scope`, or for a member of a tuple, `[2]`.
    pub(super) fn slot(&self, node: MdId, slot: u32) -> Prose {
        let kind = self.subject.ctx.meta.kind(node);
        let spelled = kind.fields().iter().find(|field| {
            kind.slot(field.stored_as) == Some(slot as usize) && field.era.suits(self.subject.input.spelling)
        });
        code(spelled.map_or_else(
            || format!("[{}]", slot as usize - kind.slot_count()),
            |field| field.key.to_string(),
        ))
    }

    /// Where the mapper started: "the `!dbg` of a `mul` in `@tile`".
    pub(super) fn start(&self, via: Via) -> Prose {
        let ctx = self.subject.ctx;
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
            Via::Slot { parent, slot } => prose("the {} of {}", [self.slot(parent, slot), self.node(parent)]),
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

    /// A clause. In a problem of the result, a shared node has its number in the input, and is
    /// called the original if it has a duplicate.
    pub(super) fn problem(&self, problem: &Problem) -> Prose {
        let node = |node| match self.is_duplicated(node) {
            true => prose("{} (the original)", [self.node(node)]),
            false => self.node(node),
        };
        worded(problem, node, |global| self.global(global))
    }
}
