//! `strip-dead-debug-info`: removes the global variables that the module no longer has from their
//! compile units, and the units that nothing needs from `!llvm.dbg.cu`.

use cranelift_entity::EntitySet;

use super::Env;
use crate::ir::dwarf::OPERATIONS;
use crate::ir::{AttachKind, COMPILE_UNITS, Key, Kind, Md, MdId, Metadata, Module, expression};
use crate::transform::clone::Finder;
use crate::transform::release::Fix;
use crate::transform::trace::{Action, Edit};

pub(super) fn run(env: &mut Env, module: &mut Module) {
    let mut all = Finder::new(env.behaviour);
    all.module(env.ctx, module);
    let mut live_units = units_in_use(env, module, &all);
    let Env { ctx, trace, .. } = env;
    let attachments = module.variables.iter().flat_map(|&variable| &ctx.globals[variable].attachments);
    let mut attached = EntitySet::new();
    attached.extend(
        attachments.filter(|attachment| attachment.kind == AttachKind::DBG).map(|attachment| attachment.node),
    );

    let mut seen = EntitySet::new();
    for &unit in &all.units {
        let globals = ctx.meta.list(unit, Key::Globals).filter(|&global| seen.insert(global));
        let (live, dead): (Vec<MdId>, Vec<MdId>) =
            globals.partition(|&global| attached.contains(global) || is_constant(&ctx.meta, global));
        if !live.is_empty() {
            live_units.insert(unit);
        }
        if !dead.is_empty() {
            let list = ctx.meta.intern(Kind::Tuple, &live.into_iter().map(Md::from).collect::<Vec<_>>());
            ctx.meta.set(unit, Key::Globals, list.into());
        }
        for global in dead {
            trace.record(Edit::new(Action::DeadGlobalRemoved).about(global));
        }
    }
    let (live, dead): (Vec<MdId>, Vec<MdId>) = all.units.iter().partition(|&&unit| live_units.contains(unit));
    if !dead.is_empty() {
        *module.named_mut(ctx.syms.intern(COMPILE_UNITS.as_bytes())) = live;
    }
    for unit in dead {
        trace.record(Edit::new(Action::DeadUnitRemoved).about(unit));
    }
}

fn units_in_use(env: &Env, module: &Module, all: &Finder) -> EntitySet<MdId> {
    let (ctx, mut units) = (&*env.ctx, EntitySet::new());
    if env.behaviour.has(Fix::FindUnitsFromCode) {
        let mut reached = Finder::new(env.behaviour);
        for &function in &module.functions {
            ctx.subprogram(function)
                .into_iter()
                .for_each(|subprogram| reached.subprogram(&ctx.meta, subprogram));
            ctx.globals[function].body().into_iter().for_each(|body| reached.body(ctx, body));
        }
        units.extend(reached.units);
    } else {
        units.extend(all.subprograms.iter().filter_map(|&subprogram| ctx.meta.child(subprogram, Key::Unit)));
    }
    units
}

/// Whether a `DIGlobalVariableExpression` gives the value itself, and so needs no storage.
fn is_constant(meta: &Metadata, global: MdId) -> bool {
    const UNSIGNED: u64 = OPERATIONS.known("constu");
    const SIGNED: u64 = OPERATIONS.known("consts");
    let elements = meta.child(global, Key::Expr).and_then(|node| meta.expression(node)).unwrap_or_default();
    matches!(
        elements[..],
        [UNSIGNED | SIGNED, _]
            | [UNSIGNED | SIGNED, _, expression::STACK_VALUE]
            | [UNSIGNED | SIGNED, _, expression::STACK_VALUE, expression::FRAGMENT, _, _]
    )
}
