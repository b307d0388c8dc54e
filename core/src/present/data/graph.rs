//! The graph that overlays both sides, *folded* so that only some nodes have a box of their own. It has no
//! coordinates: the page lays it out.

use super::{Fate, NodeKey};
use serde::{Deserialize, Serialize};

/// Chooses what the graph shows. By default that is the findings and their paths from the roots, or else the
/// changed nodes, or else one of the user's functions, in at most about 40 boxes. With a search or filter,
/// the nodes that it accepts are shown instead, within the same limit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GraphQuery {
    /// Boxes to expand. Each time that a box is listed, about a dozen more of its [`GraphBox::folded`] nodes
    /// are shown.
    pub expand: Vec<NodeKey>,
    /// A node that must have a box of its own, with a path from a root: the selection.
    pub reveal: Option<NodeKey>,
    /// The current step of the replay. Its node gets a box too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<u32>,
    /// Nodes that a lesson talks about. Each version of each gets a box, marked as `spotlit`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub spotlight: Vec<NodeKey>,
    /// Part of a name in any case, or a number of either side such as `!12`.
    pub search: String,
    /// One of [`Graph::kinds`].
    pub kind: Option<String>,
    pub fate: Option<Fate>,
    /// Show all nodes instead, in a group for each kind and fate.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub overview: bool,
}

/// Boxes and edges come in a stable order, with roots in module order, since the layout depends on it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    pub boxes: Vec<GraphBox>,
    pub edges: Vec<GraphEdge>,
    /// How many nodes have no box of their own.
    pub hidden: u32,
    /// How many nodes the search and filters accept, shown or not; `None` without any.
    pub matches: Option<u32>,
    /// The node kinds in the modules, for the filter: `Subprogram`.
    pub kinds: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GraphBox {
    pub key: NodeKey,
    pub shape: Shape,
    /// `!4 → !8 Subprogram`, `@area` or `12 Locations`. The page shortens long texts.
    pub title: String,
    /// `area`, `2:12` or `no subprogram`. The page adds the fate.
    pub detail: String,
    /// `None` for a root that is on both sides, and for a group of mixed fates.
    pub fate: Option<Fate>,
    /// How many nodes are folded into this group, or hidden directly behind this box.
    pub folded: u32,
    /// The search and filters accept it.
    pub matched: bool,
    /// It is in the query's spotlight.
    pub spotlit: bool,
    /// A finding or a verifier error blames it.
    pub culprit: bool,
    /// The step of the replay after which its fate is decided, or 0 if no step affects it.
    pub step: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    /// A function, a global or named metadata.
    Root,
    Distinct,
    Uniqued,
    /// Several nodes in one box.
    Group,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GraphEdge {
    /// An index into [`Graph::boxes`].
    pub from: u32,
    pub to: u32,
    /// The field or attachment: `scope`, `!dbg`. It may be empty.
    pub label: String,
    pub kind: EdgeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EdgeKind {
    Plain,
    /// On the path from a root to a finding.
    Cause,
    /// Only the result has it, although both sides have its source.
    Added,
    /// Only the input has it.
    Removed,
    /// Not a reference: it links a duplicate (`from`) to the node that it duplicates.
    Twin,
}
