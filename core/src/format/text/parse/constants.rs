//! Constants, with the expressions that later releases removed. Nothing is folded.

use super::{Parser, Step};
use crate::format::text::{Span, TokenKind};
use crate::ir::{
    ConstId, ConstKind, Detail, Flags, InRange, Opcode, Predicate, Special, Type, TypeId, Value, Wrapper,
};
use crate::strings::did_you_mean;

pub(super) fn starts_constant(word: &[u8]) -> bool {
    matches!(word, b"true" | b"false" | b"c" | b"asm" | b"blockaddress" | [b'u' | b's', b'0', b'x', ..])
        || Special::from_word(word).is_some()
        || Wrapper::from_word(word).is_some()
        || Opcode::from_word(word).is_some()
}

impl Parser<'_> {
    /// `i32 7`
    pub(super) fn typed_constant(&mut self) -> Step<ConstId> {
        let ty = self.ty()?;
        self.constant(ty)
    }

    /// The `7` of `i32 7`.
    pub(super) fn constant(&mut self, ty: TypeId) -> Step<ConstId> {
        let start = self.token.span;
        let constant = match self.token.kind {
            TokenKind::Int => return self.int_constant(ty),
            TokenKind::Float => return self.float_constant(ty),
            TokenKind::Global => return self.global_address(ty),
            TokenKind::Word => self.nested(|parser| parser.word_constant(ty))?,
            TokenKind::Punct(b'[' | b'{' | b'<') => self.nested(|parser| parser.aggregate(ty))?,
            TokenKind::Local => {
                return Err(self.error(start, "a local value cannot stand where a constant is needed"));
            }
            _ => return Err(self.expected("a value")),
        };
        self.check_type(self.since(start), self.ctx.const_type(constant), ty)?;
        Ok(constant)
    }

    fn word_constant(&mut self, ty: TypeId) -> Step<ConstId> {
        let (start, word) = (self.token.span, self.word());
        if let Some(special) = self.eat_keyword(Special::from_word) {
            return self.special(special, ty, start);
        } else if let b"true" | b"false" = word {
            self.advance();
            return Ok(self.ctx.int(TypeId::I1, (word == b"true").into()));
        } else if self.eat_word("c") {
            return self.string().map(|bytes| self.ctx.bytes(bytes));
        } else if self.at_integer() {
            return self.int_constant(ty);
        } else if self.eat_word("blockaddress") {
            return self.in_parentheses(|parser| parser.block_address(ty));
        } else if let Some(wrapper) = self.eat_keyword(Wrapper::from_word) {
            return self.wrapper(wrapper, ty, start);
        } else if Opcode::from_word(word).is_some_and(Opcode::has_constant_form) {
            return self.expression();
        }
        let names =
            Special::ALL.iter().map(|special| special.word()).chain(["true", "false", "getelementptr"]);
        Err(self.expected_with_help("a value", did_you_mean(word, names)))
    }

    fn special(&mut self, special: Special, ty: TypeId, span: Span) -> Step<ConstId> {
        let suits = match special {
            Special::Null => self.ctx.types.pointer_space(ty).is_some(),
            Special::None => ty == TypeId::TOKEN,
            _ => self.ctx.types.has_values(ty),
        };
        match special {
            _ if !suits => Err(self.unsuited(span, ty)),
            Special::Zero => Ok(self.ctx.zero(ty)),
            _ => Ok(self.ctx.consts.special(ty, special)),
        }
    }

    /// `[i8 1, i8 2]`, `{ i8 1 }`, `<{ i8 1 }>` or `<i8 1, i8 2>`
    fn aggregate(&mut self, ty: TypeId) -> Step<ConstId> {
        let start = self.token.span;
        let angled = self.eat(b'<');
        let (close, len) = match self.ctx.types.unnamed(ty) {
            Type::Array { len, .. } if !angled && self.eat(b'[') => (b']', len),
            Type::Struct { fields, packed } if packed == angled && self.eat(b'{') => {
                (b'}', self.ctx.types.lists[fields].len() as u64)
            }
            Type::Vector { len, scalable: false, .. } if angled => (b'>', len.into()),
            _ => {
                self.opacity_errors.push(start);
                return Err(self.error(
                    start,
                    format!("a value of type {} does not start like this", self.type_name(ty)),
                ));
            }
        };
        let mark = self.stacks.constants.len();
        self.list(close, |parser| {
            let member_start = parser.token.span;
            let member = parser.typed_constant()?;
            let index = (parser.stacks.constants.len() - mark) as u64;
            let types = &parser.ctx.types;
            if let Some(wanted) = types.lanes(ty).map(|_| types.scalar(ty)).or(types.member(ty, index)) {
                parser.check_type(parser.since(member_start), parser.ctx.const_type(member), wanted)?;
            }
            parser.stacks.constants.push(member);
            Ok(())
        })?;
        if angled && close == b'}' {
            self.punct(b'>')?;
        }
        let count = self.stacks.constants.len() - mark;
        if count as u64 != len {
            return Err(
                self.error(start, format!("{} has {len} members, but here are {count}", self.type_name(ty)))
            );
        }
        let constant = match close {
            // LLVM reads `[]` as poison, or in older releases as undef.
            b']' if count == 0 => self.ctx.consts.intern(ty, ConstKind::Aggregate, &[]),
            _ => self.ctx.aggregate(ty, &self.stacks.constants[mark..]),
        };
        self.stacks.constants.truncate(mark);
        Ok(constant)
    }

    /// What follows `splat`, `ptrauth`, `no_cfi` or `dso_local_equivalent`.
    fn wrapper(&mut self, wrapper: Wrapper, ty: TypeId, start: Span) -> Step<ConstId> {
        let mut operands = Vec::new();
        if let Wrapper::Splat | Wrapper::PtrAuth = wrapper {
            self.punct(b'(')?;
            self.list(b')', |parser| parser.typed_constant().map(|operand| operands.push(operand)))?;
        } else {
            operands.push(self.global_address(ty)?);
        }
        let types = &self.ctx.types;
        let written: Vec<TypeId> = operands.iter().map(|&operand| self.ctx.const_type(operand)).collect();
        let is_int =
            |index: usize, ty| written[index] == ty && self.ctx.consts.as_int(operands[index]).is_some();
        let (fits, rule) = match wrapper {
            Wrapper::Splat => (
                types.lanes(ty).is_some()
                    && matches!(written[..], [lane] if types.agree(lane, types.scalar(ty))),
                "`splat` needs a vector type and one value of its element type",
            ),
            Wrapper::PtrAuth => (
                (2..=5).contains(&written.len())
                    && types.agree(written[0], ty)
                    && (0..written.len()).all(|index| match index {
                        1 => is_int(1, TypeId::I32),
                        2 => is_int(2, TypeId::I64),
                        _ => types.pointer_space(written[index]).is_some(),
                    }),
                "`ptrauth` needs a pointer and an `i32` key, then perhaps an `i64` and two pointers",
            ),
            Wrapper::DsoLocalEquivalent | Wrapper::NoCfi => (true, ""),
        };
        self.require(fits, self.since(start), rule)?;
        Ok(self.ctx.wrapper(ty, wrapper, &operands))
    }

    /// `add nsw (i32 1, i32 2)`, `bitcast (ptr @g to ptr)` or `getelementptr (i8, ptr @g, i64 1)`
    pub(super) fn expression(&mut self) -> Step<ConstId> {
        let start = self.token.span;
        let opcode =
            self.eat_keyword(Opcode::from_word).ok_or_else(|| self.expected("a constant expression"))?;
        let flags = self.flags(opcode.flags());
        let mut detail = self.predicate(opcode)?;
        let mut in_range = if self.eat_word("inrange") {
            self.in_parentheses(Self::offset_range)?
        } else {
            InRange::Anywhere
        };
        let mut written = TypeId::VOID;
        self.punct(b'(')?;
        if opcode == Opcode::GetElementPtr {
            written = self.ty()?;
            detail = Detail::Type(written);
            self.punct(b',')?;
        }
        let mut operands = Vec::new();
        self.list(b')', |parser| {
            if opcode == Opcode::GetElementPtr && parser.eat_word("inrange") {
                in_range = InRange::Operand(operands.len() as u32);
            }
            let takes_index = operands.len() >= opcode.first_index();
            operands.push(if takes_index { parser.member_index()? } else { parser.typed_constant()? });
            if opcode.is_cast() {
                parser.keyword("to")?;
                written = parser.ty()?;
            }
            Ok(())
        })?;
        let values: Vec<Value> = operands.iter().copied().map(Value::Const).collect();
        let ty = self.result_type(self.since(start), opcode, written, &values)?;
        Ok(self.ctx.consts.intern(ty, ConstKind::Expression { opcode, flags, detail, in_range }, &operands))
    }

    /// The `-16, 8` in `inrange(...)`.
    fn offset_range(&mut self) -> Step<InRange> {
        let start = self.int_constant(TypeId::I64)?;
        self.punct(b',')?;
        let end = self.int_constant(TypeId::I64)?;
        Ok(InRange::Offsets(self.ctx.consts.lists.intern(&[start, end])))
    }

    /// The bare index of an `extractvalue` or `insertvalue`.
    pub(super) fn member_index(&mut self) -> Step<ConstId> {
        let index = self.u32()?;
        Ok(self.ctx.int(TypeId::I32, index.into()))
    }

    /// The `slt` of `icmp slt`, and nothing for other opcodes.
    pub(super) fn predicate(&mut self, opcode: Opcode) -> Step<Detail> {
        if !matches!(opcode, Opcode::ICmp | Opcode::FCmp) {
            return Ok(Detail::None);
        }
        let predicate =
            self.eat_keyword(|word| Predicate::from_word(word).filter(|found| found.suits(opcode)));
        predicate.map(Detail::Predicate).ok_or_else(|| {
            let names = Predicate::ALL.iter().filter(|known| known.suits(opcode)).map(|known| known.word());
            self.expected_with_help(&format!("a predicate of `{opcode}`"), did_you_mean(self.word(), names))
        })
    }

    /// The `sideeffect "nop", "~{memory}"` after `asm`.
    pub(super) fn inline_asm(&mut self, ty: TypeId) -> Step<ConstId> {
        let flags = self.flags(Flags::INLINE_ASM);
        let text = self.string()?;
        self.punct(b',')?;
        let constraints = self.string()?;
        Ok(self.ctx.consts.intern(ty, ConstKind::InlineAsm { text, constraints, flags }, &[]))
    }
}
