//! `call`, `invoke` and `callbr`, debug records, and the metadata operands that they take.

use super::{Parser, Step};
use crate::format::text::{Span, TokenKind};
use crate::ir::{
    AttrList, AttrPlace, Call, CallingConvention, DebugKind, Detail, Flags, Inst, Opcode, Sym, TypeId, Value,
};
use crate::limits;

const LARGEST_CONVENTION: i128 = 1023;

impl Parser<'_> {
    /// `fastcc` or `cc 10`, if one is there.
    pub(super) fn calling_convention(&mut self) -> Step<CallingConvention> {
        let number = match self.word() {
            b"cc" => {
                self.advance();
                self.integer_within(0, LARGEST_CONVENTION)? as u32
            }
            [b'c', b'c', digits @ ..] if digits.iter().all(u8::is_ascii_digit) => {
                let number = self.digits(digits)?;
                self.require(
                    i128::from(number) <= LARGEST_CONVENTION,
                    self.token.span,
                    "no calling convention is above 1023",
                )?;
                self.advance();
                number
            }
            b"riscv_vls_cc" => {
                self.advance();
                let length = if self.at(b'(') { self.in_parentheses(Self::u64)? } else { 128 };
                let convention = CallingConvention::riscv_vls(length);
                return convention.ok_or_else(|| {
                    self.error(self.previous, "the length must be a power of two from 32 to 65536")
                });
            }
            b"void" | b"noundef" | b"ptr" | [b'i', b'0'..=b'9', ..] => 0,
            _ => return Ok(self.eat_keyword(CallingConvention::from_word).unwrap_or_default()),
        };
        Ok(CallingConvention { number: number as u16, named: false })
    }

    /// `fastcc noundef i32 @f(i32 1) #0 [ "tag"(i32 2) ] to label %ok unwind label %failed`
    pub(super) fn call(&mut self, inst: &mut Inst, start: Span) -> Step<TypeId> {
        let convention = self.calling_convention()?;
        let result_attrs = self.attributes(AttrPlace::Result)?;
        let space = self.address_space()?.unwrap_or(self.program_space);
        let written = self.type_or_void()?;
        // Even among typed pointers the callee's pointee does not matter: no call prints it.
        let pointer = self.ctx.types.pointer(None, space);
        let callee =
            if self.eat_word("asm") { Value::Const(self.inline_asm(pointer)?) } else { self.value(pointer)? };

        let mark = self.stacks.types.len();
        self.stacks.attr_sets.clear();
        self.punct(b'(')?;
        let forwards_varargs = self.parameter_list(|parser| {
            let ty = parser.parameter_type()?;
            let attrs = if ty == TypeId::METADATA {
                Default::default()
            } else {
                parser.attributes(AttrPlace::Parameter)?
            };
            parser.stacks.types.push(ty);
            parser.stacks.attr_sets.push(attrs);
            parser.argument(ty)
        })?;
        let caller = self.function.current.and_then(|(_, ty)| self.ctx.types.signature(ty));
        let must_forward =
            inst.flags.contains(Flags::MUSTTAIL) && caller.is_some_and(|caller| caller.variadic);
        let rule = "the arguments end in `...` exactly when a variadic function makes a `musttail` call";
        self.require(forwards_varargs == must_forward, self.previous, rule)?;
        let argument_count = self.function.operands.len() as u32;
        let (function_type, result) = self.called_type(written, mark, self.since(start))?;
        let params = self.ctx.attrs.intern_params(&self.stacks.attr_sets);

        let attrs =
            AttrList { function: self.attributes(AttrPlace::Function)?, result: result_attrs, params };
        let bundles = self.bundles()?;
        if inst.opcode != Opcode::Call {
            self.keyword("to")?;
            self.label()?;
            if inst.opcode == Opcode::Invoke {
                self.keyword("unwind").and_then(|()| self.label())?
            } else {
                self.labels()?
            }
        }
        self.function.operands.push(callee);
        if let Some(global) = callee.as_const().and_then(|callee| self.ctx.consts.as_global(callee)) {
            if self.ctx.globals[global].value_type == TypeId::VOID {
                self.ctx.globals[global].value_type = function_type;
            }
            if self.ctx.debug_intrinsic(global).is_some_and(|kind| kind != DebugKind::Label) {
                self.seen.debug_intrinsic = true;
                self.check_one_debug_format(start)?;
            }
        }
        inst.detail = Detail::Call(self.function.body.calls.push(Call {
            function_type,
            convention,
            attrs,
            argument_count,
            bundles,
        }));
        Ok(result)
    }

    /// The type of the function called, and of its result. The text may give only the latter.
    fn called_type(&mut self, written: TypeId, mark: usize, call: Span) -> Step<(TypeId, TypeId)> {
        let Some(signature) = self.ctx.types.signature(written) else {
            self.check_result_type(written, call)?;
            return Ok((self.pop_function_type(written, mark, false), written));
        };
        let (wanted, given) = (&self.ctx.types.lists[signature.params], &self.stacks.types[mark..]);
        let fits = (given.len() == wanted.len() || signature.variadic && given.len() > wanted.len())
            && wanted.iter().zip(given).all(|(&wanted, &given)| self.ctx.types.agree(wanted, given));
        if !fits {
            return Err(
                self.error(call, format!("the arguments do not fit the type {}", self.type_name(written)))
            );
        }
        self.stacks.types.truncate(mark);
        Ok((written, signature.result))
    }

    /// `[ "deopt"(i32 1), "funclet"(token %pad) ]`, if it is there.
    fn bundles(&mut self) -> Step<Box<[(Sym, u32)]>> {
        let mut bundles = Vec::new();
        if self.eat(b'[') {
            self.list(b']', |parser| {
                let (tag, before) = (parser.string()?, parser.function.operands.len());
                parser.punct(b'(')?;
                parser.list(b')', |parser| parser.ty().and_then(|ty| parser.argument(ty)))?;
                bundles.push((tag, (parser.function.operands.len() - before) as u32));
                Ok(())
            })?;
            self.require(!bundles.is_empty(), self.previous, "a list of operand bundles cannot be empty")?;
        }
        Ok(bundles.into())
    }

    /// Pushes a value of type `ty`, which may be `metadata`.
    pub(super) fn argument(&mut self, ty: TypeId) -> Step {
        if ty == TypeId::METADATA { self.metadata_operand() } else { self.operand_of(ty) }
    }

    /// Pushes `!7`, `!"text"`, `i32 %x` or `!DIArgList(i32 %x, i32 1)`.
    fn metadata_operand(&mut self) -> Step {
        let value = match self.token.kind {
            TokenKind::MetaName if self.bytes() == b"!DIArgList" => self.arg_list()?,
            TokenKind::MetaNumber | TokenKind::MetaName | TokenKind::Punct(b'!') => {
                Value::Meta(self.metadata()?)
            }
            _ => self.wrapped_value()?,
        };
        self.function.operands.push(value);
        Ok(())
    }

    fn wrapped_value(&mut self) -> Step<Value> {
        let ty = self.wrapped_type()?;
        match self.value(ty)? {
            Value::Const(constant) => Ok(Value::Meta(constant.into())),
            Value::Local(local) => Ok(Value::Wrapped(local)),
            _ => Err(self.error(self.previous, "metadata cannot refer to a block")),
        }
    }

    fn arg_list(&mut self) -> Step<Value> {
        let start = self.token.span;
        self.advance();
        self.punct(b'(')?;
        let mark = self.function.operands.len();
        self.list(b')', |parser| parser.wrapped_value().map(|value| parser.function.operands.push(value)))?;
        if self.function.operands.len() - mark > limits::ARG_LIST_VALUES {
            return Err(self.error(
                start,
                format!("this list is longer than the limit of {} values", limits::ARG_LIST_VALUES),
            ));
        }
        let list = self.function.body.new_arg_list(&self.function.operands[mark..]);
        self.function.operands.truncate(mark);
        Ok(list)
    }

    /// The `(i32 %x, !7, !DIExpression(), !8)` after `#dbg_value`.
    pub(super) fn debug_record(&mut self, inst: &mut Inst, start: Span) -> Step<TypeId> {
        self.seen.debug_record = true;
        self.check_one_debug_format(start)?;
        let holds_value: &[bool] = match inst.opcode {
            Opcode::DbgLabel => &[false],
            Opcode::DbgAssign => &[true, false, false, false, true, false],
            _ => &[true, false, false],
        };
        self.punct(b'(')?;
        for &holds_value in holds_value {
            if holds_value {
                self.metadata_operand()?;
            } else {
                let node = self.node()?;
                self.function.operands.push(Value::Meta(node.into()));
            }
            self.punct(b',')?;
        }
        inst.location = self.node()?.into();
        self.punct(b')').map(|()| TypeId::VOID)
    }

    fn check_one_debug_format(&mut self, span: Span) -> Step {
        let mixed = self.seen.debug_record && self.seen.debug_intrinsic;
        self.require(!mixed, span, "a module has either `#dbg_` records or calls of `llvm.dbg.*`, not both")
    }
}
