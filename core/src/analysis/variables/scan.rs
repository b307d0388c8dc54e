//! One walk over a function, which gathers its code by frame and its records by variable.

use foldhash::HashMap;

use super::flow::{Assignment, Flow, Fragment, Held};
use super::losses::live_address;
use super::{FrameKey, InlinedCall, PATH_FACTOR, loss};
use crate::hashing::{IndexMap, hash};
use crate::ir::{
    BlockId, Body, Context, DebugKind, DebugUse, Enclosing, InstId, Key, Kind, MdId, Opcode, Value,
};
use crate::limits;

/// Intrinsics that become no code, so that no debugger stops at them.
const WITHOUT_CODE: [&[u8]; 5] =
    [b"llvm.lifetime.", b"llvm.assume", b"llvm.experimental.noalias.", b"llvm.invariant.", b"llvm.fake.use"];

/// The code of a frame under one `inlinedAt` node. Unrolling gives a frame several copies.
pub(super) struct FrameCopy {
    pub key: FrameKey,
    pub call: Option<usize>,
    /// In the order of their positions.
    pub stops: Vec<Stop>,
    pub variables: IndexMap<MdId, Described>,
}

/// An instruction at which a debugger can stop. It also stands for the following ones, until something
/// changes.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub position: u32,
    pub line: u32,
    pub scope: MdId,
}

/// What the records in one copy of a frame say about a variable.
#[derive(Default)]
pub(super) struct Described {
    pub records: Vec<InstId>,
    pub assignments: Vec<Assignment>,
    pub located_records: u32,
    pub in_slot: bool,
}

/// What is known of the module's scopes.
#[derive(Default)]
pub(super) struct Scopes {
    enclosing: Enclosing,
    /// The frame key of a scope's code where it is not inlined.
    keys: HashMap<MdId, Option<FrameKey>>,
    files: HashMap<Option<MdId>, u64>,
}

impl Scopes {
    pub fn key(&mut self, ctx: &Context, scope: MdId) -> Option<FrameKey> {
        *self.keys.entry(scope).or_insert_with(|| {
            let subprogram = self.enclosing.subprogram(&ctx.meta, scope)?;
            let file = ctx.meta.child(scope, Key::File).or_else(|| ctx.meta.child(subprogram, Key::File));
            let digest = || hash(file.map(|file| &ctx.syms[ctx.meta.string(file, Key::Filename)]));
            Some(FrameKey { subprogram, file: *self.files.entry(file).or_insert_with(digest), path: 0 })
        })
    }
}

pub(super) struct Scan<'a> {
    ctx: &'a Context,
    body: &'a Body,
    scopes: &'a mut Scopes,
    pub copies: Vec<FrameCopy>,
    pub calls: Vec<InlinedCall>,
    /// More about each of the calls.
    callers: Vec<Caller>,
    call_of: HashMap<MdId, Option<usize>>,
    copy_of: HashMap<(FrameKey, Option<usize>), usize>,
    /// The last answer of [`Self::copy`], as the next is often the same.
    recent: Option<(MdId, Option<MdId>, usize)>,
    /// The last position at which any variable may have changed its state.
    changed_at: u32,
    /// The variables that live in a stack slot, each with its copy and fragment.
    slots: Vec<(InstId, usize, MdId, Fragment)>,
    /// Where each `alloca` is known to hold something.
    uses: HashMap<InstId, Vec<(BlockId, u32)>>,
    /// The opcode of an instruction that has each `DIAssignID`.
    linked: HashMap<MdId, Opcode>,
}

struct Caller {
    path: u64,
    copy: usize,
    scope: MdId,
    line: u32,
    /// The position of the last stop that was counted for the call.
    stopped_at: Option<u32>,
}

impl<'a> Scan<'a> {
    pub fn of(ctx: &'a Context, body: &'a Body, flow: &mut Flow, scopes: &'a mut Scopes) -> Self {
        let (copies, calls, callers, call_of, copy_of, recent, changed_at, slots, uses) = Default::default();
        let linked = body.walk().flat_map(|inst| {
            let ids = body.attachments(inst).iter().filter(|each| ctx.meta.kind(each.node) == Kind::AssignId);
            ids.map(move |id| (id.node, body.insts[inst].opcode))
        });
        let linked = linked.collect();
        let mut scan = Self {
            ctx,
            body,
            scopes,
            copies,
            calls,
            callers,
            call_of,
            copy_of,
            recent,
            changed_at,
            slots,
            uses,
            linked,
        };
        for index in 0..flow.blocks().len() {
            scan.block(flow.blocks()[index], flow);
        }
        for (slot, copy, variable, fragment) in std::mem::take(&mut scan.slots) {
            let uses = scan.uses.get(&slot).into_iter().flatten();
            let assignments =
                uses.map(|&(block, position)| Assignment { block, position, fragment, held: Held::Memory });
            scan.copies[copy].variables[&variable].assignments.extend(assignments);
        }
        scan
    }

    fn block(&mut self, block: BlockId, flow: &mut Flow) {
        let (ctx, body) = (self.ctx, self.body);
        // Only code takes up a position, so a record has that of the instruction it stands before.
        let mut position = flow.start(block);
        self.changed_at = position;
        for &inst in &body.blocks[block].insts {
            let opcode = body.insts[inst].opcode;
            if let Some(debug) = ctx.debug_use(body, inst) {
                self.record(inst, debug, (block, position), flow);
            } else if !matches!(opcode, Opcode::Phi | Opcode::Alloca) && !self.is_marker(inst) {
                // A slot that is read has a value at that point. One that is written or passed on has a value
                // afterwards.
                let from = position + u32::from(opcode != Opcode::Load);
                let mut uses_slot = false;
                for &operand in body.operands(inst) {
                    if let Value::Local(slot) = operand
                        && body.insts[slot].opcode == Opcode::Alloca
                    {
                        self.uses.entry(slot).or_default().push((block, from));
                        uses_slot = true;
                    }
                }
                if uses_slot && from == position {
                    self.changed_at = from;
                }
                self.stop(inst, position);
                if uses_slot {
                    self.changed_at = from;
                }
                position += 1;
            }
        }
    }

    fn is_marker(&self, inst: InstId) -> bool {
        let callee = self.ctx.called_global(self.body, inst);
        let name = callee.map_or(&[][..], |callee| &self.ctx.syms[self.ctx.globals[callee].name]);
        name.starts_with(b"llvm.") && WITHOUT_CODE.iter().any(|prefix| name.starts_with(prefix))
    }

    /// Inlined code is also code of its call's line, in each frame further out.
    fn stop(&mut self, inst: InstId, position: u32) {
        let meta = &self.ctx.meta;
        let Some(location) = self.body.insts[inst].location.as_node() else { return };
        let Some(scope) = meta.child(location, Key::Scope) else { return };
        let Some(copy) = self.copy(scope, meta.child(location, Key::InlinedAt)) else { return };
        self.add_stop(copy, Stop { position, line: meta.number(location, Key::Line) as u32, scope });
        let mut next = self.copies[copy].call;
        for _ in 0..limits::INLINED_CALLS {
            let Some(call) = next.filter(|&call| self.callers[call].stopped_at < Some(self.changed_at))
            else {
                break;
            };
            self.callers[call].stopped_at = Some(position);
            let Caller { copy, scope, line, .. } = self.callers[call];
            self.add_stop(copy, Stop { position, line, scope });
            next = self.calls[call].outer;
        }
    }

    fn add_stop(&mut self, copy: usize, stop: Stop) {
        let stops = &mut self.copies[copy].stops;
        let is_repeat = |last: &Stop| {
            last.position >= self.changed_at && (last.line, last.scope) == (stop.line, stop.scope)
        };
        if stop.line != 0 && !stops.last().is_some_and(is_repeat) {
            stops.push(stop);
        }
    }

    fn copy(&mut self, scope: MdId, inlined_at: Option<MdId>) -> Option<usize> {
        if let Some((_, _, copy)) = self.recent.filter(|recent| (recent.0, recent.1) == (scope, inlined_at)) {
            return Some(copy);
        }
        let call = match inlined_at {
            Some(location) => Some(self.call(location)?),
            None => None,
        };
        let copy = self.copy_under(scope, call)?;
        self.recent = Some((scope, inlined_at, copy));
        Some(copy)
    }

    fn copy_under(&mut self, scope: MdId, call: Option<usize>) -> Option<usize> {
        let key = FrameKey { path: self.path(call), ..self.scopes.key(self.ctx, scope)? };
        Some(*self.copy_of.entry((key, call)).or_insert_with(|| {
            self.copies.push(FrameCopy { key, call, stops: Vec::new(), variables: IndexMap::default() });
            self.copies.len() - 1
        }))
    }

    fn path(&self, call: Option<usize>) -> u64 {
        call.map_or(0, |call| self.callers[call].path)
    }

    /// `None` if the chain from `location` is broken or has no end.
    fn call(&mut self, location: MdId) -> Option<usize> {
        let (mut unknown, mut next, mut outer) = (Vec::new(), Some(location), None);
        while let Some(location) = next {
            if let Some(&known) = self.call_of.get(&location) {
                outer = Some(known?);
                break;
            }
            self.call_of.insert(location, None);
            unknown.push(location);
            next = self.ctx.meta.child(location, Key::InlinedAt);
        }
        for location in unknown.into_iter().rev() {
            let (ctx, meta) = (self.ctx, &self.ctx.meta);
            let scope = meta.child(location, Key::Scope)?;
            let copy = self.copy_under(scope, outer)?;
            let (caller, line) = (self.copies[copy].key.subprogram, meta.number(location, Key::Line) as u32);
            let position =
                hash((line, meta.number(location, Key::Column), &ctx.syms[meta.string(caller, Key::Name)]));
            let path = position.wrapping_add(self.path(outer).wrapping_mul(PATH_FACTOR));
            self.callers.push(Caller { path, copy, scope, line, stopped_at: None });
            self.calls.push(InlinedCall { location, caller, position, outer });
            outer = Some(self.calls.len() - 1);
            self.call_of.insert(location, outer);
        }
        outer
    }

    fn record(&mut self, inst: InstId, debug: DebugUse, (block, position): (BlockId, u32), flow: &mut Flow) {
        let (ctx, body) = (self.ctx, self.body);
        let (Some(variable), fragment, inlined_at) = ctx.piece(body, inst, debug) else { return };
        let scope =
            ctx.meta.child(variable, Key::Scope).filter(|_| ctx.meta.kind(variable) == Kind::LocalVariable);
        let Some(copy) = scope.and_then(|scope| self.copy(scope, inlined_at)) else { return };
        let is_located = loss(ctx, body, debug).is_none();
        let at = |(block, position), held| Some(Assignment { block, position, fragment, held });
        let (address, link) = match debug.kind {
            DebugKind::Declare => (debug.value().filter(|_| is_located), None),
            DebugKind::Assign => {
                let id = debug.operands.get(3).and_then(|id| id.as_node());
                (live_address(ctx, body, debug), id.and_then(|id| self.linked.get(&id).copied()))
            }
            _ => (None, None),
        };
        let is_for_life = debug.kind == DebugKind::Declare || link == Some(Opcode::Alloca);
        let assignment = match address {
            Some(Value::Wrapped(slot)) if is_for_life && body.insts[slot].opcode == Opcode::Alloca => {
                self.slots.push((slot, copy, variable, fragment));
                None
            }
            Some(Value::Wrapped(local)) if is_for_life && body.insts[local].opcode != Opcode::Argument => {
                at((block, position), Held::Memory)
            }
            Some(_) if is_for_life => at((body.layout[0], 0), Held::Memory),
            Some(_) if link.is_some() => at((block, position), Held::Memory),
            // An empty declare does not end what other records say.
            None if debug.kind == DebugKind::Declare => None,
            _ => at((block, position), flow.held(ctx, debug)),
        };
        let described = self.copies[copy].variables.entry(variable).or_default();
        described.records.push(inst);
        described.assignments.extend(assignment);
        described.located_records += u32::from(is_located);
        described.in_slot |= is_for_life && address.is_some();
        self.changed_at = position;
    }
}
