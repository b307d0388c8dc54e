//! Finds the source locations that a function lost: its subprogram, and the lines of its instructions. If an
//! instruction moved in a way for which LLVM's rules allow dropping its line, that is noted.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use super::moves::{Move, Moves};
use super::{Diff, Entity, RootChange, Side};
use crate::analysis::matching::Code;
use crate::analysis::matching::content::work;
use crate::analysis::transformations::Transformation;

use crate::hashing::grouped;
use crate::ir::{Body, Context, GlobalId, InstId, Key, Opcode};

/// An instruction of the result that had a line, and has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LostLine {
    pub(crate) inst: InstId,
    /// The instruction of the input that had the line.
    pub(crate) origin: InstId,
    pub(crate) excuse: Option<Move>,
}

/// Why it is remarkable that a function of the result has no subprogram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum NoSubprogram {
    Lost,
    /// It is a clone of a function that has one.
    NotCopied,
    /// It is new, in a module with debug info.
    NotMade,
}

/// Which debug info new code is expected to have.
pub(super) struct Expected {
    /// Whether a new function should have debug info.
    subprograms: bool,
    /// Hashes of the input's instructions that have no location. A copy of one is not expected to have one.
    bare_work: OnceCell<HashSet<u64>>,
}

impl Expected {
    /// Debug info that a linked-in module lacks was not dropped by a pass.
    pub fn of(diff: &Diff, has_linked: bool) -> Self {
        let has_subprogram = |&function: &GlobalId| diff.before.ctx.subprogram(function).is_some();
        Self {
            subprograms: !has_linked && diff.before.module.functions.iter().any(has_subprogram),
            bare_work: OnceCell::new(),
        }
    }

    fn bare_work(&self, diff: &Diff) -> &HashSet<u64> {
        let ctx = &*diff.before.ctx;
        let described =
            diff.before.module.functions.iter().filter(|&&function| ctx.subprogram(function).is_some());
        let bodies = described.filter_map(|&function| ctx.globals[function].body());
        self.bare_work.get_or_init(|| {
            bodies.flat_map(|body| unlocated(ctx, body).map(|inst| work(ctx, body, inst))).collect()
        })
    }
}

impl Diff {
    pub(super) fn compare_locations(&self, change: &mut RootChange, expected: &Expected) {
        let (Side::Result, Entity::Global(function)) = (change.root.side, change.root.entity) else { return };
        let ctx = &*self.after.ctx;
        let Some(body) = ctx.globals[function].body().filter(|body| !body.is_emptied()) else { return };
        if ctx.subprogram(function).is_none() {
            change.no_subprogram = self
                .no_subprogram(function)
                .filter(|&why| why != NoSubprogram::NotMade || expected.subprograms);
        } else if expected.subprograms
            && self.globals.origin(function).is_none()
            && self.extractions[function].is_none()
        {
            change.unlocated = unlocated(ctx, body).collect();
        }
        match change.transformations[..] {
            // Its body has been replaced by a thunk.
            [Transformation::Merged { .. }] => change.lost_locations.clear(),
            _ => self.compare_lines(function, body, change, expected),
        }
    }

    fn no_subprogram(&self, function: GlobalId) -> Option<NoSubprogram> {
        let Some(origin) = self.globals.origin(function) else { return Some(NoSubprogram::NotMade) };
        self.before.ctx.subprogram(origin).filter(|_| self.before.defines(origin))?;
        Some(match self.globals.is_extra(function) {
            false => NoSubprogram::Lost,
            true if self.cloning(function).is_some() => NoSubprogram::NotCopied,
            true => NoSubprogram::NotMade,
        })
    }

    fn compare_lines(&self, function: GlobalId, after: &Body, change: &mut RootChange, expected: &Expected) {
        let (left, right) = (&*self.before.ctx, &*self.after.ctx);
        let Some((origin, code)) = self.globals.origin(function).zip(self.code[function].as_ref()) else {
            return;
        };
        let Some(before) = left.globals[origin].body().filter(|_| left.subprogram(origin).is_some()) else {
            return;
        };
        let inlined = self.inlinings.get(&function).map(|inlining| &inlining.insts);
        let pair = Pair { contexts: [left, right], bodies: [before, after], code };
        let is_own = |inst: &InstId| inlined.is_none_or(|inlined| !inlined.contains(inst));
        if right.subprogram(function).is_some() {
            change.zeroed_lines = pair.zeroed(after.walk().filter(is_own));
            let copies_code = change
                .transformations
                .iter()
                .any(|each| matches!(each, Transformation::Unrolled { .. } | Transformation::Inlined { .. }));
            change.unlocated = pair.unlocated();
            change.unlocated.retain(|&inst| {
                !(copies_code && expected.bare_work(self).contains(&work(right, after, inst)))
            });
            if self.globals.is_extra(function) {
                // All of a clone is new, and an instruction that was copied without its location too.
                let had_location = |inst| {
                    code.insts.origin(inst).is_some_and(|origin| pair.line(Side::Input, origin).is_some())
                };
                change.unlocated.extend(unlocated(right, after).filter(|&inst| had_location(inst)));
            }
        }
        if !(change.lost_locations.is_empty() && change.zeroed_lines.is_empty()) {
            let moves = Moves::of(&pair);
            // All branches look alike, so where blocks were added or removed, a branch must also have kept
            // its neighbours to count as the same one.
            let is_jump = |inst| after.insts[inst].opcode == Opcode::Br && !is_step(right, after, inst);
            let keeps_blocks = before.layout.len() == after.layout.len();
            change
                .lost_locations
                .retain(|lost| keeps_blocks || !is_jump(lost.inst) || moves.follows_as_before(lost));
            for lost in change.lost_locations.iter_mut() {
                lost.excuse = moves.of_line(lost);
            }
            let mut removed = pair.removed();
            for lost in change.zeroed_lines.iter_mut().filter(|lost| lost.excuse.is_none()) {
                let other = removed.get_mut(&work(right, after, lost.inst)).and_then(Vec::pop);
                lost.excuse = other.map(|_| Move::Merged).or_else(|| moves.of_line(lost));
            }
        }
    }
}

/// A function of the result and its origin.
pub(super) struct Pair<'a> {
    pub contexts: [&'a Context; 2],
    pub bodies: [&'a Body; 2],
    pub code: &'a Code,
}

impl Pair<'_> {
    pub fn line(&self, side: Side, inst: InstId) -> Option<u64> {
        let location = self.bodies[side as usize].insts[inst].location.as_node()?;
        Some(self.contexts[side as usize].meta.number(location, Key::Line))
    }

    fn steps(&self, side: Side) -> impl Iterator<Item = InstId> {
        let (ctx, body) = (self.contexts[side as usize], self.bodies[side as usize]);
        body.walk().filter(move |&inst| is_step(ctx, body, inst))
    }

    /// The input's instructions that had a line and have no partner, keyed by a hash of what they do.
    fn removed(&self) -> HashMap<u64, Vec<InstId>> {
        let mut removed = HashMap::<_, Vec<_>>::default();
        for inst in self
            .steps(Side::Input)
            .filter(|&inst| self.code.is_free(Side::Input, inst) && self.line(Side::Input, inst) > Some(0))
        {
            removed.entry(work(self.contexts[0], self.bodies[0], inst)).or_default().push(inst);
        }
        removed
    }

    /// The members of `insts` that are at line 0 although their origin had a line, or that merge two
    /// instructions that had one.
    fn zeroed(&self, insts: impl Iterator<Item = InstId>) -> Vec<LostLine> {
        let ([left, right], [before, after]) = (self.contexts, self.bodies);
        let insts: Vec<InstId> = insts
            .filter(|&inst| self.line(Side::Result, inst) == Some(0) && is_step(right, after, inst))
            .collect();
        if insts.is_empty() {
            return Vec::new();
        }
        let mut removed = self.removed();
        for inst in self.steps(Side::Input).filter(|&inst| self.line(Side::Input, inst) == Some(0)) {
            // A new instruction that does the same may be its copy.
            removed.remove(&work(left, before, inst));
        }
        let zeroed = |inst| match self.code.insts.origin(inst) {
            Some(origin) => {
                (self.line(Side::Input, origin) > Some(0)).then_some(LostLine { inst, origin, excuse: None })
            }
            None => {
                let like = removed.get_mut(&work(right, after, inst))?;
                let origin = like.drain(like.len().checked_sub(2)?..).next()?;
                Some(LostLine { inst, origin, excuse: Some(Move::Merged) })
            }
        };
        insts.into_iter().filter_map(zeroed).collect()
    }

    /// The new instructions without a location, except those that replace an instruction that had none.
    fn unlocated(&self) -> Vec<InstId> {
        let free = |side: Side| {
            let body = self.bodies[side as usize];
            let all = unlocated(self.contexts[side as usize], body)
                .filter(move |&inst| self.code.is_free(side, inst));
            all.map(|inst| (inst, body.insts[inst].opcode))
        };
        let mut places = grouped(free(Side::Input), |&(_, opcode)| opcode);
        let is_new = |(_, opcode): &(InstId, Opcode)| places.get_mut(opcode).and_then(Vec::pop).is_none();
        free(Side::Result).filter(is_new).map(|(inst, _)| inst).collect()
    }
}

fn unlocated<'a>(ctx: &'a Context, body: &'a Body) -> impl Iterator<Item = InstId> + 'a {
    body.walk().filter(move |&inst| body.insts[inst].location.is_null() && is_step(ctx, body, inst))
}

/// Whether a debugger can stop at an instruction, so that its line matters.
fn is_step(ctx: &Context, body: &Body, inst: InstId) -> bool {
    const MARKERS: [&[u8]; 4] =
        [b"llvm.lifetime.", b"llvm.assume", b"llvm.experimental.noalias.", b"llvm.invariant."];
    let is_marker = |callee: GlobalId| {
        MARKERS.iter().any(|marker| ctx.syms[ctx.globals[callee].name].starts_with(marker))
    };
    match body.insts[inst].opcode {
        Opcode::Phi
        | Opcode::Alloca
        | Opcode::Unreachable
        | Opcode::LandingPad
        | Opcode::Freeze
        | Opcode::BitCast => false,
        Opcode::Br => body.operands(inst).len() > 1,
        _ => ctx.debug_use(body, inst).is_none() && !ctx.called_global(body, inst).is_some_and(is_marker),
    }
}
