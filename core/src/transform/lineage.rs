//! What came from what, and which copies are one too many.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use foldhash::HashMap;

use crate::format::text::Numbering;
use crate::ir::{Context, Enclosing, GlobalId, InstId, Kind, MdId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The mapper made it from this node.
    Copy(MdId),
    /// It is this location, or its copy, with another atom group.
    Renumbered(MdId),
}

impl Origin {
    pub fn node(self) -> MdId {
        let (Self::Copy(node) | Self::Renumbered(node)) = self;
        node
    }
}

/// A second version of a node that should be one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Duplicate {
    pub original: MdId,
    pub copy: MdId,
}

#[derive(Clone, Default)]
pub struct Lineage {
    pub(super) copies: SecondaryMap<MdId, PackedOption<MdId>>,
    pub(super) renumbered: SecondaryMap<MdId, PackedOption<MdId>>,
    /// The global that stands for each of the input's in another module.
    pub(super) globals: SecondaryMap<GlobalId, PackedOption<GlobalId>>,
    /// Each function whose body was cloned, and its clone. The two have the same local ids.
    pub bodies: Vec<(GlobalId, GlobalId)>,
    /// If a block was cloned, the copy of each of its instructions.
    pub block: Option<HashMap<InstId, InstId>>,
    /// The input's nodes that were changed in place.
    pub mutated: Vec<MdId>,
    /// The function that was cloned within its module, if that is what was done.
    pub within: Option<GlobalId>,
    /// Whether the clone set out to copy every distinct node.
    pub(super) copies_all: bool,
}

impl Lineage {
    /// Where a node of the result came from. A node that the input also reaches is shared, even
    /// if mapping another node happened to give it.
    pub fn origin(&self, node: MdId) -> Option<Origin> {
        self.copies[node].map(Origin::Copy).or_else(|| self.renumbered[node].map(Origin::Renumbered))
    }

    /// The global that stands for one of the input's in the result. Within a module, that is itself.
    pub fn image(&self, global: GlobalId) -> Option<GlobalId> {
        if self.within.is_some() { Some(global) } else { self.globals[global].expand() }
    }

    /// The copies that stand beside their originals in the `result` and should not, in its order.
    /// When a function is cloned within its module, its own subprogram and all that lies in it are
    /// rightly there twice.
    pub fn duplicates(&self, ctx: &Context, result: &Numbering) -> Vec<Duplicate> {
        let (meta, own) = (&ctx.meta, self.within.and_then(|function| ctx.subprogram(function)));
        let mut enclosing = Enclosing::default();
        let mut should_be_one = |node: MdId| match meta.kind(node) {
            Kind::CompileUnit | Kind::GlobalVariable => true,
            Kind::Subprogram => Some(node) != own,
            Kind::LexicalBlock | Kind::LexicalBlockFile | Kind::LocalVariable | Kind::Label => {
                own.is_none() || enclosing.owner(meta, node) != own
            }
            kind => kind.is_type(),
        };
        let pairs = result
            .nodes()
            .iter()
            .filter_map(|&copy| Some(Duplicate { original: self.copies[copy].expand()?, copy }));
        let mut duplicates: Vec<Duplicate> = pairs
            .filter(|pair| result.number(pair.original).is_some() && should_be_one(pair.original))
            .collect();
        // Such a clone still shares a member that is uniqued by its ODR name, and the types behind
        // it. Those are one type by their identifier, so only a second unit does harm.
        if self.copies_all && duplicates.iter().all(|pair| meta.kind(pair.original) != Kind::CompileUnit) {
            duplicates.clear();
        }
        duplicates
    }
}
