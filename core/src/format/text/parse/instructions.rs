//! Instructions, apart from calls and accesses to memory. Each function pushes the operands that
//! it reads, and returns the type of the result.

use super::{Parser, Step, Stop};
use crate::format::text::{Span, TokenKind};
use crate::ir::{ConstKind, Detail, Flags, Inst, Opcode, Type, TypeId, Value};
use crate::strings::did_you_mean;

impl Parser<'_> {
    pub(super) fn instruction(&mut self) -> Step<Inst> {
        use Opcode::*;
        let start = self.token.span;
        let tail = if matches!(self.word(), b"tail" | b"musttail" | b"notail") {
            self.flags(Flags::TAIL_KINDS)
        } else {
            Flags::empty()
        };
        let opcode = Opcode::from_word(self.bytes()).filter(|&opcode| tail.is_empty() || opcode == Call);
        let opcode = opcode.ok_or_else(|| self.unknown_instruction(tail))?;
        self.advance();
        let mut inst = Inst::new(opcode, TypeId::VOID);
        inst.flags = tail | self.flags(opcode.flags());
        inst.ty = match opcode {
            Call | Invoke | CallBr => self.call(&mut inst, start)?,
            DbgValue | DbgDeclare | DbgDeclareValue | DbgAssign | DbgLabel => {
                self.debug_record(&mut inst, start)?
            }
            Alloca | Load | Store | Fence | CmpXchg | AtomicRmw => {
                self.memory_instruction(&mut inst, start)?
            }
            Phi => self.phi()?,
            Freeze => self.operand()?,
            VaArg => {
                self.operand()?;
                self.punct(b',')?;
                self.ty()?
            }
            LandingPad => self.landing_pad(&mut inst)?,
            CatchPad | CleanupPad | CatchSwitch => self.pad(&mut inst)?,
            _ if opcode.is_terminator() => self.terminator(&mut inst).map(|()| TypeId::VOID)?,
            _ => self.operation(&mut inst, start)?,
        };
        if inst.flags.intersects(Flags::FAST_MATH) && opcode != FCmp {
            self.require(self.holds_floats(inst.ty), start, "fast-math flags need a floating-point result")?;
        }
        Ok(inst)
    }

    fn unknown_instruction(&mut self, tail: Flags) -> Stop {
        let help = match self.token.kind {
            _ if !tail.is_empty() => return self.expected("`call`"),
            TokenKind::Label | TokenKind::Punct(b'}') => {
                Some("every block ends in a terminator, such as `ret` or `br`".into())
            }
            _ if matches!(self.word(), b"define" | b"declare") => {
                Some("the function above lacks its closing `}`".into())
            }
            _ => did_you_mean(self.bytes(), Opcode::ALL.iter().map(|opcode| opcode.word())),
        };
        self.expected_with_help("an instruction", help)
    }

    fn holds_floats(&self, mut ty: TypeId) -> bool {
        let types = &self.ctx.types;
        while let Type::Array { .. } | Type::Vector { .. } | Type::Struct { .. } = types[ty]
            && let Some(part) = types.parts(ty).next()
        {
            ty = part;
        }
        types.float_bits(ty).is_some()
    }

    /// Pushes `i32 %x`, and gives its type.
    pub(super) fn operand(&mut self) -> Step<TypeId> {
        let ty = self.ty()?;
        self.operand_of(ty).map(|()| ty)
    }

    /// Pushes the `%x` of `i32 %x`.
    pub(super) fn operand_of(&mut self, ty: TypeId) -> Step {
        self.value(ty).map(|value| self.function.operands.push(value))
    }

    /// Pushes `label %block`.
    pub(super) fn label(&mut self) -> Step {
        self.keyword("label")?;
        self.operand_of(TypeId::LABEL)
    }

    /// Pushes `[label %a, label %b]`.
    pub(super) fn labels(&mut self) -> Step {
        self.punct(b'[')?;
        self.list(b']', Self::label)
    }

    /// An instruction that also has a constant form: `add i32 %a, %b`, `zext i8 %c to i32` and so on.
    fn operation(&mut self, inst: &mut Inst, start: Span) -> Step<TypeId> {
        let opcode = inst.opcode;
        inst.detail = self.predicate(opcode)?;
        let mut written = TypeId::VOID;
        if opcode == Opcode::GetElementPtr {
            written = self.ty()?;
            inst.detail = Detail::Type(written);
            self.punct(b',')?;
        }
        let first = self.operand()?;
        if opcode.is_cast() {
            self.keyword("to")?;
            written = self.ty()?;
        } else if opcode.is_binary() || inst.detail != Detail::None && opcode != Opcode::GetElementPtr {
            self.punct(b',')?;
            self.operand_of(first)?;
        } else {
            while self.eat_operand_comma() {
                let takes_index = self.function.operands.len() >= opcode.first_index();
                let value =
                    if takes_index { Value::Const(self.member_index()?) } else { self.typed_value()? };
                self.function.operands.push(value);
            }
        }
        let operands = std::mem::take(&mut self.function.operands);
        let ty = self.result_type(self.since(start), opcode, written, &operands);
        self.function.operands = operands;
        ty
    }

    /// `i32 [ 0, %entry ], [ %next, %loop ]`
    fn phi(&mut self) -> Step<TypeId> {
        let ty = self.parameter_type()?;
        let mut more = self.at(b'[');
        while more {
            self.punct(b'[')?;
            self.operand_of(ty)?;
            self.punct(b',')?;
            self.operand_of(TypeId::LABEL)?;
            self.punct(b']')?;
            more = self.eat_operand_comma();
        }
        Ok(ty)
    }

    fn terminator(&mut self, inst: &mut Inst) -> Step {
        let start = self.token.span;
        match inst.opcode {
            Opcode::Ret => {
                let ty = self.type_or_void()?;
                if ty != TypeId::VOID {
                    self.operand_of(ty)?;
                }
                let signature = self.function.current.and_then(|(_, ty)| self.ctx.types.signature(ty));
                self.check_type(self.since(start), ty, signature.map_or(ty, |signature| signature.result))
            }
            Opcode::Br if self.word() == b"label" => self.label(),
            Opcode::Br => {
                let condition = self.operand()?;
                self.check_type(self.since(start), condition, TypeId::I1)?;
                (0..2).try_for_each(|_| self.punct(b',').and_then(|()| self.label()))
            }
            Opcode::Switch => self.switch(),
            Opcode::IndirectBr => {
                self.pointer_operand()?;
                self.punct(b',')?;
                self.labels()
            }
            Opcode::Resume => self.operand().map(drop),
            Opcode::CleanupRet | Opcode::CatchRet => {
                self.keyword("from")?;
                self.operand_of(TypeId::TOKEN)?;
                if inst.opcode == Opcode::CleanupRet {
                    return self.unwind_destination(inst);
                }
                self.keyword("to")?;
                self.label()
            }
            _ => Ok(()),
        }
    }

    /// `i32 %x, label %default [ i32 0, label %zero ]`
    fn switch(&mut self) -> Step {
        let start = self.token.span;
        let ty = self.operand()?;
        self.require(self.ctx.types.int_bits(ty).is_some(), self.since(start), "`switch` needs an integer")?;
        self.punct(b',')?;
        self.label()?;
        self.punct(b'[')?;
        let mut cases = foldhash::HashSet::default();
        while !self.eat(b']') {
            let start = self.token.span;
            let case = self.typed_constant()?;
            self.check_type(self.since(start), self.ctx.const_type(case), ty)?;
            let is_number = !matches!(self.ctx.consts[case].kind, ConstKind::Special(_));
            self.require(is_number, self.since(start), "a case of a `switch` must be a number")?;
            self.require(cases.insert(case), self.since(start), "this `switch` has that case already")?;
            self.function.operands.push(Value::Const(case));
            self.punct(b',')?;
            self.label()?;
        }
        Ok(())
    }

    /// `unwind to caller` or `unwind label %cleanup`
    fn unwind_destination(&mut self, inst: &mut Inst) -> Step {
        self.keyword("unwind")?;
        if self.eat_word("to") {
            return self.keyword("caller");
        }
        inst.flags |= Flags::UNWIND;
        self.label()
    }

    /// `{ ptr, i32 } cleanup catch ptr @type filter [0 x ptr] zeroinitializer`
    fn landing_pad(&mut self, inst: &mut Inst) -> Step<TypeId> {
        let ty = self.ty()?;
        inst.flags = self.flags(Flags::CLEANUP);
        while let word @ (b"catch" | b"filter") = self.word() {
            let start = self.token.span;
            self.advance();
            let clause = self.typed_constant()?;
            let is_array = matches!(self.ctx.types[self.ctx.const_type(clause)], Type::Array { .. });
            self.require(
                is_array == (word == b"filter"),
                self.since(start),
                "`filter` takes an array, and `catch` does not",
            )?;
            self.function.operands.push(Value::Const(clause));
        }
        Ok(ty)
    }

    /// `within %parent [ptr null, i32 64]`, or for `catchswitch`, `within none [label %a] unwind to caller`
    fn pad(&mut self, inst: &mut Inst) -> Step<TypeId> {
        self.keyword("within")?;
        self.operand_of(TypeId::TOKEN)?;
        if inst.opcode == Opcode::CatchSwitch {
            self.labels()?;
            self.unwind_destination(inst)?;
        } else {
            self.punct(b'[')?;
            self.list(b']', |parser| parser.ty().and_then(|ty| parser.argument(ty)))?;
        }
        Ok(TypeId::TOKEN)
    }
}
