//! Reduces a function to numbers, so that comparing two functions is cheap. Its *shape* is all that must be
//! equal for a merge. Its *steps* are its instructions, which may differ.

use cranelift_entity::SecondaryMap;

use super::candidates::code;
use crate::hashing::IndexSet;
use crate::ir::{
    Align, AttrKind, AttrList, BlockId, Body, Context, DataLayout, Detail, Extent, Flags, FunctionHeader,
    GlobalId, InstId, Interposition, Opcode, Sym, TypeId, Value,
};

pub(super) struct Outline {
    pub(crate) function: GlobalId,
    /// Equal for functions that can be merged.
    pub(crate) shape: usize,
    /// The instructions that are not debug info, in order.
    pub(crate) insts: Vec<InstId>,
    /// One for each of them, and equal where two functions do the same to the same values.
    pub(crate) steps: Vec<usize>,
    /// Whether it can take one more argument.
    pub(crate) is_extensible: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Atom {
    Number(u64),
    Name(Sym),
    Type(TypeId),
    /// Any pointer in this address space, or an integer of the same width.
    Pointer(u32),
    Operation(Opcode, Flags, Align),
    Detail(Detail),
    Extent(Extent),
    Attrs(AttrList),
    /// A parameter or instruction, and a block, by position.
    Local(u32),
    Block(u32),
    /// Null or zero. Its type follows.
    Zero,
    Other(Value),
}

pub(super) struct Outliner<'a> {
    ctx: &'a Context,
    layout: &'a mut DataLayout,
    interposition: Interposition,
    /// The number of a row is its place in this set.
    rows: IndexSet<Box<[Atom]>>,
    locals: SecondaryMap<InstId, u32>,
    blocks: SecondaryMap<BlockId, u32>,
    row: Vec<Atom>,
}

impl<'a> Outliner<'a> {
    pub(crate) fn new(ctx: &'a Context, layout: &'a mut DataLayout, interposition: Interposition) -> Self {
        let (locals, blocks) = (SecondaryMap::new(), SecondaryMap::new());
        Self { ctx, layout, interposition, rows: IndexSet::default(), locals, blocks, row: Vec::new() }
    }

    pub(crate) fn outline(&mut self, function: GlobalId) -> Option<Outline> {
        let global = &self.ctx.globals[function];
        let (header, body) = (global.function()?.header, global.body()?);
        let insts: Vec<InstId> = code(self.ctx, body).collect();
        body.params
            .iter()
            .chain(&insts)
            .zip(0..)
            .for_each(|(&local, position)| self.locals[local] = position);
        body.layout.iter().zip(0..).for_each(|(&block, position)| self.blocks[block] = position);
        let steps: Vec<usize> = insts.iter().map(|&inst| self.step(body, inst)).collect();

        let is_variadic = self.ctx.types.signature(global.value_type)?.variadic;
        // A token cannot pass through a phi, and nothing can be added to some of the blocks that make one.
        let is_rigid = is_variadic || insts.iter().any(|&inst| body.insts[inst].ty == TypeId::TOKEN);
        self.header(function, header);
        let mut used = vec![false; body.params.len() + insts.len()];
        for local in
            insts.iter().flat_map(|&inst| body.operands(inst)).filter_map(|operand| operand.as_local())
        {
            used.get_mut(self.locals[local] as usize).into_iter().for_each(|is_used| *is_used = true);
        }
        for ((&inst, &step), &is_used) in insts.iter().zip(&steps).zip(&used[body.params.len()..]) {
            self.row.push(Atom::Number(is_used.into()));
            self.skeleton(body, inst, step, is_rigid);
        }
        Some(Outline { function, shape: self.finish_row(), insts, steps, is_extensible: !is_variadic })
    }

    fn finish_row(&mut self) -> usize {
        let known = self.rows.get_index_of(&self.row[..]);
        let number = known.unwrap_or_else(|| self.rows.insert_full(self.row[..].into()).0);
        self.row.clear();
        number
    }

    fn header(&mut self, function: GlobalId, header: FunctionHeader) {
        let (ctx, global) = (self.ctx, &self.ctx.globals[function]);
        self.row.extend([
            Atom::Name(header.gc),
            Atom::Name(global.properties.section),
            Atom::Name(global.properties.partition),
        ]);
        let is_interposable = self.interposition.applies_to(ctx, function);
        self.row.extend(
            [header.convention.number.into(), is_interposable.into(), ctx.address_space(function).into()]
                .map(Atom::Number),
        );
        self.row.extend(header.personality.map(|personality| Atom::Other(Value::Const(personality))));
        self.signature(global.value_type, header.attrs);
    }

    fn signature(&mut self, ty: TypeId, attrs: AttrList) {
        let ctx = self.ctx;
        self.row.push(Atom::Attrs(attrs));
        let Some(signature) = ctx.types.signature(ty).filter(|signature| !signature.variadic) else {
            return self.row.push(Atom::Type(ty));
        };
        self.class(signature.result);
        for (position, &param) in ctx.types.lists[signature.params].iter().enumerate() {
            // With these, what a typed pointer points to is part of the calling convention.
            let has = |kind| ctx.attrs.has(ctx.attrs.param(attrs.params, position), kind);
            match [AttrKind::ByVal, AttrKind::StructRet, AttrKind::SwiftError].into_iter().any(has) {
                true => self.row.push(Atom::Type(param)),
                false => self.class(param),
            }
        }
    }

    /// Types of one class are passed and stored alike, and a cast between them changes no bit.
    fn class(&mut self, ty: TypeId) {
        let is_like_pointer = self.layout.is_integral(0)
            && self.ctx.types.int_bits(ty) == self.layout.scalar_bits(self.ctx, TypeId::PTR);
        let space = self.ctx.types.pointer_space(ty).or(is_like_pointer.then_some(0));
        self.row.push(space.map_or(Atom::Type(ty), Atom::Pointer));
    }

    /// The part of an instruction that no switch or `select` can vary.
    fn skeleton(&mut self, body: &Body, inst: InstId, step: usize, is_rigid: bool) {
        let (opcode, operands) = (body.insts[inst].opcode, body.operands(inst));
        self.class(body.insts[inst].ty);
        let can_select =
            matches!(opcode, Opcode::Phi | Opcode::Ret | Opcode::Br | Opcode::Switch | Opcode::Resume);
        let can_switch = !opcode.is_terminator() && !matches!(opcode, Opcode::Alloca | Opcode::LandingPad);
        if is_rigid || !(can_select || can_switch) {
            self.row.push(Atom::Number(step as u64));
        } else if can_select {
            self.row.push(Atom::Operation(opcode, Flags::empty(), Align::NONE));
            for (position, &operand) in operands.iter().enumerate() {
                self.class(self.ctx.value_type(body, operand));
                // There is no place between an invoke and a phi for a cast of its result.
                let is_invoke =
                    operand.as_local().is_some_and(|local| body.insts[local].opcode == Opcode::Invoke);
                if operand.as_block().is_some()
                    || (opcode == Opcode::Phi && is_invoke)
                    || (opcode == Opcode::Switch && position > 0)
                {
                    self.operand(operand);
                }
            }
        }
    }

    fn step(&mut self, body: &Body, inst: InstId) -> usize {
        let (ctx, this) = (self.ctx, &body.insts[inst]);
        self.row.push(Atom::Operation(this.opcode, this.flags, this.align));
        self.class(this.ty);
        let mut operands = body.operands(inst);
        match (this.opcode, this.detail) {
            (_, Detail::Call(call)) => {
                let call = &body.calls[call];
                self.row
                    .extend([call.convention.number.into(), call.argument_count.into()].map(Atom::Number));
                self.row.extend(
                    call.bundles
                        .iter()
                        .flat_map(|&(tag, count)| [Atom::Name(tag), Atom::Number(count.into())]),
                );
                self.signature(call.function_type, call.attrs);
            }
            (Opcode::Alloca, Detail::Type(ty)) if !this.flags.contains(Flags::SWIFTERROR) => {
                self.row.push(self.layout.extent(ctx, ty).map_or(Atom::Type(ty), Atom::Extent));
            }
            // Two that index into different types are equal if they come to the same bytes.
            (Opcode::GetElementPtr, _) if let Some(offset) = self.layout.offset(ctx, body, inst) => {
                self.row.push(Atom::Number(offset.constant as u64));
                for (index, stride) in offset.scaled {
                    self.row.push(Atom::Number(stride));
                    self.operand(index);
                }
                operands = &operands[..1];
            }
            (_, detail) => self.row.push(Atom::Detail(detail)),
        }
        for &operand in operands {
            self.operand(operand);
            self.class(ctx.value_type(body, operand));
        }
        self.finish_row()
    }

    fn operand(&mut self, operand: Value) {
        self.row.push(match operand {
            Value::Local(local) => Atom::Local(self.locals[local]),
            Value::Block(block) => Atom::Block(self.blocks[block]),
            Value::Const(constant) if self.ctx.consts.is_zero(constant) => Atom::Zero,
            other => Atom::Other(other),
        });
    }
}
