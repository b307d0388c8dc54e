//! The named structs that a module uses, in the order in which LLVM's `TypeFinder` meets them.

use cranelift_entity::EntitySet;

use crate::ir::{
    AttrArgument, AttrList, AttrSet, Body, ConstId, ConstKind, Context, Detail, InstId, Md, MdId, Module,
    StructId, Type, TypeId, Value,
};

pub(super) fn structs_in_order(ctx: &Context, module: &Module) -> Vec<StructId> {
    if ctx.types.structs.is_empty() {
        return Vec::new();
    }
    let mut finder = Finder {
        ctx,
        found: Vec::new(),
        types: EntitySet::new(),
        constants: EntitySet::new(),
        nodes: EntitySet::new(),
        attrs: EntitySet::new(),
        work: Vec::new(),
        looks_into_nodes: ctx.meta.constants().any(|constant| !is_plain(ctx, constant)),
    };
    for id in module.globals_as_printed() {
        let global = &ctx.globals[id];
        finder.ty(global.value_type);
        global.function().inspect(|function| finder.attributes(function.header.attrs));
        global.operands().for_each(|constant| finder.constant(constant));
        global.body().inspect(|body| finder.body(body));
    }
    module
        .named_metadata
        .iter()
        .flat_map(|named| &named.nodes)
        .for_each(|&node| finder.metadata(node.into()));
    finder.found
}

/// Whether a constant cannot bring a struct type with it.
fn is_plain(ctx: &Context, constant: ConstId) -> bool {
    let is_scalar = matches!(
        ctx.types[ctx.const_type(constant)],
        Type::Int(_) | Type::Primitive(_) | Type::Pointer { pointee: None, .. }
    );
    ctx.consts.as_global(constant).is_some() || (is_scalar && ctx.consts.operands(constant).is_empty())
}

struct Finder<'a> {
    ctx: &'a Context,
    found: Vec<StructId>,
    types: EntitySet<TypeId>,
    constants: EntitySet<ConstId>,
    nodes: EntitySet<MdId>,
    attrs: EntitySet<AttrSet>,
    work: Vec<Md>,
    /// Nodes seldom hold a constant that can name a struct, and walking them all takes time.
    looks_into_nodes: bool,
}

impl Finder<'_> {
    fn body(&mut self, body: &Body) {
        for (inst, records) in body.with_records() {
            self.instruction(body, inst);
            let values = records.iter().flat_map(|&record| body.operands(record));
            values.filter(|value| value.as_node().is_none()).for_each(|value| self.value(body, value));
        }
    }

    fn instruction(&mut self, body: &Body, id: InstId) {
        self.ty(body.insts[id].ty);
        body.operands(id).iter().for_each(|value| self.value(body, value));
        match body.insts[id].detail {
            Detail::Type(ty) => self.ty(ty),
            Detail::Call(call) => {
                self.attributes(body.calls[call].attrs);
                // Among typed pointers, the callee's type would have brought this.
                self.ty(body.calls[call].function_type);
            }
            _ => {}
        }
        body.attachments(id).iter().for_each(|attachment| self.metadata(attachment.node.into()));
    }

    #[inline]
    fn value(&mut self, body: &Body, value: &Value) {
        for member in body.members(value) {
            match *member {
                Value::Const(constant) => self.constant(constant),
                Value::Meta(md) => self.metadata(md),
                _ => {}
            }
        }
    }

    fn attributes(&mut self, list: AttrList) {
        let attrs = &self.ctx.attrs;
        for &set in [list.function, list.result].iter().chain(attrs.params(list.params)) {
            if self.attrs.insert(set) {
                for attribute in &attrs[set] {
                    if let AttrArgument::Type(ty) = attribute.argument {
                        self.ty(ty);
                    }
                }
            }
        }
    }

    fn metadata(&mut self, root: Md) {
        let mut next = Some(root);
        while let Some(md) = next {
            if let Some(constant) = md.as_const() {
                self.constant(constant);
            } else if let Some(node) =
                md.as_node().filter(|&node| self.looks_into_nodes && self.nodes.insert(node))
            {
                let slots = self.ctx.meta.slots(node).iter().rev();
                self.work.extend(slots.filter(|slot| slot.as_node().is_some() || slot.as_const().is_some()));
            }
            next = self.work.pop();
        }
    }

    #[inline]
    fn constant(&mut self, id: ConstId) {
        if self.constants.insert(id) && self.ctx.consts.as_global(id).is_none() {
            self.ty(self.ctx.const_type(id));
            if let ConstKind::Expression { detail: Detail::Type(source), .. } = self.ctx.consts[id].kind {
                self.ty(source);
            }
            self.ctx.consts.operands(id).iter().for_each(|&operand| self.constant(operand));
        }
    }

    #[inline]
    fn ty(&mut self, ty: TypeId) {
        if self.types.insert(ty) {
            let mut work = vec![ty];
            while let Some(ty) = work.pop() {
                if let Type::Named(id) = self.ctx.types[ty] {
                    self.found.push(id);
                }
                work.extend(self.ctx.types.parts(ty).rev().filter(|&part| self.types.insert(part)));
            }
        }
    }
}
