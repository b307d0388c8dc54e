//! Which source variables a debugger can find, before and after.

use cranelift_entity::EntitySet;
use foldhash::{HashMap, HashSet};

use crate::analysis::diff::{Diff, RootChange, Side};
use crate::hashing::IndexMap;
use crate::ir::{
    Body, ConstKind, Context, DebugKind, DebugUse, GlobalId, InstId, MdId, Opcode, Special, Value,
};

/// A variable that had a location somewhere in a function, and now has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LostVariable {
    /// A node of the input.
    pub(crate) variable: MdId,
    pub loss: Loss,
    /// Its first debug record: in the result, unless it is gone.
    pub(crate) record: (Side, InstId),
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

/// Variables go by their nodes in the input.
type Descriptions = IndexMap<MdId, Described>;

#[derive(Default)]
pub(crate) struct Variables {
    /// Of each function of the result and of its origin.
    functions: HashMap<GlobalId, [Descriptions; 2]>,
    /// Those that have a location in any function, on each side.
    located: [EntitySet<MdId>; 2],
    /// Those that have one in a function that did not describe them, having moved with their code.
    moved: EntitySet<MdId>,
}

impl Variables {
    pub(crate) fn of(diff: &Diff) -> Self {
        let (before, after, mut all) = (&diff.before, &diff.after, Self::default());
        let located = |each: (&MdId, &Described)| each.1.loss.is_none().then_some(*each.0);
        let mut origins = HashMap::default();
        for &function in &before.module.functions {
            let had = before.ctx.globals[function]
                .body()
                .map(|body| describe(&before.ctx, body, Some))
                .unwrap_or_default();
            all.located[0].extend(had.iter().filter_map(located));
            origins.insert(function, had);
        }
        for &function in &after.module.functions {
            // The inliner empties a function some time before it deletes it.
            let is_alive =
                |body: &&Body| body.walk().any(|inst| body.insts[inst].opcode != Opcode::Unreachable);
            let Some(body) = after.ctx.globals[function].body().filter(is_alive) else { continue };
            let origin = diff.globals.origin(function).filter(|_| !diff.globals.is_extra(function));
            let had = origin.and_then(|origin| origins.remove(&origin)).unwrap_or_default();
            let has = describe(&after.ctx, body, |variable| diff.nodes.origin(variable));
            all.located[1].extend(has.iter().filter_map(located));
            all.moved.extend(has.iter().filter_map(located).filter(|variable| !had.contains_key(variable)));
            all.functions.insert(function, [had, has]);
        }
        all
    }

    pub(crate) fn compare(&self, function: GlobalId, change: &mut RootChange) {
        let Some([had, has]) = self.functions.get(&function) else { return };
        for (&variable, old) in had.iter().filter(|&(&variable, old)| {
            old.loss.is_none() && !has.contains_key(&variable) && !self.moved.contains(variable)
        }) {
            change.lost_variables.push(LostVariable {
                variable,
                loss: Loss::Gone,
                record: (Side::Input, old.first),
            });
        }
        for (&variable, new) in has {
            let old = had.get(&variable);
            // One that came with inlined code is lost only if it has a location nowhere else.
            let is_nowhere = || self.located[0].contains(variable) && !self.located[1].contains(variable);
            if let Some(loss) = new.loss.filter(|_| old.map_or_else(is_nowhere, |old| old.loss.is_none())) {
                change.lost_variables.push(LostVariable {
                    variable,
                    loss,
                    record: (Side::Result, new.first),
                });
            }
            change
                .second_declares
                .extend(new.second_declare.filter(|_| old.is_some_and(|old| old.second_declare.is_none())));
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
pub fn loss(ctx: &Context, body: &Body, debug: DebugUse) -> Option<Loss> {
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
