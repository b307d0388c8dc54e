//! What an instruction may do besides giving its result. For a call, only the attributes that are
//! written count: there is no table of intrinsics or library functions.

use crate::ir::{
    AttrArgument, AttrKind, AttrList, Context, Detail, Flags, InstId, MemoryOrder, Opcode, Value,
};
use crate::limits;
use crate::transform::passes::edit::Editor;
use crate::transform::release::Fix;
use crate::transform::trace::PassLimit;

#[derive(Clone, Copy, Default)]
pub(super) struct Effects {
    /// It reads memory that can change.
    pub(crate) reads: bool,
    pub(crate) writes: bool,
    pub(crate) throws: bool,
    pub(crate) may_not_return: bool,
    pub(crate) is_convergent: bool,
    touches_only_arguments: bool,
}

impl Effects {
    pub(crate) fn of(editor: &Editor, inst: InstId) -> Self {
        let (body, none) = (&editor.body, Self::default());
        match editor.opcode(inst) {
            Opcode::Load => {
                let is_ordered = matches!(body.insts[inst].detail, Detail::Atomic(atomic) if atomic.order != MemoryOrder::Unordered);
                let mut kinds = body
                    .attachments(inst)
                    .iter()
                    .map(|attachment| &editor.ctx.meta.attach_kinds[attachment.kind]);
                let is_invariant =
                    editor.has(Fix::SinkInvariantLoads) && kinds.any(|kind| kind == b"invariant.load");
                Self {
                    reads: !is_invariant,
                    writes: is_ordered || body.insts[inst].flags.contains(Flags::VOLATILE),
                    ..none
                }
            }
            Opcode::Store | Opcode::Fence | Opcode::CmpXchg | Opcode::AtomicRmw | Opcode::VaArg => {
                Self { writes: true, ..none }
            }
            Opcode::CatchPad | Opcode::CatchRet => Self { writes: true, ..none },
            opcode if opcode.is_call() && editor.ctx.debug_use(body, inst).is_none() => {
                Self::of_call(editor, inst)
            }
            _ => none,
        }
    }

    fn of_call(editor: &Editor, inst: InstId) -> Self {
        let (ctx, lists) = (&*editor.ctx, attribute_lists(editor, inst));
        let has = |kind| lists.iter().any(|list| ctx.attrs.has(list.function, kind));
        let mut effects = Self {
            reads: !has(AttrKind::ReadNone) && !has(AttrKind::WriteOnly),
            writes: !has(AttrKind::ReadNone) && !has(AttrKind::ReadOnly),
            throws: !has(AttrKind::NoUnwind),
            may_not_return: !has(AttrKind::WillReturn),
            is_convergent: has(AttrKind::Convergent),
            touches_only_arguments: has(AttrKind::ArgMemOnly),
        };
        for list in lists {
            if let Some(AttrArgument::Words(words)) = ctx.attrs.get(list.function, AttrKind::Memory) {
                effects.limit_to(&ctx.syms.text(words));
            }
        }
        match editor.body.call(inst).is_some_and(|call| call.bundles.is_empty()) {
            true => effects,
            false => Self { reads: true, writes: true, touches_only_arguments: false, ..effects },
        }
    }

    /// `memory` is what stands in `memory(read, argmem: readwrite)`.
    fn limit_to(&mut self, memory: &str) {
        let accesses = || memory.split(',').map(|part| part.rsplit(' ').next().unwrap_or(part));
        self.reads &= accesses().any(|access| access.starts_with("read"));
        self.writes &= accesses().any(|access| access.ends_with("write"));
        self.touches_only_arguments |=
            memory.split(',').all(|part| part.contains("argmem") || part.ends_with("none"));
    }
}

/// Those of the call, and those of the function that it names.
fn attribute_lists(editor: &Editor, inst: InstId) -> [AttrList; 2] {
    let callee =
        editor.ctx.called_global(&editor.body, inst).and_then(|callee| editor.ctx.globals[callee].function());
    [editor.body.call(inst).map(|call| call.attrs), callee.map(|callee| callee.header.attrs)]
        .map(Option::unwrap_or_default)
}

/// Whether an instruction is a call that writes only to an `alloca` that nothing else uses.
pub(super) fn writes_only_dead_local(editor: &mut Editor, inst: InstId) -> bool {
    if !editor.has(Fix::SinkDeadWrites) || !Effects::of(editor, inst).touches_only_arguments {
        return false;
    }
    let Some(local) = written_pointer(editor, inst).and_then(|pointer| underlying_alloca(editor, pointer))
    else {
        return false;
    };
    let (mut work, mut budget) = (vec![local], limits::SINK_USES);
    while let Some(pointer) = work.pop() {
        let Some(left) = budget.checked_sub(editor.uses.count(pointer)) else {
            editor.meet_limit(PassLimit::LocalUses);
            return false;
        };
        budget = left;
        for each in editor.uses.real(pointer).into_iter().filter(|each| each.user != inst) {
            if !derives_pointer(editor.opcode(each.user)) {
                return false;
            }
            work.push(each.user);
        }
    }
    true
}

/// The one pointer argument that a call may write through.
fn written_pointer(editor: &Editor, inst: InstId) -> Option<Value> {
    let (ctx, lists): (&Context, _) = (editor.ctx, attribute_lists(editor, inst));
    let is_written = |&(position, &argument): &(usize, &Value)| {
        let has = |kind| lists.iter().any(|list| ctx.attrs.has(ctx.attrs.param(list.params, position), kind));
        let is_pointer = ctx.types.pointer_space(ctx.types.scalar(editor.type_of(argument))).is_some();
        is_pointer && !has(AttrKind::ReadOnly) && !has(AttrKind::ReadNone)
    };
    let mut written =
        editor.body.arguments(inst).iter().enumerate().filter(is_written).map(|(_, &argument)| argument);
    written.next().filter(|&first| written.all(|other| other == first))
}

fn underlying_alloca(editor: &Editor, pointer: Value) -> Option<InstId> {
    let base = |&local: &InstId| {
        editor.body.operands(local).first()?.as_local().filter(|_| derives_pointer(editor.opcode(local)))
    };
    let mut chain = std::iter::successors(pointer.as_local(), base).take(limits::SINK_USES);
    chain.find(|&local| editor.opcode(local) == Opcode::Alloca)
}

fn derives_pointer(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::GetElementPtr | Opcode::BitCast | Opcode::AddrSpaceCast)
}
