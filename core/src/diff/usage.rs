//! What the metadata is for: how each root uses it, which instructions have a source location,
//! and which variables can be found by a debugger.

use cranelift_entity::EntitySet;
use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::fields::Relation;
use super::references::{self, Zipper};
use super::{Diff, Item, SIDES, Thing, content};
use crate::ir::{
    Body, ConstKind, Context, DebugKind, DebugUse, GlobalId, InstId, Key, MdId, Opcode, Special, Value,
};
use crate::protocol::Side;

/// How a function, variable or named metadata differs in its use of metadata.
#[derive(Clone, Debug, PartialEq)]
pub struct RootChange {
    pub root: Item,
    pub renamed: bool,
    /// Its own attachments or members differ.
    pub holds_others: bool,
    /// Counts of instructions and debug records that have metadata.
    pub added: u32,
    pub removed: u32,
    pub changed: u32,
    /// Instructions of the result that had a `!dbg` and have none.
    pub lost_locations: Vec<InstId>,
    pub lost_variables: Vec<LostVariable>,
    /// A variable of the result, and the declare that repeats an earlier one.
    pub second_declares: Vec<(MdId, InstId)>,
}

/// A variable that had a location somewhere in a function, and now has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LostVariable {
    /// A node of the input.
    pub variable: MdId,
    pub loss: Loss,
    /// Its first debug record in the result.
    pub record: Option<InstId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// It has no debug record any more.
    Gone,
    Empty,
    Undef,
    Poison,
}

impl Loss {
    pub fn word(self) -> &'static str {
        match self {
            Self::Gone => "gone",
            Self::Empty => "!{}",
            Self::Undef => "undef",
            Self::Poison => "poison",
        }
    }
}

impl RootChange {
    pub(super) fn none(root: Item) -> Self {
        let (lost_locations, lost_variables, second_declares) = Default::default();
        let (renamed, holds_others, added, removed, changed) = Default::default();
        Self {
            root,
            renamed,
            holds_others,
            added,
            removed,
            changed,
            lost_locations,
            lost_variables,
            second_declares,
        }
    }
}

impl Diff {
    /// The bodies of a function of the result and of its origin.
    pub(super) fn bodies(&self, function: GlobalId) -> Option<[&Body; 2]> {
        let origin = self.globals.origin(function)?;
        Some([self.before.ctx.globals[origin].body()?, self.after.ctx.globals[function].body()?])
    }

    pub(super) fn compare_usage(&mut self) {
        let (before, after) = (self.before.clone(), self.after.clone());
        let gone: Vec<_> = before
            .roots()
            .map(|root| root.on(Side::Input))
            .filter(|&root| self.partner(root).is_none())
            .collect();
        let arrived = self.arrived_variables();
        for root in after.roots().map(|root| root.on(Side::Result)).chain(gone) {
            let mut change = RootChange::none(root);
            let has_metadata = || !references::all(self.version(root.side), root.thing).is_empty();
            let mut differs = self.fate(root).is_some() && has_metadata();
            if let ([Some(old), Some(new)], None) = (self.both(root), self.fate(root)) {
                change.renamed = before.name(old) != after.name(new) && has_metadata();
                change.holds_others = self.compare(old, new) != Relation::Same;
                if let (Thing::Global(origin), Thing::Global(function)) = (old, new) {
                    self.compare_instructions([origin, function], &mut change);
                    self.compare_variables(function, &arrived, &mut change);
                }
                differs = change != RootChange::none(root);
            }
            self.roots.extend(differs.then_some(change));
        }
    }

    fn compare_instructions(&mut self, functions: [GlobalId; 2], change: &mut RootChange) {
        let mut code = self.code.remove(&functions[1]).unwrap_or_default();
        let (left, right) = (&*self.before.ctx, &*self.after.ctx);
        let bodies = SIDES.map(|side| self.version(side).ctx.globals[functions[side as usize]].body());
        [change.removed, change.added] = SIDES.map(|side| {
            let Some(body) = bodies[side as usize] else { return 0 };
            let partner =
                |inst| if side == Side::Input { code.insts.image(inst) } else { code.insts.origin(inst) };
            body.walk().filter(|&inst| partner(inst).is_none() && body.nodes(inst).next().is_some()).count()
                as u32
        });
        if let [Some(before), Some(after)] = bodies {
            let mut zipper = Zipper::default();
            for (origin, inst) in after.walk().filter_map(|inst| Some((code.insts.origin(inst)?, inst))) {
                let places = zipper.zip(
                    references::of_instruction(left, before, origin),
                    references::of_instruction(right, after, inst),
                );
                let relation = places.map(|(_, old, new)| self.relation(old, new)).max();
                let mut operands =
                    content::operands(left, before, origin).zip(content::operands(right, after, inst));
                let keeps_locals = operands.all(|operands| match operands {
                    (Value::Local(old), Value::Local(new)) | (Value::Wrapped(old), Value::Wrapped(new)) => {
                        code.insts.origin(new) == Some(old)
                    }
                    _ => true,
                });
                let keeps_code =
                    keeps_locals && content::code(left, before, origin) == content::code(right, after, inst);
                let keeps_metadata = relation.is_none_or(|relation| relation == Relation::Same)
                    && (keeps_code || right.debug_use(after, inst).is_none());
                change.changed += u32::from(!keeps_metadata);
                if !(keeps_code && keeps_metadata) {
                    code.changed.insert(inst);
                }
                if !before.insts[origin].location.is_null() && after.insts[inst].location.is_null() {
                    change.lost_locations.push(inst);
                }
            }
        }
        if bodies[1].is_some() {
            self.code.insert(functions[1], code);
        }
    }

    /// The input's variables that have a location in a function that did not describe them.
    fn arrived_variables(&self) -> EntitySet<MdId> {
        let mut arrived = EntitySet::new();
        for &function in &self.after.module.functions {
            let Some(body) = self.after.ctx.globals[function].body() else { continue };
            let bodies = self.bodies(function).filter(|_| !self.globals.is_extra(function));
            let had = bodies.map(|[before, _]| variables(&self.before.ctx, before, Some)).unwrap_or_default();
            let has = variables(&self.after.ctx, body, |variable| self.nodes.origin(variable));
            arrived.extend(
                has.iter()
                    .filter(|(variable, new)| new.loss.is_none() && !had.contains_key(*variable))
                    .map(|(&variable, _)| variable),
            );
        }
        arrived
    }

    /// A variable that is gone from one function and has `arrived` in another moved with its code.
    fn compare_variables(&self, function: GlobalId, arrived: &EntitySet<MdId>, change: &mut RootChange) {
        let Some([before, after]) = self.bodies(function) else { return };
        // The inliner empties a function some time before it deletes it.
        if after.walk().all(|inst| after.insts[inst].opcode == Opcode::Unreachable) {
            return;
        }
        let had = variables(&self.before.ctx, before, Some);
        let has = variables(&self.after.ctx, after, |variable| self.nodes.origin(variable));
        for (&variable, old) in &had {
            let new = has.get(&variable);
            if let (None, Some(loss)) =
                (old.loss, new.map_or((!arrived.contains(variable)).then_some(Loss::Gone), |new| new.loss))
            {
                change.lost_variables.push(LostVariable { variable, loss, record: new.map(|new| new.first) });
            }
            change
                .second_declares
                .extend(new.and_then(|new| new.second_declare).filter(|_| old.second_declare.is_none()));
        }
    }
}

/// What a function's debug records say of one variable.
struct Described {
    first: InstId,
    /// Why none of them gives a location.
    loss: Option<Loss>,
    second_declare: Option<(MdId, InstId)>,
}

/// The variables that a body describes, each under the node that `identify` gives for it.
fn variables(
    ctx: &Context,
    body: &Body,
    identify: impl Fn(MdId) -> Option<MdId>,
) -> IndexMap<MdId, Described, RandomState> {
    let mut described = IndexMap::<MdId, Described, _>::default();
    let mut declared = HashMap::default();
    for (inst, debug) in body.walk().filter_map(|inst| Some((inst, ctx.debug_use(body, inst)?))) {
        let Some(variable) = debug.variable().filter(|_| debug.kind != DebugKind::Label) else { continue };
        let Some(identity) = identify(variable) else { continue };
        let loss = loss(ctx, body, debug);
        let entry =
            described.entry(identity).or_insert(Described { first: inst, loss, second_declare: None });
        entry.loss = entry.loss.and(loss);
        if debug.kind == DebugKind::Declare {
            // Each inlined instance, and each fragment, has a declare of its own.
            let instance = body.insts[inst]
                .location
                .as_node()
                .and_then(|location| ctx.meta.child(location, Key::InlinedAt));
            let elements = debug.expression().and_then(|expression| ctx.meta.expression(expression));
            let fragment = elements.and_then(|elements| crate::ir::expression::fragment(&elements));
            if declared.insert((variable, instance, fragment), inst).is_some() {
                entry.second_declare.get_or_insert((variable, inst));
            }
        }
    }
    described
}

/// Why a debug record gives no location, if it gives none. An assign has a value and an address.
pub(super) fn loss(ctx: &Context, body: &Body, debug: DebugUse) -> Option<Loss> {
    let of = |operand: &Value| {
        body.members(operand).iter().find_map(|member| match *member {
            Value::Meta(md) => match md.as_const().map(|constant| ctx.consts[constant].kind) {
                Some(ConstKind::Special(Special::Undef)) => Some(Loss::Undef),
                Some(ConstKind::Special(Special::Poison)) => Some(Loss::Poison),
                Some(_) => None,
                None => Some(Loss::Empty),
            },
            _ => None,
        })
    };
    let address = debug.operands.get(4).filter(|_| debug.kind == DebugKind::Assign);
    debug.operands.first().and_then(of).filter(|_| address.is_none_or(|address| of(address).is_some()))
}
