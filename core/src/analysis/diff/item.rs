//! What a diff speaks of: the entities of its two sides, and their fates.

use cranelift_entity::entity_impl;
use serde::{Deserialize, Serialize};

use crate::ir::{GlobalId, InstId, MdId};
use crate::transform::trace::Edit;

/// A pane: the input on the left, or on the right the result or second text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Side {
    Input,
    Result,
}

pub(crate) const SIDES: [Side; 2] = [Side::Input, Side::Result];

/// A position in a module's list of named metadata.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NamedId(u32);
entity_impl!(NamedId);

/// Metadata, or what holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Entity {
    Node(MdId),
    Global(GlobalId),
    Named(NamedId),
}

/// An entity of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Item {
    pub(crate) side: Side,
    pub(crate) entity: Entity,
}

impl Entity {
    pub(crate) fn on(self, side: Side) -> Item {
        Item { side, entity: self }
    }

    /// What an edit is about: its node, and then its function.
    pub(crate) fn of_edit(edit: &Edit) -> impl Iterator<Item = Self> + use<> {
        edit.node.map(Self::Node).into_iter().chain(edit.function.map(Self::Global))
    }

    pub(crate) fn as_global(self) -> Option<GlobalId> {
        match self {
            Self::Global(global) => Some(global),
            _ => None,
        }
    }

    pub(crate) fn as_node(self) -> Option<MdId> {
        match self {
            Self::Node(node) => Some(node),
            _ => None,
        }
    }
}

/// An instruction or debug record of one side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub(crate) side: Side,
    pub(crate) function: GlobalId,
    pub(crate) inst: InstId,
}

/// What became of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Fate {
    /// The very same node; between two texts, an equal one.
    Shared,
    Copied,
    Changed,
    Added,
    Removed,
    /// A second version of a node that should be one.
    Duplicated,
}

impl Fate {
    /// What reports and the page call it, which is its CSS class too.
    pub fn word(self) -> &'static str {
        match self {
            Self::Shared => "shared",
            Self::Copied => "copied",
            Self::Changed => "changed",
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Duplicated => "duplicated",
        }
    }
}

/// The fates from the most telling to the least.
pub(crate) const FATES: [Fate; 6] =
    [Fate::Duplicated, Fate::Changed, Fate::Removed, Fate::Added, Fate::Copied, Fate::Shared];
