//! The new signature of a function, and the attributes that go with it.

use super::liveness::{Liveness, member_count};
use crate::ir::{AttrKey, AttrKind, AttrList, AttrSet, Context, GlobalId, Type, TypeId};

pub(super) struct Change {
    pub(crate) function: GlobalId,
    pub(crate) new_type: TypeId,
    pub(crate) old_result: TypeId,
    pub(crate) new_result: TypeId,
    /// Whether each parameter stays.
    pub(crate) kept_params: Vec<bool>,
    /// The old position and the type of each member of the result that stays.
    pub(crate) kept_members: Vec<(usize, TypeId)>,
    /// The change is only that the `...` goes.
    pub(crate) drops_varargs: bool,
}

impl Change {
    pub(crate) fn without_varargs(ctx: &mut Context, function: GlobalId) -> Option<Self> {
        let old = ctx.types.signature(ctx.globals[function].value_type)?;
        let params = ctx.types.lists[old.params].to_vec();
        Some(Self {
            function,
            new_type: ctx.types.function(old.result, &params, false),
            old_result: old.result,
            new_result: old.result,
            kept_params: vec![true; params.len()],
            kept_members: Vec::new(),
            drops_varargs: true,
        })
    }

    /// `None` if the type would stay the same.
    pub(crate) fn without_dead_values(
        ctx: &mut Context,
        function: GlobalId,
        liveness: &Liveness,
    ) -> Option<Self> {
        let (old_type, attrs) =
            (ctx.globals[function].value_type, ctx.globals[function].function()?.header.attrs);
        let old = ctx.types.signature(old_type)?;
        let old_params = &ctx.types.lists[old.params];
        let kept_params: Vec<bool> =
            (0..old_params.len()).map(|position| liveness.needs_argument(function, position)).collect();
        let params: Vec<TypeId> = kept(old_params, &kept_params).collect();

        // Code generation makes use of a `returned` argument even where nothing uses the result.
        let keeps_result = liveness.frozen_result.contains(function)
            || kept(ctx.attrs.params(attrs.params), &kept_params)
                .any(|set| ctx.attrs.has(set, AttrKind::Returned));
        let parts: Vec<TypeId> = match member_count(ctx, old.result) {
            Some(count) => {
                (0..count as u64).filter_map(|index| ctx.types.member(old.result, index)).collect()
            }
            None => vec![old.result],
        };
        let kept_members: Vec<(usize, TypeId)> = parts
            .into_iter()
            .enumerate()
            .filter(|&(part, _)| liveness.needs_result(function, part))
            .collect();
        let members: Vec<TypeId> = kept_members.iter().map(|member| member.1).collect();
        let new_result = match (&members[..], ctx.types.unnamed(old.result)) {
            _ if keeps_result => old.result,
            ([], _) => TypeId::VOID,
            (&[only], _) => only,
            (_, Type::Struct { packed, .. }) => ctx.types.structure(&members, packed),
            (&[element, ..], _) => ctx.types.intern(Type::Array { len: members.len() as u64, element }),
        };
        let new_type = ctx.types.function(new_result, &params, old.variadic);
        let old_result = old.result;
        (new_type != old_type).then_some(Self {
            function,
            new_type,
            old_result,
            new_result,
            kept_params,
            kept_members,
            drops_varargs: false,
        })
    }

    /// What stays of a list that has one item for each parameter or argument.
    pub(crate) fn keep<T: Copy>(&self, items: &[T]) -> Vec<T> {
        let extra = items.iter().skip(self.kept_params.len()).filter(|_| !self.drops_varargs);
        kept(items, &self.kept_params).chain(extra.copied()).collect()
    }

    /// The attributes of the function, or of a call of it, after the change.
    pub(crate) fn attrs(&self, ctx: &mut Context, old: AttrList) -> AttrList {
        let mut params: Vec<AttrSet> = self.keep(ctx.attrs.params(old.params));
        if self.new_result != self.old_result {
            params.iter_mut().for_each(|set| *set = ctx.attrs_without(*set, &[AttrKind::Returned]));
        }
        let mut result = ctx.attrs[old.result].to_vec();
        result.retain(|attribute| match attribute.key {
            AttrKey::Known(kind) => kind == AttrKind::InReg || self.new_result != TypeId::VOID,
            _ => true,
        });
        // `allocsize` names parameters by their position.
        let stale: &[AttrKind] = if self.drops_varargs { &[] } else { &[AttrKind::AllocSize] };
        AttrList {
            function: ctx.attrs_without(old.function, stale),
            result: ctx.attr_set(&mut result),
            params: ctx.attrs.intern_params(&params),
        }
    }
}

fn kept<T: Copy>(items: &[T], stays: &[bool]) -> impl Iterator<Item = T> {
    items.iter().zip(stays).filter(|(_, stays)| **stays).map(|(&item, _)| item)
}
