//! The operations in a `DIExpression`, whose slots are plain numbers.

use super::dwarf::OPERATIONS;
use super::{Kind, Md, MdId, Metadata};

pub(crate) const FRAGMENT: u64 = OPERATIONS.known("LLVM_fragment");
pub(crate) const CONVERT: u64 = OPERATIONS.known("LLVM_convert");
pub(crate) const ENTRY_VALUE: u64 = OPERATIONS.known("LLVM_entry_value");
pub(crate) const ARG: u64 = OPERATIONS.known("LLVM_arg");
pub(crate) const SIGNED_CONSTANT: u64 = OPERATIONS.known("consts");
pub(crate) const STACK_VALUE: u64 = OPERATIONS.known("stack_value");

/// One operation with its arguments, which are too few if the expression ends early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Operator<'a> {
    pub(crate) code: u64,
    pub(crate) arguments: &'a [u64],
}

pub(crate) fn operations(mut elements: &[u64]) -> impl Iterator<Item = Operator<'_>> + Clone {
    std::iter::from_fn(move || {
        let (&code, rest) = elements.split_first()?;
        let arguments;
        (arguments, elements) = rest.split_at(argument_count(code).unwrap_or(0).min(rest.len()));
        Some(Operator { code, arguments })
    })
}

/// How many arguments an operation takes, if LLVM allows it in an expression.
fn argument_count(code: u64) -> Option<usize> {
    Some(match OPERATIONS.name(code)? {
        "LLVM_fragment" | "LLVM_convert" | "LLVM_extract_bits_sext" | "LLVM_extract_bits_zext" | "bregx" => 2,
        "constu" | "consts" | "plus_uconst" | "deref_size" | "regx" | "LLVM_tag_offset"
        | "LLVM_entry_value" | "LLVM_arg" => 1,
        "deref"
        | "xderef"
        | "dup"
        | "over"
        | "swap"
        | "rot"
        | "abs"
        | "neg"
        | "not"
        | "and"
        | "or"
        | "xor"
        | "plus"
        | "minus"
        | "mul"
        | "div"
        | "mod"
        | "shl"
        | "shr"
        | "shra"
        | "eq"
        | "ne"
        | "lt"
        | "le"
        | "gt"
        | "ge"
        | "lit0"
        | "push_object_address"
        | "stack_value"
        | "LLVM_implicit_pointer" => 0,
        name if is_register(code) => usize::from(name.starts_with('b')),
        _ => return None,
    })
}

fn is_register(code: u64) -> bool {
    (const { OPERATIONS.known("reg0") }..=const { OPERATIONS.known("breg31") }).contains(&code)
}

/// LLVM 22's `DIExpression::isValid`. It prints an expression that fails as bare numbers.
pub(crate) fn is_valid(elements: &[u64]) -> bool {
    let mut rest = operations(elements).enumerate().peekable();
    while let Some((position, Operator { code, arguments })) = rest.next() {
        if argument_count(code) != Some(arguments.len()) {
            return false;
        }
        let next = rest.peek().map(|(_, operation)| operation.code);
        match code {
            FRAGMENT => return next.is_none(),
            ENTRY_VALUE => {
                return arguments == [1] && position == usize::from(elements.starts_with(&[ARG, 0]));
            }
            STACK_VALUE if next.is_some_and(|next| next != FRAGMENT) => return false,
            _ if elements == [const { OPERATIONS.known("swap") }] => return false,
            _ if is_register(code) => return true,
            _ => {}
        }
    }
    true
}

/// The offset and size in bits of the part of a variable that an expression describes.
pub(crate) fn fragment(elements: &[u64]) -> Option<(u64, u64)> {
    operations(elements).find_map(|operation| match operation {
        Operator { code: FRAGMENT, arguments: &[offset, size] } => Some((offset, size)),
        _ => None,
    })
}

impl Metadata {
    /// The numbers in an expression. `None` for another kind of node, or for an expression with an operation
    /// from a newer release.
    pub(crate) fn expression(&self, node: MdId) -> Option<Vec<u64>> {
        let slots = (self.kind(node) == Kind::Expression).then(|| self.slots(node))?;
        slots.iter().map(|&slot| self.as_int(slot).map(|value| value as u64)).collect()
    }

    pub(crate) fn intern_expression(&mut self, elements: &[u64]) -> MdId {
        let slots: Vec<Md> = elements.iter().map(|&element| self.int(element.into())).collect();
        self.intern(Kind::Expression, &slots)
    }
}
