//! Partners for the instructions of two functions.

use super::sequence::{Token, align, uniques};
use super::{Code, SIDES, Signatures, content};
use crate::analysis::diff::Side;
use crate::hashing::hash;
use crate::ir::{Body, Context, InstId, Key, Opcode};

pub fn partners(sides: &[Signatures; 2], bodies: [&Body; 2]) -> Code {
    let insts = bodies.map(|body| body.params.iter().copied().chain(body.walk()).collect::<Vec<InstId>>());
    let at = |side: Side, index: usize| {
        (&*sides[side as usize].version.ctx, bodies[side as usize], insts[side as usize][index])
    };
    let hashes = |of: fn(&Context, &Body, InstId) -> u64| {
        SIDES.map(|side| {
            let all = (0..insts[side as usize].len()).map(|index| at(side, index));
            all.map(|(ctx, body, inst)| of(ctx, body, inst)).collect::<Vec<u64>>()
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
        Some(hash((look(side, index), location)))
    };
    let on_same_line = |side: Side, index: usize| {
        let (ctx, body, inst) = at(side, index);
        let location = body.insts[inst].location.as_node()?;
        let position = [Key::Line, Key::Column].map(|key| ctx.meta.number(location, key));
        Some(hash((content::role(ctx, body, inst), position)))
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
        (has_role || callee.is_some()).then(|| hash((content::role(ctx, body, inst), name)))
    };
    let of_renamed_variable = |side: Side, index: usize| {
        let (ctx, body, inst) = at(side, index);
        let line = ctx.meta.number(ctx.debug_use(body, inst)?.variable()?, Key::Line);
        Some(hash((content::code(ctx, body, inst), line)))
    };
    // What has surely moved must not be taken for something else that now stands in its place.
    link_moved(&mut code, &insts, &located);
    let coarser: [Token; 4] = [&on_same_line, &look, &of_same_role, &of_renamed_variable];
    let coarser = coarser.map(|view| {
        let (code, insts) = (&code, &insts);
        move |side: Side, index: usize| {
            code.is_free(side, insts[side as usize][index]).then(|| view(side, index))?
        }
    });
    let views: Vec<Token> =
        [&located as Token].into_iter().chain(coarser.iter().map(|view| view as Token)).collect();
    for (before, after) in align(0..insts[0].len(), 0..insts[1].len(), &views) {
        code.insts.link(insts[0][before], insts[1][after]);
    }
    link_moved(&mut code, &insts, &located);
    link_moved(&mut code, &insts, &look);
    code
}

/// Links the instructions still free that look like just one other, wherever that stands.
fn link_moved(code: &mut Code, insts: &[Vec<InstId>; 2], look: Token) {
    let free = |side: Side, index: usize| {
        code.is_free(side, insts[side as usize][index]).then(|| look(side, index))?
    };
    for (before, after) in uniques(insts.each_ref().map(|insts| 0..insts.len()), &free) {
        code.insts.link(insts[0][before], insts[1][after]);
    }
}
