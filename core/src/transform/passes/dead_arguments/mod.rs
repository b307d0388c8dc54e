//! `deadargelim`: removes the arguments and results that nothing needs. LLVM builds a new function
//! for each changed signature; here the function keeps its id, and only shows the effects of that.

mod callers;
mod liveness;
mod rewrite;
mod signature;

use cranelift_entity::EntitySet;

use super::Env;
use super::references::References;
use super::replace::drop_from_metadata;
use crate::ir::{AttrKind, Body, Context, Flags, GlobalId, Module};
use crate::transform::trace::PassLimit;
use liveness::Liveness;
use signature::Change;

pub(super) fn run(env: &mut Env, module: &Module) {
    let mut references = References::of(env.ctx, module);

    let fixed = module.functions.iter().filter(|&&function| has_dead_varargs(env.ctx, &references, function));
    let fixed: Vec<GlobalId> = fixed.copied().collect();
    let changes: Vec<Change> =
        fixed.into_iter().filter_map(|function| Change::without_varargs(env.ctx, function)).collect();
    rewrite::apply(env, module, &mut references, &changes);

    let liveness = Liveness::of(env.ctx, module, &references);
    let open = module.functions.iter().filter(|&&function| !liveness.frozen.contains(function));
    for &function in open.clone().filter(|&&function| liveness.keeps_long_result(env.ctx, function)) {
        env.trace.meet_limit(PassLimit::ResultMembers, function);
    }
    let changes: Vec<Change> =
        open.filter_map(|&function| Change::without_dead_values(env.ctx, function, &liveness)).collect();
    rewrite::apply(env, module, &mut references, &changes);
    let mut replaced = EntitySet::new();
    replaced.extend(changes.iter().map(|change| change.function));
    drop_from_metadata(env, module, &replaced);

    callers::blank_unused_arguments(env, module, &references, &liveness.frozen);
}

/// Whether a function is variadic, never looks at the extra arguments, and has no unknown caller.
fn has_dead_varargs(ctx: &Context, references: &References, function: GlobalId) -> bool {
    let global = &ctx.globals[function];
    let starts_varargs = |body: &Body, inst| {
        let callee = ctx.called_global(body, inst);
        callee.is_some_and(|callee| ctx.syms[ctx.globals[callee].name].starts_with(b"llvm.va_start"))
    };
    ctx.is_variadic(function)
        && is_private_to_module(ctx, references, function)
        && !has_musttail(ctx, references, function)
        && global.body().is_some_and(|body| !body.walk().any(|inst| starts_varargs(body, inst)))
}

/// Whether all its calls are known, and only the IR says how it takes its arguments.
fn is_private_to_module(ctx: &Context, references: &References, function: GlobalId) -> bool {
    ctx.globals[function].properties.linkage.is_local()
        && ctx.globals[function].body().is_some()
        && !references.address_taken.contains(function)
        && !ctx.function_has(function, AttrKind::Naked)
}

/// Whether it makes or receives a `musttail` call, whose two sides must keep one signature.
fn has_musttail(ctx: &Context, references: &References, function: GlobalId) -> bool {
    let is_musttail = |body: &Body, inst| body.insts[inst].flags.contains(Flags::MUSTTAIL);
    let makes =
        ctx.globals[function].body().is_some_and(|body| body.walk().any(|inst| is_musttail(body, inst)));
    let mut calls = references.calls[function].iter();
    makes
        || calls.any(|&(caller, call)| ctx.globals[caller].body().is_some_and(|body| is_musttail(body, call)))
}
