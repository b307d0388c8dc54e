//! The one selection that the panes, the graph and the Why panel share, and the replay.

use super::{Fate, NodeKey, Prose, Side};
use serde::{Deserialize, Serialize};

/// What the user pointed at. Permalinks hold this, so a serialised name never changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    Node(NodeKey),
    /// The node that the line defines; for an instruction its `!dbg`, or else its function.
    Line(Side, u32),
    /// An index into [`Outcome::findings`](super::Outcome::findings).
    Finding(u32),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    /// `None` for a finding that is about no node.
    pub key: Option<NodeKey>,
    /// As in its box: `!4 → !8 Subprogram`.
    pub title: String,
    /// What the source calls it, with all its scopes, template arguments and parameters, where that
    /// says more than its box.
    pub full_name: Option<String>,
    pub fate: Option<Fate>,
    /// The line that defines it on each side. For a copy or a duplicate, the input's line is that of its
    /// original.
    pub input_line: Option<u32>,
    pub result_line: Option<u32>,
    /// Its number in the input, or that of its original. Pins refer to nodes by this number.
    pub input_number: Option<u32>,
    /// The finding that it belongs to.
    pub finding: Option<u32>,
    pub story: Story,
    /// In the order they print. After 200, one more counts the rest.
    pub fields: Vec<Field>,
}

/// Why a node met its fate. Between two texts there is no trace, so it says what differs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Story {
    /// "Why does “area” exist twice?"
    pub question: String,
    /// The chain of causes, from a root.
    pub causes: Vec<Prose>,
    /// A closing remark, such as what later releases do. It may be empty.
    pub remark: Prose,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    /// The value as IR, with references as [`Span::Node`](super::Span::Node). It is empty on a
    /// side that lacks the node or the field.
    pub before: Prose,
    pub after: Prose,
    /// The values differ in more than numbering.
    pub changed: bool,
}

/// The state of the cloner after some of its steps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// What the last step was part of: "Search", "Pin", "Copy", "Remap" or "Named metadata".
    pub phase: String,
    /// What the last step did.
    pub sentence: Prose,
    /// The node that it did it to.
    pub node: Option<NodeKey>,
    /// The newest entries of the value map, at most 100 of them, oldest first.
    pub map: Vec<MapEntry>,
    /// How many entries the map has by now.
    pub map_size: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapEntry {
    /// `!4 Subprogram`, with the number as a [`Span::Node`](super::Span::Node).
    pub from: Prose,
    pub to: Prose,
    /// A word or two: "pinned", "copied", "rebuilt", "unchanged".
    pub how: String,
}
