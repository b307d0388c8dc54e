//! Finds which arguments and results are live. All start dead; liveness then flows backwards from each use by
//! code, through calls, returns, `insertvalue` and `extractvalue`.

use cranelift_entity::{EntitySet, SecondaryMap};
use foldhash::HashSet;

use super::{has_musttail, is_private_to_module};
use crate::ir::{Body, CallingConvention, Context, GlobalId, InstId, Module, Opcode, Type, TypeId, Value};
use crate::limits;
use crate::transform::passes::references::References;

pub(super) struct Liveness {
    /// The functions whose signature cannot change.
    pub(crate) frozen: EntitySet<GlobalId>,
    /// Those whose parameters can change, but not their result.
    pub(crate) frozen_result: EntitySet<GlobalId>,
    needed: HashSet<Need>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Need {
    /// A local of a function: the whole of it, or the member that a `ret` passes on.
    Local(GlobalId, InstId, Option<u32>),
    Argument(GlobalId, u32),
    /// One part of a function's result.
    Result(GlobalId, u32),
}

impl Liveness {
    pub(crate) fn of(ctx: &Context, module: &Module, references: &References) -> Self {
        let (mut open, mut frozen, mut frozen_result) =
            (EntitySet::new(), EntitySet::new(), EntitySet::new());
        for &function in &module.functions {
            if !is_private_to_module(ctx, references, function) || ctx.has_fixed_frame(function) {
                frozen.insert(function);
            } else if !has_musttail(ctx, references, function) {
                open.insert(function);
            } else if may_change_under_musttail(ctx, function) {
                open.insert(function);
                frozen_result.insert(function);
            } else {
                frozen.insert(function);
            }
        }
        let mut flow = Flow {
            ctx,
            references,
            open,
            returned: SecondaryMap::new(),
            positions: SecondaryMap::new(),
            needed: HashSet::default(),
            work: Vec::new(),
        };
        module.functions.iter().for_each(|&function| flow.seed(function));
        while let Some(need) = flow.work.pop() {
            flow.follow(need);
        }
        Self { frozen, frozen_result, needed: flow.needed }
    }

    pub(crate) fn needs_argument(&self, function: GlobalId, position: usize) -> bool {
        self.needed.contains(&Need::Argument(function, position as u32))
    }

    /// Whether a result stays whole, as it has too many members to track.
    pub(crate) fn keeps_long_result(&self, ctx: &Context, function: GlobalId) -> bool {
        let result = ctx.types.signature(ctx.globals[function].value_type).map(|signature| signature.result);
        result.and_then(|result| length(ctx, result)) > Some(limits::RESULT_MEMBERS)
            && !self.frozen_result.contains(function)
            && self.needs_result(function, 0)
    }

    pub(crate) fn needs_result(&self, function: GlobalId, part: usize) -> bool {
        self.needed.contains(&Need::Result(function, part as u32))
    }
}

/// The number of members, if a result of this type can lose some of them.
pub(super) fn member_count(ctx: &Context, result: TypeId) -> Option<usize> {
    length(ctx, result).filter(|&count| count <= limits::RESULT_MEMBERS).map(|count| count as usize)
}

fn length(ctx: &Context, aggregate: TypeId) -> Option<u64> {
    match ctx.types.unnamed(aggregate) {
        Type::Struct { fields, .. } => Some(ctx.types.lists[fields].len() as u64),
        Type::Array { len, .. } => Some(len),
        _ => None,
    }
}

fn part_count(ctx: &Context, function: GlobalId) -> u32 {
    match ctx.types.signature(ctx.globals[function].value_type) {
        Some(signature) if signature.result != TypeId::VOID => {
            member_count(ctx, signature.result).unwrap_or(1) as u32
        }
        _ => 0,
    }
}

/// Under `swifttailcc`, the parameters of the two sides of a `musttail` call may differ.
fn may_change_under_musttail(ctx: &Context, function: GlobalId) -> bool {
    let global = &ctx.globals[function];
    let swift_tail = CallingConvention::from_word(b"swifttailcc").map(|convention| convention.number);
    global.function().map(|function| function.header.convention.number) == swift_tail
        && !ctx.is_variadic(function)
}

struct Flow<'a> {
    ctx: &'a Context,
    references: &'a References,
    /// The functions that are not frozen. Liveness is tracked only for these.
    open: EntitySet<GlobalId>,
    /// The operands of the `ret`s of each open function.
    returned: SecondaryMap<GlobalId, Vec<Value>>,
    /// The position of each parameter of each open function.
    positions: SecondaryMap<GlobalId, SecondaryMap<InstId, u32>>,
    needed: HashSet<Need>,
    work: Vec<Need>,
}

impl Flow<'_> {
    /// Marks the values that are live regardless of any others.
    fn seed(&mut self, function: GlobalId) {
        let Some(body) = self.ctx.globals[function].body() else { return };
        let is_open = self.open.contains(function);
        if is_open {
            for (&param, position) in body.params.iter().zip(0..) {
                self.positions[function][param] = position;
                // The way its extra arguments are passed depends on the others.
                if self.ctx.is_variadic(function) {
                    self.need(Need::Argument(function, position));
                }
            }
        }
        for inst in body.walk() {
            let operands = body.operands(inst);
            let deferred = match body.insts[inst].opcode {
                Opcode::Ret if is_open => {
                    self.returned[function].extend(operands);
                    operands.len()
                }
                Opcode::InsertValue => operands.len(),
                Opcode::ExtractValue if self.extracted_result(body, inst).is_some() => operands.len(),
                _ => self.open_callee(body, inst).map_or(0, |callee| {
                    self.ctx.globals[callee].body().map_or(0, |callee| callee.params.len())
                }),
            };
            operands.iter().skip(deferred).for_each(|&value| self.need_value(function, body, value, None));
        }
    }

    fn follow(&mut self, need: Need) {
        let (ctx, references) = (self.ctx, self.references);
        match need {
            Need::Argument(function, position) => {
                for &(caller, call) in &references.calls[function] {
                    let Some(body) = ctx.globals[caller].body() else { continue };
                    if let Some(&argument) = body.arguments(call).get(position as usize) {
                        self.need_value(caller, body, argument, None);
                    }
                }
            }
            Need::Result(function, part) => {
                let Some(body) = ctx.globals[function].body() else { return };
                for index in 0..self.returned[function].len() {
                    let value = self.returned[function][index];
                    let member = member_count(ctx, ctx.value_type(body, value)).map(|_| part);
                    self.need_value(function, body, value, member);
                }
            }
            Need::Local(function, inst, member) => {
                let Some(body) = ctx.globals[function].body() else { return };
                if let &[aggregate, inserted, index, ..] = body.operands(inst) {
                    self.need_value(function, body, aggregate, member);
                    if member.is_none() || member == self.index(index) {
                        self.need_value(function, body, inserted, None);
                    }
                }
            }
        }
    }

    fn need_value(&mut self, function: GlobalId, body: &Body, value: Value, member: Option<u32>) {
        let Value::Local(local) = value else { return };
        match body.insts[local].opcode {
            Opcode::Argument if self.open.contains(function) => {
                self.need(Need::Argument(function, self.positions[function][local]));
            }
            Opcode::InsertValue => self.need(Need::Local(function, local, member)),
            Opcode::ExtractValue => {
                self.extracted_result(body, local).into_iter().for_each(|part| self.need(part))
            }
            _ => {
                let Some(callee) = self.open_callee(body, local) else { return };
                (0..part_count(self.ctx, callee)).for_each(|part| self.need(Need::Result(callee, part)));
            }
        }
    }

    fn need(&mut self, need: Need) {
        if self.needed.insert(need) {
            self.work.push(need);
        }
    }

    fn open_callee(&self, body: &Body, inst: InstId) -> Option<GlobalId> {
        self.ctx.called_global(body, inst).filter(|&callee| self.open.contains(callee))
    }

    /// The part of an open function's result that an `extractvalue` takes straight from a call.
    fn extracted_result(&self, body: &Body, inst: InstId) -> Option<Need> {
        let &[Value::Local(call), index, ..] = body.operands(inst) else { return None };
        let callee = self.open_callee(body, call)?;
        member_count(self.ctx, body.insts[call].ty)?;
        Some(Need::Result(callee, self.index(index)?))
    }

    fn index(&self, index: Value) -> Option<u32> {
        Some(self.ctx.consts.as_int(index.as_const()?)? as u32)
    }
}
