//! Constants, hash-consed. Each has its operands in one list, so that a walk needs no case for
//! each kind.

use std::hash::{Hash, Hasher};
use std::ops::Index;

use cranelift_entity::{EntityRef, entity_impl};

use super::intern::Lists;
use super::{BlockId, Context, Detail, Flags, GlobalId, Opcode, Sym, Type, TypeId, keywords};
use crate::hashing::IndexSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConstId(u32);
entity_impl!(ConstId);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ConstList(u32);
entity_impl!(ConstList);

keywords! {
    /// The constants that are written as one word.
    pub(crate) enum Special {
        Null = b"null", None = b"none", Zero = b"zeroinitializer", Undef = b"undef", Poison = b"poison",
    }
}

keywords! {
    /// The constants that are a word followed by their operands.
    pub(crate) enum Wrapper {
        Splat = b"splat", PtrAuth = b"ptrauth",
        DsoLocalEquivalent = b"dso_local_equivalent", NoCfi = b"no_cfi",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ConstKind {
    /// Sign-extended from the type's width, so `true` is -1.
    Int(i64),
    /// An integer outside `i64`, in signed decimal.
    WideInt(Sym),
    /// The bits in the order they are written in hexadecimal. A `float` has those of the equal
    /// `double`, and formats up to 64 bits leave `high` zero.
    Float {
        high: u64,
        low: u64,
    },
    Special(Special),
    /// An array of `i8`.
    Bytes(Sym),
    /// An array, struct or vector of the operands.
    Aggregate,
    Wrapper(Wrapper),
    Global(GlobalId),
    /// A block of the function that is the one operand.
    BlockAddress(BlockId),
    /// Operands and detail are those of the instruction with this opcode.
    Expression {
        opcode: Opcode,
        flags: Flags,
        detail: Detail,
        in_range: InRange,
    },
    InlineAsm {
        text: Sym,
        constraints: Sym,
        flags: Flags,
    },
}

/// The `inrange` mark of a constant `getelementptr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum InRange {
    Anywhere,
    /// Up to LLVM 18: in front of the operand at this position.
    Operand(u32),
    /// From LLVM 19: two byte offsets.
    Offsets(ConstList),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Constant {
    /// Unused for a global, whose address can be taken before its type is known.
    ty: TypeId,
    pub(crate) kind: ConstKind,
    operands: ConstList,
}

#[derive(Clone, Default)]
pub(crate) struct Constants {
    all: IndexSet<Constant>,
    pub(crate) lists: Lists<ConstList, ConstId>,
}

impl Hash for Constants {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { all, lists } = self;
        (all.as_slice(), lists).hash(state);
    }
}

impl Index<ConstId> for Constants {
    type Output = Constant;

    #[inline]
    fn index(&self, id: ConstId) -> &Constant {
        &self.all[id.index()]
    }
}

impl Constants {
    pub(crate) fn intern(&mut self, ty: TypeId, kind: ConstKind, operands: &[ConstId]) -> ConstId {
        let operands = self.lists.intern(operands);
        ConstId::new(self.all.insert_full(Constant { ty, kind, operands }).0)
    }

    pub(crate) fn special(&mut self, ty: TypeId, special: Special) -> ConstId {
        self.intern(ty, ConstKind::Special(special), &[])
    }

    pub(crate) fn operands(&self, id: ConstId) -> &[ConstId] {
        &self.lists[self[id].operands]
    }

    pub(crate) fn as_int(&self, id: ConstId) -> Option<i64> {
        match self[id].kind {
            ConstKind::Int(value) => Some(value),
            _ => None,
        }
    }

    pub(crate) fn as_global(&self, id: ConstId) -> Option<GlobalId> {
        match self[id].kind {
            ConstKind::Global(global) => Some(global),
            _ => None,
        }
    }

    pub(crate) fn is_zero(&self, id: ConstId) -> bool {
        use {
            self::Special::{Null, Zero},
            ConstKind::*,
        };
        matches!(self[id].kind, Int(0) | Float { high: 0, low: 0 } | Special(Null | Zero))
    }

    pub(crate) fn is_undef_or_poison(&self, id: ConstId) -> bool {
        matches!(self[id].kind, ConstKind::Special(Special::Undef | Special::Poison))
    }
}

impl Context {
    #[inline]
    pub(crate) fn const_type(&self, id: ConstId) -> TypeId {
        match self.consts[id] {
            Constant { kind: ConstKind::Global(global), .. } => self.globals[global].address_type,
            Constant { ty, .. } => ty,
        }
    }

    /// `value`, wrapped to the width of the integer type `ty`.
    pub(crate) fn int(&mut self, ty: TypeId, value: i64) -> ConstId {
        let unused = 64 - self.types.int_bits(ty).map_or(64, |bits| bits.min(64));
        self.consts.intern(ty, ConstKind::Int(value << unused >> unused), &[])
    }

    pub(crate) fn zero(&mut self, ty: TypeId) -> ConstId {
        let kind = match self.types[ty] {
            Type::Int(_) => ConstKind::Int(0),
            Type::Pointer { .. } => ConstKind::Special(Special::Null),
            _ if self.types.float_bits(ty).is_some() => ConstKind::Float { high: 0, low: 0 },
            _ if ty == TypeId::TOKEN => ConstKind::Special(Special::None),
            _ => ConstKind::Special(Special::Zero),
        };
        self.consts.intern(ty, kind, &[])
    }

    /// An array, struct or vector, in the shortest of the forms that every release gives it.
    pub(crate) fn aggregate(&mut self, ty: TypeId, members: &[ConstId]) -> ConstId {
        if members.iter().all(|&member| self.consts.is_zero(member)) {
            return self.zero(ty);
        }
        for special in [Special::Undef, Special::Poison] {
            if members.iter().all(|&member| self.consts[member].kind == ConstKind::Special(special)) {
                return self.consts.special(ty, special);
            }
        }
        if let Type::Array { element: TypeId::I8, .. } = self.types[ty] {
            let byte = |&member| self.consts.as_int(member).map(|value| value as u8);
            if let Some(bytes) = members.iter().map(byte).collect::<Option<Vec<u8>>>() {
                return self.consts.intern(ty, ConstKind::Bytes(self.syms.intern(&bytes)), &[]);
            }
        }
        self.consts.intern(ty, ConstKind::Aggregate, members)
    }
}
