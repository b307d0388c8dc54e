//! What can be done only at the end of the text: missing definitions, attribute groups, uniquing
//! and spelling.

use cranelift_entity::SecondaryMap;
use foldhash::HashMap;

use super::Parser;
use crate::format::text::{Lexer, Span, mistakes};
use crate::ir::dwarf::FLAGS;
use crate::ir::schema::Era;
use crate::ir::{
    Align, AttrArgument, AttrKey, AttrKind, AttrSet, Context, Definition, Key, Kind, MdId, Merges, Sym,
    TypeId,
};
use crate::limits;
use crate::strings::did_you_mean;

impl Parser<'_> {
    pub(super) fn finish(&mut self) {
        self.report_undefined();
        if self.errors > 0 {
            return;
        }
        self.resolve_attribute_groups();
        let merges = if self.ctx.odr_types { self.merge_odr_types() } else { Merges::default() };
        let merges = self.ctx.meta.unique_from(self.first_node, merges);
        if !merges.is_empty() {
            self.source_map.apply(&merges);
            self.module.apply(self.ctx, &merges);
        }
        self.settle_spelling();
    }

    pub(super) fn report_undefined(&mut self) {
        let types = self.named_types.undefined();
        if !types.is_empty() {
            let before = self.diagnostics.len();
            self.diagnostics.retain(|diagnostic| !self.opacity_errors.contains(&diagnostic.span));
            self.errors -= before - self.diagnostics.len();
        }
        let nodes = self.nodes.undefined();
        if let Some(&(_, first)) = nodes.first() {
            let (span, others) = (self.token_at(first), nodes.len() - 1);
            let message = match others {
                0 => format!("{} is not defined", self.quote(span)),
                1 => format!("{} and one more node are not defined", self.quote(span)),
                _ => format!("{} and {others} more nodes are not defined", self.quote(span)),
            };
            let has_none = self.source_map.nodes().iter().all(|node| node.number.is_none());
            self.error_with_help(
                span,
                message,
                (has_none || others > 0).then(|| mistakes::MISSING_METADATA.into()),
            );
            // A function dumped alone lacks its types and callees too, for the same cause.
            if has_none && self.is_bare() {
                return;
            }
        }
        for (global, offset) in self.globals.undefined() {
            let global = &self.ctx.globals[global];
            let is_called_intrinsic =
                self.ctx.syms[global.name].starts_with(b"llvm.") && global.value_type != TypeId::VOID;
            if !is_called_intrinsic {
                self.undefined(offset, |parser| parser.globals.defined_names().collect());
            }
        }
        for (_, offset) in types {
            self.undefined(offset, |parser| parser.named_types.defined_names().collect());
        }
        for (name, span) in std::mem::take(&mut self.comdat_uses) {
            if !self.module.comdats.contains_key(&name) {
                self.error(span, format!("the comdat `${}` is not defined", self.ctx.syms.text(name)));
            }
        }
        let mut blocks: Vec<Span> =
            self.blocks.awaited.values().flat_map(|blocks| blocks.values().copied()).collect();
        blocks.sort();
        for span in blocks {
            self.error(span, "this block's function has no body in this module");
        }
    }

    /// Whether the text has nothing around its function, as when one is dumped alone.
    fn is_bare(&self) -> bool {
        self.entities_read <= 1 && self.module.globals().all(|id| self.ctx.globals[id].body().is_some())
    }

    fn token_at(&self, offset: u32) -> Span {
        Lexer::new(self.text, offset as usize).next_token().span
    }

    /// Reports the name at `offset`, with the nearest of the `defined` ones.
    pub(super) fn undefined(&mut self, offset: u32, defined: impl FnOnce(&Self) -> Vec<Sym>) {
        if self.errors >= limits::DIAGNOSTICS {
            return;
        }
        let span = self.token_at(offset);
        let written = &self.text[span.range()];
        // Any two numbers or short names are near each other.
        let is_vague = written.len() <= 2 || written[1].is_ascii_digit();
        let similar = defined(self).into_iter().filter(|&name| {
            !is_vague && !name.is_empty() && self.ctx.syms[name].len().abs_diff(written.len()) <= 3
        });
        let help = did_you_mean(
            written,
            similar.map(|name| format!("{}{}", char::from(written[0]), self.ctx.syms.text(name))),
        );
        let is_of_module = self.function.current.is_none();
        let help = help.or_else(|| (is_of_module && self.is_bare()).then(|| mistakes::MISSING_MODULE.into()));
        self.error_with_help(span, format!("{} is not defined", self.quote(span)), help);
    }

    /// Replaces each `#N` by the attributes of its group. A group that is never defined is empty.
    fn resolve_attribute_groups(&mut self) {
        let mut resolved = SecondaryMap::<AttrSet, Option<(AttrSet, Align)>>::new();
        for id in self.module.globals() {
            let mut definition =
                std::mem::replace(&mut self.ctx.globals[id].definition, Definition::Undeclared);
            let mut resolve = |set: &mut AttrSet| {
                let align;
                (*set, align) =
                    *resolved[*set].get_or_insert_with(|| expand_groups(self.ctx, &self.attr_groups, *set));
                align
            };
            let mut align = Align::NONE;
            match &mut definition {
                Definition::Variable(variable) => _ = resolve(&mut variable.attrs),
                Definition::Function(function) => {
                    align = resolve(&mut function.header.attrs.function);
                    for call in function.body.iter_mut().flat_map(|body| body.calls.values_mut()) {
                        resolve(&mut call.attrs.function);
                    }
                }
                _ => {}
            }
            let global = &mut self.ctx.globals[id];
            global.definition = definition;
            if align != Align::NONE {
                global.properties.align = align;
            }
        }
    }

    /// Makes the composite types of each identifier one distinct node: the first, with the fields
    /// of the first that is not a forward declaration.
    fn merge_odr_types(&mut self) -> Merges {
        let (mut merges, mut first_of) = (Merges::default(), HashMap::<Sym, MdId>::default());
        let meta = &mut self.ctx.meta;
        for node in self.source_map.nodes().iter().map(|source| source.node) {
            let identifier = meta.string(node, Key::Identifier);
            if identifier.is_empty() {
                continue;
            }
            let first = *first_of.entry(identifier).or_insert(node);
            if meta.get(first, Key::Tag) != meta.get(node, Key::Tag) {
                continue;
            }
            let is_declaration = |node| meta.number(node, Key::Flags) & const { FLAGS.known("FwdDecl") } != 0;
            let content = if is_declaration(first) && !is_declaration(node) { node } else { first };
            let slots = meta.slots(content).to_vec();
            meta.define(first, Kind::CompositeType, true, &slots);
            if node != first {
                meta.define(node, Kind::Tuple, true, &[]);
                merges.insert(node, first);
            }
        }
        merges
    }

    /// Where a text has both spellings of a thing, the newer wins: only new releases read both.
    fn settle_spelling(&mut self) {
        let (spelling, seen) = (&mut self.module.spelling, &self.seen);
        let settle = |is_old: &mut bool, old: Era, new: Era| {
            *is_old = (*is_old || seen.eras[old as usize]) && !seen.eras[new as usize];
        };
        settle(&mut spelling.separate_subprogram_flags, Era::SeparateFlags, Era::CombinedFlags);
        settle(&mut spelling.variables_field, Era::Variables, Era::RetainedNodes);
        spelling.numbered_expressions &= !seen.inline_expression;
        spelling.implicit_block_numbers &= !seen.block_number;
        spelling.implicit_parameter_numbers &= !seen.parameter_number;
    }
}

/// The set with its groups spelled out, and apart from it the alignment, which is no attribute.
fn expand_groups(ctx: &mut Context, groups: &HashMap<u32, AttrSet>, set: AttrSet) -> (AttrSet, Align) {
    let mut attributes = Vec::new();
    for attribute in &ctx.attrs[set] {
        match attribute.key {
            AttrKey::Group(number) => {
                attributes.extend(groups.get(&number).iter().flat_map(|&&group| &ctx.attrs[group]))
            }
            _ => attributes.push(*attribute),
        }
    }
    let mut align = Align::NONE;
    attributes.retain(|attribute| match (attribute.key, attribute.argument) {
        (AttrKey::Known(AttrKind::Align), AttrArgument::Int(bytes)) => {
            align = Align::new(bytes);
            false
        }
        _ => true,
    });
    (ctx.attr_set(&mut attributes), align)
}
