//! Types, and the definitions of named ones.

use std::fmt::Write;

use super::names::Name;
use super::{Parser, Step, Stop};
use crate::format::text::{Span, TokenKind};
use crate::ir::{Flags, Opcode, Primitive, Type, TypeId};
use crate::limits;
use crate::strings::did_you_mean;

const LARGEST_ADDRESS_SPACE: i128 = (1 << 24) - 1;

pub(super) fn starts_type(word: &[u8]) -> bool {
    matches!(word, b"ptr" | b"target") || int_width(word).is_some() || Primitive::from_word(word).is_some()
}

fn int_width(word: &[u8]) -> Option<&[u8]> {
    word.strip_prefix(b"i").filter(|digits| !digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
}

impl Parser<'_> {
    /// Any type but `void`.
    pub(super) fn ty(&mut self) -> Step<TypeId> {
        let start = self.token.span;
        let ty = self.type_or_void()?;
        self.require(ty != TypeId::VOID, start, "only the result of a function can be `void`")?;
        Ok(ty)
    }

    pub(super) fn type_or_void(&mut self) -> Step<TypeId> {
        let start = self.token.span;
        let common = match self.word() {
            b"ptr" => {
                self.advance();
                let space = self.address_space()?.unwrap_or(0);
                self.require(!self.at(b'*'), start, "there is no `ptr*`: a pointer to a pointer is `ptr`")?;
                let pointer = self.ctx.types.pointer(None, space);
                return self.type_suffixes(pointer, start);
            }
            b"i1" => TypeId::I1,
            b"i8" => TypeId::I8,
            b"i16" => TypeId::I16,
            b"i32" => TypeId::I32,
            b"i64" => TypeId::I64,
            b"void" => TypeId::VOID,
            _ => {
                let ty = self.nested(Self::base_type)?;
                return self.type_suffixes(ty, start);
            }
        };
        self.advance();
        self.type_suffixes(common, start)
    }

    /// The `*`, `addrspace(1)*` and `(i32, ...)` after a type.
    #[inline]
    fn type_suffixes(&mut self, mut ty: TypeId, start: Span) -> Step<TypeId> {
        let depth = self.depth;
        while self.at(b'*') || self.at(b'(') || self.word() == b"addrspace" {
            self.deepen()?;
            ty = if self.eat(b'(') { self.function_type(ty, start)? } else { self.typed_pointer(ty, start)? };
        }
        self.depth = depth;
        Ok(ty)
    }

    fn typed_pointer(&mut self, pointee: TypeId, start: Span) -> Step<TypeId> {
        let space = self.address_space()?.unwrap_or(0);
        self.punct(b'*')?;
        let allowed = ![TypeId::VOID, TypeId::LABEL, TypeId::METADATA, TypeId::TOKEN].contains(&pointee);
        self.require(allowed, self.since(start), "no pointer can point to this type; use `ptr` or `i8*`")?;
        Ok(self.ctx.types.pointer(Some(pointee), space))
    }

    /// The `i32, ...)` of `void (i32, ...)`.
    fn function_type(&mut self, result: TypeId, start: Span) -> Step<TypeId> {
        self.check_result_type(result, start)?;
        let mark = self.stacks.types.len();
        let variadic = self.parameter_list(|parser| {
            let ty = parser.parameter_type()?;
            parser.stacks.types.push(ty);
            Ok(())
        })?;
        Ok(self.pop_function_type(result, mark, variadic))
    }

    /// The function type whose parameters are on the stack from `mark` on.
    pub(super) fn pop_function_type(&mut self, result: TypeId, mark: usize, variadic: bool) -> TypeId {
        let ty = self.ctx.types.function(result, &self.stacks.types[mark..], variadic);
        self.stacks.types.truncate(mark);
        ty
    }

    /// Items up to `)`, and whether the last is `...`.
    pub(super) fn parameter_list(&mut self, mut item: impl FnMut(&mut Self) -> Step) -> Step<bool> {
        let mut variadic = false;
        self.list(b')', |parser| {
            parser.require(!variadic, parser.token.span, "nothing can follow `...`")?;
            variadic = parser.eat_kind(TokenKind::Ellipsis);
            if variadic { Ok(()) } else { item(parser) }
        })?;
        Ok(variadic)
    }

    pub(super) fn parameter_type(&mut self) -> Step<TypeId> {
        let start = self.token.span;
        let ty = self.ty()?;
        let allowed = self.ctx.types.signature(ty).is_none();
        self.require(allowed, self.since(start), "a function cannot be passed by value; pass a pointer")?;
        Ok(ty)
    }

    pub(super) fn check_result_type(&mut self, ty: TypeId, span: Span) -> Step {
        let allowed = ty != TypeId::LABEL && ty != TypeId::METADATA && self.ctx.types.signature(ty).is_none();
        self.require(allowed, span, "a function cannot return this type")
    }

    /// `addrspace(1)` or `addrspace("A")`, if it is there.
    #[inline]
    pub(super) fn address_space(&mut self) -> Step<Option<u32>> {
        if !self.eat_word("addrspace") {
            return Ok(None);
        }
        self.in_parentheses(|parser| match parser.bytes() {
            &[b'"', letter @ (b'A' | b'G' | b'P'), b'"'] => {
                parser.advance();
                Ok(Some(parser.module.address_space(parser.ctx, letter.into())))
            }
            _ => Ok(Some(parser.integer_within(0, LARGEST_ADDRESS_SPACE)? as u32)),
        })
    }

    fn base_type(&mut self) -> Step<TypeId> {
        if self.token.kind == TokenKind::Local {
            return self.named_type();
        } else if self.at_struct_type() {
            return self.struct_type();
        } else if self.eat(b'[') {
            let len = self.u64()?;
            self.keyword("x")?;
            let element = self.member_type()?;
            self.punct(b']')?;
            return Ok(self.ctx.types.intern(Type::Array { len, element }));
        } else if self.eat(b'<') {
            return self.vector_type();
        } else if self.eat_word("target") {
            return self.in_parentheses(Self::target_type);
        } else if let Some(primitive) = self.eat_keyword(Primitive::from_word) {
            return Ok(TypeId::primitive(primitive));
        }
        let Some(digits) = int_width(self.word()) else {
            let names = Primitive::ALL.iter().map(|primitive| primitive.word()).chain(["ptr", "i32"]);
            // A mistyped flag of an instruction stands where its type should.
            let flags = Flags::all().words().filter_map(|word| str::from_utf8(word).ok());
            return Err(self.expected_with_help("a type", did_you_mean(self.word(), names.chain(flags))));
        };
        let bits = self.digits(digits)?;
        if !(1..=limits::INTEGER_BITS).contains(&bits.into()) {
            let message = format!("an integer type has from 1 to {} bits", limits::INTEGER_BITS);
            return Err(self.error(self.token.span, message));
        }
        self.advance();
        Ok(self.ctx.types.intern(Type::Int(bits)))
    }

    fn at_struct_type(&self) -> bool {
        self.at(b'{') || (self.at(b'<') && self.peek().kind == TokenKind::Punct(b'{'))
    }

    /// `{ i32, i8 }` or `<{ i32, i8 }>`
    fn struct_type(&mut self) -> Step<TypeId> {
        let packed = self.eat(b'<');
        self.punct(b'{')?;
        let mark = self.stacks.types.len();
        self.list(b'}', |parser| parser.member_type().map(|field| parser.stacks.types.push(field)))?;
        if packed {
            self.punct(b'>')?;
        }
        let ty = self.ctx.types.structure(&self.stacks.types[mark..], packed);
        self.stacks.types.truncate(mark);
        Ok(ty)
    }

    fn member_type(&mut self) -> Step<TypeId> {
        let start = self.token.span;
        let ty = self.ty()?;
        let allowed = ![TypeId::LABEL, TypeId::METADATA, TypeId::TOKEN].contains(&ty)
            && self.ctx.types.signature(ty).is_none();
        self.require(allowed, self.since(start), "an array or struct cannot hold this type")?;
        Ok(ty)
    }

    /// The `vscale x 4 x i32>` after `<`.
    fn vector_type(&mut self) -> Step<TypeId> {
        let scalable = self.eat_word("vscale");
        if scalable {
            self.keyword("x")?;
        }
        let len = self.integer_within(1, u32::MAX.into())? as u32;
        self.keyword("x")?;
        let start = self.token.span;
        let element = self.ty()?;
        let allowed = self.ctx.types.float_bits(element).is_some()
            || matches!(self.ctx.types[element], Type::Int(_) | Type::Pointer { .. } | Type::Target { .. });
        self.require(allowed, self.since(start), "a vector holds integers, floats or pointers")?;
        self.punct(b'>')?;
        Ok(self.ctx.types.intern(Type::Vector { len, scalable, element }))
    }

    /// The `"name", i32, 1` in `target(...)`.
    fn target_type(&mut self) -> Step<TypeId> {
        let name = self.string()?;
        let (mut types, mut numbers) = (Vec::new(), String::new());
        while self.eat(b',') {
            if self.at_integer() || !numbers.is_empty() {
                _ = write!(numbers, ", {}", self.u32()?);
            } else {
                types.push(self.type_or_void()?);
            }
        }
        let (types, numbers) =
            (self.ctx.types.lists.intern(&types), self.ctx.syms.intern(numbers.as_bytes()));
        Ok(self.ctx.types.intern(Type::Target { name, types, numbers }))
    }

    /// `%struct.point`
    fn named_type(&mut self) -> Step<TypeId> {
        let name = self.name()?;
        if self.errors > 0 && self.broken_types.contains(&name) {
            return Err(Stop);
        }
        if let Some(entry) = self.named_types.get(name) {
            return Ok(entry.item);
        }
        Ok(self.new_struct(name, Some(self.previous)))
    }

    fn new_struct(&mut self, name: Name, used_at: Option<Span>) -> TypeId {
        let ty = self.ctx.types.new_struct(name.sym());
        self.named_types.insert(name, ty, used_at);
        ty
    }

    /// `%struct.point = type { i32, i32 }`
    pub(super) fn type_definition(&mut self) -> Step {
        let span = self.token.span;
        let name = self.name()?;
        let used = self.named_types.claim(name).map_err(|_| self.defined_twice(span))?;
        self.type_body(name, span, used).inspect_err(|_| _ = self.broken_types.insert(name))
    }

    fn type_body(&mut self, name: Name, span: Span, used: Option<TypeId>) -> Step {
        self.punct(b'=')?;
        if !self.eat_word("type") {
            let help =
                Opcode::from_word(self.word()).map(|_| "an instruction stands only inside a `define`".into());
            return Err(self.expected_with_help("`type`", help));
        }
        if !self.at_struct_type() && self.word() != b"opaque" {
            return self.type_alias(name, span, used.is_some());
        }
        let ty = used.unwrap_or_else(|| self.new_struct(name, None));
        let body = if self.eat_word("opaque") { None } else { Some(self.struct_type()?) };
        if let Type::Named(id) = self.ctx.types[ty] {
            self.ctx.types.structs[id].body = body;
        }
        Ok(())
    }

    /// The `i32` of `%int = type i32`. As in LLVM, the name is forgotten after parsing.
    fn type_alias(&mut self, name: Name, span: Span, used: bool) -> Step {
        let ty = self.ty()?;
        let used = used || self.named_types.claim(name).is_ok_and(|earlier| earlier.is_some());
        self.require(!used, span, "only a struct type can be used before it is defined")?;
        let (mut work, mut parts) = (vec![ty], 0);
        while let Some(part) = work.pop() {
            parts += 1;
            if parts > limits::ALIAS_PARTS {
                return Err(self.error(
                    span,
                    format!("this alias has more than the limit of {} parts", limits::ALIAS_PARTS),
                ));
            } else if !matches!(self.ctx.types[part], Type::Named(_)) {
                work.extend(self.ctx.types.parts(part));
            }
        }
        self.named_types.insert(name, ty, None);
        Ok(())
    }
}
