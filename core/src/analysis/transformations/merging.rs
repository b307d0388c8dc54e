//! Recognises merged functions: those that now forward to another function, are an alias of it, or were
//! deleted after their callers were redirected to it.

use foldhash::{HashMap, HashSet};

use crate::analysis::diff::{Diff, Entity};
use crate::analysis::matching::{Positions, content};
use crate::hashing::{grouped, hash, hash_all};
use crate::ir::{Body, Context, Definition, GlobalId, Opcode, Value};

/// Maps each merged function of the input to the function of the result that it was merged into.
pub(super) fn merges(diff: &Diff, positions: &mut [Positions; 2]) -> HashMap<Entity, GlobalId> {
    let (left, right) = (&*diff.before.ctx, &*diff.after.ctx);
    let mut handovers = [forwarded(diff), aliased(diff), redirected(diff, positions)].concat();
    // A function that called the other all along has only been inlined or simplified.
    handovers.retain(|&(function, into)| {
        let (body, origin) = (left.globals[function].body(), diff.globals.origin(into));
        let calls_it = |body: &Body| body.walk().any(|inst| left.called_global(body, inst) == origin);
        right.globals[into].body().is_some()
            && !(origin.is_some_and(|origin| origin != function) && body.is_some_and(calls_it))
    });
    let shape_of = |function: GlobalId| left.globals[function].body().map(|body| shape(left, body));
    let mut merges = HashMap::default();
    for (into, mut functions) in grouped(handovers, |handover| handover.1) {
        let origin = diff.globals.origin(into).filter(|_| !diff.globals.is_extra(into));
        match origin.map(shape_of) {
            Some(kept) => {
                functions.retain(|&(function, _)| Some(function) != origin && shape_of(function) == kept)
            }
            // A single function that forwards to a new one has been renamed or wrapped, not merged.
            None if functions.len() < 2 => continue,
            None => {}
        }
        merges.extend(functions.into_iter().map(|(function, _)| (Entity::Global(function), into)));
    }
    follow_calls(diff, &mut merges);
    merges
}

/// A deleted function may have been called only from merged functions. Their calls, taken in the same order,
/// show what it was merged into.
fn follow_calls(diff: &Diff, merges: &mut HashMap<Entity, GlobalId>) {
    let (left, right) = (&*diff.before.ctx, &*diff.after.ctx);
    let callees = |ctx: &Context, function: GlobalId| -> Vec<Option<GlobalId>> {
        let Some(body) = ctx.globals[function].body() else { return Vec::new() };
        let calls = body
            .walk()
            .filter(|&inst| body.insts[inst].opcode.is_call() && ctx.debug_use(body, inst).is_none());
        calls.map(|inst| ctx.called_global(body, inst)).collect()
    };
    let (mut work, mut tried) = (diff.before.module.functions.clone(), HashSet::default());
    while let Some(function) = work.pop() {
        let Some(&into) = merges.get(&Entity::Global(function)) else { continue };
        for (old, new) in callees(left, function)
            .into_iter()
            .zip(callees(right, into))
            .filter_map(|(old, new)| old.zip(new))
        {
            let shape_of = |function: GlobalId| left.globals[function].body().map(|body| shape(left, body));
            if is_gone(diff, old)
                && !merges.contains_key(&Entity::Global(old))
                && tried.insert(old)
                && diff.globals.origin(new).is_some_and(|origin| shape_of(origin) == shape_of(old))
            {
                merges.insert(Entity::Global(old), new);
                work.push(old);
            }
        }
    }
}

/// A hash of a function's code that leaves out its names, its metadata, and which defined functions it calls.
pub(super) fn shape(ctx: &Context, body: &Body) -> u64 {
    let is_defined = |id| ctx.consts.as_global(id).is_some_and(|global| ctx.globals[global].body().is_some());
    let constant = |operand: &Value| {
        operand.as_const().filter(|&id| !is_defined(id)).map_or(0, |id| content::constant(ctx, id))
    };
    let code = body.walk().filter(|&inst| ctx.debug_use(body, inst).is_none());
    hash_all((), code.map(|inst| hash_all(body.insts[inst].opcode, body.operands(inst).iter().map(constant))))
}

/// The function that a body only passes its arguments on to.
fn forwardee(ctx: &Context, body: &Body) -> Option<GlobalId> {
    let mut work = body.walk().filter(|&inst| {
        let opcode = body.insts[inst].opcode;
        !(opcode.is_cast()
            || matches!(opcode, Opcode::Ret | Opcode::Unreachable)
            || ctx.debug_use(body, inst).is_some())
    });
    work.next().filter(|_| work.next().is_none()).and_then(|call| ctx.called_global(body, call))
}

fn forwarded(diff: &Diff) -> Vec<(GlobalId, GlobalId)> {
    let (left, right) = (&*diff.before.ctx, &*diff.after.ctx);
    let kept = diff.after.module.functions.iter().filter(|&&function| !diff.globals.is_extra(function));
    let handover = |&function: &GlobalId| {
        let [before, after] = diff.bodies(function)?;
        let into = forwardee(right, after)?;
        let was = forwardee(left, before).and_then(|callee| diff.globals.image(callee));
        // Its callee may have been merged, while it stayed as it was.
        let is_rewritten = shape(left, before) != shape(right, after);
        Some((diff.globals.origin(function)?, into)).filter(|_| is_rewritten && was != Some(into))
    };
    kept.filter_map(handover).collect()
}

fn aliased(diff: &Diff) -> Vec<(GlobalId, GlobalId)> {
    let right = &*diff.after.ctx;
    let target = |&alias: &GlobalId| {
        let global =
            Some(&right.globals[alias]).filter(|global| matches!(global.definition, Definition::Alias(_)))?;
        Some((diff.after.name(Entity::Global(alias)), right.consts.as_global(global.operands().next()?)?))
    };
    let aliases: HashMap<_, _> = diff.after.module.aliases.iter().filter_map(target).collect();
    let gone = diff.before.module.functions.iter().filter(|&&function| is_gone(diff, function));
    gone.filter_map(|&function| Some((function, *aliases.get(diff.before.name(Entity::Global(function)))?)))
        .collect()
}

fn is_gone(diff: &Diff, function: GlobalId) -> bool {
    diff.before.defines(function) && diff.globals.image(function).is_none()
}

/// The deleted functions in whose place a caller now calls another function at the same source position.
fn redirected(diff: &Diff, [old, new]: &mut [Positions; 2]) -> Vec<(GlobalId, GlobalId)> {
    let (left, right) = (&*diff.before.ctx, &*diff.after.ctx);
    if !diff.before.module.functions.iter().any(|&function| is_gone(diff, function)) {
        return Vec::new();
    }
    let (mut found, mut handovers) = (HashSet::default(), Vec::new());
    for &caller in &diff.after.module.functions {
        let Some([before, after]) = diff.bodies(caller) else { continue };
        let calls = |ctx: &Context, body: &Body, positions: &mut Positions| {
            let call = |inst| {
                Some((
                    ctx.called_global(body, inst)?,
                    positions.in_function(body.insts[inst].location.as_node()?),
                ))
            };
            grouped(body.walk().filter_map(call), |call| hash(call.1))
        };
        let now = calls(right, after, new);
        for (position, had) in calls(left, before, old) {
            let has = now.get(&position).filter(|has| has.len() == had.len());
            for (&(function, _), &(into, _)) in had.iter().zip(has.into_iter().flatten()) {
                if is_gone(diff, function) && found.insert(function) {
                    handovers.push((function, into));
                }
            }
        }
    }
    handovers
}
