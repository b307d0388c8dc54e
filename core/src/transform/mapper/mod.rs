//! LLVM's `ValueMapper`, for metadata and constants. What something maps to is its *image*, and a *pin* is an
//! entry in the value map that maps a node to itself.
//!
//! A distinct node without a pin is copied. A uniqued node is rebuilt exactly when something under it has
//! another image. So copying spreads from each distinct node and each mapped global to their users, and stops
//! at pins.

mod pinning;
mod remap;
mod uniqued;

pub(super) use pinning::{Search, is_pinned_if_found};
pub(super) use remap::Locals;

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntitySet, SecondaryMap};

use crate::ir::{ConstId, ConstKind, Context, Enclosing, GlobalId, Key, Kind, Md, MdId};
use crate::transform::lineage::Lineage;
use crate::transform::release::{Behaviour, Fix};
use crate::transform::trace::{Decision, PinReason, Policy, Reuse, Step, Trace, Unpinned, Via};
use remap::AtomGroups;
use uniqued::Walk;

pub(super) struct Mapper<'a> {
    pub(crate) ctx: &'a mut Context,
    behaviour: Behaviour,
    pub(crate) policy: Policy,
    pub(crate) search: Search,
    /// The subprogram of the function that is being cloned within its module.
    pub(crate) own_subprogram: Option<MdId>,
    /// `RF_ReuseAndMutateDistinctMDs`
    pub(crate) reuses_distinct: bool,
    reuses_odr_types: bool,

    pub(crate) nodes: SecondaryMap<MdId, PackedOption<MdId>>,
    /// Nodes that are mapped to themselves when the mapper meets them.
    exempt: EntitySet<MdId>,
    constants: SecondaryMap<ConstId, PackedOption<ConstId>>,
    /// The functions whose blocks have counterparts, for `blockaddress`.
    pub(crate) bodies: SecondaryMap<GlobalId, PackedOption<GlobalId>>,
    atoms: Option<AtomGroups>,
    pub(crate) lineage: Lineage,
    pub(crate) trace: &'a mut Trace,

    enclosing: Enclosing,
    /// Distinct nodes, each with its image, whose operands are yet to be mapped.
    unfinished: Vec<(MdId, MdId)>,
    walk: Walk,
}

/// An empty map with room for so many nodes, as growing by one at a time is slow.
fn filled(count: usize) -> SecondaryMap<MdId, PackedOption<MdId>> {
    let mut map = SecondaryMap::new();
    map.resize(count);
    map
}

impl<'a> Mapper<'a> {
    pub(crate) fn new(ctx: &'a mut Context, behaviour: Behaviour, trace: &'a mut Trace) -> Self {
        let count = ctx.meta.count();
        Self {
            atoms: behaviour.has(Fix::RenumberAtomGroups).then(|| AtomGroups::new(&ctx.meta)),
            ctx,
            behaviour,
            policy: Policy::CopyAll,
            search: Search::Outside,
            own_subprogram: None,
            reuses_distinct: false,
            reuses_odr_types: behaviour.odr
                && behaviour.has(Fix::ReuseOdrTypes)
                && !behaviour.has(Fix::CloneChangeTypes),
            nodes: filled(count),
            exempt: EntitySet::new(),
            constants: SecondaryMap::new(),
            bodies: SecondaryMap::new(),
            lineage: Lineage { copies: filled(2 * count), ..Lineage::default() },
            trace,
            enclosing: Enclosing::default(),
            unfinished: Vec::new(),
            walk: Walk::new(behaviour),
        }
    }

    /// Maps `node` to itself from now on. Whatever already uses a copy of it keeps that copy.
    pub(crate) fn pin(&mut self, node: MdId, function: GlobalId, reason: PinReason) {
        let replaced = std::mem::replace(&mut self.nodes[node], node.into()).expand();
        if replaced != Some(node) {
            self.trace.record(Step::Pinned { node, function, reason, replaced });
        }
    }

    /// Like a pin, but a node that is never met stays out of the value map.
    pub(crate) fn exempt(&mut self, node: MdId, function: GlobalId) {
        if self.nodes[node].is_none() && self.exempt.insert(node) {
            self.trace.record(Step::Exempted { node, function });
        }
    }

    pub(crate) fn map_global(&mut self, global: GlobalId, image: GlobalId) {
        self.lineage.globals[global] = image.into();
        self.constants[self.ctx.globals[global].address] = self.ctx.globals[image].address.into();
    }

    /// The image of a constant. A global that has no image maps to itself.
    #[inline]
    pub(crate) fn constant(&mut self, constant: ConstId) -> ConstId {
        self.constants[constant].expand().unwrap_or_else(|| self.new_constant(constant))
    }

    fn new_constant(&mut self, constant: ConstId) -> ConstId {
        let (kind, mut operands) =
            (self.ctx.consts[constant].kind, self.ctx.consts.operands(constant).to_vec());
        for operand in &mut operands {
            *operand = match (kind, self.ctx.consts.as_global(*operand)) {
                (ConstKind::BlockAddress(_), Some(function)) => {
                    self.ctx.globals[self.bodies[function].expand().unwrap_or(function)].address
                }
                _ => self.constant(*operand),
            };
        }
        let image = match operands == self.ctx.consts.operands(constant) {
            true => constant,
            false => self.ctx.consts.intern(self.ctx.const_type(constant), kind, &operands),
        };
        // The image of a block's address changes once its function has a clone.
        if !matches!(kind, ConstKind::BlockAddress(_)) {
            self.constants[constant] = image.into();
        }
        image
    }

    #[inline]
    pub(crate) fn metadata(&mut self, md: Md, via: Via) -> Md {
        match md.as_node() {
            Some(node) => self.node(node, via).into(),
            None => self.leaf(md),
        }
    }

    /// The image of anything but a node.
    #[inline]
    pub(crate) fn leaf(&mut self, md: Md) -> Md {
        match md.as_const() {
            Some(constant) if self.policy != Policy::KeepAll => self.constant(constant).into(),
            _ => md,
        }
    }

    #[inline]
    pub(crate) fn node(&mut self, node: MdId, via: Via) -> MdId {
        match self.nodes[node].expand() {
            Some(image) => image,
            None if self.policy == Policy::KeepAll => node,
            None => self.new_node(node, via),
        }
    }

    /// Maps a node and everything that it reaches. Distinct nodes wait in a work list, which breaks their
    /// cycles.
    fn new_node(&mut self, root: MdId, via: Via) -> MdId {
        let result = self.image(root, via);
        while let Some((node, image)) = self.unfinished.pop() {
            for slot in 0..self.ctx.meta.operands(image).len() {
                let old = self.ctx.meta.slots(image)[slot];
                let new = match old.as_node() {
                    Some(operand) => {
                        self.image(operand, Via::Slot { parent: node, slot: slot as u32 }).into()
                    }
                    None => self.leaf(old),
                };
                if new != old {
                    self.ctx.meta.set_slot(image, slot, new);
                    if image == node {
                        self.note_mutation(node, slot);
                    }
                }
            }
        }
        result
    }

    fn note_mutation(&mut self, node: MdId, slot: usize) {
        if self.lineage.mutated.last() != Some(&node) {
            self.lineage.mutated.push(node);
        }
        self.trace.record(Step::Mutated { node, slot: slot as u32 });
    }

    #[inline]
    fn image(&mut self, node: MdId, via: Via) -> MdId {
        self.image_at_sight(node, via).unwrap_or_else(|| self.uniqued_graph(node, via))
    }

    /// The image of a node, unless it depends on the operands.
    #[inline]
    pub(crate) fn image_at_sight(&mut self, node: MdId, via: Via) -> Option<MdId> {
        if let Some(image) = self.nodes[node].expand() {
            return Some(image);
        } else if self.exempt.contains(node) {
            return Some(self.settle(node, node, Decision::Exempt, via));
        } else if self.policy == Policy::ShareByKind && self.is_shared_by_kind(node) {
            return Some(self.settle(node, node, Decision::SharedByKind, via));
        } else if !self.ctx.meta.is_distinct(node) {
            return None;
        }
        let (image, decision) = if self.reuses_distinct {
            (node, Decision::Reused(Reuse::Flag))
        } else if self.reuses_odr_types && !self.ctx.meta.string(node, Key::Identifier).is_empty() {
            (node, Decision::Reused(Reuse::OdrType))
        } else {
            // Only a full trace keeps the reason.
            let reason =
                if self.trace.is_full() { self.why_unpinned(node) } else { Unpinned::NothingIsPinned };
            (self.ctx.meta.copy_as_distinct(node), Decision::Copied(reason))
        };
        self.unfinished.push((node, image));
        Some(self.settle(node, image, decision, via))
    }

    fn is_shared_by_kind(&mut self, node: MdId) -> bool {
        let meta = &self.ctx.meta;
        let scope = match meta.kind(node) {
            Kind::LocalVariable => {
                meta.child(node, Key::Scope).filter(|&scope| meta.kind(scope).is_local_scope())
            }
            kind if kind.is_local_scope() => Some(node),
            kind => return kind == Kind::CompileUnit || kind.is_type(),
        };
        scope.is_some_and(|scope| self.enclosing.subprogram(meta, scope) != self.own_subprogram)
    }

    #[inline]
    pub(crate) fn settle(&mut self, node: MdId, image: MdId, decision: Decision, via: Via) -> MdId {
        self.nodes[node] = image.into();
        if image != node && self.lineage.copies[image].is_none() {
            self.lineage.copies[image] = node.into();
        }
        self.trace.record(Step::Mapped { node, image, decision, via });
        image
    }
}
