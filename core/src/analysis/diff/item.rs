//! The things that a diff refers to: the entities of its two sides, and their fates.

use cranelift_entity::entity_impl;
use serde::{Deserialize, Serialize};

use crate::ir::{GlobalId, InstId, MdId};
use crate::transform::trace::Edit;

/// One side of a diff: the input in the left pane, or the result or second text in the right one.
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

/// A metadata node, or a *root* that holds nodes: a global value or named metadata.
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

    /// The items that an edit concerns: its node, and then its function.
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
    /// Both sides have the very same node. Between two texts, they have an equal one.
    Shared,
    Copied,
    Changed,
    Added,
    Removed,
    /// A further copy of a node that should exist only once.
    Duplicated,
}

impl Fate {
    /// Its name in reports and in the page, which is also its CSS class.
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

/// The fates, from the most important to the least.
pub(crate) const FATES: [Fate; 6] =
    [Fate::Duplicated, Fate::Changed, Fate::Removed, Fate::Added, Fate::Copied, Fate::Shared];
