//! *Claims*: the small language in which a lesson says what a run does.

use super::options::{self, number};
use crate::protocol::{Fate, NodeKey, Settings, Side, Tone, ValueState};
use crate::session::markdown::key_of;

const FATES: [(&str, Fate); 6] = [
    ("shared", Fate::Shared),
    ("copied", Fate::Copied),
    ("changed", Fate::Changed),
    ("added", Fate::Added),
    ("removed", Fate::Removed),
    ("duplicated", Fate::Duplicated),
];
const TONES: [(&str, Tone); 3] = [("good", Tone::Good), ("neutral", Tone::Neutral), ("bad", Tone::Bad)];

const STATES: [(&str, ValueState); 3] =
    [("all", ValueState::All), ("part", ValueState::Part), ("none", ValueState::None)];

/// A claim holds if every statement holds under each of the settings.
pub(crate) struct Claim<'a> {
    pub(crate) settings: Vec<Settings>,
    /// Each with whether it is asserted or denied.
    pub(crate) statements: Vec<(Statement<'a>, bool)>,
}

pub(crate) enum Statement<'a> {
    Fate(Node<'a>, Fate),
    Same(Node<'a>, Node<'a>),
    Count(u32, Fate),
    Verdict(Tone),
    VerdictSays(&'a str),
    FindingsSay(&'a str),
    Cause(&'a str),
    Variable(&'a str, ValueState),
    /// At most this many lines of the input differ from the step's original text, ignoring their order.
    Edits(usize),
    Lines(Side, usize, &'a str),
    TestPasses,
    Release(u8),
}

pub(crate) struct Node<'a> {
    pub(crate) name: &'a str,
    pub(crate) key: NodeKey,
}

/// The settings under which a claim is to hold; none if it is no claim.
pub fn settings_of(claim: &str, base: &Settings) -> Vec<Settings> {
    Claim::parse(claim, base).map(|claim| claim.settings).unwrap_or_default()
}

impl<'a> Claim<'a> {
    /// `[--llvm 5-12] !4 is shared; not verdict is bad`
    pub(crate) fn parse(text: &'a str, base: &Settings) -> Result<Self, String> {
        let (options, text) =
            text.strip_prefix('[').and_then(|rest| rest.split_once(']')).unwrap_or(("", text));
        let signed = |text: &'a str| match text.strip_prefix("not ") {
            Some(denied) => Ok((Statement::parse(denied)?, false)),
            None => Ok((Statement::parse(text)?, true)),
        };
        let statements = text.split(';').map(str::trim).map(signed).collect::<Result<_, String>>()?;
        Ok(Claim { settings: options::apply(options, base)?, statements })
    }

    pub(crate) fn keys(&self) -> Vec<NodeKey> {
        let nodes = self.statements.iter().flat_map(|(statement, _)| match statement {
            Statement::Fate(node, _) => vec![node],
            Statement::Same(one, other) => vec![one, other],
            _ => Vec::new(),
        });
        nodes.map(|node| node.key.clone()).collect()
    }
}

impl<'a> Statement<'a> {
    fn parse(text: &'a str) -> Result<Self, String> {
        let node = |name: &'a str| {
            key_of(name).map(|key| Node { name, key }).ok_or(format!("`{name}` names no node"))
        };
        let words: Vec<&str> = text.splitn(3, ' ').collect();
        Ok(match words[..] {
            ["verdict", "is", tone] => Self::Verdict(look_up(&TONES, tone)?),
            ["llvm", "is", release] => Self::Release(number(release)?),
            ["findings", "say", part] => Self::FindingsSay(part),
            ["verdict", "says", part] => Self::VerdictSays(part),
            ["cause", "is", name] => Self::Cause(name),
            ["variable", name, rest] => {
                Self::Variable(name, look_up(&STATES, rest.trim_start_matches("has "))?)
            }
            ["edited", count, "line" | "lines"] => Self::Edits(number(count)?),
            ["test", "passes"] => Self::TestPasses,
            [side @ ("input" | "result"), "has", rest] => {
                let (count, part) = rest.split_once(' ').ok_or("`has` needs a number and a text")?;
                Self::Lines(if side == "input" { Side::Input } else { Side::Result }, number(count)?, part)
            }
            [one, "is", other] if other.starts_with('!') => Self::Same(node(one)?, node(other)?),
            [name, "is", fate] => Self::Fate(node(name)?, look_up(&FATES, fate)?),
            [count, fate] => Self::Count(number(count)?, look_up(&FATES, fate)?),
            _ => return Err(format!("`{text}` is not a claim")),
        })
    }
}

fn look_up<T: Copy>(table: &[(&str, T)], word: &str) -> Result<T, String> {
    let row = table.iter().find(|(name, _)| *name == word);
    let names = || table.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    row.map(|&(_, value)| value).ok_or_else(|| format!("`{word}` is none of {}", names()))
}
