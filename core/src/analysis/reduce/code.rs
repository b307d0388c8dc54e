//! The cuts that remove parts of a function's body.

use cranelift_entity::EntitySet;

use super::{Candidate, Places};
use crate::ir::{BlockId, Body, Context, Function, Inst, InstId, Key, Opcode, Special, TypeId, Value};

fn each_body(Candidate { ctx, module }: &mut Candidate, mut visit: impl FnMut(&mut Context, &mut Body)) {
    for &function in &module.functions {
        ctx.with_body(function, &mut visit);
    }
}

/// Replaces the uses of the `removed` instructions by `undef`, which every release reads.
fn forget(ctx: &mut Context, body: &mut Body, removed: &EntitySet<InstId>) {
    let types: Vec<TypeId> = body.insts.values().map(|inst| inst.ty).collect();
    let mut undefined = |local: InstId| ctx.consts.special(types[local.as_u32() as usize], Special::Undef);
    for inst in body.walk().collect::<Vec<_>>() {
        body.update_operands(inst, |value| match value {
            Value::Local(local) if removed.contains(local) => Value::Const(undefined(local)),
            Value::Wrapped(local) if removed.contains(local) => Value::Meta(undefined(local).into()),
            _ => value,
        });
    }
}

fn branch_targets(body: &Body) -> EntitySet<BlockId> {
    let mut targets = EntitySet::new();
    targets.extend(body.layout.iter().flat_map(|&block| body.successors(block)));
    targets
}

/// Removes all the instructions of one source line, which two modules are likely to have in common.
pub(super) fn source_lines(candidate: &mut Candidate, places: &mut Places) {
    remove_instructions(candidate, |ctx, inst| {
        places.take_named(inst.location.as_node().map(|location| ctx.meta.number(location, Key::Line)))
    });
}

pub(super) fn instructions(candidate: &mut Candidate, places: &mut Places) {
    remove_instructions(candidate, |_, _| places.take());
}

/// Removes instructions, except terminators and the pads that something unwinds to.
fn remove_instructions(candidate: &mut Candidate, mut goes: impl FnMut(&Context, &Inst) -> bool) {
    each_body(candidate, |ctx, body| {
        let (targets, mut removed) = (branch_targets(body), EntitySet::new());
        for &block in &body.layout {
            body.blocks[block].insts.retain(|&inst| {
                let opcode = body.insts[inst].opcode;
                let is_needed = opcode.is_terminator() || (opcode.is_pad() && targets.contains(block));
                is_needed || !(goes(ctx, &body.insts[inst]) && removed.insert(inst))
            });
        }
        forget(ctx, body, &removed);
    });
}

/// Replaces a terminator that has operands by `unreachable`.
pub(super) fn terminators(candidate: &mut Candidate, places: &mut Places) {
    each_body(candidate, |ctx, body| {
        let (mut ended, mut removed) = (EntitySet::new(), EntitySet::new());
        for block in body.layout.clone() {
            if let Some(last) =
                body.terminator(block).filter(|&last| !body.operands(last).is_empty() && places.take())
            {
                let end = Inst::new(Opcode::Unreachable, TypeId::VOID).located(body.insts[last].location);
                let end = body.insts.push(end);
                body.blocks[block].insts.pop();
                body.blocks[block].insts.push(end);
                ended.insert(block);
                removed.insert(last);
            }
        }
        for phi in body.walk().filter(|&inst| body.insts[inst].opcode == Opcode::Phi).collect::<Vec<_>>() {
            let edges = body
                .operands(phi)
                .chunks(2)
                .filter(|edge| edge[1].as_block().is_none_or(|from| !ended.contains(from)));
            body.set_operands(phi, &edges.flatten().copied().collect::<Vec<_>>());
        }
        forget(ctx, body, &removed);
    });
}

/// Appends a block that nothing branches to to the block before it, in place of that block's `unreachable`.
pub(super) fn blocks(candidate: &mut Candidate, places: &mut Places) {
    each_body(candidate, |_, body| {
        let (targets, mut hosts) = (branch_targets(body), foldhash::HashMap::default());
        for block in std::mem::take(&mut body.layout) {
            let is_open = |&host: &BlockId| {
                body.terminator(host).is_some_and(|last| body.insts[last].opcode == Opcode::Unreachable)
            };
            let is_free = !targets.contains(block)
                && body.blocks[block].insts.iter().all(|&inst| !body.insts[inst].opcode.is_pad());
            let Some(host) =
                body.layout.last().copied().filter(|host| is_free && is_open(host) && places.take())
            else {
                body.layout.push(block);
                continue;
            };
            let mut insts = std::mem::take(&mut body.blocks[block].insts);
            body.blocks[host].insts.pop();
            body.blocks[host].insts.append(&mut insts);
            hosts.insert(Value::Block(block), Value::Block(host));
        }
        for inst in body.walk().collect::<Vec<_>>() {
            body.update_operands(inst, |value| hosts.get(&value).copied().unwrap_or(value));
        }
    });
}

/// Removes a block that holds only its terminator and has no edges, and the personality of a function without
/// exception pads.
pub(super) fn leftovers(candidate: &mut Candidate, places: &mut Places) {
    for &function in &candidate.module.functions {
        let Some(Function { header, body: Some(body) }) = candidate.ctx.globals[function].function_mut()
        else {
            continue;
        };
        let (targets, mut layout) = (branch_targets(body), body.layout.clone());
        layout.retain(|&block| {
            let is_joined =
                block == body.layout[0] || targets.contains(block) || body.successors(block).next().is_some();
            is_joined || body.blocks[block].insts.len() > 1 || !places.take()
        });
        body.layout = layout;
        if !body
            .walk()
            .map(|inst| body.insts[inst].opcode)
            .any(|opcode| opcode.is_pad() || opcode == Opcode::Resume)
        {
            places.clear(&mut header.personality);
        }
    }
}

/// Removes the attachments of globals and instructions, except the location of a debug record.
pub(super) fn attachments(candidate: &mut Candidate, places: &mut Places) {
    for global in candidate.module.globals() {
        candidate.ctx.globals[global].attachments.retain(|_| !places.take());
    }
    each_body(candidate, |ctx, body| {
        for inst in body.walk().collect::<Vec<_>>() {
            let kept: Vec<_> = body.attachments(inst).iter().copied().filter(|_| !places.take()).collect();
            body.set_attachments(inst, &kept);
            if ctx.debug_use(body, inst).is_none() {
                places.clear(&mut body.insts[inst].location);
            }
        }
    });
}
