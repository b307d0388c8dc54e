//! The few folds of casts that can leave a value with a single use.

use super::Sinker;
use crate::ir::{Detail, Flags, InstId, Opcode, Value};

impl Sinker<'_, '_> {
    /// Folds a `bitcast`, or a `getelementptr` whose indices are all zero, which only gives a value another
    /// type. If its operand is a `bitcast`, it takes that one's source instead, and is removed if the types
    /// then agree.
    pub(super) fn fold(&mut self, inst: InstId) {
        let Some(operand) = self.retyped_value(inst) else { return };
        let inner = operand.as_local().filter(|&inner| self.editor.opcode(inner) == Opcode::BitCast);
        let source = inner.and_then(|inner| self.retyped_value(inner)).unwrap_or(operand);
        if source == Value::Local(inst) {
            return;
        }
        let has_its_type = |value: &Value| self.editor.type_of(*value) == self.editor.body.insts[inst].ty;
        if let Some(same) = [operand, source].into_iter().find(has_its_type) {
            self.editor.uses.real(inst).into_iter().for_each(|each| self.queue(each.user));
            self.editor.replace(inst, same);
            self.erase(inst);
        } else if source != operand && self.is_plain(source, inst) {
            self.queue_operands(inst);
            self.editor.set_operands(inst, &[source]);
            let cast = &mut self.editor.body.insts[inst];
            (cast.opcode, cast.detail, cast.flags) = (Opcode::BitCast, Detail::None, Flags::empty());
        }
    }

    fn retyped_value(&self, inst: InstId) -> Option<Value> {
        let is_zero =
            |index: &Value| index.as_const().is_some_and(|index| self.editor.ctx.consts.is_zero(index));
        let (&value, indices) = self.editor.body.operands(inst).split_first()?;
        let retypes = matches!(self.editor.opcode(inst), Opcode::BitCast | Opcode::GetElementPtr);
        (retypes && indices.iter().all(is_zero)).then_some(value)
    }

    /// Whether one `bitcast` can take `source` to the type of `inst`. With vector indices, a
    /// `getelementptr` makes many pointers of one.
    fn is_plain(&self, source: Value, inst: InstId) -> bool {
        let lanes = |ty| self.editor.ctx.types.lanes(ty);
        self.editor.opcode(inst) == Opcode::BitCast
            || lanes(self.editor.type_of(source)) == lanes(self.editor.body.insts[inst].ty)
    }
}
