//! Sums up the state of each variable at each instruction as its state at each source line. A function can
//! have thousands of variables in scope at thousands of lines, so they are processed 64 at a time, with one
//! bit of a word for each.

use foldhash::HashMap;

use super::bits::{self, TypeData};
use super::flow::Flow;
use super::scan::{FrameCopy, Scan, Scopes};
use super::{Frame, FrameKey, FunctionVariables, Instance, Seen, Stretch};
use crate::hashing::{IndexSet, grouped};
use crate::ir::{Body, Context, Key, Kind, MdId};

/// For each flag of [`Seen`], a mask of the variables that have it.
type Masks = [u64; 4];

pub(super) fn sum_up(
    ctx: &Context,
    body: &Body,
    scopes: &mut Scopes,
    types: &mut TypeData,
) -> FunctionVariables {
    let mut flow = Flow::of(body);
    let Scan { copies, calls, .. } = Scan::of(ctx, body, &mut flow, scopes);
    let mut summer = Summer { ctx, flow, scopes, types };
    let frames: Vec<Frame> =
        grouped(copies, |copy| copy.key).into_values().map(|copies| summer.frame(copies)).collect();
    let by_key = frames.iter().enumerate().map(|(index, frame)| (frame.key, index)).collect();
    FunctionVariables { frames, by_key, calls }
}

struct Summer<'a> {
    ctx: &'a Context,
    flow: Flow<'a>,
    scopes: &'a mut Scopes,
    types: &'a mut TypeData,
}

impl Summer<'_> {
    fn frame(&mut self, mut copies: Vec<FrameCopy>) -> Frame {
        let (ctx, key, call) = (self.ctx, copies[0].key, copies[0].call);
        let mut lines: Vec<u32> = copies.iter().flat_map(|copy| &copy.stops).map(|stop| stop.line).collect();
        lines.sort_unstable();
        lines.dedup();

        // A variable that has no record any more is still listed by its subprogram.
        let is_here = |&node: &MdId| {
            let scope =
                ctx.meta.child(node, Key::Scope).filter(|_| ctx.meta.kind(node) == Kind::LocalVariable);
            scope.and_then(|scope| self.scopes.key(ctx, scope)) == Some(FrameKey { path: 0, ..key })
        };
        let retained = ctx.meta.list(key.subprogram, Key::RetainedNodes).filter(is_here);
        let variables: IndexSet<MdId> =
            retained.chain(copies.iter().flat_map(|copy| copy.variables.keys().copied())).collect();
        let mut instances: Vec<Instance> = variables.into_iter().map(Instance::new).collect();
        if !instances.is_empty() {
            let mut tree = ScopeTree::default();
            let mut placed = |copy: &FrameCopy| -> Vec<_> {
                let line = |line| lines.partition_point(|&other| other < line);
                copy.stops
                    .iter()
                    .map(|stop| (stop.position, line(stop.line), tree.add(ctx, stop.scope)))
                    .collect()
            };
            let stops: Vec<_> = copies.iter().map(&mut placed).collect();
            for batch in instances.chunks_mut(u64::BITS as usize) {
                let (in_scope, mut seen) = (tree.masks(ctx, batch), vec![Masks::default(); lines.len()]);
                for (copy, stops) in copies.iter_mut().zip(&stops) {
                    sweep(&self.changes(copy, batch), stops, &in_scope, &mut seen);
                }
                cut_into_stretches(&lines, &seen, batch);
            }
            instances.iter_mut().for_each(|instance| instance.begin_at_declaration(ctx, &lines));
        }
        Frame { key, call, lines, instances }
    }

    /// Each position at which a variable's state changes, with the variable's bit, in ascending order.
    fn changes(&mut self, copy: &mut FrameCopy, batch: &mut [Instance]) -> Vec<(u32, usize, Seen)> {
        let mut changes = Vec::new();
        for (bit, instance) in batch.iter_mut().enumerate() {
            let described =
                copy.variables.get_mut(&instance.variable).map(std::mem::take).unwrap_or_default();
            instance.records.extend(described.records);
            instance.in_slot |= described.in_slot;
            instance.located_records += described.located_records;
            if described.located_records > 0 {
                let mut assignments = described.assignments;
                let followed =
                    bits::follow(self.ctx, instance.variable, &mut assignments, &mut self.flow, self.types);
                changes.extend(followed.course.into_iter().map(|(position, seen)| (position, bit, seen)));
                instance.missing_bits = instance.missing_bits.max(followed.missing_bits);
                instance.located_copies += 1;
            } else {
                changes.push((0, bit, Seen::NO_VALUE));
                instance.unlocated_copies += u32::from(!copy.stops.is_empty());
            }
        }
        changes.sort_by_key(|change| change.0);
        changes
    }
}

/// Each stop is given as its position, and the indices of its line and scope.
fn sweep(
    changes: &[(u32, usize, Seen)],
    stops: &[(u32, usize, usize)],
    in_scope: &[u64],
    lines: &mut [Masks],
) {
    let (mut changes, mut now) = (changes.iter().peekable(), Masks::default());
    for &(position, line, scope) in stops {
        while let Some(&(_, bit, seen)) = changes.next_if(|change| change.0 <= position) {
            for (flag, mask) in now.iter_mut().enumerate() {
                *mask = *mask & !(1 << bit) | u64::from(seen.bits() >> flag & 1) << bit;
            }
        }
        lines[line].iter_mut().zip(now).for_each(|(ever, now)| *ever |= now & in_scope[scope]);
    }
}

fn cut_into_stretches(lines: &[u32], seen: &[Masks], batch: &mut [Instance]) {
    let mut previous = Masks::default();
    for (index, &masks) in seen.iter().chain([&Masks::default()]).enumerate() {
        let mut changed = masks.iter().zip(previous).fold(0, |changed, (now, was)| changed | (now ^ was));
        while changed != 0 {
            let bit = changed.trailing_zeros() as usize;
            let of = |masks: Masks| {
                Seen::from_bits_retain(
                    masks.iter().rev().fold(0, |flags, mask| flags << 1 | (mask >> bit & 1) as u8),
                )
            };
            let stretches = &mut batch[bit].stretches;
            if let Some(open) = stretches.last_mut().filter(|_| !of(previous).is_empty()) {
                open.last = lines[index - 1];
            }
            if !of(masks).is_empty() {
                stretches.push(Stretch { first: lines[index], last: lines[index], seen: of(masks) });
            }
            changed &= changed - 1;
        }
        previous = masks;
    }
}

impl Instance {
    pub(super) fn new(variable: MdId) -> Self {
        let (records, located_records, located_copies, unlocated_copies, in_slot, missing_bits, stretches) =
            Default::default();
        Self {
            variable,
            records,
            located_records,
            located_copies,
            unlocated_copies,
            in_slot,
            missing_bits,
            stretches,
        }
    }

    /// A scope begins at its brace, but a variable is of no interest above its declaration.
    fn begin_at_declaration(&mut self, ctx: &Context, lines: &[u32]) {
        let file =
            |node: MdId| ctx.meta.child(node, Key::File).map(|file| ctx.meta.string(file, Key::Filename));
        if ctx.meta.child(self.variable, Key::Scope).and_then(file) == file(self.variable) {
            let declared = ctx.meta.number(self.variable, Key::Line) as u32;
            self.stretches.retain(|stretch| stretch.last >= declared);
            if let Some(stretch) = self.stretches.first_mut().filter(|stretch| stretch.first < declared) {
                stretch.first = lines[lines.partition_point(|&line| line < declared)];
            }
        }
    }
}

/// The scopes of a frame that have code, each after its enclosing scope.
#[derive(Default)]
struct ScopeTree {
    indices: HashMap<MdId, usize>,
    parents: Vec<Option<usize>>,
}

impl ScopeTree {
    /// The blocks from `scope` outwards must end in a subprogram.
    fn add(&mut self, ctx: &Context, scope: MdId) -> usize {
        let (mut unknown, mut next) = (Vec::new(), Some(scope));
        while let Some(scope) = next.filter(|scope| !self.indices.contains_key(scope)) {
            unknown.push(scope);
            next = ctx.meta.child(scope, Key::Scope).filter(|_| ctx.meta.kind(scope).is_block());
        }
        let mut parent = next.map(|known| self.indices[&known]);
        for scope in unknown.into_iter().rev() {
            self.indices.insert(scope, self.parents.len());
            self.parents.push(parent.replace(self.parents.len()));
        }
        parent.unwrap_or_default()
    }

    /// For each scope, a mask of the variables that are visible in it.
    fn masks(&self, ctx: &Context, batch: &[Instance]) -> Vec<u64> {
        let mut masks = vec![0; self.parents.len()];
        for (bit, instance) in batch.iter().enumerate() {
            if let Some(&scope) =
                ctx.meta.child(instance.variable, Key::Scope).and_then(|scope| self.indices.get(&scope))
            {
                masks[scope] |= 1 << bit;
            }
        }
        for (scope, parent) in self.parents.iter().enumerate() {
            masks[scope] |= parent.map_or(0, |parent| masks[parent]);
        }
        masks
    }
}
