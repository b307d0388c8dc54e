//! Attributes, in place and in numbered groups.

use super::constants::starts_constant;
use super::types::starts_type;
use super::{Parser, Step};
use crate::format::text::{Span, TokenKind};
use crate::ir::{
    AttrArgument, AttrKey, AttrKind, AttrPlace, AttrSet, Attribute, Linkage, Sym, attribute_words,
};
use crate::strings::did_you_mean;

/// Whether a word that is not an attribute is valid syntax right after the attributes.
fn ends_attributes(word: &[u8], place: AttrPlace) -> bool {
    match place {
        AttrPlace::Result => word == b"addrspace" || starts_type(word),
        AttrPlace::Parameter => starts_constant(word) || starts_type(word),
        AttrPlace::Function => {
            matches!(
                word,
                b"section" | b"partition" | b"comdat" | b"gc" | b"prefix" | b"prologue" | b"personality"
            ) || matches!(
                word,
                b"to" | b"tail" | b"musttail" | b"notail" | b"declare" | b"define" | b"attributes"
            ) || starts_constant(word)
        }
    }
}

impl Parser<'_> {
    /// `noundef align 8 "key"="value" #0`
    #[inline]
    pub(super) fn attributes(&mut self, place: AttrPlace) -> Step<AttrSet> {
        match self.token.kind {
            TokenKind::Word | TokenKind::String | TokenKind::AttrGroup => self.attribute_run(place, false),
            _ => Ok(AttrSet::default()),
        }
    }

    /// `attributes #0 = { nounwind "key"="value" }`
    pub(super) fn attribute_group(&mut self) -> Step {
        if self.token.kind != TokenKind::AttrGroup {
            return Err(self.expected("a group's number, such as `#0`"));
        }
        let number = self.numbered()?;
        self.punct(b'=')?;
        self.punct(b'{')?;
        let mut set = self.attribute_run(AttrPlace::Function, true)?;
        self.punct(b'}')?;
        if let Some(&earlier) = self.attr_groups.get(&number) {
            set = self.ctx.attr_set(&mut [&self.ctx.attrs[earlier], &self.ctx.attrs[set]].concat());
        }
        self.attr_groups.insert(number, set);
        Ok(())
    }

    fn attribute_run(&mut self, place: AttrPlace, in_group: bool) -> Step<AttrSet> {
        self.stacks.attributes.clear();
        while let Some(attribute) = self.attribute(place, in_group)? {
            self.stacks.attributes.push(attribute);
        }
        Ok(self.ctx.attr_set(&mut self.stacks.attributes))
    }

    fn attribute(&mut self, place: AttrPlace, in_group: bool) -> Step<Option<Attribute>> {
        let (span, word) = (self.token.span, self.word());
        let (key, argument) = match self.token.kind {
            TokenKind::AttrGroup if place == AttrPlace::Function && !in_group => {
                (AttrKey::Group(self.numbered()?), AttrArgument::None)
            }
            TokenKind::String => {
                let key = self.string()?;
                let value = if self.eat(b'=') { self.string()? } else { Sym::EMPTY };
                return Ok(Some(Attribute::quoted(key, value)));
            }
            TokenKind::Word => match self.eat_keyword(AttrKind::from_word) {
                Some(kind) => {
                    self.check_place(kind, place, span)?;
                    (AttrKey::Known(kind), self.attribute_argument(kind)?)
                }
                // On a new line, a strange word is more likely a mistyped instruction.
                None if !in_group && (ends_attributes(word, place) || self.starts_line()) => return Ok(None),
                None => self.unknown_attribute(place, in_group)?,
            },
            _ => return Ok(None),
        };
        Ok(Some(Attribute { key, argument }))
    }

    fn check_place(&mut self, kind: AttrKind, place: AttrPlace, span: Span) -> Step {
        let target = match place {
            _ if kind.applies_to(place) => return Ok(()),
            AttrPlace::Function => "a function",
            AttrPlace::Parameter => "a parameter",
            AttrPlace::Result => "a result",
        };
        Err(self.error(span, format!("`{kind}` does not apply to {target}")))
    }

    fn attribute_argument(&mut self, kind: AttrKind) -> Step<AttrArgument> {
        use AttrKind::*;
        Ok(match kind {
            // `align 8`, `align(8)`, or in a group `align=8`.
            Align | StackAlignment => {
                let align = if !self.eat(b'=') && self.at(b'(') {
                    self.in_parentheses(Self::alignment)?
                } else {
                    self.alignment()?
                };
                AttrArgument::Int(align.bytes().unwrap_or(1))
            }
            Dereferenceable | DereferenceableOrNull => AttrArgument::Int(
                self.in_parentheses(|parser| parser.integer_within(1, u64::MAX.into()))? as u64,
            ),
            // These three had no type before pointers lost theirs.
            ByVal | StructRet | InAlloca if !self.at(b'(') => AttrArgument::None,
            ByVal | StructRet | InAlloca | ByRef | ElementType | Preallocated => {
                AttrArgument::Type(self.in_parentheses(Self::ty)?)
            }
            AllocSize | VScaleRange => self.in_parentheses(|parser| parser.number_pair(kind))?,
            Range => self.in_parentheses(Self::range)?,
            UwTable if !self.at(b'(') => AttrArgument::None,
            UwTable | Memory | Captures | NoFpClass | AllocKind | Initializes => {
                self.argument_text(Some(kind))?
            }
            _ => AttrArgument::None,
        })
    }

    /// `1` or `1, 16`
    fn number_pair(&mut self, kind: AttrKind) -> Step<AttrArgument> {
        let first = self.u32()?;
        let second = if self.eat(b',') { Some(self.u32()?) } else { None };
        if kind == AttrKind::VScaleRange {
            return Ok(AttrArgument::Pair(first, second.unwrap_or(first)));
        }
        self.require(second != Some(first), self.previous, "`allocsize` needs two different parameters")?;
        Ok(second.map_or(AttrArgument::Int(first.into()), |second| AttrArgument::Pair(first, second)))
    }

    /// `i32 0, 10`
    fn range(&mut self) -> Step<AttrArgument> {
        let ty = self.ty()?;
        let start = self.int_constant(ty)?;
        self.punct(b',')?;
        let end = self.int_constant(ty)?;
        self.require(
            start != end || self.ctx.consts.is_zero(start),
            self.previous,
            "an empty range is written `0, 0`",
        )?;
        Ok(AttrArgument::Range(start, end))
    }

    /// `(read, argmem: readwrite)`. For a known attribute, strange words are noted.
    fn argument_text(&mut self, kind: Option<AttrKind>) -> Step<AttrArgument> {
        let (start, mut text, mut is_strange) = (self.previous, Vec::new(), false);
        let known = kind.map(attribute_words::known).unwrap_or_default();
        self.balanced(|parser| {
            let token = parser.bytes();
            if !matches!(token, b"," | b")" | b":") && text.last().is_some_and(|&last| last != b'(') {
                text.push(b' ');
            }
            text.extend_from_slice(token);
            let word = token.strip_suffix(b":").unwrap_or(token);
            if let (Some(kind), TokenKind::Word | TokenKind::Label) = (kind, parser.token.kind)
                && !known.iter().any(|known| known.as_bytes() == word)
            {
                let start = parser.token.span.start;
                let span = Span { start, end: start + word.len() as u32 };
                parser.unknown(span, &format!("`{kind}` argument"), || did_you_mean(word, &known));
                is_strange = true;
            }
        })?;
        if let Some(kind) = kind.filter(|_| !is_strange) {
            let canonical =
                str::from_utf8(&text).ok().and_then(|text| attribute_words::canonical(kind, text));
            text = canonical
                .ok_or_else(|| self.error(self.since(start), format!("`{kind}` cannot take this argument")))?
                .into();
        }
        let is_default = kind == Some(AttrKind::UwTable) && text == b"async";
        Ok(if is_default { AttrArgument::None } else { AttrArgument::Words(self.ctx.syms.intern(&text)) })
    }

    /// `word`, `word(...)`, or in a group `word=7`.
    #[cold]
    fn unknown_attribute(&mut self, place: AttrPlace, in_group: bool) -> Step<(AttrKey, AttrArgument)> {
        let (span, word) = (self.token.span, self.word());
        // A result's attributes follow a function's linkage and calling convention.
        let is_first = place == AttrPlace::Result;
        let what = if is_first && word.ends_with(b"cc") { "calling convention" } else { "attribute" };
        self.unknown(span, what, || {
            let earlier = Linkage::ALL.iter().map(|linkage| linkage.word()).chain([
                "dso_local",
                "hidden",
                "fastcc",
                "void",
            ]);
            did_you_mean(
                word,
                AttrKind::ALL.iter().map(|kind| kind.word()).chain(earlier.filter(|_| is_first)),
            )
        });
        self.advance();
        let mut written = word.to_vec();
        if in_group && self.eat(b'=') {
            written.extend(format!("={}", self.u64()?).bytes());
        }
        let argument = if self.at(b'(') { self.argument_text(None)? } else { AttrArgument::None };
        Ok((AttrKey::Unknown(self.ctx.syms.intern(&written)), argument))
    }
}
