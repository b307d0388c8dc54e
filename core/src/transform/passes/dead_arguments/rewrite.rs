//! Applies new signatures to the functions and their calls.

use cranelift_entity::SecondaryMap;

use super::signature::Change;
use crate::ir::dwarf::CONVENTIONS;
use crate::ir::{
    AttachKind, Detail, Flags, GlobalId, Inst, InstId, Key, Kind, Md, Module, Opcode, Sym, TypeId, Value,
};
use crate::transform::passes::Env;
use crate::transform::passes::edit::{At, Editor};
use crate::transform::passes::references::References;
use crate::transform::release::Fix;
use crate::transform::trace::{Action, DeadValue, Edit};

/// `changes` are in the order of the module. Each body is opened once, and goes through its part
/// of them in LLVM's order, which decides the suffixes of new names.
pub(super) fn apply(env: &mut Env, module: &Module, references: &mut References, changes: &[Change]) {
    if changes.is_empty() {
        return;
    }
    let mut positions = SecondaryMap::<GlobalId, usize>::new();
    module.functions.iter().enumerate().for_each(|(position, &function)| positions[function] = position);
    // A step is a call to rewrite, or else the function's own change.
    let mut steps = SecondaryMap::<GlobalId, Vec<(&Change, Option<InstId>)>>::new();
    for change in changes {
        let calls = &references.calls[change.function];
        let before = calls.partition_point(|&(caller, _)| positions[caller] < positions[change.function]);
        for &(caller, call) in calls[before..].iter().rev().chain(&calls[..before]) {
            steps[caller].push((change, Some(call)));
        }
        steps[change.function].push((change, None));
    }
    for &function in module.functions.iter().filter(|&&function| !steps[function].is_empty()) {
        env.edit(function, |editor| {
            for &(change, call) in &steps[function] {
                match call {
                    Some(call) => editor.rewrite_call(change, call),
                    None => editor.rewrite_body(change),
                }
            }
        });
    }
    changes.iter().for_each(|change| rewrite_header(env, change));
    // A removed argument may have been the last to take a function's address.
    *references = References::of(env.ctx, module);
}

fn rewrite_header(env: &mut Env, change: &Change) {
    let Env { ctx, behaviour, trace } = env;
    let function = change.function;
    ctx.globals[function].address_type = ctx.address_type_like(function, change.new_type);
    ctx.globals[function].value_type = change.new_type;
    let old_attrs =
        ctx.globals[function].function().map(|function| function.header.attrs).unwrap_or_default();
    let attrs = change.attrs(ctx, old_attrs);
    ctx.globals[function].function_mut().into_iter().for_each(|function| function.header.attrs = attrs);

    if !behaviour.has(Fix::MoveFunctionAttachments) {
        let attachments = &mut ctx.globals[function].attachments;
        for lost in attachments.extract_if(.., |attachment| attachment.kind != AttachKind::DBG) {
            let edit = Edit::new(Action::AttachmentLeftBehind).within(function).about(lost.node);
            trace.record(edit.under(Fix::MoveFunctionAttachments));
        }
    }
    if let Some(subprogram) =
        ctx.subprogram(function).filter(|_| behaviour.has(Fix::MarkNocall) && !change.drops_varargs)
        && let Some(ty) =
            ctx.meta.child(subprogram, Key::Type).filter(|&ty| ctx.meta.kind(ty) == Kind::SubroutineType)
    {
        let nocall = ctx.meta.int(const { CONVENTIONS.known("nocall") }.into());
        let ty = ctx.meta.intern(Kind::SubroutineType, &ctx.meta.slots_with(ty, Key::Cc, nocall));
        ctx.meta.set(subprogram, Key::Type, ty.into());
        trace.record(
            Edit::new(Action::MarkedNocall(function))
                .within(function)
                .about(subprogram)
                .under(Fix::MarkNocall),
        );
    }
}

impl Editor<'_> {
    fn rewrite_call(&mut self, change: &Change, inst: InstId) {
        let Detail::Call(id) = self.body.insts[inst].detail else { return };
        let (arguments, rest) =
            self.body.operands(inst).split_at(self.body.calls[id].argument_count as usize);
        let mut operands = change.keep(arguments);
        let argument_count = operands.len() as u32;
        operands.extend_from_slice(rest);
        self.set_operands(inst, &operands);
        let call = &mut self.body.calls[id];
        (call.function_type, call.argument_count) = (change.new_type, argument_count);
        call.attrs = change.attrs(self.ctx, call.attrs);
        self.body.insts[inst].flags &= Flags::TAIL_KINDS;
        let profile =
            self.body.attachments(inst).iter().find(|attachment| attachment.kind == AttachKind::PROF);
        self.body.set_attachments(inst, profile.copied().as_slice());

        if self.uses.count(inst) == 0 {
            self.rewrite_unused_result(change, inst);
        } else if change.new_result == TypeId::VOID {
            self.replace_dead(inst, DeadValue::Result);
        } else if change.new_result != change.old_result {
            self.replace_with(inst, |editor| editor.rebuild_result(change, inst));
        }
        self.body.insts[inst].ty = change.new_result;
        if change.new_result == TypeId::VOID {
            self.body.insts[inst].name = Sym::EMPTY;
        }
    }

    /// Rewrites the result of a call that only debug info uses, if anything does.
    fn rewrite_unused_result(&mut self, change: &Change, call: InstId) {
        let is_described = !self.uses.wrapped(call).is_empty();
        let keeps_type = change.new_result == change.old_result;
        if is_described && self.has(Fix::ReplaceDebugOnlyResults) && !change.drops_varargs {
            // LLVM rebuilds a narrowed aggregate even here, and so lets debug info add code.
            if !keeps_type {
                self.replace_dead(call, DeadValue::PartOfResult);
            }
            return;
        }
        self.record_on_users(call, |editor| {
            let fix = (!change.drops_varargs).then_some(Fix::ReplaceDebugOnlyResults);
            Edit::new(Action::ResultNotHandedOn { result: editor.local(call), keeps_type }).under(fix)
        });
        self.drop_wrapped_uses(call);
        if !change.drops_varargs {
            self.body.insts[call].name = Sym::EMPTY;
        }
    }

    /// Puts a placeholder in place of a value that is going away.
    fn replace_dead(&mut self, local: InstId, what: DeadValue) {
        let ty = self.body.insts[local].ty;
        let is_marked = self.has(Fix::UndefDeadValues);
        self.record_on_users(local, |editor| {
            Edit::new(Action::ValueRemoved { value: editor.local(local), what, is_marked })
                .under(Fix::UndefDeadValues)
        });
        let placeholder = if is_marked {
            self.no_value(ty, Fix::PoisonDeadValues)
        } else {
            Value::Const(self.ctx.zero(ty))
        };
        self.replace(local, placeholder);
    }

    /// The old aggregate, put together after the call from the members that are left.
    fn rebuild_result(&mut self, change: &Change, call: InstId) -> Value {
        let location = self.location_for_new_code(call);
        let mut at =
            if self.opcode(call) == Opcode::Invoke { self.split_normal_edge(call) } else { At::After(call) };
        let mut add = |editor: &mut Self, name, opcode, ty, operands: &[Value]| {
            let value = editor.add_named(name, Inst::new(opcode, ty).located(location), operands, at);
            if let Value::Local(added) = value {
                at = At::After(added);
            }
            value
        };
        let mut whole = self.no_value(change.old_result, Fix::PoisonDeadValues);
        for (new_position, &(old_position, ty)) in change.kept_members.iter().enumerate() {
            let [new_position, old_position] =
                [new_position, old_position].map(|position| self.index(position));
            let mut member = Value::Local(call);
            if change.kept_members.len() > 1 {
                member = add(self, "newret", Opcode::ExtractValue, ty, &[member, new_position]);
            }
            whole =
                add(self, "oldret", Opcode::InsertValue, change.old_result, &[whole, member, old_position]);
        }
        whole
    }

    /// A new block between an invoke and its normal destination.
    fn split_normal_edge(&mut self, invoke: InstId) -> At {
        let position = self.body.operands(invoke).len().saturating_sub(3);
        let (Some(from), Some(to)) = (self.block_of(invoke), self.body.operands(invoke)[position].as_block())
        else {
            return At::After(invoke);
        };
        let [from_name, to_name] = [from, to].map(|block| &self.ctx.syms[self.body.blocks[block].name]);
        let edge = self.add_block(&[from_name, b".", to_name, b"_crit_edge"].concat(), from);
        self.add_branch(edge, to, self.body.insts[invoke].location);
        self.body.operands_mut(invoke)[position] = Value::Block(edge);
        self.retarget_phis(to, from, edge);
        At::Start(edge)
    }

    fn rewrite_body(&mut self, change: &Change) {
        self.restart_suffixes();
        let params = self.body.params.clone();
        for (&param, &stays) in params.iter().zip(&change.kept_params) {
            match stays {
                true => self.hand_over(param),
                false => self.replace_dead(param, DeadValue::Argument),
            }
        }
        self.body.params = change.keep(&params);
        if change.new_result != change.old_result {
            let insts = self.layout().flat_map(|block| self.insts(block));
            let returns: Vec<InstId> = insts.filter(|&inst| self.opcode(inst) == Opcode::Ret).collect();
            returns.into_iter().for_each(|inst| self.rewrite_return(change, inst));
        }
    }

    fn rewrite_return(&mut self, change: &Change, ret: InstId) {
        let Some(&old) = self.body.operands(ret).first() else { return };
        let location = self.location_for_new_code(ret);
        let mut result = None;
        for (new_position, &(old_position, ty)) in change.kept_members.iter().enumerate() {
            let [new_position, old_position] =
                [new_position, old_position].map(|position| self.index(position));
            let extract = Inst::new(Opcode::ExtractValue, ty).located(location);
            let mut value = self.add_named("oldret", extract, &[old, old_position], At::Before(ret));
            if change.kept_members.len() > 1 {
                let so_far =
                    result.unwrap_or_else(|| self.no_value(change.new_result, Fix::PoisonDeadValues));
                let insert = Inst::new(Opcode::InsertValue, change.new_result).located(location);
                value = self.add_named("newret", insert, &[so_far, value, new_position], At::Before(ret));
            }
            result = Some(value);
        }
        self.set_operands(ret, result.as_slice());
        self.body.set_attachments(ret, &[]);
        let old_location = std::mem::replace(&mut self.body.insts[ret].location, location);
        if old_location != location {
            self.record(ret, |_| {
                Edit::new(Action::ReturnNotLocated)
                    .about(old_location.as_node())
                    .under(Fix::LocateRewrittenReturns)
            });
        }
    }

    fn location_for_new_code(&self, model: InstId) -> Md {
        if self.has(Fix::LocateRewrittenReturns) { self.body.insts[model].location } else { Md::NULL }
    }

    fn index(&mut self, position: usize) -> Value {
        Value::Const(self.ctx.int(TypeId::I32, position as i64))
    }
}
