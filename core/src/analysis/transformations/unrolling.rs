//! Recognises unrolled loops by counting the copies of their *witnesses*: the instructions that run in each
//! iteration and have a source position of their own. Rotating, unswitching and peeling copy them too, but
//! put the copies on both sides of a loop's boundary or into different branches.

use foldhash::HashMap;

use super::Transformation;
use crate::analysis::diff::Diff;
use crate::analysis::matching::{Positions, content};
use crate::hashing::{IndexMap, grouped, hash};
use crate::ir::{AttachKind, BlockId, Body, Context, GlobalId, InstId, Key, Kind, Loops, MdId, Opcode};

/// What became of one witness.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Repetition {
    copies: u32,
    /// How many loops hold them.
    depth: u32,
}

pub(super) fn unrolled(
    diff: &Diff,
    function: GlobalId,
    [old, new]: &mut [Positions; 2],
) -> Vec<Transformation> {
    let Some([before, after]) = diff.bodies(function) else { return Vec::new() };
    let (left, right) = (&*diff.before.ctx, &*diff.after.ctx);
    let (mut had, has) = (occurrences(left, before, old), occurrences(right, after, new));
    had.retain(|key, places| places.len() == 1 && has.contains_key(key));
    if had.keys().all(|key| has[key].len() == 1) {
        return Vec::new();
    }
    let [loops, loops_after] = [before, after].map(Loops::of);
    let mut witnesses = IndexMap::<BlockId, Vec<(InstId, Repetition)>>::default();
    let exiting = exiting_blocks(before, &loops);
    for (key, places) in &had {
        let (block, inst) = places[0];
        let Some(header) = loops.around(block) else { continue };
        // Loop rotation copies the code before the exit test.
        let is_copied_anyway = exiting[&block] && block != loops.latch(header);
        if loops.dominators.dominates(block, loops.latch(header)) && !is_copied_anyway {
            let repetition = repetition(right, after, &loops_after, &has[key]);
            witnesses.entry(header).or_default().extend(repetition.map(|repetition| (inst, repetition)));
        }
    }
    let agreed: HashMap<BlockId, Repetition> =
        witnesses.iter().filter_map(|(&header, all)| Some((header, consensus(all)?))).collect();
    let transformation = |(&header, all): (&BlockId, &Vec<(InstId, Repetition)>)| {
        let Repetition { copies, depth } = *agreed.get(&header).filter(|agreed| agreed.copies > 1)?;
        let copies = match loops.parent(header).filter(|_| depth < loops.depth(header)) {
            // It is gone, so its copies were copied again if the loop around it was unrolled.
            Some(parent) => {
                let outer =
                    agreed.get(&parent).filter(|outer| outer.depth == depth && copies % outer.copies == 0)?;
                copies / outer.copies
            }
            None => copies,
        };
        // Arithmetic can be folded in some iterations. What has an effect stays in each.
        let is_counted = all.iter().any(|&(inst, repetition)| {
            repetition == agreed[&header]
                && matches!(
                    before.insts[inst].opcode,
                    Opcode::Store | Opcode::Call | Opcode::Invoke | Opcode::Load
                )
        });
        let start = loop_id(before, &loops, header)
            .and_then(|id| left.meta.children(id).find(|&node| left.meta.kind(node) == Kind::Location))
            .or_else(|| old.outermost(before.insts[all[0].0].location.as_node()?))?;
        (copies > 1).then_some(Transformation::Unrolled { start, copies: is_counted.then_some(copies) })
    };
    witnesses.iter().filter_map(transformation).collect()
}

/// The instructions that have a line, by their position and what they do.
fn occurrences(
    ctx: &Context,
    body: &Body,
    positions: &mut Positions,
) -> IndexMap<u64, Vec<(BlockId, InstId)>> {
    let mut all = IndexMap::<_, Vec<_>>::default();
    for &block in &body.layout {
        for &inst in &body.blocks[block].insts {
            let own = &body.insts[inst];
            let location =
                own.location.as_node().filter(|&location| ctx.meta.number(location, Key::Line) != 0);
            let is_work =
                !matches!(own.opcode, Opcode::Phi | Opcode::Br) && ctx.debug_use(body, inst).is_none();
            if let Some(location) = location.filter(|_| is_work) {
                let operand =
                    body.operands(inst).first().map(|&value| content::ty(ctx, ctx.value_type(body, value)));
                let work = (content::work(ctx, body, inst), operand);
                all.entry(hash((work, positions.in_function(location)))).or_default().push((block, inst));
            }
        }
    }
    all
}

fn exiting_blocks(body: &Body, loops: &Loops) -> HashMap<BlockId, bool> {
    let leaves = |from, to| {
        loops.depth(to) < loops.depth(from)
            || loops.depth(to) == loops.depth(from) && loops.around(to) != loops.around(from)
    };
    body.layout.iter().map(|&from| (from, body.successors(from).any(|to| leaves(from, to)))).collect()
}

/// The longest sequence of copies that run one after another, in one of the deepest loops that hold any.
/// `None` if a copy is in a vectorised loop, where it stands for some lanes and not for an iteration.
fn repetition(ctx: &Context, body: &Body, loops: &Loops, places: &[(BlockId, InstId)]) -> Option<Repetition> {
    let dominators = &loops.dominators;
    let blocks = places.iter().map(|place| place.0).filter(|&block| dominators.is_reachable(block));
    let mut best = None;
    for (header, mut blocks) in grouped(blocks, |&block| loops.around(block)) {
        if header.and_then(|header| loop_id(body, loops, header)).is_some_and(|id| is_vectorised(ctx, id)) {
            return None;
        }
        blocks.sort_by_key(|&block| dominators.place(block));
        let mut row: Vec<BlockId> = Vec::new();
        for block in blocks {
            while row.pop_if(|last| !dominators.dominates(*last, block)).is_some() {}
            row.push(block);
            best = best.max(Some((loops.depth(block), row.len() as u32)));
        }
    }
    best.map(|(depth, copies)| Repetition { copies, depth })
}

/// The repetition that most witnesses show. A pass can split one instruction into several, but not most of a
/// body.
fn consensus(witnesses: &[(InstId, Repetition)]) -> Option<Repetition> {
    let votes = grouped(witnesses, |witness| witness.1);
    let (&most, voters) =
        votes.iter().max_by_key(|(repetition, voters)| (voters.len(), repetition.copies))?;
    let repeated = witnesses.iter().filter(|witness| witness.1.copies > 1).count();
    (most.copies == 1 || 3 * repeated >= 2 * witnesses.len() && 2 * voters.len() >= repeated).then_some(most)
}

fn loop_id(body: &Body, loops: &Loops, header: BlockId) -> Option<MdId> {
    let attachments = body.attachments(body.terminator(loops.latch(header))?);
    attachments.iter().find(|each| each.kind == AttachKind::LOOP).map(|each| each.node)
}

fn is_vectorised(ctx: &Context, loop_id: MdId) -> bool {
    let name = |property| ctx.meta.slots(property).first().and_then(|name| name.as_string());
    ctx.meta.children(loop_id).filter_map(name).any(|name| ctx.syms[name] == *b"llvm.loop.isvectorized")
}
