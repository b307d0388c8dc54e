//! Finds the variables about which a function of the result tells a debugger less than the input did.

use cranelift_entity::EntitySet;
use foldhash::{HashMap, HashSet};

use super::LineRun;
use super::pairing::{Owners, Pairing, keeps_flow};
use crate::analysis::diff::{Basis, Diff, Entity, RootChange, Side};
use crate::hashing::{IndexMap, grouped};
use crate::ir::{
    Body, ConstKind, Context, DebugKind, DebugUse, Enclosing, GlobalId, InstId, MdId, Special, Value,
};

/// A variable that has lost its location in a function, wholly or in part.
#[derive(Clone, Debug, PartialEq)]
pub struct LostVariable {
    /// A node of the input.
    pub(crate) variable: MdId,
    pub loss: Loss,
    /// Its first debug record in the function: in the result, unless it is gone.
    pub(crate) record: Option<(Side, InstId)>,
    /// For a partial loss, the source lines at which the first affected instance no longer has a value.
    pub(crate) lines: Vec<LineRun>,
    /// For a partial loss, the call through which that instance was inlined, as a location of the result.
    pub(crate) inlined_at: Option<MdId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// It has no debug record any more.
    Gone,
    Empty,
    Undef,
    Poison,
    /// It was lost with a function that was called from here and has been deleted.
    Deleted,
    /// An inlined copy has no location, though another has.
    Instance,
    Bits,
    Lines,
}

impl LostVariable {
    fn whole(variable: MdId, loss: Loss, record: Option<(Side, InstId)>) -> Self {
        Self { variable, loss, record, lines: Vec::new(), inlined_at: None }
    }
}

impl Loss {
    /// Whether the variable keeps a location somewhere in the function.
    pub(crate) fn is_partial(self) -> bool {
        matches!(self, Self::Instance | Self::Bits | Self::Lines)
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Gone => "gone",
            Self::Empty => "!{}",
            Self::Undef => "undef",
            Self::Poison => "poison",
            Self::Deleted => "deleted",
            Self::Instance => "fewer-instances",
            Self::Bits => "fewer-bits",
            Self::Lines => "fewer-lines",
        }
    }
}

/// Keyed by the variable's node in the input.
type Descriptions = IndexMap<MdId, Described>;

#[derive(Default)]
pub(crate) struct Variables {
    /// The descriptions in each function of the result and in its origin.
    functions: HashMap<GlobalId, [Descriptions; 2]>,
    /// The descriptions in the input's functions that have no code in the result, until they are accounted
    /// for.
    deleted: HashMap<GlobalId, Descriptions>,
    /// The variables that have a location in any function, on each side.
    located: [EntitySet<MdId>; 2],
    /// The variables that moved with their code, and have a location in a function that did not describe
    /// them.
    moved: EntitySet<MdId>,
    owners: Owners,
}

impl Variables {
    pub(crate) fn of(diff: &Diff) -> Self {
        let (before, after, mut all) = (&diff.before, &diff.after, Self::default());
        let located = |each: (&MdId, &Described)| each.1.loss.is_none().then_some(*each.0);
        for &function in &before.module.functions {
            let Some(body) = before.ctx.globals[function].body() else { continue };
            let had = describe(&before.ctx, body, Some);
            all.located[0].extend(had.iter().filter_map(located));
            all.deleted.insert(function, had);
        }
        for &function in &after.module.functions {
            let Some(body) = after.ctx.globals[function].body().filter(|body| !body.is_emptied()) else {
                continue;
            };
            let origin = diff.globals.origin(function).filter(|_| !diff.globals.is_extra(function));
            let had = origin.and_then(|origin| all.deleted.remove(&origin)).unwrap_or_default();
            let has = describe(&after.ctx, body, |variable| diff.nodes.origin(variable));
            all.located[1].extend(has.iter().filter_map(located));
            all.moved.extend(has.iter().filter_map(located).filter(|variable| !had.contains_key(variable)));
            all.functions.insert(function, [had, has]);
        }
        all
    }

    /// Adds the lost variables to a change whose instructions have been compared.
    pub(crate) fn compare(&mut self, diff: &Diff, function: GlobalId, change: &mut RootChange) {
        let Some([had, has]) = self.functions.remove(&function) else { return };
        let mut lost = IndexMap::default();
        for (&variable, old) in &had {
            if old.loss.is_none() && !has.contains_key(&variable) && !self.moved.contains(variable) {
                lost.insert(
                    variable,
                    LostVariable::whole(variable, Loss::Gone, Some((Side::Input, old.first))),
                );
            }
        }
        for (&variable, new) in &has {
            let old = had.get(&variable);
            // A variable that came with inlined code is lost only if it has a location nowhere else.
            if let Some(loss) =
                new.loss.filter(|_| old.map_or_else(|| self.is_nowhere(variable), |old| old.loss.is_none()))
            {
                lost.insert(variable, LostVariable::whole(variable, loss, Some((Side::Result, new.first))));
            }
            change
                .second_declares
                .extend(new.second_declare.filter(|_| old.is_some_and(|old| old.second_declare.is_none())));
        }
        // A clone keeps every record where it is.
        if diff.basis == Basis::Structure
            && (*change != RootChange::none(change.root) || !keeps_flow(diff, function))
        {
            let mut add = |found: LostVariable| _ = lost.entry(found.variable).or_insert(found);
            self.lost_in_instances(diff, function, &has, &mut add);
            self.lost_with_callees(diff, function, &mut add);
        }
        change.lost_variables = lost.into_values().collect();
    }

    /// A variable that has no location anywhere is reported in the function that now has its code, however
    /// the code got there. This adds those losses, and then sorts the user's own variables first.
    pub(crate) fn finish<'c>(&self, diff: &Diff, changes: impl Iterator<Item = &'c mut RootChange>) {
        let (before, after, mut changes) = (&diff.before.ctx, &diff.after.ctx, Vec::from_iter(changes));
        let told: HashSet<MdId> =
            changes.iter().flat_map(|change| &change.lost_variables).map(|lost| lost.variable).collect();
        let untold = self.located[0].iter().filter(|&variable| {
            diff.basis == Basis::Structure && self.is_nowhere(variable) && !told.contains(&variable)
        });
        let mut enclosing = [Enclosing::default(), Enclosing::default()];
        let owned =
            untold.filter_map(|variable| Some((enclosing[0].owner(&before.meta, variable)?, variable)));
        let mut untold = grouped(owned, |&(subprogram, _)| subprogram);
        for change in &mut changes {
            if let (Side::Result, Entity::Global(function), false) =
                (change.root.side, change.root.entity, untold.is_empty())
                && let Some(body) = after.globals[function].body().filter(|body| !body.is_emptied())
            {
                let code = body.walk().filter(|&inst| after.debug_use(body, inst).is_none());
                let owners = code
                    .filter_map(|inst| enclosing[1].owner(&after.meta, body.insts[inst].location.as_node()?));
                let lost =
                    owners.filter_map(|owner| untold.swap_remove(&diff.nodes.origin(owner)?)).flatten();
                change
                    .lost_variables
                    .extend(lost.map(|(_, variable)| LostVariable::whole(variable, Loss::Gone, None)));
            }
            change
                .lost_variables
                .sort_by_cached_key(|lost| (!before.is_own(lost.variable), lost.loss.is_partial()));
        }
    }

    fn is_nowhere(&self, variable: MdId) -> bool {
        self.located[0].contains(variable) && !self.located[1].contains(variable)
    }

    fn lost_in_instances(
        &self,
        diff: &Diff,
        function: GlobalId,
        has: &Descriptions,
        add: &mut impl FnMut(LostVariable),
    ) {
        let (variables, pairing) = (diff.after.variables(function), Pairing::new(diff, &self.owners));
        for frame in &variables.frames {
            let Some(origin) = pairing.origin(function, &variables, frame) else { continue };
            for pair in pairing.pairs(frame, Some(&origin)) {
                let Some(old) = pair.before.map(|index| &origin.frame().instances[index]) else { continue };
                let record = pair.after.and_then(|index| frame.instances[index].records.first());
                let record = record.map(|&record| (Side::Result, record));
                let loss = match has.get(&old.variable).map_or(Some(Loss::Gone), |new| new.loss) {
                    _ if !pair.taken.is_loss() => continue,
                    Some(Loss::Gone) if !origin.is_inlined && self.moved.contains(old.variable) => continue,
                    Some(loss) => {
                        add(LostVariable::whole(old.variable, loss, record));
                        continue;
                    }
                    _ if pair.taken.instance => Loss::Instance,
                    _ if pair.taken.bits => Loss::Bits,
                    _ => Loss::Lines,
                };
                let inlined_at = frame.call.map(|call| variables.calls[call].location);
                add(LostVariable {
                    variable: old.variable,
                    loss,
                    record,
                    lines: pair.taken.lines,
                    inlined_at,
                });
            }
        }
    }

    /// Finds the variables of callees that were inlined without leaving any debug info, and then deleted.
    fn lost_with_callees(&mut self, diff: &Diff, function: GlobalId, add: &mut impl FnMut(LostVariable)) {
        let (ctx, mut callers) = (&diff.before.ctx, Vec::from_iter(diff.globals.origin(function)));
        while let Some(body) = callers.pop().and_then(|caller| ctx.globals[caller].body()) {
            for callee in body.walk().filter_map(|inst| ctx.called_global(body, inst)) {
                // A declaration in its place stands for a definition elsewhere, or for a deliberate cut.
                let is_declared = diff.globals.image(callee).is_some_and(|image| !diff.after.defines(image));
                let Some(had) = self.deleted.remove(&callee).filter(|_| !is_declared) else { continue };
                for &variable in had.keys().filter(|&&variable| self.is_nowhere(variable)) {
                    add(LostVariable::whole(variable, Loss::Deleted, None));
                }
                callers.push(callee);
            }
        }
    }
}

/// What a function's debug records say of one variable.
struct Described {
    first: InstId,
    /// If none of its records gives a location, the reason.
    loss: Option<Loss>,
    second_declare: Option<(MdId, InstId)>,
}

/// The variables that a body describes, each under the node that `identify` gives for it.
fn describe(ctx: &Context, body: &Body, identify: impl Fn(MdId) -> Option<MdId>) -> Descriptions {
    let mut described = Descriptions::default();
    let mut declared = HashSet::default();
    for (inst, debug) in body.walk().filter_map(|inst| Some((inst, ctx.debug_use(body, inst)?))) {
        let Some(variable) = debug.variable().filter(|_| debug.kind != DebugKind::Label) else { continue };
        let Some(identity) = identify(variable) else { continue };
        let loss = loss(ctx, body, debug);
        let entry =
            described.entry(identity).or_insert(Described { first: inst, loss, second_declare: None });
        entry.loss = entry.loss.and(loss);
        if debug.kind == DebugKind::Declare && !declared.insert(ctx.piece(body, inst, debug)) {
            entry.second_declare.get_or_insert((variable, inst));
        }
    }
    described
}

/// Why a debug record gives no location, if it gives none. An assign has a value and an address.
pub(crate) fn loss(ctx: &Context, body: &Body, debug: DebugUse) -> Option<Loss> {
    emptiness(ctx, body, debug.operands.first()?).filter(|_| live_address(ctx, body, debug).is_none())
}

/// The address of a `#dbg_assign`, if it still has one.
pub(super) fn live_address(ctx: &Context, body: &Body, debug: DebugUse) -> Option<Value> {
    let address = debug.operands.get(4).filter(|_| debug.kind == DebugKind::Assign);
    address.copied().filter(|address| emptiness(ctx, body, address).is_none())
}

pub(super) fn emptiness(ctx: &Context, body: &Body, operand: &Value) -> Option<Loss> {
    body.members(operand).iter().find_map(|member| match *member {
        Value::Meta(md) => match md.as_const().map(|constant| ctx.consts[constant].kind) {
            Some(ConstKind::Special(Special::Undef)) => Some(Loss::Undef),
            Some(ConstKind::Special(Special::Poison)) => Some(Loss::Poison),
            Some(_) => None,
            None => Some(Loss::Empty),
        },
        _ => None,
    })
}
