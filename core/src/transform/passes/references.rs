//! How a module's code refers to its functions. What metadata says of them does not count.

use cranelift_entity::{EntitySet, SecondaryMap};
use foldhash::HashMap;

use crate::ir::{ConstId, ConstKind, Context, GlobalId, InstId, Module, Opcode};

#[derive(Default)]
pub(crate) struct References {
    /// The calls and invokes of each function that agree with its type: the caller and the
    /// instruction, in the order of the module.
    pub(crate) calls: SecondaryMap<GlobalId, Vec<(GlobalId, InstId)>>,
    /// The globals that are used in any other way.
    pub(crate) address_taken: EntitySet<GlobalId>,
    /// The functions that a `blockaddress` points into.
    pub(crate) block_addressed: EntitySet<GlobalId>,
    seen: EntitySet<ConstId>,
    work: Vec<ConstId>,
}

impl References {
    pub(crate) fn of(ctx: &Context, module: &Module) -> Self {
        let mut references = Self::default();
        for global in module.globals() {
            ctx.globals[global].operands().for_each(|constant| references.constant(ctx, constant));
            let Some(body) = ctx.globals[global].body() else { continue };
            for inst in body.walk() {
                let mut operands = body.operands(inst);
                if let Some(call) = body.call(inst).filter(|_| body.insts[inst].opcode != Opcode::CallBr)
                    && let Some(callee) = ctx.called_global(body, inst)
                    && ctx.globals[callee].value_type == call.function_type
                {
                    references.calls[callee].push((global, inst));
                    operands = &operands[..operands.len() - 1];
                }
                operands
                    .iter()
                    .filter_map(|value| value.as_const())
                    .for_each(|held| references.constant(ctx, held));
            }
        }
        references
    }

    fn constant(&mut self, ctx: &Context, root: ConstId) {
        let mut next = Some(root);
        while let Some(constant) = next {
            if self.seen.insert(constant) {
                let operands = ctx.consts.operands(constant);
                match ctx.consts[constant].kind {
                    ConstKind::Global(global) => _ = self.address_taken.insert(global),
                    ConstKind::BlockAddress(_) => {
                        self.block_addressed
                            .extend(operands.iter().filter_map(|&held| ctx.consts.as_global(held)));
                    }
                    _ => self.work.extend(operands),
                }
            }
            next = self.work.pop();
        }
    }

    pub(crate) fn is_used(&self, global: GlobalId) -> bool {
        self.address_taken.contains(global) || !self.calls[global].is_empty()
    }
}

/// Finds some globals inside constants, and looks at each constant once.
pub(super) struct Mentions<'a> {
    wanted: &'a EntitySet<GlobalId>,
    known: HashMap<ConstId, Option<GlobalId>>,
}

impl<'a> Mentions<'a> {
    pub(crate) fn new(wanted: &'a EntitySet<GlobalId>) -> Self {
        Self { wanted, known: HashMap::default() }
    }

    /// Recursion is bounded by [`crate::limits::NESTING`].
    pub(crate) fn find(&mut self, ctx: &Context, constant: ConstId) -> Option<GlobalId> {
        let operands = ctx.consts.operands(constant);
        if operands.is_empty() {
            return ctx.consts.as_global(constant).filter(|&global| self.wanted.contains(global));
        }
        if let Some(&known) = self.known.get(&constant) {
            return known;
        }
        let found = operands.iter().find_map(|&operand| self.find(ctx, operand));
        self.known.insert(constant, found);
        found
    }
}
