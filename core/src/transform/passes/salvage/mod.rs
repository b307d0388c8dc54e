//! Salvaging: when an instruction goes away, a variable that it held is described through the
//! instruction's operands and a longer expression.

mod fold;
mod recipe;

use super::edit::Editor;
use super::replace::wrap;
use crate::ir::expression::{ARG, FRAGMENT, STACK_VALUE, operations};
use crate::ir::{DataLayout, DebugKind, InstId, Value};
use crate::limits;
use crate::transform::release::Fix;
use crate::transform::trace::{Action, Edit, Occasion, PassLimit, Salvage};
use recipe::{Failure, Recipe};

/// Where a `#dbg_assign` has its address, which its second expression follows.
const ASSIGN_ADDRESS: usize = 4;

/// The salvaging in one function.
pub(super) struct Salvager<'a> {
    layout: &'a mut DataLayout,
    /// How many more locations may be salvaged. Any further ones lose their value.
    budget: usize,
}

impl<'a> Salvager<'a> {
    pub(crate) fn new(editor: &Editor, layout: &'a mut DataLayout) -> Self {
        Self {
            layout,
            budget: limits::SALVAGES_IN_ANY_FUNCTION + limits::SALVAGES_PER_INST * editor.body.insts.len(),
        }
    }

    /// Whether one more location may be salvaged.
    pub(crate) fn has_budget(&self, editor: &mut Editor) -> bool {
        if self.budget == 0 {
            editor.meet_limit(PassLimit::Salvages);
        }
        self.budget > 0
    }

    /// Salvages all users of an instruction, and removes it.
    pub(crate) fn erase(&mut self, editor: &mut Editor, inst: InstId, killing_fix: Fix) {
        for user in editor.debug_users(inst) {
            self.salvage(editor, user, inst, Occasion::Removed, killing_fix);
        }
        editor.drop_wrapped_uses(inst);
        editor.erase(inst);
    }

    /// Makes `user` independent of `inst`, or else marks its variable as having no value. `occasion` is what
    /// happened to `inst`. Without `killing_fix`, a user that cannot be salvaged is deleted.
    pub(crate) fn salvage(
        &mut self,
        editor: &mut Editor,
        user: InstId,
        inst: InstId,
        occasion: Occasion,
        killing_fix: Fix,
    ) {
        let Some(debug_use) = editor.ctx.debug_use(&editor.body, user) else { return };
        let (kind, expression) = (debug_use.kind, debug_use.variable_position() + 1);
        let mut slots = vec![Slot {
            value: 0,
            expression,
            is_address: matches!(kind, DebugKind::Declare | DebugKind::Addr),
        }];
        if kind == DebugKind::Assign {
            slots.push(Slot { value: ASSIGN_ADDRESS, expression: ASSIGN_ADDRESS + 1, is_address: true });
        }
        for slot in slots {
            let value = editor.body.operands(user).get(slot.value);
            if !value.is_some_and(|value| editor.body.members(value).contains(&Value::Wrapped(inst))) {
                continue;
            }
            let outcome = self.rewrite(editor, user, slot, inst);
            let is_kept = outcome.is_ok() || editor.has(killing_fix);
            let (result, fix) = match outcome {
                Ok(()) => (Salvage::Done, None),
                Err(Failure(fix)) if is_kept => (Salvage::Killed, fix),
                Err(_) => (Salvage::Deleted, Some(killing_fix)),
            };
            editor.record(user, |editor| {
                Edit::new(Action::Salvaging { value: editor.local(inst), occasion, result }).under(fix)
            });
            match outcome {
                Ok(()) => {}
                Err(_) if is_kept => kill(editor, user, slot, inst),
                Err(_) => return editor.erase(user),
            }
        }
    }

    fn rewrite(
        &mut self,
        editor: &mut Editor,
        user: InstId,
        slot: Slot,
        inst: InstId,
    ) -> Result<(), Failure> {
        self.has_budget(editor).then(|| self.budget -= 1).ok_or(Failure(None))?;
        let mut operands = editor.body.operands(user).to_vec();
        let node = operands.get(slot.expression).and_then(|operand| operand.as_node());
        let mut elements = node.and_then(|node| editor.ctx.meta.expression(node)).ok_or(Failure(None))?;
        let mut values = editor.body.members(&operands[slot.value]).to_vec();
        let old_count = values.len();
        for index in 0..old_count {
            if values[index] == Value::Wrapped(inst) {
                let named = operations(&elements).filter(|operation| operation.code == ARG);
                let first_free = named
                    .filter_map(|arg| arg.arguments.first())
                    .max()
                    .map_or(0, |last| last.saturating_add(1));
                let recipe = Recipe::of(editor, self.layout, inst, first_free)?;
                elements =
                    splice(&elements, index as u64, &recipe.steps, !slot.is_address && !recipe.reads_memory);
                values[index] = wrap(recipe.base);
                values.extend(recipe.others.into_iter().map(wrap));
            }
        }
        if editor.has(Fix::FoldSalvagedConstants) {
            elements = fold::constants(&elements);
        }
        let has_grown = values.len() > old_count;
        let is_limited = editor.has(Fix::LimitSalvagedSize);
        let most = if is_limited { limits::SALVAGED_ELEMENTS } else { limits::OLD_SALVAGED_ELEMENTS };
        if !is_limited && elements.len() > most {
            editor.meet_limit(PassLimit::SalvagedElements);
        }
        let fits = elements.len() <= most
            && !(has_grown && (slot.is_address || values.len() > limits::SALVAGED_VALUES));
        // LLVM has already substituted the new base when it gives up, which shows in the types.
        if !fits {
            values.truncate(old_count);
        } else {
            operands[slot.expression] = Value::Meta(editor.ctx.meta.intern_expression(&elements).into());
        }
        let is_list = values.len() > 1 || matches!(operands[slot.value], Value::ArgList { .. });
        operands[slot.value] = if is_list { editor.body.new_arg_list(&values) } else { values[0] };
        editor.set_operands(user, &operands);
        if fits { Ok(()) } else { Err(Failure(None)) }
    }
}

/// The positions of a value and its expression among the operands of a debug user.
#[derive(Clone, Copy)]
struct Slot {
    value: usize,
    expression: usize,
    /// Whether the value is the variable's address, and not its content.
    is_address: bool,
}

/// Marks the values in the slot as missing. In an argument list, older releases mark only `inst`.
fn kill(editor: &mut Editor, user: InstId, slot: Slot, inst: InstId) {
    let mut operands = editor.body.operands(user).to_vec();
    let mut values = editor.body.members(&operands[slot.value]).to_vec();
    let is_all = editor.has(Fix::PoisonKilledLocations) || !values.contains(&Value::Wrapped(inst));
    for value in values.iter_mut().filter(|value| is_all || **value == Value::Wrapped(inst)) {
        let ty = editor.ctx.wrapped_type(&editor.body, *value);
        *value = ty.map_or(*value, |ty| wrap(editor.no_value(ty, Fix::PoisonKilledLocations)));
    }
    let is_list = matches!(operands[slot.value], Value::ArgList { .. });
    operands[slot.value] = if is_list { editor.body.new_arg_list(&values) } else { values[0] };
    editor.set_operands(user, &operands);
}

/// Applies `steps` to one of an expression's values. `computes` asks for `DW_OP_stack_value`.
fn splice(elements: &[u64], value: u64, steps: &[u64], computes: bool) -> Vec<u64> {
    let names_values = operations(elements).any(|operation| operation.code == ARG);
    let mut lacks_stack_value = computes && (names_values || !steps.is_empty());
    let mut result = if names_values { Vec::new() } else { steps.to_vec() };
    for operation in operations(elements) {
        if matches!(operation.code, STACK_VALUE | FRAGMENT)
            && std::mem::take(&mut lacks_stack_value)
            && operation.code == FRAGMENT
        {
            result.push(STACK_VALUE);
        }
        result.push(operation.code);
        result.extend(operation.arguments);
        if operation.code == ARG && operation.arguments == [value] {
            result.extend(steps);
        }
    }
    result.extend(lacks_stack_value.then_some(STACK_VALUE));
    result
}

/// The DWARF operations that salvaging writes.
mod op {
    use crate::ir::dwarf::OPERATIONS;

    macro_rules! codes {
        ($($name:ident)*) => { $(pub const $name: u64 = OPERATIONS.known(stringify!($name));)* };
    }

    codes!(CONSTU CONSTS LIT0 LIT31 PLUS_UCONST DEREF PLUS MINUS MUL DIV MOD AND OR XOR SHL SHR SHRA EQ NE LT LE GT GE);
}
