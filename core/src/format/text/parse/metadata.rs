//! Metadata: references, tuples, definitions and attachments. A numbered node gets its id when it
//! is first mentioned, and nodes are uniqued once all of them are known.

use super::names::Name;
use super::{Parser, Step};
use crate::format::text::lexer::unescape;
use crate::format::text::{NodeSource, Span, TokenKind};
use crate::ir::{AttachKind, Attachment, Inst, Key, Kind, Md, MdId, NamedMetadata, TypeId, builder};
use crate::strings::did_you_mean;

impl Parser<'_> {
    /// `!7`, `!"text"`, `!{...}`, `!DIFile(...)` or `i32 7`
    pub(super) fn metadata(&mut self) -> Step<Md> {
        match self.token.kind {
            TokenKind::MetaNumber | TokenKind::MetaName => self.node().map(Md::from),
            TokenKind::Punct(b'!') if self.peek().kind == TokenKind::String => {
                self.advance();
                self.string().map(Md::string)
            }
            TokenKind::Punct(b'!') => self.node().map(Md::from),
            TokenKind::Word | TokenKind::Local | TokenKind::Punct(b'[' | b'{' | b'<') => {
                let ty = self.wrapped_type()?;
                self.constant(ty).map(Md::from)
            }
            _ => Err(self.expected("metadata, such as `!0`")),
        }
    }

    #[inline]
    pub(super) fn metadata_or_null(&mut self) -> Step<Md> {
        if self.token.kind == TokenKind::MetaNumber {
            return self.node().map(Md::from);
        }
        if self.eat_word("null") { Ok(Md::NULL) } else { self.metadata() }
    }

    /// The type of a value that metadata wraps.
    pub(super) fn wrapped_type(&mut self) -> Step<TypeId> {
        let ty = self.ty()?;
        self.require(
            ty != TypeId::METADATA,
            self.previous,
            "the word `metadata` here is from before LLVM 3.6; leave it out",
        )?;
        Ok(ty)
    }

    /// `!7`, or a node written in place.
    #[inline]
    pub(super) fn node(&mut self) -> Step<MdId> {
        let span = self.token.span;
        let Some(number) = self.node_number()? else { return self.nested(Self::inline_node) };
        Ok(self.used_node(number, span))
    }

    /// Passes the current token and a ` !7` after it that ends an item of a list.
    #[inline(always)]
    pub(super) fn next_item_as_node(&mut self) -> Option<MdId> {
        let number = self.skip_to_item_end(b" !", |_| true)?;
        Some(self.used_node(number, self.previous))
    }

    #[inline(always)]
    fn used_node(&mut self, number: u32, span: Span) -> MdId {
        let name = Name::Numbered(number);
        self.nodes.get(name).map(|entry| entry.item).unwrap_or_else(|| self.new_node(name, Some(span)))
    }

    fn new_node(&mut self, name: Name, used_at: Option<Span>) -> MdId {
        let node = self.ctx.meta.reserve();
        self.nodes.insert(name, node, used_at);
        node
    }

    /// `!7` or `! 7`, if it is there.
    #[inline]
    fn node_number(&mut self) -> Step<Option<u32>> {
        self.eat_number(TokenKind::MetaNumber)
            .map_or_else(|| self.odd_node_number(), |number| Ok(Some(number)))
    }

    #[inline(never)]
    fn odd_node_number(&mut self) -> Step<Option<u32>> {
        if self.token.kind == TokenKind::MetaNumber {
            return self.numbered().map(Some);
        } else if self.at(b'!') && self.peek().kind == TokenKind::Int {
            self.advance();
            return self.u32().map(Some);
        }
        Ok(None)
    }

    #[inline(never)]
    fn inline_node(&mut self) -> Step<MdId> {
        let (start, mark) = (self.token.span, self.stacks.slots.len());
        let kind = self.node_content(false)?;
        let slots = &self.stacks.slots[mark..];
        // An expression is written out at each use, and has no operands to wait for.
        let node = if kind == Kind::Expression {
            self.seen.inline_expression = true;
            self.ctx.meta.intern(kind, slots)
        } else {
            let node = self.ctx.meta.reserve();
            self.ctx.meta.define(node, kind, false, slots);
            node
        };
        self.stacks.slots.truncate(mark);
        self.source_map.add_node(NodeSource { node, number: None, span: self.since(start) });
        Ok(node)
    }

    /// `!7 = distinct !{!8}`
    pub(super) fn node_definition(&mut self) -> Step {
        let start = self.token.span;
        let number = self.node_number()?.ok_or_else(|| self.expected("a node's number, such as `!0`"))?;
        let name = Name::Numbered(number);
        let node = self
            .nodes
            .claim(name)
            .map_err(|_| self.defined_twice(start))?
            .unwrap_or_else(|| self.new_node(name, None));
        self.punct(b'=')?;
        let distinct = self.eat_word("distinct");
        let kind = self.node_content(distinct)?;
        self.ctx.meta.define(node, kind, distinct, &self.stacks.slots);
        self.stacks.slots.clear();
        self.source_map.add_node(NodeSource { node, number: Some(number), span: self.since(start) });
        Ok(())
    }

    /// `!{...}` or `!DIFile(...)`, whose slots it leaves on the stack.
    fn node_content(&mut self, distinct: bool) -> Step<Kind> {
        let start = self.token.span;
        if self.eat(b'!') {
            return self.members().map(|()| Kind::Tuple);
        }
        let word = if self.token.kind == TokenKind::MetaName { &self.bytes()[1..] } else { b"" };
        let Some(kind) = Kind::from_word(word).filter(|&kind| kind != Kind::Tuple) else {
            let help = match self.word() {
                b"metadata" => Some("the word `metadata` here is from before LLVM 3.6; leave it out".into()),
                b"" => did_you_mean(self.bytes(), Kind::ALL.iter().map(|kind| format!("!{kind}"))),
                other => did_you_mean(other, ["distinct"]),
            };
            return Err(self.expected_with_help("a node, such as `!{}` or `!DIFile(...)`", help));
        };
        self.advance();
        self.punct(b'(')?;
        let mark = self.stacks.slots.len();
        match kind {
            Kind::Expression => self.expression_elements()?,
            Kind::ArgList => self.list(b')', |parser| {
                parser.typed_constant().map(|value| parser.stacks.slots.push(value.into()))
            })?,
            _ => self.fields(kind, start)?,
        }
        self.check_distinctness(kind, distinct, mark, start)?;
        Ok(kind)
    }

    fn check_distinctness(&mut self, kind: Kind, distinct: bool, mark: usize, span: Span) -> Step {
        let flags =
            kind.slot(Key::SpFlags).and_then(|slot| self.ctx.meta.as_int(self.stacks.slots[mark + slot]));
        let what = match kind {
            _ if distinct => return Ok(()),
            Kind::CompileUnit => "a compile unit",
            Kind::AssignId => "an assign ID",
            _ if flags.unwrap_or(0) as u64 & crate::ir::schema::subprogram_flags::DEFINITION != 0 => {
                "a subprogram that is a definition"
            }
            _ => return Ok(()),
        };
        Err(self.error(span, format!("{what} must be `distinct`")))
    }

    /// Pushes the slots of `{!1, null, i32 7}`.
    pub(super) fn members(&mut self) -> Step {
        self.punct(b'{')?;
        self.list(b'}', |parser| {
            let mut member = Some(parser.metadata_or_null()?);
            while let Some(md) = member {
                parser.stacks.slots.push(md);
                member = parser.at(b',').then(|| parser.next_item_as_node()).flatten().map(Md::from);
            }
            Ok(())
        })
    }

    /// `!llvm.dbg.cu = !{!0}`. A second list of one name goes on from the first.
    pub(super) fn named_metadata(&mut self) -> Step {
        let start = self.token.span;
        let name = self.ctx.syms.intern(&unescape(&self.bytes()[1..]));
        self.advance();
        b"=!{".iter().try_for_each(|&punct| self.punct(punct))?;
        let mut nodes = Vec::new();
        self.list(b'}', |parser| parser.node().map(|node| nodes.push(node)))?;
        let index = *self.named_metadata.entry(name).or_insert(self.module.named_metadata.len());
        match self.module.named_metadata.get_mut(index) {
            Some(earlier) => earlier.nodes.append(&mut nodes),
            None => {
                self.module.named_metadata.push(NamedMetadata { name, nodes });
                self.source_map.named_metadata.push(self.since(start));
            }
        }
        Ok(())
    }

    /// `!dbg !7`
    pub(super) fn attachment(&mut self) -> Step<Attachment> {
        let kind = match self.bytes() {
            b"!dbg" => AttachKind::DBG,
            name if self.token.kind == TokenKind::MetaName => {
                self.ctx.meta.attach_kinds.intern(&unescape(&name[1..]))
            }
            _ => return Err(self.expected("an attachment, such as `!dbg !0`")),
        };
        self.advance();
        Ok(Attachment { kind, node: self.node()? })
    }

    /// `, !dbg !7, !tbaa !8`.
    pub(super) fn instruction_attachments(&mut self, inst: &mut Inst) -> Step {
        self.function.attachments.clear();
        while !inst.opcode.is_debug_record() && self.eat(b',') {
            match self.attachment()? {
                Attachment { kind: AttachKind::DBG, node } => inst.location = node.into(),
                other => self.function.attachments.push(other),
            }
        }
        builder::settle_attachments(&mut self.function.attachments);
        Ok(())
    }
}
