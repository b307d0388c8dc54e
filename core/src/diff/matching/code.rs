//! Partners for the instructions of two functions.

use foldhash::HashMap;

use super::Signatures;
use crate::diff::sequence::{Token, align};
use crate::diff::{Code, SIDES, content};
use crate::ir::{Body, Context, InstId, Key, Opcode};
use crate::protocol::Side;

pub fn partners(sides: &[Signatures; 2], bodies: [&Body; 2]) -> Code {
    let insts = bodies.map(|body| body.params.iter().copied().chain(body.walk()).collect::<Vec<InstId>>());
    let at = |side: Side, index: usize| {
        (&*sides[side as usize].version.ctx, bodies[side as usize], insts[side as usize][index])
    };
    let hashes = |hash: fn(&Context, &Body, InstId) -> u64| {
        SIDES.map(|side| {
            let all = (0..insts[side as usize].len()).map(|index| at(side, index));
            all.map(|(ctx, body, inst)| hash(ctx, body, inst)).collect::<Vec<u64>>()
        })
    };
    let mut code = Code::default();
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
        Some(content::hash((look(side, index), location)))
    };
    let on_same_line = |side: Side, index: usize| {
        let (ctx, body, inst) = at(side, index);
        let location = body.insts[inst].location.as_node()?;
        let position = [Key::Line, Key::Column].map(|key| ctx.meta.number(location, key));
        Some(content::hash((content::role(ctx, body, inst), position)))
    };
    // What is left of the other instructions has too little in common to be called the same.
    let of_same_role = |side: Side, index: usize| {
        let (ctx, body, inst) = at(side, index);
        let has_role = ctx.debug_use(body, inst).is_some()
            || matches!(body.insts[inst].opcode, Opcode::Argument | Opcode::Ret)
            || !body.insts[inst].name.is_empty();
        let callee =
            ctx.called_global(body, inst).filter(|_| !has_role).map(|callee| ctx.globals[callee].name);
        let name = &ctx.syms[callee.unwrap_or(body.insts[inst].name)];
        (has_role || callee.is_some()).then(|| content::hash((content::role(ctx, body, inst), name)))
    };
    let of_renamed_variable = |side: Side, index: usize| {
        let (ctx, body, inst) = at(side, index);
        let line = ctx.meta.number(ctx.debug_use(body, inst)?.variable()?, Key::Line);
        Some(content::hash((content::code(ctx, body, inst), line)))
    };
    let views: [Token; 5] = [&located, &on_same_line, &look, &of_same_role, &of_renamed_variable];
    let pairs = align(0..insts[0].len(), 0..insts[1].len(), &views);
    for &(before, after) in &pairs {
        code.insts.link(insts[0][before], insts[1][after]);
    }
    if pairs.len() < insts[0].len().min(insts[1].len()) {
        link_moved(&mut code, &insts, &located);
        link_moved(&mut code, &insts, &look);
    }
    code
}

/// Links the instructions still free that look like just one other, wherever that stands.
fn link_moved(code: &mut Code, insts: &[Vec<InstId>; 2], look: Token) {
    let mut alike = HashMap::<u64, [(u32, Option<InstId>); 2]>::default();
    for side in SIDES {
        for (index, &inst) in insts[side as usize].iter().enumerate() {
            let partner = if side == Side::Input { code.insts.image(inst) } else { code.insts.origin(inst) };
            if let Some(look) = partner.is_none().then(|| look(side, index)).flatten() {
                let entry = &mut alike.entry(look).or_default()[side as usize];
                *entry = (entry.0 + 1, Some(inst));
            }
        }
    }
    for entry in alike.into_values() {
        if let [(1, Some(before)), (1, Some(after))] = entry {
            code.insts.link(before, after);
        }
    }
}
