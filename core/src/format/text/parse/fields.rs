//! The fields of specialised nodes, read as the schema describes them.

use std::sync::LazyLock;

use super::{Parser, Step};
use crate::format::text::lexer::Prefix;
use crate::format::text::{Span, TokenKind};
use crate::ir::dwarf::{self, Vocabulary};
use crate::ir::schema::{Era, Field, FieldType};
use crate::ir::{Key, Kind, Md, TypeId, builder};
use crate::strings::did_you_mean;

/// A bit for each field that the text of a node has given so far.
type Written = u32;

/// For each kind, the label of each row.
static LABELS: LazyLock<Vec<Vec<Prefix>>> = LazyLock::new(|| {
    Kind::ALL
        .iter()
        .map(|kind| kind.fields().iter().map(|field| Prefix::label(field.key.word())).collect())
        .collect()
});

impl Parser<'_> {
    /// Pushes the slots of the `line: 2, scope: !4)` after `!DILocation(`.
    pub(super) fn fields(&mut self, kind: Kind, start: Span) -> Step {
        let base = self.stacks.slots.len();
        self.stacks.slots.extend_from_slice(kind.default_slots());
        let mut written: Written = 0;
        let (labels, mut expected, mut more) = (&LABELS[kind as usize], None, !self.at(b')'));
        while more {
            let (span, label) = (self.token.span, self.bytes());
            if self.token.kind != TokenKind::Label {
                return Err(self.expected("a field, such as `name:`"));
            }
            let name = &label[..label.len() - 1];
            let row = expected.or_else(|| kind.row(Key::from_word(name)?));
            match row {
                Some(row) => self.field(kind, row, base, &mut written, span)?,
                None => self.extra_field(kind, name, span)?,
            }
            more = self.at(b',');
            if more {
                // Printed nodes have their fields in the table's order.
                let next = row.map_or(0, |row| row + 1);
                expected = self.advance_to_label(&labels[next..]).map(|skipped| next + skipped);
            }
        }
        self.close(b')')?;
        self.check_complete(kind, written, base, start)?;
        builder::settle_slots(kind, &mut self.stacks.slots[base..]);
        Ok(())
    }

    /// A field's `label` and value, into the slots from `base` on.
    #[inline(always)]
    fn field(&mut self, kind: Kind, row: usize, base: usize, written: &mut Written, label: Span) -> Step {
        let field = &kind.fields()[row];
        if *written & 1 << row != 0 {
            return Err(self.error(label, format!("the field `{}` is given twice", field.key)));
        }
        *written |= 1 << row;
        let mut value = match self.plain_field_value(field) {
            Some(value) => value,
            None => {
                self.advance();
                self.field_value(kind, field)?
            }
        };
        let slot = base + usize::from(kind.row_slots()[row]);
        if field.era != Era::Any {
            self.seen.eras[field.era as usize] = true;
            let flags = self.stacks.slots[slot];
            // Where `spFlags` is written, its old spellings do not count.
            let is_overruled = field.mask.is_some() && has(kind, *written, Key::SpFlags);
            value = if is_overruled { flags } else { self.ctx.meta.with_bits(field, value, flags) };
        }
        self.stacks.slots[slot] = value;
        Ok(())
    }

    fn check_complete(&mut self, kind: Kind, written: Written, base: usize, span: Span) -> Step {
        if let Some(missing) = kind.fields().get((kind.required_rows() & !written).trailing_zeros() as usize)
        {
            // A typo in its name has been noted as a field from a newer release, which it is not.
            let help = did_you_mean(missing.key.word().as_bytes(), [missing.key.word()]);
            let typo = self.diagnostics.pop_if(|note| note.span.start > span.start && note.help == help);
            let message = format!("`{kind}` needs the field `{}`", missing.key);
            return Err(self.error_with_help(
                typo.as_ref().map_or(span, |typo| typo.span),
                message,
                typo.and(help),
            ));
        }
        let value = |key| kind.slot(key).map_or(Md::NULL, |slot| self.stacks.slots[base + slot]);
        let is_below = |key, least| self.ctx.meta.as_int(value(key)).is_some_and(|number| number < least);
        let (holds, rule) = match kind {
            Kind::CompileUnit
                if has(kind, written, Key::SourceLanguageVersion)
                    && !has(kind, written, Key::SourceLanguageName) =>
            {
                (false, "the field `sourceLanguageVersion` needs a `sourceLanguageName`")
            }
            Kind::Subrange => (!is_below(Key::Count, -1), "the field `count` cannot be below -1"),
            Kind::Enumerator => (
                value(Key::IsUnsigned).is_null() || !is_below(Key::Value, 0),
                "an unsigned enumerator cannot be negative",
            ),
            Kind::GlobalVariable => (
                !value(Key::Name).is_null() || !has(kind, written, Key::Name),
                "the `name` of a global variable may be left out, but cannot be empty",
            ),
            Kind::CompileUnit => (
                has(kind, written, Key::Language) != has(kind, written, Key::SourceLanguageName),
                "`DICompileUnit` needs one of the fields `language` and `sourceLanguageName`",
            ),
            Kind::File => (
                has(kind, written, Key::Checksum) || !has(kind, written, Key::Checksumkind),
                "the field `checksumkind` needs a `checksum`",
            ),
            _ => return Ok(()),
        };
        self.require(holds, span, rule)
    }

    /// Reads a field that the schema lacks. It is stored in the node's tail.
    #[cold]
    fn extra_field(&mut self, kind: Kind, name: &[u8], label: Span) -> Step {
        self.advance();
        let span = Span { end: label.end - 1, ..label };
        let help = || did_you_mean(name, kind.fields().iter().map(|field| field.key.word()));
        if kind == Kind::Generic {
            let message = || format!("`{kind}` has no field {}", self.quote(span));
            return if name == b"operands" {
                self.members()
            } else {
                Err(self.error_with_help(span, message(), help()))
            };
        }
        self.unknown(span, &format!("`{kind}` field"), help);
        let start = self.token.span;
        let value = match self.token.kind {
            TokenKind::String => Md::string(self.string()?),
            TokenKind::Int | TokenKind::Word
                if matches!(self.peek().kind, TokenKind::Punct(b',' | b')' | b'|')) =>
            {
                self.advance();
                while self.eat(b'|') {
                    self.advance_word()?;
                }
                self.with_written_numbers(start)
            }
            _ => self.metadata()?,
        };
        let name = Md::word(self.ctx.syms.intern(name));
        self.stacks.slots.extend([name, value]);
        Ok(())
    }

    fn advance_word(&mut self) -> Step {
        if self.eat_kind(TokenKind::Int) { Ok(()) } else { self.expect(TokenKind::Word, "a flag") }
    }

    fn with_written_numbers(&mut self, start: Span) -> Md {
        Md::word(self.ctx.syms.intern(&self.text[self.since(start).range()]))
    }

    /// Takes the label and its value, if that is a node's number or a small number as LLVM prints it.
    #[inline(always)]
    fn plain_field_value(&mut self, field: &Field) -> Option<Md> {
        match field.ty {
            FieldType::Node => self.next_item_as_node().map(Md::from),
            FieldType::Unsigned(bits) => {
                let number = self.skip_to_item_end(b" ", |number| u128::from(number) >> bits == 0)?;
                Some(self.ctx.meta.number_slot(field, number.into()))
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn field_value(&mut self, kind: Kind, field: &Field) -> Step<Md> {
        let start = self.token.span;
        let number = match field.ty {
            FieldType::UnsignedOrNode if self.at_integer() => self.u64()?.into(),
            FieldType::SignedOrNode if self.at_integer() => {
                let bound = self.integer_within(i64::MIN.into(), i64::MAX.into())?;
                if kind == Kind::SubrangeType {
                    return Ok(self.ctx.int(TypeId::I64, bound as i64).into());
                }
                bound
            }
            FieldType::Node | FieldType::UnsignedOrNode | FieldType::SignedOrNode => {
                let value = self.metadata_or_null()?;
                if value.is_null() && (field.non_null || field.key == Key::Count) {
                    return Err(self.error(start, format!("the field `{}` cannot be null", field.key)));
                }
                return Ok(self.ctx.operand_slot(kind, field, value).unwrap_or(value));
            }
            FieldType::String => return self.string().map(|text| builder::string_slot(field, text)),
            FieldType::Bool if self.eat_word("true") => 1,
            FieldType::Bool if self.eat_word("false") => 0,
            FieldType::Bool => return Err(self.expected("`true` or `false`")),
            FieldType::Unsigned(bits) => self.integer_within(0, (1 << bits) - 1)?,
            FieldType::Signed(bits) => self.integer_within(-1 << (bits - 1), (1 << (bits - 1)) - 1)?,
            FieldType::Wide => match self.integer().map(|integer| integer.to_i128())? {
                Some(value) => value,
                None => return Ok(self.with_written_numbers(start)),
            },
            FieldType::Enum(vocabulary) => match self.enumerator(vocabulary)? {
                Some(value) => value.into(),
                None => return Ok(self.with_written_numbers(start)),
            },
            FieldType::Flags(vocabulary) => self.flag_set(field.key, vocabulary)?.into(),
        };
        Ok(self.ctx.meta.number_slot(field, number))
    }

    /// `DW_TAG_member` or `13`. A name that only a newer release can have gives nothing.
    fn enumerator(&mut self, vocabulary: &Vocabulary) -> Step<Option<u64>> {
        if let Some(value) = self.eat_keyword(|word| vocabulary.value(word)) {
            return Ok(Some(value));
        } else if self.at_integer() {
            return Ok(Some(self.integer_within(0, vocabulary.max.into())? as u64));
        }
        let (span, word) = (self.token.span, self.word());
        let help = || {
            did_you_mean(
                word,
                vocabulary.names.iter().map(|(name, _)| format!("{}{name}", vocabulary.prefix)),
            )
        };
        if word.is_empty() || !word.starts_with(vocabulary.prefix.as_bytes()) {
            return Err(self.expected_with_help(&format!("a known {}", vocabulary.what), help()));
        }
        self.unknown(span, vocabulary.what, help);
        self.advance();
        Ok(None)
    }

    /// `DIFlagPublic | DIFlagArtificial`. The known flags must still count, so one from a newer
    /// release goes in the node's tail, under the name of its field.
    fn flag_set(&mut self, key: Key, vocabulary: &Vocabulary) -> Step<u64> {
        let mut bits = 0;
        loop {
            let start = self.token.span;
            match self.enumerator(vocabulary)? {
                Some(flag) => bits |= flag,
                None => {
                    let pair = [
                        Md::word(self.ctx.syms.intern(key.word().as_bytes())),
                        self.with_written_numbers(start),
                    ];
                    self.stacks.slots.extend(pair);
                }
            }
            if !self.eat(b'|') {
                return Ok(bits);
            }
        }
    }

    /// Pushes the slots of the `DW_OP_plus_uconst, 8)` after `!DIExpression(`.
    pub(super) fn expression_elements(&mut self) -> Step {
        let (base, mut lexer, mut token) = (self.stacks.slots.len(), self.lexer.clone(), self.token);
        let mut is_known = true;
        self.list(b')', |parser| {
            let is_encoding = parser.word().starts_with(dwarf::ENCODINGS.prefix.as_bytes());
            let value =
                parser.enumerator(if is_encoding { &dwarf::ENCODINGS } else { &dwarf::OPERATIONS })?;
            is_known &= value.is_some();
            parser.stacks.slots.push(parser.ctx.meta.int(value.unwrap_or(0).into()));
            Ok(())
        })?;
        // After an unknown operation, arguments cannot be told from operations: all stays as written.
        if !is_known {
            for slot in &mut self.stacks.slots[base..] {
                *slot = Md::word(self.ctx.syms.intern(&self.text[token.span.range()]));
                [_, token] = [(); 2].map(|()| lexer.next_token());
            }
        }
        Ok(())
    }
}

fn has(kind: Kind, written: Written, key: Key) -> bool {
    kind.row(key).is_some_and(|row| written & 1 << row != 0)
}
