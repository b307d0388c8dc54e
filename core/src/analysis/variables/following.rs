//! Extends the histories of a function's variables by one change.

use std::rc::Rc;

use foldhash::HashMap;

use super::declarations::{NameCopier, SourcePlace, keys, symbol};
use super::history::{Blame, Histories, PassChange, Rows, VariableHistory};
use super::pairing::{Owners, Pairing, Taken};
use super::{Frame, Instance, Presence, loss};
use crate::analysis::diff::Diff;
use crate::format::text::Printer;
use crate::hashing::IndexSet;
use crate::ir::{Body, Context, GlobalId, InstId, Opcode, Value};

/// How many deleted instructions a step names.
const NAMED: usize = 3;

pub(super) struct Follower<'a> {
    histories: &'a Histories,
    module: u32,
    diff: &'a Diff,
    pairing: Pairing<'a>,
    namer: NameCopier<'a>,
    /// A printer for the input, and the function that it has entered.
    printer: Printer<'a>,
    printed: Option<GlobalId>,
    /// The histories that now continue under another function or key.
    pub inherited: Vec<(Rc<str>, u64)>,
}

/// A function of the result.
struct Holder<'a> {
    function: GlobalId,
    symbol: Rc<str>,
    /// The histories under its name before the change.
    rows: Option<&'a Rows>,
    /// The places of its inlined calls.
    places: Vec<Rc<SourcePlace>>,
    /// What each instruction of its origin has become.
    images: HashMap<InstId, InstId>,
    blame: &'a Blame,
}

/// An instance in a frame of the result.
struct Change<'a> {
    frame: &'a Frame,
    /// The instance and its key. `None` if the result no longer mentions the variable.
    new: Option<(&'a Instance, u64)>,
    old: Option<(&'a Instance, &'a VariableHistory)>,
    taken: Taken,
    /// The function that the change inlined it into.
    inlined_into: Option<Rc<str>>,
    /// The instance comes from the origin of its function, so that their instructions can be compared.
    is_in_place: bool,
}

impl<'a> Follower<'a> {
    pub fn new(histories: &'a Histories, module: u32, diff: &'a Diff, owners: &'a Owners) -> Self {
        Self {
            histories,
            module,
            diff,
            pairing: Pairing::new(diff, owners),
            namer: NameCopier::new(&diff.after.ctx, histories.naming),
            printer: Printer::new(&diff.before.ctx, &diff.before.module, diff.before.numbering()),
            printed: None,
            inherited: Vec::new(),
        }
    }

    /// The histories of the instances that a function of the result has.
    pub fn function(&mut self, function: GlobalId, blame: &Blame) -> Vec<VariableHistory> {
        let (diff, histories, variables) = (self.diff, self.histories, self.diff.after.variables(function));
        let insts = diff.after.ctx.globals[function].body().into_iter().flat_map(Body::walk);
        let holder = Holder {
            function,
            symbol: symbol(&diff.after, function),
            rows: histories.rows(self.module, &diff.after, function),
            places: self.namer.places(&variables),
            images: insts.filter_map(|inst| Some((diff.inst_origin(function, inst)?, inst))).collect(),
            blame,
        };
        let mut rows = Vec::new();
        for frame in &variables.frames {
            let origin = self.pairing.origin(function, &variables, frame);
            let (origin, new_keys) = (origin.as_ref(), keys(&diff.after.ctx, frame));
            let old_rows =
                origin.and_then(|origin| histories.rows(self.module, &diff.before, origin.function));
            let old_keys = origin.map(|origin| keys(&diff.before.ctx, origin.frame())).unwrap_or_default();
            let outermost =
                origin.filter(|origin| origin.is_inlined).and_then(|_| variables.calls_of(frame).last());
            let inlined_into = outermost.map(|call| self.namer.title(call.caller));
            for pair in self.pairing.pairs(frame, origin) {
                let old = |index: usize| {
                    Some((&origin?.frame().instances[index], old_rows?.get(&old_keys[index])?))
                };
                let change = Change {
                    frame,
                    new: pair.after.map(|index| (&frame.instances[index], new_keys[index])),
                    old: pair.before.and_then(old),
                    taken: pair.taken,
                    inlined_into: inlined_into.clone(),
                    is_in_place: origin.map(|origin| origin.function) == diff.globals.origin(function),
                };
                rows.extend(self.row(&holder, change));
            }
        }
        rows
    }

    fn row(&mut self, holder: &Holder, change: Change) -> Option<VariableHistory> {
        let (diff, frame, parent) = (self.diff, change.frame, change.old.map(|old| old.1));
        let earlier = parent.and_then(|parent| parent.now.as_deref());
        let presence = |ctx, instance: &Instance| {
            Rc::new(Presence::of(ctx, instance, &frame.lines, earlier, &change.taken.lines))
        };
        let (key, declaration, now) = match (change.new, change.old) {
            (Some((new, key)), _) => {
                let known =
                    parent.filter(|parent| parent.key == key).map(|parent| parent.declaration.clone());
                let declaration =
                    known.unwrap_or_else(|| self.namer.declaration(new.variable, frame, &holder.places));
                (key, declaration, presence(&diff.after.ctx, new))
            }
            (None, Some((old, parent))) => (
                parent.key.wrapping_sub(parent.path).wrapping_add(frame.key.path),
                parent.declaration.inlined_at(frame.call.map(|call| holder.places[call].clone())),
                presence(&diff.before.ctx, &old.emptied(&frame.lines)),
            ),
            (None, None) => return None,
        };
        let moved = parent.filter(|parent| (&parent.symbol, parent.key) != (&holder.symbol, key));
        self.inherited.extend(moved.map(|parent| (parent.symbol.clone(), parent.key)));

        let (namesake, is_unnamed) = (holder.rows.and_then(|rows| rows.get(&key)), change.new.is_none());
        let mut steps = parent.or(namesake).map(|past| past.steps.clone()).unwrap_or_default();
        let is_as_before = |last: &Rc<PassChange>| {
            !last.is_end && (last.presence.state, last.presence.in_slot) == (now.state, now.in_slot)
        };
        let is_poorer = change.taken.is_loss() || !change.taken.weakened.is_empty();
        if is_poorer || change.inlined_into.is_some() || !steps.last().is_some_and(is_as_before) {
            let deleted = is_poorer.then(|| self.deleted(holder, &change)).flatten().unwrap_or_default();
            let (Change { taken, inlined_into, .. }, blame) = (change, holder.blame.clone());
            steps.push(Rc::new(PassChange {
                blame,
                presence: now.clone(),
                taken,
                inlined_into,
                deleted,
                is_end: false,
            }));
        }
        let (symbol, has_heir) = (holder.symbol.clone(), namesake.is_some_and(|row| row.has_heir));
        Some(VariableHistory {
            declaration,
            symbol,
            key,
            path: frame.key.path,
            steps,
            now: Some(now),
            has_heir,
            is_unnamed,
        })
    }

    /// The deleted instructions whose debug records were deleted with them or no longer give a value.
    fn deleted(&mut self, holder: &Holder, change: &Change) -> Option<Vec<String>> {
        let (diff, (old, _)) = (self.diff, change.old.filter(|_| change.is_in_place)?);
        let ([before, after], origin) =
            (diff.bodies(holder.function)?, diff.globals.origin(holder.function)?);
        let gives_value = |ctx: &Context, body, record| {
            ctx.debug_use(body, record).is_some_and(|debug| loss(ctx, body, debug).is_none())
        };
        let emptied = old.records.iter().filter(|&&record| {
            gives_value(&diff.before.ctx, before, record)
                && holder.images.get(&record).is_none_or(|&image| !gives_value(&diff.after.ctx, after, image))
        });
        let held = emptied
            .filter_map(|&record| before.operands(record).first())
            .flat_map(|value| before.members(value));
        let is_gone = |inst: InstId| {
            !holder.images.contains_key(&inst) && before.insts[inst].opcode != Opcode::Argument
        };
        let gone = held.filter_map(|value| match *value {
            Value::Wrapped(inst) if is_gone(inst) => Some(inst),
            _ => None,
        });
        let gone: IndexSet<InstId> = gone.collect();
        if !gone.is_empty() && self.printed.replace(origin) != Some(origin) {
            self.printer.enter(origin);
        }
        // With as many records as before, one that seems to be gone has only been rewritten.
        let fewer = old.located_records.saturating_sub(change.new.map_or(0, |(new, _)| new.located_records));
        let named = gone.into_iter().take(NAMED.min(fewer as usize));
        Some(named.map(|inst| self.printer.snippet(|printer| printer.instruction(inst))).collect())
    }
}
