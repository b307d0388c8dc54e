//! Instructions, debug records and their operands.

use super::Printer;
use crate::ir::{Atomic, Body, Call, Detail, Flags, Inst, InstId, Opcode, Type, TypeId, Value};

/// The indent of an instruction's second line.
const CONTINUATION: &str = "\n          ";

impl Printer<'_> {
    /// An instruction or debug record of the function last [entered](Self::enter), without indent.
    pub(crate) fn instruction(&mut self, id: InstId) {
        let Some(body) = self.locals.body else { return };
        let (inst, operands) = (&body.insts[id], body.operands(id));
        if inst.opcode.is_debug_record() {
            return self.debug_record(inst, operands);
        } else if inst.ty != TypeId::VOID {
            self.local_name(id);
            self.text(" = ");
        }
        for word in (inst.flags & Flags::TAIL_KINDS).words() {
            self.out.extend_from_slice(word);
            self.text(" ");
        }
        self.text(inst.opcode.word());
        self.flags(inst.flags & inst.opcode.flags());
        match inst.detail {
            Detail::Call(call) => self.call(inst, &body.calls[call], operands),
            _ if inst.opcode.is_terminator() => self.terminator(inst, operands),
            _ => self.operation(inst, operands),
        }
        if !inst.location.is_null() {
            self.text(", !dbg ");
            self.metadata(inst.location);
        }
        self.attachments(", ", body.attachments(id));
        if inst.opcode == Opcode::Call {
            self.relocation_comment(body, id);
        }
    }

    fn debug_record(&mut self, inst: &Inst, operands: &[Value]) {
        self.text(inst.opcode.word());
        self.text("(");
        self.commas(operands.iter().copied().chain([Value::Meta(inst.location)]), Self::value);
        self.text(")");
    }

    /// `i32 %x`
    #[inline]
    pub(super) fn typed_value(&mut self, value: Value) {
        self.value_type(value);
        self.text(" ");
        self.value(value);
    }

    #[inline]
    fn value_type(&mut self, value: Value) {
        self.locals.body.inspect(|body| self.ty(self.ctx.value_type(body, value)));
    }

    /// The `%x` of `i32 %x`.
    pub(super) fn value(&mut self, value: Value) {
        match value {
            Value::Const(constant) => self.constant(constant),
            Value::Local(local) => self.local_name(local),
            Value::Block(block) => self.block_name(block),
            Value::Meta(md) => self.metadata(md),
            Value::Wrapped(local) => self.typed_value(Value::Local(local)),
            Value::ArgList { .. } => {
                self.text("!DIArgList(");
                self.commas(
                    self.locals.body.map_or(&[][..], |body| body.members(&value)).iter().copied(),
                    Self::value,
                );
                self.text(")");
            }
        }
    }

    fn typed_values(&mut self, values: &[Value]) {
        self.commas(values.iter().copied(), Self::typed_value);
    }

    fn bracketed(&mut self, values: &[Value]) {
        self.text(" [");
        self.typed_values(values);
        self.text("]");
    }

    fn operation(&mut self, inst: &Inst, operands: &[Value]) {
        match inst.detail {
            Detail::Predicate(predicate) => self.then(predicate.word()),
            Detail::Atomic(Atomic { operation: Some(operation), .. }) => self.then(operation.word()),
            _ => {}
        }
        if inst.opcode != Opcode::Fence {
            self.text(" ");
        }
        self.operands(inst, operands);
        if let Detail::Atomic(atomic) = inst.detail {
            self.string_property(" syncscope(", atomic.scope);
            self.text(if atomic.scope.is_empty() { "" } else { ")" });
            self.then(atomic.order.word());
            atomic.failure_order.inspect(|order| self.then(order.word()));
        }
        if let Some(bytes) = inst.align.bytes() {
            self.text(", align ");
            self.number(bytes);
        }
        if let (Opcode::Alloca, Some(space @ 1..)) = (inst.opcode, self.ctx.types.pointer_space(inst.ty)) {
            self.text(",");
            self.address_space(space);
        }
    }

    fn operands(&mut self, inst: &Inst, operands: &[Value]) {
        match (inst.opcode, inst.detail) {
            (Opcode::Load, _) => self.type_and_values(inst.ty, operands),
            (_, Detail::Type(ty)) => self.type_and_values(ty, operands),
            (Opcode::Phi, _) => {
                self.ty(inst.ty);
                self.text(" ");
                self.commas(operands.chunks(2), |printer, edge| {
                    printer.text("[ ");
                    printer.commas(edge.iter().copied(), Self::value);
                    printer.text(" ]");
                });
            }
            (Opcode::LandingPad, _) => self.landing_pad(inst, operands),
            (Opcode::CatchPad | Opcode::CleanupPad, _) => {
                self.word("within");
                self.value(operands[0]);
                self.bracketed(&operands[1..]);
            }
            (opcode, _) if opcode.is_cast() || opcode == Opcode::VaArg => {
                self.typed_value(operands[0]);
                self.text(if opcode.is_cast() { " to " } else { ", " });
                self.ty(inst.ty);
            }
            (opcode, detail) if opcode.is_binary() || matches!(detail, Detail::Predicate(_)) => {
                self.typed_value(operands[0]);
                self.text(", ");
                self.value(operands[1]);
            }
            (opcode, _) => {
                self.commas(operands.iter().enumerate(), |printer, (position, &operand)| match operand {
                    Value::Const(index) if position >= opcode.first_index() => printer.member_index(index),
                    _ => printer.typed_value(operand),
                })
            }
        }
    }

    fn type_and_values(&mut self, ty: TypeId, values: &[Value]) {
        self.ty(ty);
        for &value in values {
            self.text(", ");
            self.typed_value(value);
        }
    }

    fn landing_pad(&mut self, inst: &Inst, clauses: &[Value]) {
        self.ty(inst.ty);
        if inst.flags.contains(Flags::CLEANUP) {
            self.text(CONTINUATION);
            self.text("cleanup");
        }
        for clause in clauses.iter().filter_map(|clause| clause.as_const()) {
            let is_filter = matches!(self.ctx.types[self.ctx.const_type(clause)], Type::Array { .. });
            self.text(CONTINUATION);
            self.word(if is_filter { "filter" } else { "catch" });
            self.typed_constant(clause);
        }
    }

    fn terminator(&mut self, inst: &Inst, operands: &[Value]) {
        let Some((&first, rest)) = operands.split_first() else {
            return self.text(if inst.opcode == Opcode::Ret { " void" } else { "" });
        };
        self.text(" ");
        match inst.opcode {
            Opcode::Switch => {
                self.typed_values(&operands[..2]);
                self.text(" [");
                for case in operands[2..].chunks(2) {
                    self.text("\n    ");
                    self.typed_values(case);
                }
                self.text("\n  ]");
            }
            Opcode::IndirectBr => {
                self.typed_value(first);
                self.text(",");
                self.bracketed(rest);
            }
            Opcode::CatchRet => {
                self.word("from");
                self.value(first);
                self.text(" to ");
                self.typed_values(rest);
            }
            Opcode::CleanupRet | Opcode::CatchSwitch => {
                let (handlers, unwind) =
                    rest.split_at(rest.len() - usize::from(inst.flags.contains(Flags::UNWIND)));
                self.word(if inst.opcode == Opcode::CleanupRet { "from" } else { "within" });
                self.value(first);
                if inst.opcode == Opcode::CatchSwitch {
                    self.bracketed(handlers);
                }
                self.text(if unwind.is_empty() { " unwind to caller" } else { " unwind " });
                self.typed_values(unwind);
            }
            _ => self.typed_values(operands),
        }
    }

    fn call(&mut self, inst: &Inst, call: &Call, operands: &[Value]) {
        let (Some(body), Some((&callee, rest))) = (self.locals.body, operands.split_last()) else { return };
        let (arguments, mut rest) = rest.split_at(call.argument_count as usize);
        self.calling_convention(call.convention);
        self.attributes(call.attrs.result);
        self.code_address_space(self.ctx.value_type(body, callee));
        self.text(" ");
        let is_variadic =
            self.ctx.types.signature(call.function_type).is_some_and(|signature| signature.variadic);
        self.ty(if is_variadic { call.function_type } else { inst.ty });
        self.text(" ");
        self.value(callee);
        self.text("(");
        self.commas(arguments.iter().enumerate(), |printer, (index, &argument)| {
            printer.value_type(argument);
            printer.attributes(printer.ctx.attrs.param(call.attrs.params, index));
            printer.text(" ");
            printer.value(argument);
        });
        self.close_parameters(arguments.len(), inst.flags.contains(Flags::MUSTTAIL) && self.locals.variadic);
        self.attribute_group_number(call.attrs.function);
        if !call.bundles.is_empty() {
            self.text(" [ ");
            self.commas(&call.bundles, |printer, &(tag, count)| {
                printer.string(tag);
                printer.text("(");
                printer.typed_values(rest.split_off(..count as usize).unwrap_or_default());
                printer.text(")");
            });
            self.text(" ]");
        }
        if let Some((&normal, others)) = rest.split_first() {
            self.text(CONTINUATION);
            self.word("to");
            self.typed_value(normal);
            if inst.opcode == Opcode::CallBr {
                return self.bracketed(others);
            }
            self.text(" unwind ");
            self.typed_values(others);
        }
    }

    /// ` ; (%base, %derived)` after a call of `llvm.experimental.gc.relocate`.
    fn relocation_comment(&mut self, body: &Body, id: InstId) {
        let name =
            self.ctx.called_global(body, id).map(|callee| &self.ctx.syms[self.ctx.globals[callee].name]);
        if name.is_some_and(|name| name.starts_with(b"llvm.experimental.gc.relocate"))
            && let Some(pointers) = self.relocated_pointers(body, id)
        {
            self.text(" ; (");
            self.commas(pointers, Self::value);
            self.text(")");
        }
    }

    fn relocated_pointers(&self, body: &Body, id: InstId) -> Option<[Value; 2]> {
        let &[Value::Local(mut statepoint), base, derived] = body.arguments(id) else { return None };
        if body.insts[statepoint].opcode == Opcode::LandingPad {
            let pad = body.layout.iter().find(|&&block| body.blocks[block].insts.contains(&statepoint))?;
            statepoint = body.terminator(self.locals.predecessor(*pad, 0)?)?;
        }
        let call = body.call(statepoint)?;
        let (mut live, mut rest) = body.operands(statepoint).split_at(call.argument_count as usize);
        for &(tag, count) in &call.bundles {
            let bundle = rest.split_off(..count as usize)?;
            if self.ctx.syms[tag] == *b"gc-live" {
                live = bundle;
            }
        }
        let pointer = |index: Value| live.get(self.ctx.consts.as_int(index.as_const()?)? as usize).copied();
        Some([pointer(base)?, pointer(derived)?])
    }
}
