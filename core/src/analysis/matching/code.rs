//! Matches the instructions of two functions.

use cranelift_entity::EntitySet;
use foldhash::HashSet;

use super::sequence::{Appearance, align, equally_many};
use super::{Code, SIDES, Signatures, content};
use crate::analysis::diff::Side;
use crate::hashing::{hash, hash_all};
use crate::ir::{Body, Context, InstId, Key, Opcode, Value};

/// Instructions that were extracted or `inlined` have their partners in other functions.
pub(crate) fn partners(
    sides: &[Signatures; 2],
    bodies: [&Body; 2],
    moved_out: EntitySet<InstId>,
    inlined: Option<&HashSet<InstId>>,
) -> Code {
    let mut insts =
        bodies.map(|body| body.params.iter().copied().chain(body.walk()).collect::<Vec<InstId>>());
    insts[0].retain(|&inst| !moved_out.contains(inst));
    insts[1].retain(|inst| inlined.is_none_or(|inlined| !inlined.contains(inst)));
    let at = |side: Side, index: usize| {
        (&*sides[side as usize].version.ctx, bodies[side as usize], insts[side as usize][index])
    };
    let hashes = |of: fn(&Context, &Body, InstId) -> u64| {
        SIDES.map(|side| {
            let all = (0..insts[side as usize].len()).map(|index| at(side, index));
            all.map(|(ctx, body, inst)| of(ctx, body, inst)).collect::<Vec<u64>>()
        })
    };
    let mut code = Code { moved_out, ..Code::default() };
    if insts[0].len() == insts[1].len()
        && let [before, after] = hashes(content::code)
        && before == after
    {
        insts[0].iter().zip(&insts[1]).for_each(|(&before, &after)| code.insts.link(before, after));
        return code;
    }

    let looks = hashes(content::instruction);
    let look = |side: Side, index: usize| Some(looks[side as usize][index]);
    let located = |side: Side, index: usize| {
        let (_, body, inst) = at(side, index);
        let location = sides[side as usize].deep[body.insts[inst].location.as_node()?];
        Some(hash((look(side, index), location)))
    };
    let on_same_line = |side: Side, index: usize| {
        let (ctx, body, inst) = at(side, index);
        content::position(ctx, body, inst)
    };
    // The remaining instructions have too little in common to be called the same.
    let of_same_role = |side: Side, index: usize| {
        let (ctx, body, inst) = at(side, index);
        let has_role = ctx.debug_use(body, inst).is_some()
            || matches!(body.insts[inst].opcode, Opcode::Argument | Opcode::Ret)
            || !body.insts[inst].name.is_empty();
        let callee =
            ctx.called_global(body, inst).filter(|_| !has_role).map(|callee| ctx.globals[callee].name);
        let name = &ctx.syms[callee.unwrap_or(body.insts[inst].name)];
        (has_role || callee.is_some()).then(|| hash((content::role(ctx, body, inst), name)))
    };
    let of_renamed_variable = |side: Side, index: usize| {
        let (ctx, body, inst) = at(side, index);
        let line = ctx.meta.number(ctx.debug_use(body, inst)?.variable()?, Key::Line);
        Some(hash((content::code(ctx, body, inst), line)))
    };
    let with_other_flags = |side: Side, index: usize| {
        let (ctx, body, inst) = at(side, index);
        let is_telling = content::operands(ctx, body, inst).any(|operand| operand.as_block().is_none());
        (is_telling && ctx.debug_use(body, inst).is_none()).then(|| content::computation(ctx, body, inst))
    };
    let with_other_code = |side: Side, index: usize| {
        let (ctx, body, inst) = at(side, index);
        let mut nodes = body.nodes(inst).map(|node| sides[side as usize].deep[node]).peekable();
        (nodes.peek().is_some() && ctx.debug_use(body, inst).is_none()).then(|| hash_all((), nodes))
    };
    // An instruction that has certainly moved must not be matched with whatever now stands in its place.
    link_moved(&mut code, &insts, &located);
    let coarser: [Appearance; 6] =
        [&on_same_line, &look, &of_same_role, &of_renamed_variable, &with_other_code, &with_other_flags];
    let coarser = coarser.map(|view| {
        let (code, insts) = (&code, &insts);
        move |side: Side, index: usize| {
            code.is_free(side, insts[side as usize][index]).then(|| view(side, index))?
        }
    });
    let views: Vec<Appearance> =
        [&located as Appearance].into_iter().chain(coarser.iter().map(|view| view as Appearance)).collect();
    for (before, after) in align(0..insts[0].len(), 0..insts[1].len(), &views) {
        code.insts.link(insts[0][before], insts[1][after]);
    }
    link_moved(&mut code, &insts, &located);
    link_moved(&mut code, &insts, &look);
    link_described(&mut code, sides.each_ref().map(|side| &*side.version.ctx), bodies);
    code
}

/// Pairs two instructions without metadata if debug records that are partners describe them, whatever their
/// code is.
fn link_described(code: &mut Code, [left, right]: [&Context; 2], [before, after]: [&Body; 2]) {
    let is_bare =
        |body: &Body, inst| body.nodes(inst).next().is_none() && body.insts[inst].opcode != Opcode::Argument;
    for record in after.walk().filter(|&inst| right.debug_use(after, inst).is_some()) {
        let Some(origin) = code.insts.origin(record) else { continue };
        for pair in content::operands(left, before, origin).zip(content::operands(right, after, record)) {
            if let (Value::Wrapped(old), Value::Wrapped(new)) = pair
                && code.insts.are_free(old, new)
                && is_bare(before, old)
                && is_bare(after, new)
                && content::ty(left, before.insts[old].ty) == content::ty(right, after.insts[new].ty)
            {
                code.insts.link(old, new);
            }
        }
    }
}

/// Pairs the unmatched instructions that look like exactly one on the other side, wherever that stands.
fn link_moved(code: &mut Code, insts: &[Vec<InstId>; 2], look: Appearance) {
    let free = |side: Side, index: usize| {
        code.is_free(side, insts[side as usize][index]).then(|| look(side, index))?
    };
    for (before, after) in equally_many(insts.each_ref().map(|insts| 0..insts.len()), &free, 1) {
        code.insts.link(insts[0][before], insts[1][after]);
    }
}
