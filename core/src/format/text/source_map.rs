//! Where nodes, globals and instructions are in a text. It is kept beside the IR, so that nothing in the IR
//! depends on it. The parser makes one for the user's text, and the printer for its own.

use cranelift_entity::SecondaryMap;

use super::Span;
use crate::ir::{GlobalId, InstId, MdId, Merges};

/// One place where a node is written out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeSource {
    pub(crate) node: MdId,
    /// `N` of `!N = ...`. A node written inline has none.
    pub(crate) number: Option<u32>,
    pub(crate) span: Span,
}

#[derive(Clone, Default)]
pub(crate) struct SourceMap {
    nodes: Vec<NodeSource>,
    /// One more than the index of each node's entry.
    entries: SecondaryMap<MdId, u32>,
    pub(crate) globals: SecondaryMap<GlobalId, Span>,
    /// Where each instruction and parameter of a function starts.
    pub(crate) insts: SecondaryMap<GlobalId, SecondaryMap<InstId, u32>>,
    /// In the order of the module's named metadata.
    pub(crate) named_metadata: Vec<Span>,
}

impl SourceMap {
    /// In the order in which they end. Equal uniqued nodes are one node with several entries.
    pub(crate) fn nodes(&self) -> &[NodeSource] {
        &self.nodes
    }

    /// The first numbered definition of a node, or else where it first stands inline.
    pub(crate) fn node(&self, node: MdId) -> Option<&NodeSource> {
        self.nodes.get(self.entries[node].checked_sub(1)? as usize)
    }

    /// The number of a node in the text.
    pub(crate) fn number(&self, node: MdId) -> Option<u32> {
        self.node(node)?.number
    }

    pub(crate) fn find_number(&self, number: u32) -> Option<MdId> {
        self.nodes.iter().find(|source| source.number == Some(number)).map(|source| source.node)
    }

    /// Makes room for so many nodes, whose ids are mostly below `ids`.
    pub(super) fn reserve_room(&mut self, ids: usize, nodes: usize) {
        self.entries.resize(ids);
        self.nodes.reserve(nodes);
    }

    pub(super) fn add_node(&mut self, source: NodeSource) {
        if source.number.is_some() || self.node(source.node).is_none() {
            self.nodes.push(source);
            self.enter(self.nodes.len() - 1);
        }
    }

    /// Makes the entry at `index` the node's definition, unless it has a better one.
    fn enter(&mut self, index: usize) {
        let NodeSource { node, number, .. } = self.nodes[index];
        if self.node(node).is_none_or(|known| known.number.is_none() && number.is_some()) {
            self.entries[node] = index as u32 + 1;
        }
    }

    pub(super) fn apply(&mut self, merges: &Merges) {
        self.entries.clear();
        self.nodes.iter_mut().for_each(|source| source.node = merges.survivor(source.node));
        (0..self.nodes.len()).for_each(|index| self.enter(index));
    }
}
