//! Replacing and deleting values: LLVM's `replaceAllUsesWith`, with its rules for the values that
//! metadata wraps. Every pass goes through here.

use cranelift_entity::{EntityRef, EntitySet};

use super::Env;
use super::edit::Editor;
use super::references::Mentions;
use crate::hashing::IndexSet;
use crate::ir::{GlobalId, InstId, Kind, Md, MdId, Module, Special, TypeId, Use, Value};
use crate::transform::release::Fix;
use crate::transform::trace::{Action, Edit};

impl Editor<'_> {
    /// Points all uses of a local, those by metadata included, at a value of the same function.
    pub(crate) fn replace(&mut self, old: InstId, new: Value) {
        self.replace_with(old, |_| new);
    }

    /// Like [`Self::replace`], with a value that `build` makes. Uses of `old` that `build` adds are not
    /// replaced.
    pub(crate) fn replace_with(&mut self, old: InstId, build: impl FnOnce(&mut Self) -> Value) {
        let (real, wrapped) = (self.uses.real(old), self.uses.wrapped(old));
        self.uses.clear(old);
        let new = build(self);
        for each in real {
            self.body.operands_mut(each.user)[each.position] = new;
            self.uses.add(new, each);
        }
        for each in wrapped.into_iter().rev() {
            self.rewrap(each, old, wrap(new));
        }
    }

    /// Replaces a parameter by the corresponding one of a new function, which has no subprogram yet. Metadata
    /// loses a local that moves to another function; with the fix, only one that moves from one subprogram to
    /// another.
    pub(crate) fn hand_over(&mut self, param: InstId) {
        if self.has(Fix::RauwBySubprogram) {
            return;
        }
        self.record_on_users(param, |editor| {
            Edit::new(Action::ArgumentNotHandedOn {
                function: editor.function,
                argument: editor.local(param),
            })
            .under(Fix::RauwBySubprogram)
        });
        self.drop_wrapped_uses(param);
    }

    /// Does what deleting a local does to the metadata that wraps it: the operand of an intrinsic becomes
    /// `!{}`, and that of a record, or a member of a list, becomes poison.
    pub(crate) fn drop_wrapped_uses(&mut self, local: InstId) {
        let uses = self.uses.wrapped(local);
        if uses.is_empty() {
            return;
        }
        let empty = self.ctx.meta.intern(Kind::Tuple, &[]);
        let poison = self.ctx.consts.special(self.body.insts[local].ty, Special::Poison);
        for each in uses {
            let mut operands = self.body.operands(each.user).to_vec();
            let is_alone = operands[each.position] == Value::Wrapped(local);
            if is_alone && !self.opcode(each.user).is_debug_record() {
                operands[each.position] = Value::Meta(empty.into());
            } else {
                self.rewrap(each, local, Value::Meta(poison.into()));
                operands = self.body.operands(each.user).to_vec();
            }
            self.set_operands(each.user, &operands);
        }
    }

    fn rewrap(&mut self, each: Use, old: InstId, new: Value) {
        let members = self.body.members_mut(each.user, each.position);
        members.iter_mut().filter(|member| **member == Value::Wrapped(old)).for_each(|member| *member = new);
        self.uses.add(new, each);
    }

    /// The debug records and intrinsic calls that describe a local, the newest use first.
    pub(crate) fn debug_users(&mut self, local: InstId) -> Vec<InstId> {
        let uses = self.uses.wrapped(local).into_iter().map(|each| each.user);
        let users: IndexSet<InstId> =
            uses.filter(|&user| self.ctx.debug_use(&self.body, user).is_some()).collect();
        users.into_iter().collect()
    }

    pub(crate) fn record_on_users(&mut self, local: InstId, edit: impl Fn(&Self) -> Edit) {
        for user in self.debug_users(local) {
            self.record(user, &edit);
        }
    }

    /// `poison` where the release has `fix`, and `undef` before.
    pub(crate) fn no_value(&mut self, ty: TypeId, fix: Fix) -> Value {
        let special = if self.has(fix) { Special::Poison } else { Special::Undef };
        Value::Const(self.ctx.consts.special(ty, special))
    }
}

/// A value as metadata holds it.
pub(super) fn wrap(value: Value) -> Value {
    match value {
        Value::Local(local) => Value::Wrapped(local),
        Value::Const(constant) => Value::Meta(constant.into()),
        other => other,
    }
}

/// What deleting functions does to the metadata that names them: a node gets null in their place
/// and becomes distinct, and a variable that held their address loses its value.
pub(super) fn drop_from_metadata(env: &mut Env, module: &Module, deleted: &EntitySet<GlobalId>) {
    if deleted.is_empty() {
        return;
    }
    let Env { ctx, trace, .. } = env;
    let mut mentions = Mentions::new(deleted);
    let edit = |gone| Edit::new(Action::GlobalDeleted(gone));
    for node in (0..ctx.meta.count()).map(MdId::new) {
        for slot in 0..ctx.meta.slots(node).len() {
            if let Some(gone) =
                ctx.meta.slots(node)[slot].as_const().and_then(|held| mentions.find(ctx, held))
            {
                ctx.meta.make_distinct(node);
                ctx.meta.set_slot(node, slot, Md::NULL);
                trace.record(edit(gone).about(node));
            }
        }
    }
    for &function in &module.functions {
        ctx.with_body(function, |ctx, body| {
            let holds_constant = |value: &Value| matches!(value, Value::Meta(md) if md.as_const().is_some());
            let is_user = |&inst: &InstId| {
                body.operands(inst).iter().flat_map(|value| body.members(value)).any(holds_constant)
            };
            for inst in body.walk().filter(is_user).collect::<Vec<_>>() {
                let variable = ctx.debug_use(body, inst).and_then(|debug_use| debug_use.variable());
                let is_call =
                    body.call(inst).is_some() && !matches!(body.operands(inst)[0], Value::ArgList { .. });
                body.update_operands(inst, |value| {
                    let Value::Meta(md) = value else { return value };
                    let Some((held, gone)) =
                        md.as_const().and_then(|held| Some((held, mentions.find(ctx, held)?)))
                    else {
                        return value;
                    };
                    trace.record(Edit { inst: Some(inst), ..edit(gone).within(function).about(variable) });
                    Value::Meta(match is_call {
                        true => ctx.meta.intern(Kind::Tuple, &[]).into(),
                        false => ctx.consts.special(ctx.const_type(held), Special::Poison).into(),
                    })
                });
            }
        });
    }
}
