//! Replaces the arguments that a function ignores at its call sites, when its signature cannot change.

use cranelift_entity::EntitySet;

use crate::ir::{
    AttrKind, Context, Detail, GlobalId, Interposition, Linkage, Module, ParamAttrs, Special, Value,
};
use crate::transform::passes::Env;
use crate::transform::passes::references::References;
use crate::transform::release::Fix;
use crate::transform::trace::{Action, Edit};

/// With these, the call itself reads or writes through the argument.
const USED_BY_THE_CALL: [AttrKind; 4] =
    [AttrKind::SwiftError, AttrKind::ByVal, AttrKind::InAlloca, AttrKind::Preallocated];

/// With these, passing poison would be undefined behaviour.
const FORBID_POISON: [AttrKind; 3] =
    [AttrKind::NoUndef, AttrKind::Dereferenceable, AttrKind::DereferenceableOrNull];

pub(super) fn blank_unused_arguments(
    env: &mut Env,
    module: &Module,
    references: &References,
    frozen: &EntitySet<GlobalId>,
) {
    let interposition = Interposition::of(env.ctx, module);
    for &function in &module.functions {
        let (ctx, global) = (&*env.ctx, &env.ctx.globals[function]);
        // Another module's copy of such a function may still use the argument.
        let has_rival = interposition.applies_to(ctx, function)
            || matches!(
                global.properties.linkage,
                Linkage::WeakOdr | Linkage::LinkOnceOdr | Linkage::AvailableExternally
            )
            || ctx.function_has(function, AttrKind::NoBuiltin);
        let was_left_out = !global.properties.linkage.is_local()
            || ctx.is_variadic(function)
            || (frozen.contains(function) && env.behaviour.has(Fix::BlankAddressTakenArguments));
        if was_left_out
            && !has_rival
            && references.is_used(function)
            && !ctx.function_has(function, AttrKind::Naked)
        {
            let unused = unused_params(ctx, function);
            if !unused.is_empty() {
                blank_in_function(env, function, &unused);
                blank_in_calls(env, references, function, &unused);
            }
        }
    }
}

fn unused_params(ctx: &Context, function: GlobalId) -> Vec<usize> {
    let Some(function) = ctx.globals[function].function() else { return Vec::new() };
    let Some(body) = &function.body else { return Vec::new() };
    let mut used = EntitySet::new();
    for operand in body.walk().flat_map(|inst| body.operands(inst)) {
        if let Value::Local(local) = *operand {
            used.insert(local);
        }
    }
    let is_unused = |&position: &usize| {
        let attrs = ctx.attrs.param(function.header.attrs.params, position);
        !used.contains(body.params[position])
            && !USED_BY_THE_CALL.iter().any(|&kind| ctx.attrs.has(attrs, kind))
    };
    (0..body.params.len()).filter(is_unused).collect()
}

fn blank_in_function(env: &mut Env, function: GlobalId, unused: &[usize]) {
    env.edit(function, |editor| {
        for &position in unused {
            let param = editor.body.params[position];
            let is_marked = editor.has(Fix::UndefDeadValues);
            editor.record_on_users(param, |editor| {
                Edit::new(Action::ArgumentNotPassed { argument: editor.local(param), is_marked })
                    .under(Fix::UndefDeadValues)
            });
            if is_marked {
                let nothing = editor.no_value(editor.body.insts[param].ty, Fix::PoisonDeadValues);
                editor.replace(param, nothing);
            }
        }
    });
    let Some(old) = env.ctx.globals[function].function().map(|function| function.header.attrs.params) else {
        return;
    };
    let new = allowing_poison(env.ctx, old, unused);
    env.ctx.globals[function]
        .function_mut()
        .into_iter()
        .for_each(|function| function.header.attrs.params = new);
}

fn blank_in_calls(env: &mut Env, references: &References, function: GlobalId, unused: &[usize]) {
    let special = if env.behaviour.has(Fix::PoisonDeadValues) { Special::Poison } else { Special::Undef };
    for &(caller, inst) in &references.calls[function] {
        env.ctx.with_body(caller, |ctx, body| {
            let Detail::Call(call) = body.insts[inst].detail else { return };
            for &position in unused {
                let Some(&argument) = body.arguments(inst).get(position) else { continue };
                let ty = ctx.value_type(body, argument);
                body.operands_mut(inst)[position] = Value::Const(ctx.consts.special(ty, special));
            }
            body.calls[call].attrs.params = allowing_poison(ctx, body.calls[call].attrs.params, unused);
        });
    }
}

fn allowing_poison(ctx: &mut Context, params: ParamAttrs, positions: &[usize]) -> ParamAttrs {
    let mut sets = ctx.attrs.params(params).to_vec();
    for &position in positions {
        if let Some(set) = sets.get_mut(position) {
            *set = ctx.attrs_without(*set, &FORBID_POISON);
        }
    }
    ctx.attrs.intern_params(&sets)
}
