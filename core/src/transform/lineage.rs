//! The *lineage* of a clone: which node, global and instruction of the input each new one was made from.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use foldhash::HashMap;

use crate::ir::{GlobalId, InstId, MdId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The mapper made it from this node.
    Copy(MdId),
    /// It is this location, or its copy, with a new atom group.
    Renumbered(MdId),
}

impl Origin {
    pub fn node(self) -> MdId {
        let (Self::Copy(node) | Self::Renumbered(node)) = self;
        node
    }
}

#[derive(Clone, Default)]
pub struct Lineage {
    pub(super) copies: SecondaryMap<MdId, PackedOption<MdId>>,
    pub(super) renumbered: SecondaryMap<MdId, PackedOption<MdId>>,
    /// For each global of the input, the corresponding one in the other module.
    pub(super) globals: SecondaryMap<GlobalId, PackedOption<GlobalId>>,
    /// Each function whose body was cloned, and its clone. The two have the same local ids.
    pub(crate) bodies: Vec<(GlobalId, GlobalId)>,
    /// If a block was cloned, the copy of each of its instructions.
    pub block: Option<HashMap<InstId, InstId>>,
    /// The input's nodes that were changed in place.
    pub mutated: Vec<MdId>,
    /// The function that was cloned within its module, if that is what was done.
    pub(crate) within: Option<GlobalId>,
}

impl Lineage {
    /// Where a node of the result came from. A node that the input also reaches is shared, even
    /// if mapping another node happened to give it.
    pub fn origin(&self, node: MdId) -> Option<Origin> {
        self.copies[node].map(Origin::Copy).or_else(|| self.renumbered[node].map(Origin::Renumbered))
    }

    /// The global that stands for one of the input's in the result. Within a module, that is itself.
    pub(crate) fn image(&self, global: GlobalId) -> Option<GlobalId> {
        if self.within.is_some() { Some(global) } else { self.globals[global].expand() }
    }
}
