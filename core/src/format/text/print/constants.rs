//! Constants.

use super::Printer;
use super::decimal::decimal;
use crate::ir::{ConstId, ConstKind, Detail, GlobalId, InRange, Opcode, Primitive, Type, TypeId, Wrapper};

impl Printer<'_> {
    /// `i32 7`
    pub(super) fn typed_constant(&mut self, id: ConstId) {
        self.ty(self.ctx.const_type(id));
        self.text(" ");
        self.constant(id);
    }

    /// `@name`
    pub(crate) fn global_name(&mut self, global: GlobalId) {
        self.text("@");
        self.name(self.ctx.globals[global].name, |printer| printer.numbering.globals.get(global));
    }

    /// The `7` of `i32 7`.
    pub(crate) fn constant(&mut self, id: ConstId) {
        let (ty, operands) = (self.ctx.const_type(id), self.ctx.consts.operands(id));
        match self.ctx.consts[id].kind {
            ConstKind::Int(value) if ty == TypeId::I1 => self.text(if value == 0 { "false" } else { "true" }),
            ConstKind::Int(value) => self.number(value),
            ConstKind::WideInt(digits) => self.out.extend_from_slice(&self.ctx.syms[digits]),
            ConstKind::Float { high, low } => self.float(ty, high, low),
            ConstKind::Special(special) => self.text(special.word()),
            ConstKind::Global(global) => self.global_name(global),
            ConstKind::Bytes(bytes) => {
                self.text("c");
                self.string(bytes);
            }
            ConstKind::Aggregate => match self.ctx.types.unnamed(ty) {
                Type::Struct { packed, .. } => self.braced(packed, operands, Self::typed_constant),
                Type::Vector { .. } => self.constant_list("<", operands, ">"),
                _ => self.constant_list("[", operands, "]"),
            },
            ConstKind::Wrapper(wrapper) => {
                self.word(wrapper.word());
                match wrapper {
                    Wrapper::Splat | Wrapper::PtrAuth => self.constant_list("(", operands, ")"),
                    Wrapper::DsoLocalEquivalent | Wrapper::NoCfi => self.constant(operands[0]),
                }
            }
            ConstKind::BlockAddress(block) => {
                self.text("blockaddress(");
                self.constant(operands[0]);
                self.text(", ");
                self.block_of(self.ctx.consts.as_global(operands[0]), block);
                self.text(")");
            }
            ConstKind::Expression { opcode, flags, detail, in_range } => {
                self.text(opcode.word());
                self.flags(flags);
                self.expression_operands(opcode, detail, in_range, operands);
                if opcode.is_cast() {
                    self.text(" to ");
                    self.ty(ty);
                }
                self.text(")");
            }
            ConstKind::InlineAsm { text, constraints, flags } => {
                self.text("asm");
                self.flags(flags);
                self.text(" ");
                self.commas([text, constraints], Self::string);
            }
        }
    }

    fn constant_list(&mut self, open: &str, members: &[ConstId], close: &str) {
        self.text(open);
        self.commas(members.iter().copied(), Self::typed_constant);
        self.text(close);
    }

    fn expression_operands(
        &mut self,
        opcode: Opcode,
        detail: Detail,
        in_range: InRange,
        operands: &[ConstId],
    ) {
        if let Detail::Predicate(predicate) = detail {
            self.then(predicate.word());
        }
        if let InRange::Offsets(offsets) = in_range {
            self.text(" inrange(");
            self.commas(self.ctx.consts.lists[offsets].iter().copied(), Self::constant);
            self.text(")");
        }
        self.text(" (");
        if let Detail::Type(source) = detail {
            self.ty(source);
            self.text(", ");
        }
        self.commas(operands.iter().enumerate(), |printer, (position, &operand)| {
            if in_range == InRange::Operand(position as u32) {
                printer.word("inrange");
            }
            if position >= opcode.first_index() {
                printer.member_index(operand)
            } else {
                printer.typed_constant(operand)
            }
        });
    }

    pub(super) fn member_index(&mut self, index: ConstId) {
        self.number(self.ctx.consts.as_int(index).unwrap_or(0) as u32);
    }

    fn float(&mut self, ty: TypeId, high: u64, low: u64) {
        match self.ctx.types[ty] {
            Type::Primitive(Primitive::Half) => self.display(format_args!("0xH{low:04X}")),
            Type::Primitive(Primitive::BFloat) => self.display(format_args!("0xR{low:04X}")),
            Type::Primitive(Primitive::X86Fp80) => self.display(format_args!("0xK{high:04X}{low:016X}")),
            Type::Primitive(Primitive::Fp128) => self.display(format_args!("0xL{high:016X}{low:016X}")),
            Type::Primitive(Primitive::PpcFp128) => self.display(format_args!("0xM{high:016X}{low:016X}")),
            _ => match decimal(f64::from_bits(low)) {
                Some(decimal) => self.text(&decimal),
                None => self.display(format_args!("0x{low:X}")),
            },
        }
    }
}
