//! The rules that passes rely on: terminators, phis, dominance, and operands that fit a signature.

use cranelift_entity::{EntitySet, SecondaryMap};

use super::globals::Function;
use super::nodes::Locations;
use super::{Culprit, Mention, Verifier};
use crate::ir::{BlockId, Body, Dominators, InstId, Kind, Opcode, TypeId, Value};

/// Where each instruction stands, and where its value can be used.
pub(super) struct Availability {
    dominators: Dominators,
    /// A block, and a position that rises through the function. Parameters have position 0.
    places: SecondaryMap<InstId, Option<(BlockId, u32)>>,
    /// The blocks that have a single incoming edge, apart from edges from blocks that they dominate.
    single_entry: EntitySet<BlockId>,
}

impl Availability {
    pub(crate) fn of(body: &Body) -> Self {
        let dominators = Dominators::of(body);
        let mut places = SecondaryMap::with_capacity(body.insts.len());
        body.params.iter().for_each(|&param| places[param] = body.layout.first().map(|&entry| (entry, 0)));
        let (mut position, mut single_entry) = (0, EntitySet::new());
        for &block in &body.layout {
            for &id in &body.blocks[block].insts {
                position += 1;
                places[id] = Some((block, position));
            }
            let entries =
                dominators.predecessors(block).iter().filter(|&&from| !dominators.dominates(block, from));
            if entries.count() <= 1 {
                single_entry.insert(block);
            }
        }
        Self { dominators, places, single_entry }
    }

    pub(crate) fn is_placed(&self, id: InstId) -> bool {
        self.places[id].is_some()
    }

    /// Whether `value` is defined on every path to `user`.
    pub(crate) fn reaches(&self, body: &Body, value: InstId, user: InstId) -> bool {
        self.places[user].is_none_or(|place| self.reaches_place(body, value, place))
    }

    fn reaches_edge(&self, body: &Body, value: InstId, from: BlockId, to: BlockId) -> bool {
        let is_own_edge = body.terminator(from) == Some(value) && normal_destination(body, value) == Some(to);
        is_own_edge || self.reaches_place(body, value, (from, u32::MAX))
    }

    fn reaches_place(&self, body: &Body, value: InstId, (block, position): (BlockId, u32)) -> bool {
        let Some((home, defined_at)) = self.places[value] else { return false };
        match normal_destination(body, value) {
            _ if !self.dominators.is_reachable(block) => true,
            Some(normal) => {
                self.single_entry.contains(normal)
                    && !self.dominators.dominates(normal, home)
                    && self.dominators.dominates(normal, block)
            }
            None if home == block => defined_at < position,
            None => self.dominators.dominates(home, block),
        }
    }
}

/// The block on whose incoming edge the result of an `invoke` becomes available.
fn normal_destination(body: &Body, id: InstId) -> Option<BlockId> {
    let is_invoke = body.insts[id].opcode == Opcode::Invoke;
    is_invoke.then(|| body.operands(id).iter().rev().nth(2)?.as_block())?
}

impl Verifier<'_> {
    pub(super) fn check_block(&mut self, function: &Function, block: BlockId) {
        let (body, at) = (function.body, |id| Culprit::Inst(function.id, id));
        let insts = &body.blocks[block].insts;
        match (body.terminator(block), insts.last()) {
            (Some(end), _) if body.successors(block).any(|to| to == body.layout[0]) => {
                report!(self, Terminator, at(end), "nothing may jump to the entry block of a function");
            }
            (Some(_), _) => {}
            (None, last) => {
                let culprit = last.map_or(function.id.into(), |&last| at(last));
                report!(self, Terminator, culprit, "a block of {} does not end in a terminator", function.id);
            }
        }
        let phis = insts.iter().take_while(|&&id| body.insts[id].opcode == Opcode::Phi).count();
        if phis > 0 {
            let mut predecessors = function.flow.dominators.predecessors(block).to_vec();
            predecessors.sort();
            insts[..phis].iter().for_each(|&phi| self.check_phi(function, block, phi, &predecessors));
        }
        for &id in &insts[phis..insts.len().saturating_sub(1).max(phis)] {
            match body.insts[id].opcode {
                Opcode::Phi => report!(self, Phi, at(id), "a `phi` must come before all else in its block"),
                opcode if opcode.is_terminator() => {
                    report!(self, Terminator, at(id), "this {} is not the last in its block", opcode);
                }
                _ => {}
            }
        }
    }

    fn check_phi(&mut self, function: &Function, block: BlockId, phi: InstId, predecessors: &[BlockId]) {
        let (body, culprit) = (function.body, Culprit::Inst(function.id, phi));
        let pairs = body.operands(phi).chunks_exact(2);
        let mut entries: Vec<_> = pairs.filter_map(|pair| Some((pair[1].as_block()?, pair[0]))).collect();
        entries.sort_by_key(|&(from, _)| from);
        if !entries.iter().map(|(from, _)| from).eq(predecessors) {
            return report!(
                self,
                Phi,
                culprit,
                "a `phi` needs one entry for each edge into its block, and no other"
            );
        } else if entries.windows(2).any(|pair| pair[0].0 == pair[1].0 && self.differ(pair[0].1, pair[1].1)) {
            return report!(self, Phi, culprit, "this `phi` has two different values for one block");
        }
        for (from, value) in entries {
            if let Value::Local(value) = value
                && !function.flow.reaches_edge(body, value, from, block)
            {
                let message = "{} is not defined on every path to the end of the block it comes from";
                report!(self, Dominance, culprit, message, self.local(body, value));
            }
        }
    }

    /// Whether two values certainly differ. Two constant expressions may fold to one value, and we fold
    /// nothing.
    fn differ(&self, a: Value, b: Value) -> bool {
        let is_compound =
            |value: Value| value.as_const().is_some_and(|id| !self.ctx.consts.operands(id).is_empty());
        a != b && !is_compound(a) && !is_compound(b)
    }

    pub(super) fn check_operands(&mut self, function: &Function, id: InstId) {
        let (body, culprit) = (function.body, Culprit::Inst(function.id, id));
        let is_phi = body.insts[id].opcode == Opcode::Phi;
        for &operand in body.operands(id).iter().flat_map(|operand| body.members(operand)) {
            match operand {
                Value::Const(constant) => self.check_constant(culprit, constant),
                Value::Local(value) | Value::Wrapped(value) if !function.flow.is_placed(value) => {
                    let message = "this uses {}, which is no longer in the function";
                    report!(self, Dominance, culprit, message, self.local(body, value));
                }
                Value::Local(value) if !is_phi && !function.flow.reaches(body, value, id) => {
                    let message = "{} is not defined on every path to this use";
                    report!(self, Dominance, culprit, message, self.local(body, value));
                }
                Value::Meta(md) => {
                    if let Some(node) = md.as_node() {
                        self.walk(node, Locations::Barred);
                        if self.meta.kind(node) == Kind::AssignId && self.ctx.debug_use(body, id).is_none() {
                            self.seen.assign_id_arguments.push((culprit, node));
                        }
                    }
                    md.as_const().into_iter().for_each(|constant| self.check_constant(culprit, constant));
                }
                _ => {}
            }
        }
        self.check_signature(function, id);
    }

    /// The parser checks signatures in a text, but a pass that changes one can get them wrong.
    fn check_signature(&mut self, function: &Function, id: InstId) {
        let (ctx, body, culprit) = (self.ctx, function.body, Culprit::Inst(function.id, id));
        let fits = |value: &Value, ty: &TypeId| ctx.types.agree(ctx.value_type(body, *value), *ty);
        if let Some(signature) = body.call(id).and_then(|call| ctx.types.signature(call.function_type)) {
            let (given, wanted) = (body.arguments(id), &ctx.types.lists[signature.params]);
            let count_fits = given.len() == wanted.len() || signature.variadic && given.len() > wanted.len();
            if !count_fits || !given.iter().zip(wanted).all(|(value, ty)| fits(value, ty)) {
                report!(self, Type, culprit, "the arguments of this call do not fit its type");
            }
        } else if body.insts[id].opcode == Opcode::Ret
            && let Some(signature) = ctx.types.signature(ctx.globals[function.id].value_type)
            && !body
                .operands(id)
                .first()
                .map_or(signature.result == TypeId::VOID, |value| fits(value, &signature.result))
        {
            report!(self, Type, culprit, "this does not return the type of {}", function.id);
        }
    }

    /// How a message refers to a local. Only the printer knows the number of an unnamed one.
    pub(super) fn local(&self, body: &Body, id: InstId) -> Mention {
        match self.ctx.syms.text(body.insts[id].name) {
            name if name.is_empty() => {
                Mention::Text(format!("the result of an unnamed `{}`", body.insts[id].opcode))
            }
            name => Mention::Code(format!("%{name}")),
        }
    }
}
