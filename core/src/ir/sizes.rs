//! The sizes of variables and their types, as LLVM's verifier finds them.

use super::{Chains, Context, Key, Kind, MdId};

#[derive(Default)]
pub(crate) struct Sizes(Chains<MdId>);

impl Sizes {
    /// In bits. `None` if the type does not say.
    pub(crate) fn of(&mut self, ctx: &Context, variable: MdId) -> Option<u64> {
        Some(ctx.bits(self.sized_type(ctx, variable)?, Key::Size)).filter(|&bits| bits != 0)
    }

    /// The type that gives a variable its size: its own, past any typedefs and qualifiers.
    pub(crate) fn sized_type(&mut self, ctx: &Context, variable: MdId) -> Option<MdId> {
        let is_sizeless = |ty| ctx.meta.kind(ty) == Kind::DerivedType && ctx.bits(ty, Key::Size) == 0;
        let base = |ty| ctx.meta.child(ty, Key::BaseType).filter(|_| is_sizeless(ty));
        self.0.end(ctx.meta.child(variable, Key::Type)?, base).ok()
    }
}

impl Context {
    /// A type's size or offset, which is written as a number or as a constant. It is 0 if it is neither.
    pub(crate) fn bits(&self, ty: MdId, key: Key) -> u64 {
        match self.meta.get(ty, key).as_const() {
            Some(constant) => self.consts.as_int(constant).unwrap_or(0) as u64,
            None => self.meta.number(ty, key),
        }
    }
}
