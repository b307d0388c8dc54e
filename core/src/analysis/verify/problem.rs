//! What the verifier reports. A problem refers to entities by id, so it can be printed with the node numbers
//! of any text.

use super::Rule;
use crate::format::text::Severity;
use crate::ir::{GlobalId, InstId, Key, Kind, MdId, Opcode, Sym};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub rule: Rule,
    pub(crate) culprit: Culprit,
    /// A clause with `{}` for each mention.
    pub(super) template: &'static str,
    pub(super) mentions: Vec<Mention>,
}

/// The entity to blame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Culprit {
    Node(MdId),
    /// An instruction or debug record of a function.
    Inst(GlobalId, InstId),
    Global(GlobalId),
    /// Named metadata.
    Named(Sym),
}

/// An entity or word that a message refers to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mention {
    Node(MdId),
    Global(GlobalId),
    /// A word of IR, such as a field's name.
    Code(String),
    Text(String),
}

impl Problem {
    pub fn severity(&self) -> Severity {
        self.rule.severity()
    }

    pub fn is_error(&self) -> bool {
        self.severity() == Severity::Error
    }

    /// Identifies the message, regardless of the entities that it mentions.
    pub(crate) fn message_id(&self) -> &'static str {
        self.template
    }

    /// The message as pieces of text, each with the mention that follows it. It is a clause with no full
    /// stop, and has words of IR in backticks.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (&'static str, Option<&Mention>)> {
        self.template.split("{}").enumerate().map(|(index, text)| (text, self.mentions.get(index)))
    }

    /// The same problem, with each node replaced by its `image`.
    pub(crate) fn with_nodes(&self, image: impl Fn(MdId) -> MdId) -> Self {
        let mut problem = self.clone();
        if let Culprit::Node(node) = &mut problem.culprit {
            *node = image(*node);
        }
        for mention in &mut problem.mentions {
            if let Mention::Node(node) = mention {
                *node = image(*node);
            }
        }
        problem
    }

    /// The nodes that the message speaks of, in its order. The culprit may be among them.
    pub(crate) fn related(&self) -> impl Iterator<Item = MdId> {
        self.mentions.iter().filter_map(|mention| match *mention {
            Mention::Node(node) => Some(node),
            _ => None,
        })
    }
}

impl Culprit {
    /// The global itself, or the function of an instruction.
    pub(crate) fn global(self) -> Option<GlobalId> {
        match self {
            Self::Global(global) | Self::Inst(global, _) => Some(global),
            Self::Node(_) | Self::Named(_) => None,
        }
    }
}

impl From<MdId> for Culprit {
    fn from(node: MdId) -> Self {
        Self::Node(node)
    }
}

impl From<GlobalId> for Culprit {
    fn from(global: GlobalId) -> Self {
        Self::Global(global)
    }
}

impl From<MdId> for Mention {
    fn from(node: MdId) -> Self {
        Self::Node(node)
    }
}

impl From<GlobalId> for Mention {
    fn from(global: GlobalId) -> Self {
        Self::Global(global)
    }
}

impl From<&str> for Mention {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<u64> for Mention {
    fn from(number: u64) -> Self {
        Self::Text(number.to_string())
    }
}

macro_rules! mention_as_code {
    ($($keyword:ty),*) => {$(
        impl From<$keyword> for Mention {
            fn from(keyword: $keyword) -> Self {
                Self::Code(keyword.word().into())
            }
        }
    )*};
}

mention_as_code!(Key, Kind, Opcode);
