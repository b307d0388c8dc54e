//! Limits the text that a bitcode file can expand to. Bitcode refers to a type, constant or string by a
//! number, and text spells it out at each use, so a few bytes can stand for more text than any machine holds.
//! The reader keeps a rough count of what will be printed, and stops when that is out of proportion to the
//! file's size.

use cranelift_entity::EntityRef;

use super::fault::{Fault, Step};
use crate::ir::{Body, ConstId, ConstKind, Context, Detail, Kind, Md, MdValue, Type, TypeId, Value};
use crate::limits;

/// The fewest bytes that a node, an instruction or a block takes when it is printed.
pub(super) const LINE: usize = 16;

/// The fewest bytes that a member of a list takes when it is printed.
const ITEM: usize = 4;

/// The size of a type or constant when it is printed.
#[derive(Clone, Copy, Default)]
struct Spelled {
    bytes: u32,
    depth: u32,
    /// How many blocks it names. Their names are known only at the end.
    blocks: u32,
}

impl Spelled {
    fn of(own: usize, parts: impl Iterator<Item = Self>) -> Self {
        let bytes = (own + ITEM).try_into().unwrap_or(u32::MAX);
        parts.fold(Self { bytes, ..Self::default() }, |whole, part| Self {
            bytes: whole.bytes.saturating_add(part.bytes),
            depth: whole.depth.max(part.depth + 1),
            blocks: whole.blocks.saturating_add(part.blocks),
        })
    }
}

pub(super) struct Budget {
    left: usize,
    named_blocks: usize,
    /// By id. The parts of a type or constant have lower ids than it has.
    types: Vec<Spelled>,
    constants: Vec<Spelled>,
}

impl Budget {
    pub(crate) fn for_bitcode(bytes: usize) -> Self {
        let justified = bytes.saturating_mul(limits::TEXT_PER_BITCODE_BYTE);
        let left = justified.saturating_add(limits::TEXT_OF_ANY_BITCODE).min(limits::INPUT_BYTES);
        Self { left, named_blocks: 0, types: Vec::new(), constants: Vec::new() }
    }

    #[inline]
    pub(crate) fn spend(&mut self, bytes: usize) -> Step {
        self.left = self.left.checked_sub(bytes).ok_or_else(too_much)?;
        Ok(())
    }

    #[inline]
    pub(crate) fn ty(&mut self, ctx: &Context, ty: TypeId) -> Step {
        self.type_bytes(ctx, ty).and_then(|bytes| self.spend(bytes))
    }

    #[inline]
    pub(crate) fn type_bytes(&mut self, ctx: &Context, ty: TypeId) -> Step<usize> {
        if ty.index() >= self.types.len() {
            self.measure_types(ctx, ty)?;
        }
        Ok(self.types[ty.index()].bytes as usize)
    }

    #[inline]
    pub(crate) fn constant(&mut self, ctx: &Context, constant: ConstId) -> Step {
        if constant.index() >= self.constants.len() {
            self.measure_constants(ctx, constant)?;
        }
        let Spelled { bytes, blocks, .. } = self.constants[constant.index()];
        self.named_blocks = self.named_blocks.saturating_add(blocks as usize);
        self.spend(bytes as usize)
    }

    /// Counts the text of an operand, except for the name of a local.
    #[inline]
    pub(crate) fn value(&mut self, ctx: &Context, body: &Body, value: Value) -> Step {
        match value {
            Value::Const(constant) => self.constant(ctx, constant),
            Value::Local(local) | Value::Wrapped(local) => self.ty(ctx, body.insts[local].ty),
            Value::Meta(md) => self.metadata(ctx, md),
            Value::Block(_) => self.spend(ITEM),
            Value::ArgList { .. } => {
                body.members(&value).iter().try_for_each(|&member| self.value(ctx, body, member))
            }
        }
    }

    #[inline]
    pub(crate) fn metadata(&mut self, ctx: &Context, md: Md) -> Step {
        match ctx.meta.unpack(md) {
            MdValue::String(text) => self.spend(ITEM + ctx.syms[text].len()),
            MdValue::Const(constant) => self.constant(ctx, constant),
            MdValue::Node(node) => match ctx.meta.kind(node) {
                Kind::Expression => self.spend(LINE + ITEM * ctx.meta.slots(node).len()),
                Kind::ArgList => self.arg_list(ctx, ctx.meta.slots(node)),
                _ => self.spend(ITEM),
            },
            _ => self.spend(1),
        }
    }

    #[cold]
    fn arg_list(&mut self, ctx: &Context, members: &[Md]) -> Step {
        members
            .iter()
            .filter_map(|member| member.as_const())
            .try_for_each(|member| self.constant(ctx, member))
    }

    /// Counts the names of a function's locals and blocks, wherever they are used.
    pub(crate) fn local_names(&mut self, ctx: &Context, body: &Body) -> Step {
        for &value in &body.operand_pool {
            match value {
                Value::Local(local) | Value::Wrapped(local) => {
                    self.spend(ctx.syms[body.insts[local].name].len())?
                }
                Value::Block(block) => self.spend(ctx.syms[body.blocks[block].name].len())?,
                _ => {}
            }
        }
        // A block is named again in a comment at each of its successors.
        body.blocks.iter().try_for_each(|(id, block)| {
            self.spend(ctx.syms[block.name].len().saturating_mul(body.successors(id).count()))
        })
    }

    /// Counts the names in all uses of `blockaddress`.
    pub(crate) fn addressed_blocks(&mut self, longest_name: usize) -> Step {
        self.spend(self.named_blocks.saturating_mul(longest_name))
    }

    #[cold]
    fn measure_types(&mut self, ctx: &Context, last: TypeId) -> Step {
        for ty in (self.types.len()..=last.index()).map(TypeId::new) {
            let parts = ctx.types.parts(ty).map(|part| self.types[part.index()]);
            self.types.push(within_nesting(match ctx.types[ty] {
                Type::Named(id) => Spelled::of(ctx.syms[ctx.types.structs[id].name].len(), parts.take(0)),
                Type::Target { name, numbers, .. } => {
                    Spelled::of(ctx.syms[name].len() + ctx.syms[numbers].len(), parts)
                }
                _ => Spelled::of(0, parts),
            })?);
        }
        Ok(())
    }

    fn measure_constants(&mut self, ctx: &Context, last: ConstId) -> Step {
        for constant in (self.constants.len()..=last.index()).map(ConstId::new) {
            let (kind, len) = (ctx.consts[constant].kind, |text| ctx.syms[text].len());
            let own = match kind {
                ConstKind::WideInt(text) | ConstKind::Bytes(text) => len(text),
                ConstKind::Global(global) => len(ctx.globals[global].name),
                ConstKind::InlineAsm { text, constraints, .. } => len(text) + len(constraints),
                ConstKind::Expression { detail: Detail::Type(source), .. } => self.type_bytes(ctx, source)?,
                _ => 0,
            };
            let own = own.saturating_add(self.type_bytes(ctx, ctx.const_type(constant))?);
            let parts = ctx.consts.operands(constant).iter().map(|part| self.constants[part.index()]);
            let mut spelled = within_nesting(Spelled::of(own.min(limits::INPUT_BYTES), parts))?;
            spelled.blocks = spelled.blocks.max(matches!(kind, ConstKind::BlockAddress(_)).into());
            self.constants.push(spelled);
        }
        Ok(())
    }
}

fn within_nesting(spelled: Spelled) -> Step<Spelled> {
    if spelled.depth as usize > limits::NESTING {
        let most = limits::NESTING;
        return Err(Fault::limit(format!("a type or constant is nested deeper than the limit of {most}")));
    }
    Ok(spelled)
}

#[cold]
fn too_much() -> Fault {
    Fault::limit(format!(
        "the bitcode stands for more text than the limit of {} MiB and {} times its own size, or {} MiB in all",
        limits::TEXT_OF_ANY_BITCODE >> 20,
        limits::TEXT_PER_BITCODE_BYTE,
        limits::INPUT_BYTES >> 20,
    ))
}
