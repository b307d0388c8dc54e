//! Turns a merged function into a thunk: one call, and no debug info.

use super::Merger;
use crate::ir::{
    AttachKind, AttrArgument, AttrKey, AttrKind, AttrList, Attribute, Block, Call, Detail, Flags, GlobalId,
    Inst, Md, Opcode, TypeId, Value,
};
use crate::transform::passes::edit::{At, Editor};
use crate::transform::trace::{Action, Edit};

impl Merger<'_, '_> {
    /// Replaces the body of `function` by a call of `target`, with `selector` as a last argument.
    pub(super) fn make_thunk(&mut self, function: GlobalId, target: GlobalId, selector: Option<usize>) {
        let ctx = &mut *self.env.ctx;
        let (function_type, callee) = (ctx.globals[target].value_type, ctx.globals[target].address);
        let (Some(signature), Some(own)) =
            (ctx.types.signature(function_type), ctx.types.signature(ctx.globals[function].value_type))
        else {
            return;
        };
        let no_inline = Attribute { key: AttrKey::Known(AttrKind::NoInline), argument: AttrArgument::None };
        let no_inline = ctx.attr_set(&mut vec![no_inline]);
        ctx.globals[function].attachments.retain(|attachment| attachment.kind != AttachKind::DBG);
        let Some(thunk) = ctx.globals[function].function_mut() else { return };
        thunk.header.personality = None;
        thunk.body.iter_mut().for_each(|body| body.layout = vec![body.blocks.push(Block::default())]);
        let header = thunk.header;

        self.env.edit(function, |editor| {
            let end = At::End(editor.body.layout[0]);
            let params =
                editor.body.params.clone().into_iter().zip(editor.ctx.types.lists[signature.params].to_vec());
            let mut operands: Vec<Value> =
                params.map(|(param, ty)| editor.cast(Value::Local(param), ty, Md::NULL, end)).collect();
            operands
                .extend(selector.map(|selector| Value::Const(editor.ctx.int(TypeId::I32, selector as i64))));
            let mut call = Inst::new(Opcode::Call, signature.result);
            // Only `musttail` passes on the arguments behind a `...`.
            call.flags = if signature.variadic { Flags::MUSTTAIL } else { Flags::TAIL };
            call.detail = Detail::Call(editor.body.calls.push(Call {
                function_type,
                convention: header.convention,
                attrs: AttrList { function: no_inline, ..header.attrs },
                argument_count: operands.len() as u32,
                bundles: Box::default(),
            }));
            operands.push(Value::Const(callee));
            let result = Value::Local(editor.add(call, &operands, end));
            let result = (own.result != TypeId::VOID).then(|| editor.cast(result, own.result, Md::NULL, end));
            editor.add(Inst::new(Opcode::Ret, TypeId::VOID), result.as_slice(), end);
        });
    }

    /// Records that the code of `function` is now in `holder`, under the debug info of another function.
    pub(super) fn note_loss(&mut self, function: GlobalId, holder: GlobalId) {
        if let Some(subprogram) = self.env.ctx.subprogram(function) {
            self.env.trace.record(
                Edit::new(Action::CodeShared { function, holder }).within(function).about(subprogram),
            );
        }
    }
}

impl Editor<'_> {
    /// `value` as another type of its class: a pointer, or an integer of that width.
    pub(super) fn cast(&mut self, value: Value, to: TypeId, location: Md, at: At) -> Value {
        let from = self.type_of(value);
        let opcode = match [from, to].map(|ty| self.ctx.types.pointer_space(ty).is_some()) {
            _ if from == to => return value,
            [true, false] => Opcode::PtrToInt,
            [false, true] => Opcode::IntToPtr,
            _ => Opcode::BitCast,
        };
        Value::Local(self.add(Inst::new(opcode, to).located(location), &[value], at))
    }
}
