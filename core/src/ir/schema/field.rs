//! The description of one field, which is one row of the schema, and the helpers with which the table is
//! written.

use super::{Key, RecordPlace};
use crate::ir::dwarf::Vocabulary;
use crate::ir::{Md, Spelling};

#[derive(Clone, Copy)]
pub struct Field {
    pub key: Key,
    pub(crate) ty: FieldType,
    pub(crate) print_rule: PrintRule,
    /// Whether leaving it out is an error in every release.
    pub(crate) required: bool,
    /// Whether `null` is an error.
    pub(crate) non_null: bool,
    pub(crate) default: Md,
    pub(crate) era: Era,
    /// The field whose slot holds the value: this one, unless it is an old spelling.
    pub(crate) stored_as: Key,
    /// For an old spelling of some bits of `spFlags`, those bits.
    pub(crate) mask: Option<u64>,
    pub(crate) record: RecordPlace,
    /// LLVM's operand position, which decides the order of numbering and mapping.
    pub(super) operand: u8,
}

#[derive(Clone, Copy)]
pub(crate) enum FieldType {
    /// Any metadata.
    Node,
    String,
    Bool,
    /// With the given number of bits.
    Unsigned(u32),
    Signed(u32),
    /// An integer of any size.
    Wide,
    UnsignedOrNode,
    SignedOrNode,
    Enum(&'static Vocabulary),
    Flags(&'static Vocabulary),
}

/// When a field is printed. Except under `IfWritten`, zero, false and "" are stored as null.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PrintRule {
    UnlessDefault,
    Always,
    /// Zero and absent are different values.
    IfWritten,
    /// Unless zero in a subprogram that is not virtual.
    IfVirtual,
}

/// The releases' spelling that a field belongs to, such as `variables:` or `retainedNodes:`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Era {
    Any,
    SeparateFlags,
    CombinedFlags,
    Variables,
    RetainedNodes,
}

impl Era {
    pub(crate) fn suits(self, spelling: Spelling) -> bool {
        match self {
            Self::Any => true,
            Self::SeparateFlags => spelling.separate_subprogram_flags,
            Self::CombinedFlags => !spelling.separate_subprogram_flags,
            Self::Variables => spelling.variables_field,
            Self::RetainedNodes => !spelling.variables_field,
        }
    }
}

/// Sorts after every operand position.
pub(super) const NO_OPERAND: u8 = 31;
/// Sorts last, so that the slots that uniquing compares are the first ones.
pub(super) const NOT_COMPARED: u8 = 32;

pub(super) const fn scalar(key: Key, ty: FieldType) -> Field {
    operand(key, ty, NO_OPERAND)
}

pub(super) const fn operand(key: Key, ty: FieldType, operand: u8) -> Field {
    Field {
        key,
        ty,
        print_rule: PrintRule::UnlessDefault,
        required: false,
        non_null: false,
        default: Md::NULL,
        era: Era::Any,
        stored_as: key,
        mask: None,
        record: RecordPlace::NONE,
        operand,
    }
}

pub(super) const fn node(key: Key, position: u8) -> Field {
    operand(key, FieldType::Node, position)
}

/// An array bound: a number, a variable or an expression.
pub(super) const fn bound(key: Key, position: u8) -> Field {
    operand(key, FieldType::SignedOrNode, position).if_written()
}

pub(super) const fn string(key: Key) -> Field {
    scalar(key, FieldType::String)
}

pub(super) const fn boolean(key: Key) -> Field {
    scalar(key, FieldType::Bool)
}

pub(super) const fn uint(key: Key, bits: u32) -> Field {
    scalar(key, FieldType::Unsigned(bits))
}

pub(super) const fn one_of(key: Key, vocabulary: &'static Vocabulary) -> Field {
    scalar(key, FieldType::Enum(vocabulary))
}

impl Field {
    pub(crate) const fn has_slot(&self) -> bool {
        self.key as u8 == self.stored_as as u8
    }

    pub(super) const fn always(self) -> Self {
        Self { print_rule: PrintRule::Always, ..self }
    }

    pub(super) const fn if_written(self) -> Self {
        Self { print_rule: PrintRule::IfWritten, ..self }
    }

    pub(super) const fn if_virtual(self) -> Self {
        Self { print_rule: PrintRule::IfVirtual, ..self }
    }

    pub(super) const fn required(self) -> Self {
        Self { required: true, ..self.always() }
    }

    pub(super) const fn non_null(self) -> Self {
        Self { non_null: true, ..self.required() }
    }

    /// Marks a field that LLVM ignores in uniquing: of two nodes that differ only here, it keeps the first.
    pub(super) const fn not_compared(self) -> Self {
        Self { operand: NOT_COMPARED, ..self }
    }

    pub(super) const fn default(self, value: u64) -> Self {
        Self { default: Md::small_int(value as u16), ..self }
    }

    pub(super) const fn era(self, era: Era) -> Self {
        Self { era, ..self }
    }

    pub(super) const fn old_name_of(self, stored_as: Key, era: Era) -> Self {
        Self { stored_as, era, ..self }
    }

    pub(super) const fn subprogram_bits(self, mask: u64) -> Self {
        Self { mask: Some(mask), ..self.old_name_of(Key::SpFlags, Era::SeparateFlags) }
    }
}
