//! Metadata, with the fields of specialised nodes as the schema describes them.

use std::sync::LazyLock;

use super::Printer;
use super::numbering::is_inline;
use super::short_text::Padded;
use crate::format::text::lexer::is_name_byte;
use crate::ir::dwarf::{self, Vocabulary};
use crate::ir::schema::{Era, Field, FieldType, PrintRule, subprogram_flags};
use crate::ir::{Attachment, Key, Kind, Md, MdId, MdValue, NamedMetadata, expression};

/// `, name: ` for each key, and then `name: `.
static LABELS: LazyLock<[Vec<Padded>; 2]> = LazyLock::new(|| {
    [", ", ""].map(|comma| Key::ALL.iter().map(|key| Padded::new(&[comma, key.word(), ": "])).collect())
});

impl Printer<'_> {
    /// `!7`, `!"text"`, `i32 7` or `null`
    #[inline]
    pub(crate) fn metadata(&mut self, md: Md) {
        let Some(number) = md.as_node().and_then(|node| self.numbering.number(node)) else {
            return self.unnumbered(md);
        };
        self.text("!");
        self.number(number);
    }

    #[inline(never)]
    fn unnumbered(&mut self, md: Md) {
        match self.ctx.meta.unpack(md) {
            MdValue::Node(node) if is_inline(self.ctx, self.module, node) => self.node_content(node),
            MdValue::Node(_) => self.text("!?"),
            MdValue::Null => self.text("null"),
            MdValue::Const(constant) => self.typed_constant(constant),
            MdValue::Word(word) => self.out.extend_from_slice(&self.ctx.syms[word]),
            MdValue::Int(value) => self.number(value),
            MdValue::String(string) => {
                self.text("!");
                self.string(string);
            }
        }
    }

    /// `!llvm.dbg.cu = !{!0}`
    pub(super) fn named_metadata(&mut self, named: &NamedMetadata) {
        self.metadata_name(&self.ctx.syms[named.name]);
        self.text(" = !{");
        self.commas(&named.nodes, |printer, &node| printer.metadata(node.into()));
        self.text("}");
    }

    /// `!dbg !7`, each after `separator`.
    #[inline]
    pub(super) fn attachments(&mut self, separator: &str, attachments: &[Attachment]) {
        for attachment in attachments {
            self.text(separator);
            self.metadata_name(&self.ctx.meta.attach_kinds[attachment.kind]);
            self.text(" ");
            self.metadata(attachment.node.into());
        }
    }

    /// `!name`, which takes escapes in place of quotes.
    fn metadata_name(&mut self, name: &[u8]) {
        self.text("!");
        for (index, &byte) in name.iter().enumerate() {
            if is_name_byte(byte) && !(index == 0 && byte.is_ascii_digit()) {
                self.out.push(byte)
            } else {
                self.escape(byte)
            }
        }
    }

    /// `!7 = distinct !{!8}`
    pub(super) fn node_definition(&mut self, node: MdId) {
        self.metadata(node.into());
        self.text(if self.ctx.meta.is_distinct(node) { " = distinct " } else { " = " });
        self.node_content(node);
    }

    /// `!{!8}` or `!DIFile(...)`
    pub(crate) fn node_content(&mut self, node: MdId) {
        let (kind, tail) = (self.ctx.meta.kind(node), self.ctx.meta.tail(node));
        self.text("!");
        if kind == Kind::Tuple {
            return self.members(tail);
        }
        self.text(kind.word());
        self.text("(");
        match kind {
            Kind::Expression => self.expression(node),
            Kind::ArgList => self.commas(tail.iter().copied(), Self::metadata),
            _ if tail.is_empty() => self.fields(node, kind),
            Kind::Generic => {
                self.fields(node, kind);
                self.text(", operands: ");
                self.members(tail);
            }
            _ => self.fields_with_unknown_ones(node, kind),
        }
        self.text(")");
    }

    fn members(&mut self, members: &[Md]) {
        self.text("{");
        self.commas(members.iter().copied(), Self::metadata);
        self.text("}");
    }

    fn expression(&mut self, node: MdId) {
        let slots = self.ctx.meta.slots(node);
        if slots.is_empty() {
            return;
        }
        let elements = self.ctx.meta.expression(node);
        match elements.as_deref().filter(|elements| expression::is_valid(elements)) {
            Some(elements) => self.commas(expression::operations(elements), |printer, operation| {
                printer.enumerator(&dwarf::OPERATIONS, operation.code);
                for (index, &argument) in operation.arguments.iter().enumerate() {
                    printer.text(", ");
                    match (operation.code, index) {
                        (expression::CONVERT, 1) => printer.enumerator(&dwarf::ENCODINGS, argument),
                        _ => printer.number(argument),
                    }
                }
            }),
            None => self.commas(slots.iter().copied(), Self::metadata),
        }
    }

    fn fields(&mut self, node: MdId, kind: Kind) {
        let (slots, [later, first]) = (self.ctx.meta.slots(node), &*LABELS);
        let mut labels = first;
        for (field, &slot) in kind.fields().iter().zip(kind.row_slots()) {
            if let Some(value) = self.shown(node, field, slots[usize::from(slot)]) {
                self.padded(&std::mem::replace(&mut labels, later)[field.key as usize]);
                self.field_value(field, value);
            }
        }
    }

    /// The value to print for a field whose slot has this content, if it is printed.
    #[inline(always)]
    fn shown(&self, node: MdId, field: &Field, mut value: Md) -> Option<Md> {
        if value == field.default && field.print_rule == PrintRule::UnlessDefault {
            return None;
        } else if field.era != Era::Any {
            if !field.era.suits(self.module.spelling) {
                return None;
            } else if let Some(mask) = field.mask {
                let bits = (self.ctx.meta.number(node, field.stored_as) & mask) >> mask.trailing_zeros();
                value = if bits == 0 { Md::NULL } else { Md::small_int(bits as u16) };
            }
        }
        let is_shown = value != field.default
            || match field.print_rule {
                PrintRule::UnlessDefault | PrintRule::IfWritten => false,
                PrintRule::Always => true,
                PrintRule::IfVirtual => {
                    self.ctx.meta.number(node, Key::SpFlags) & subprogram_flags::VIRTUALITY != 0
                }
            };
        is_shown.then_some(value)
    }

    /// The tail has pairs of a name and a value from a newer release. One that names a known field
    /// is a further flag of that field.
    #[cold]
    fn fields_with_unknown_ones(&mut self, node: MdId, kind: Kind) {
        let (meta, syms, mut separator) = (&self.ctx.meta, &self.ctx.syms, "");
        let unknown = meta.tail(node).chunks_exact(2);
        let key_of =
            |pair: &[Md]| Key::from_word(&syms[pair[0].as_word()?]).filter(|&key| kind.slot(key).is_some());
        for (field, &slot) in kind.fields().iter().zip(kind.row_slots()) {
            let flags: Vec<Md> =
                unknown.clone().filter(|pair| key_of(pair) == Some(field.key)).map(|pair| pair[1]).collect();
            let known = self
                .shown(node, field, meta.slots(node)[usize::from(slot)])
                .filter(|value| flags.is_empty() || !value.is_null());
            for (index, value) in known.into_iter().chain(flags).enumerate() {
                match index {
                    0 => self.display(format_args!(
                        "{}{}: ",
                        std::mem::replace(&mut separator, ", "),
                        field.key
                    )),
                    _ => self.text(" | "),
                }
                self.field_value(field, value);
            }
        }
        for pair in unknown.filter(|pair| key_of(pair).is_none()) {
            self.text(std::mem::replace(&mut separator, ", "));
            self.metadata(pair[0]);
            self.text(": ");
            match pair[1].as_string() {
                Some(string) => self.string(string),
                None => self.metadata(pair[1]),
            }
        }
    }

    /// What follows the colon of a field.
    #[inline(always)]
    pub(crate) fn field_value(&mut self, field: &Field, value: Md) {
        match (value.as_node(), field.ty, value.as_small_int()) {
            (Some(_), ..) => self.metadata(value),
            (_, FieldType::Unsigned(_), Some(number)) => self.number(number),
            _ => self.other_field_value(field, value),
        }
    }

    fn other_field_value(&mut self, field: &Field, value: Md) {
        let number = match self.ctx.meta.as_int(value) {
            Some(number) => number,
            None if value.is_null() => 0,
            None if matches!(field.ty, FieldType::String) => {
                return self.string(value.as_string().unwrap_or_default());
            }
            None => return self.metadata(value),
        };
        match field.ty {
            FieldType::Node => self.metadata(value),
            FieldType::String => self.text("\"\""),
            FieldType::Bool => self.text(if number == 0 { "false" } else { "true" }),
            FieldType::Enum(vocabulary) => self.enumerator(vocabulary, number as u64),
            FieldType::Flags(vocabulary) => self.flag_set(vocabulary, number as u64),
            _ => self.number(number),
        }
    }

    fn enumerator(&mut self, vocabulary: &Vocabulary, value: u64) {
        match vocabulary.name(value) {
            Some(name) => {
                self.text(vocabulary.prefix);
                self.text(name);
            }
            None => self.number(value),
        }
    }

    fn flag_set(&mut self, vocabulary: &Vocabulary, mut left: u64) {
        let mut separator = "";
        for &(name, bits) in vocabulary.names {
            if bits != 0 && left & bits == bits {
                self.text(std::mem::replace(&mut separator, " | "));
                self.text(vocabulary.prefix);
                self.text(name);
                left &= !bits;
            }
        }
        if left != 0 || separator.is_empty() {
            self.text(separator);
            self.number(left);
        }
    }
}
