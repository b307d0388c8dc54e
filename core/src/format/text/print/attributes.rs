//! Attributes.

use super::Printer;
use crate::ir::{AttrArgument, AttrKey, AttrKind, AttrSet, Attribute};

impl Printer<'_> {
    /// Each attribute, after a space.
    #[inline]
    pub(super) fn attributes(&mut self, set: AttrSet) {
        if set.is_empty() {
            return;
        }
        let spell = |printer: &mut Self| {
            printer.ctx.attrs[set].iter().for_each(|each| printer.attribute(each, false))
        };
        if let Some(kept) = self.remembered(self.known_attrs[set].clone(), spell) {
            self.known_attrs[set] = kept;
        }
    }

    /// ` #0`
    pub(super) fn attribute_group_number(&mut self, set: AttrSet) {
        if !set.is_empty() {
            self.text(" #");
            self.slot_number(self.numbering.attr_groups.get(set));
        }
    }

    /// `attributes #0 = { nounwind }`
    pub(super) fn attribute_group(&mut self, set: AttrSet) {
        self.text("attributes");
        self.attribute_group_number(set);
        self.text(" = {");
        self.ctx.attrs[set].iter().for_each(|attribute| self.attribute(attribute, true));
        self.text(" }");
    }

    /// `; Function Attrs: nounwind`, unless all the attributes are quoted.
    pub(super) fn attribute_comment(&mut self, set: AttrSet) {
        let mut unquoted =
            self.ctx.attrs[set].iter().filter(|each| !matches!(each.key, AttrKey::Quoted(_))).peekable();
        if unquoted.peek().is_some() {
            self.text("; Function Attrs:");
            unquoted.for_each(|attribute| self.attribute(attribute, false));
            self.end_line();
        }
    }

    fn attribute(&mut self, &Attribute { key, argument }: &Attribute, in_group: bool) {
        self.text(" ");
        match key {
            AttrKey::Known(kind) => self.text(kind.word()),
            AttrKey::Unknown(word) => self.out.extend_from_slice(&self.ctx.syms[word]),
            AttrKey::Quoted(key) => self.string(key),
            AttrKey::Group(number) => self.display(format_args!("#{number}")),
        }
        match (key, argument) {
            (_, AttrArgument::None) => {}
            (AttrKey::Known(AttrKind::Align), AttrArgument::Int(bytes)) => {
                self.display(format_args!(" {bytes}"))
            }
            (AttrKey::Known(AttrKind::StackAlignment), AttrArgument::Int(bytes)) if in_group => {
                self.display(format_args!("={bytes}"));
            }
            (_, AttrArgument::Int(number)) => self.display(format_args!("({number})")),
            (_, AttrArgument::Pair(first, second)) => self.display(format_args!("({first},{second})")),
            (_, AttrArgument::Quoted(value)) => {
                self.text("=");
                self.string(value);
            }
            (_, AttrArgument::Words(words)) => self.out.extend([b"(", &self.ctx.syms[words], b")"].concat()),
            (_, AttrArgument::Type(ty)) => {
                self.text("(");
                self.ty(ty);
                self.text(")");
            }
            (_, AttrArgument::Range(start, end)) => {
                self.text("(");
                self.ty(self.ctx.const_type(start));
                self.text(" ");
                // A bound of type `i1` is a number here, not `true` or `false`.
                self.commas([start, end], |printer, bound| match printer.ctx.consts.as_int(bound) {
                    Some(value) => printer.number(value),
                    None => printer.constant(bound),
                });
                self.text(")");
            }
        }
    }
}
