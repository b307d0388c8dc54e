//! `CloneBasicBlock`, followed by the remapping that its callers do.

use foldhash::{HashMap, HashSet};

use super::Cloner;
use crate::ir::{Block, BlockId, GlobalId, InstId, Module, Sym, Value};
use crate::transform::mapper::Locals;
use crate::transform::trace::{Omission, Policy};

const SUFFIX: &str = ".clone";

impl Cloner<'_> {
    /// Appends a copy of `block` to its function. Nothing branches to it: as in LLVM, edges and
    /// phis are left to the caller.
    pub(super) fn block(&mut self, module: &Module, function: GlobalId, block: BlockId) -> Module {
        let ctx = &mut *self.mapper.ctx;
        let Some(mut body) = ctx.globals[function].body_mut().map(std::mem::take) else {
            return module.clone();
        };
        let names =
            body.insts.values().map(|inst| inst.name).chain(body.blocks.values().map(|block| block.name));
        let mut taken: HashSet<Sym> = names.collect();
        let mut rename = |name: Sym| {
            let wanted = if name.is_empty() { return name } else { ctx.syms.with_suffix(name, SUFFIX) };
            let name = ctx.syms.first_unused(wanted, "", |name| taken.contains(&name));
            taken.insert(name);
            name
        };

        let (name, originals) = (rename(body.blocks[block].name), body.blocks[block].insts.clone());
        let insts: Vec<InstId> = originals.iter().map(|&original| body.duplicate(original)).collect();
        insts.iter().for_each(|&inst| body.insts[inst].name = rename(body.insts[inst].name));
        let copy = body.blocks.push(Block { name, insts: insts.clone() });
        body.layout.push(copy);

        let images: HashMap<InstId, InstId> = originals.iter().copied().zip(insts.iter().copied()).collect();
        let mut locals: Locals =
            images.iter().map(|(&original, &copy)| (Value::Local(original), Value::Local(copy))).collect();
        locals.insert(Value::Block(block), Value::Block(copy));
        self.begin(function, Policy::KeepAll);
        self.mapper.instructions(function, &mut body, &insts, &originals, &locals);

        if let Some(place) = self.mapper.ctx.globals[function].body_mut() {
            *place = body;
        }
        self.mapper.trace.record(Omission::Edges);
        self.mapper.lineage.within = Some(function);
        self.mapper.lineage.block = Some(images);
        module.clone()
    }
}
