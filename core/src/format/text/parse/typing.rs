//! Checks of types, and their messages.

use cranelift_entity::SecondaryMap;

use super::{Parser, Step, Stop};
use crate::format::text::{Numbering, Printer, Span};
use crate::ir::{Opcode, Type, TypeId, Types, Value};

/// Which types are known to have a size.
pub(super) type Sized = SecondaryMap<TypeId, bool>;

impl Parser<'_> {
    pub(super) fn type_name(&self, ty: TypeId) -> String {
        let numbering = Numbering::default();
        format!("`{}`", Printer::new(self.ctx, &self.module, &numbering).snippet(|printer| printer.ty(ty)))
    }

    /// Reports that the text at `span` is not a value of type `ty`.
    #[cold]
    pub(super) fn unsuited(&mut self, span: Span, ty: TypeId) -> Stop {
        self.error(span, format!("{} is not a value of type {}", self.quote(span), self.type_name(ty)))
    }

    /// Checks that the thing at `span`, of type `actual`, can stand where `wanted` is needed.
    #[inline]
    pub(super) fn check_type(&mut self, span: Span, actual: TypeId, wanted: TypeId) -> Step {
        if self.ctx.types.agree(actual, wanted) { Ok(()) } else { Err(self.mismatch(span, actual, wanted)) }
    }

    #[cold]
    fn mismatch(&mut self, span: Span, actual: TypeId, wanted: TypeId) -> Stop {
        let (actual, wanted) = (self.type_name(actual), self.type_name(wanted));
        self.error(span, format!("{} has type {actual}, but {wanted} is needed", self.quote(span)))
    }

    pub(super) fn value_type(&self, value: Value) -> TypeId {
        self.ctx.value_type(&self.function.body, value)
    }

    /// Checks that a type has a size, as what is loaded, stored or allocated must.
    pub(super) fn check_sized(&mut self, span: Span, ty: TypeId) -> Step {
        if is_sized(&self.ctx.types, ty, &mut self.function.sized) {
            return Ok(());
        }
        self.opacity_errors.push(span);
        Err(self.error(span, format!("the type {} has no size", self.type_name(ty))))
    }

    /// [`Context::result_type`](crate::ir::Context::result_type), with an error at `span`.
    pub(super) fn result_type(
        &mut self,
        span: Span,
        opcode: Opcode,
        written: TypeId,
        operands: &[Value],
    ) -> Step<TypeId> {
        if opcode == Opcode::GetElementPtr && operands.len() > 1 {
            self.check_sized(span, written)?;
        }
        self.ctx.result_type(&self.function.body, opcode, written, operands).map_err(|rule| match *operands {
            [operand] if opcode.is_cast() => {
                let (from, to) = (self.type_name(self.value_type(operand)), self.type_name(written));
                self.error(span, format!("`{opcode}` cannot turn {from} into {to}"))
            }
            _ => self.error(span, format!("`{opcode}` {rule}")),
        })
    }
}

/// A struct whose body is yet to come has no size, in LLVM's parser too.
fn is_sized(types: &Types, ty: TypeId, known: &mut Sized) -> bool {
    if known[ty] {
        return true;
    }
    let (mut work, mut assumed) = (vec![ty], Vec::new());
    while let Some(part) = work.pop() {
        if std::mem::replace(&mut known[part], true) {
            continue;
        }
        assumed.push(part);
        let has_size = match types.unnamed(part) {
            Type::Array { .. } | Type::Struct { .. } => {
                work.extend(types.parts(part));
                // Scalable vectors have a size together only if they are all alike.
                let is_scalable = |member| types.lanes(member).is_some_and(|(_, scalable)| scalable);
                !types.parts(part).any(is_scalable) || types.parts(part).min() == types.parts(part).max()
            }
            Type::Named(_) | Type::Function(_) => false,
            _ => ![TypeId::VOID, TypeId::LABEL, TypeId::METADATA, TypeId::TOKEN].contains(&part),
        };
        if !has_size {
            assumed.into_iter().for_each(|part| known[part] = false);
            return false;
        }
    }
    true
}
