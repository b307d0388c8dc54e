//! Hashes of the content of nodes, types, constants and instructions. They depend on no id, number or
//! spelling, so they can be compared between two contexts. Nesting is bounded by [`crate::limits::NESTING`].

use crate::hashing::{hash, hash_all};
use crate::ir::{
    Body, ConstId, ConstKind, Context, Detail, GlobalId, InstId, Key, Kind, Md, MdId, MdValue, Opcode, Type,
    TypeId, Value,
};

/// Whether a node is an expression. Those have no identity and usually no number, so a diff treats them as
/// the values of fields.
#[inline]
pub(crate) fn is_value(ctx: &Context, node: MdId) -> bool {
    matches!(ctx.meta.kind(node), Kind::Expression | Kind::ArgList)
}

/// The node in a slot, unless it is only a [value](is_value).
#[inline]
pub(crate) fn target(ctx: &Context, md: Md) -> Option<MdId> {
    md.as_node().filter(|&node| !is_value(ctx, node))
}

/// A hash of a node's fields, leaving out which nodes it refers to.
pub(crate) fn node(ctx: &Context, node: MdId) -> u64 {
    let slots = (0..ctx.meta.slots(node).len()).map(|index| slot(ctx, node, index));
    hash_all((ctx.meta.kind(node), ctx.meta.is_distinct(node)), slots)
}

pub(crate) fn slot(ctx: &Context, node: MdId, index: usize) -> u64 {
    let (kind, md) = (ctx.meta.kind(node), ctx.meta.slots(node)[index]);
    if kind.slot(Key::AtomGroup) == Some(index) {
        // Cloning and inlining renumber the groups.
        md.is_null().into()
    } else if md.is_null() && kind.slot(Key::Expr) == Some(index) {
        // Up to LLVM 5 an empty expression is left out.
        hash(Kind::Expression)
    } else {
        value(ctx, md)
    }
}

pub(crate) fn value(ctx: &Context, md: Md) -> u64 {
    match ctx.meta.unpack(md) {
        MdValue::Null => 0,
        MdValue::Node(node) if is_value(ctx, node) => {
            hash_all(ctx.meta.kind(node), ctx.meta.slots(node).iter().map(|&element| value(ctx, element)))
        }
        MdValue::Node(_) => 1,
        MdValue::String(text) => hash((0u8, &ctx.syms[text])),
        MdValue::Word(text) => hash((1u8, &ctx.syms[text])),
        MdValue::Int(number) => hash(number),
        MdValue::Const(id) => constant(ctx, id),
    }
}

pub(crate) fn constant(ctx: &Context, id: ConstId) -> u64 {
    let id = without_casts(ctx, id);
    let own = match ctx.consts[id].kind {
        ConstKind::Global(global) => return hash(untyped_name(&ctx.syms[ctx.globals[global].name])),
        ConstKind::WideInt(text) | ConstKind::Bytes(text) | ConstKind::InlineAsm { text, .. } => {
            hash(&ctx.syms[text])
        }
        ConstKind::Expression { opcode, detail: own, .. } => hash((opcode, detail(ctx, own))),
        ConstKind::BlockAddress(_) => 0,
        _ if ctx.consts.is_undef_or_poison(id) => 1,
        kind => hash(kind),
    };
    let operands = ctx.consts.operands(id).iter().map(|&operand| constant(ctx, operand));
    hash_all((own, ty(ctx, ctx.const_type(id))), operands)
}

/// The pointer under the casts and zero offsets that only change a typed pointer's type.
fn without_casts(ctx: &Context, id: ConstId) -> ConstId {
    let is_pointer = |id| ctx.types.pointer_space(ctx.const_type(id)).is_some();
    match (ctx.consts[id].kind, ctx.consts.operands(id)) {
        (
            ConstKind::Expression { opcode: Opcode::BitCast | Opcode::GetElementPtr, .. },
            &[base, ref indices @ ..],
        ) if is_pointer(id) && indices.iter().all(|&index| ctx.consts.is_zero(index)) => {
            without_casts(ctx, base)
        }
        _ => id,
    }
}

/// The name of an intrinsic up to its first pointer type, as in `llvm.memcpy.p0i8.p0i8.i64`.
fn untyped_name(name: &[u8]) -> &[u8] {
    let is_pointer = |part: &[u8]| matches!(part, [b'.', b'p', b'0'..=b'9']);
    let end = name.starts_with(b"llvm.").then(|| name.windows(3).position(is_pointer)).flatten();
    &name[..end.unwrap_or(name.len())]
}

/// The globals without a name in a constant. No hash tells them apart; their partners do.
pub(crate) fn unnamed_globals(ctx: &Context, md: Md) -> Vec<GlobalId> {
    let (mut found, mut work) = (Vec::new(), Vec::from_iter(md.as_const()));
    while let Some(id) = work.pop() {
        found.extend(ctx.consts.as_global(id).filter(|&global| ctx.globals[global].name.is_empty()));
        work.extend(ctx.consts.operands(id));
    }
    found
}

fn detail(ctx: &Context, detail: Detail) -> u64 {
    match detail {
        Detail::Predicate(predicate) => hash(predicate),
        Detail::Type(id) => ty(ctx, id),
        _ => 0,
    }
}

/// A hash of a type, in which typed and opaque pointers are alike.
pub(crate) fn ty(ctx: &Context, id: TypeId) -> u64 {
    let own = match ctx.types[id] {
        Type::Pointer { space, .. } => return hash(space),
        Type::Named(named) => return hash(&ctx.syms[ctx.types.structs[named].name]),
        plain @ (Type::Primitive(_) | Type::Int(_)) => return hash(plain),
        Type::Array { len, .. } => len,
        Type::Vector { len, .. } => len.into(),
        _ => 0,
    };
    hash_all((std::mem::discriminant(&ctx.types[id]), own), ctx.types.parts(id).map(|part| ty(ctx, part)))
}

/// A hash of the kind of instruction, in which a debug record and its intrinsic are alike.
fn operation(ctx: &Context, body: &Body, id: InstId) -> u64 {
    match ctx.debug_use(body, id) {
        Some(debug) => hash((0u8, debug.kind)),
        None => hash((1u8, body.insts[id].opcode)),
    }
}

/// The operands that belong to the code. For a debug record, that is the variable's value or address.
pub(crate) fn operands<'a>(
    ctx: &Context,
    body: &'a Body,
    id: InstId,
) -> impl Iterator<Item = Value> + use<'a> {
    let (operands, skipped) = match ctx.debug_use(body, id) {
        Some(debug) => (debug.operands, 1..debug.variable_position()),
        None => (body.operands(id), 0..0),
    };
    let kept = operands.iter().enumerate().filter(move |(index, _)| !skipped.contains(index));
    kept.flat_map(|(_, operand)| body.members(operand)).copied().filter(|value| value.as_node().is_none())
}

/// A hash of the opcode, and for a debug record of its variable's name.
pub(crate) fn role(ctx: &Context, body: &Body, id: InstId) -> u64 {
    let variable = ctx.debug_use(body, id).and_then(|debug| debug.variable());
    hash((operation(ctx, body, id), variable.map(|variable| &ctx.syms[ctx.meta.string(variable, Key::Name)])))
}

/// The function that it calls, unless it is a debug intrinsic.
pub(crate) fn callee(ctx: &Context, body: &Body, id: InstId) -> Option<u64> {
    let callee = body.callee(id)?.as_const().filter(|_| ctx.debug_use(body, id).is_none())?;
    Some(constant(ctx, callee))
}

/// A hash of what an instruction does, regardless of its operands.
pub(crate) fn work(ctx: &Context, body: &Body, id: InstId) -> u64 {
    hash((body.insts[id].opcode, callee(ctx, body, id), ty(ctx, body.insts[id].ty)))
}

/// A hash of its role, and of the line and column of its location if it has one.
pub(crate) fn position(ctx: &Context, body: &Body, id: InstId) -> Option<u64> {
    let location = body.insts[id].location.as_node()?;
    Some(hash((role(ctx, body, id), [Key::Line, Key::Column].map(|key| ctx.meta.number(location, key)))))
}

/// A hash of an instruction that leaves out its metadata, its attributes and which locals it uses.
pub(crate) fn code(ctx: &Context, body: &Body, id: InstId) -> u64 {
    let inst = &body.insts[id];
    let own = (inst.flags, inst.align, ty(ctx, inst.ty), &ctx.syms[inst.name], detail(ctx, inst.detail));
    let operands = operands(ctx, body, id).map(|value| operand(ctx, value));
    hash_all((operation(ctx, body, id), ctx.debug_use(body, id).is_none().then_some(own)), operands)
}

fn operand(ctx: &Context, operand: Value) -> u64 {
    match operand {
        Value::Const(id) => constant(ctx, id),
        Value::Meta(md) => value(ctx, md),
        _ => 0,
    }
}

/// The hash by which an instruction is recognised: its code, its role, and the opcodes of the locals that it
/// uses.
pub(crate) fn instruction(ctx: &Context, body: &Body, id: InstId) -> u64 {
    hash_all((code(ctx, body, id), role(ctx, body, id)), used_opcodes(ctx, body, id))
}

/// Like [`instruction`], without the flags and alignment, which a pass may change in place.
pub(crate) fn computation(ctx: &Context, body: &Body, id: InstId) -> u64 {
    let inst = &body.insts[id];
    let operands = operands(ctx, body, id).map(|value| operand(ctx, value));
    hash_all(
        (inst.opcode, &ctx.syms[inst.name], ty(ctx, inst.ty), detail(ctx, inst.detail)),
        operands.chain(used_opcodes(ctx, body, id)),
    )
}

fn used_opcodes(ctx: &Context, body: &Body, id: InstId) -> impl Iterator<Item = u64> {
    operands(ctx, body, id).filter_map(|operand| match operand {
        Value::Local(local) | Value::Wrapped(local) => Some(body.insts[local].opcode as u64),
        _ => None,
    })
}
