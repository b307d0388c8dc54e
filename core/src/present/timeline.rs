//! The words for a pass log: its list of passes, and what the log leaves unknown.

use std::io::{self, Write};

use serde::Serialize;

use super::data::{LoggedPass, PassEffect, Tone, Verdict, counted, marked_up};
use super::gate::GateReport;
use super::names::{self, shortened};
use super::wording::{sentence, text};
use crate::analysis::diff::{Diff, Entity, RootChange};
use crate::format::log::Unusable;
use crate::format::text::Diagnostic;
use crate::hashing::IndexSet;
use crate::limits;
use crate::strings::visible;

const ONE_THREAD: &str = "have one thread compile one module, as with rustc's `-C codegen-units=1`";

/// The words that replace the name of a pass that a filter hides, and of one whose dump is missing or
/// unreadable.
pub(crate) const HIDDEN_PASS: &str = "a pass that the log leaves out";
pub(crate) const UNSEEN_PASS: &str = "an earlier pass without a usable dump";

/// How many passes or functions a clause names.
const NAMED: usize = 3;

pub(crate) fn unusable(why: Unusable) -> String {
    match why {
        Unusable::NoDumps => {
            "this is no pass log; make one with `-print-after-all -print-module-scope`".into()
        }
        Unusable::NoLineFeeds => {
            "its lines end in a carriage return alone; save it with LF or CRLF line ends".into()
        }
        Unusable::OnlyFunctions => {
            "this log has single functions, without their metadata; add `-print-module-scope`".into()
        }
        Unusable::DumpTooLarge => {
            format!("one of its dumps is larger than the limit of {} MiB", limits::INPUT_BYTES >> 20)
        }
        Unusable::Interleaved => {
            format!("several threads wrote this log at once, so its dumps are mixed up; {ONE_THREAD}")
        }
    }
}

pub(crate) fn verifier_message(line: &[u8]) -> String {
    format!("After the last dump, LLVM's verifier stopped the compiler: “{}”.", String::from_utf8_lossy(line))
}

/// What the diff of a pass cannot tell.
#[derive(Clone)]
pub(crate) struct Doubt {
    pub(crate) clause: String,
    /// There is no dump before the pass, so the diff says nothing at all.
    pub(crate) is_total: bool,
}

impl Doubt {
    pub(crate) fn qualify(&self, verdict: Verdict) -> Verdict {
        let doubt = sentence(marked_up(&self.clause));
        match self.is_total {
            true => Verdict {
                tone: Tone::Neutral,
                headline: "What this pass did is unknown.".into(),
                detail: doubt,
            },
            false => Verdict {
                tone: verdict.tone.max(Tone::Neutral),
                detail: [doubt, text(" "), verdict.detail].concat(),
                ..verdict
            },
        }
    }
}

/// Why nothing is known of what a pass did.
pub(crate) enum Unknown<'a> {
    FirstDump,
    CutShort,
    Syntax { first: &'a Diagnostic, may_be_interleaved: bool },
}

impl Unknown<'_> {
    pub(crate) fn clause(self) -> String {
        match self {
            Self::FirstDump => {
                "no dump comes before this pass; add `-print-before-all` to see what it did".into()
            }
            Self::CutShort => "the log is cut short in this pass's dump".into(),
            Self::Syntax { first, may_be_interleaved: false } => {
                format!("a dump cannot be read: {}", first.message)
            }
            Self::Syntax { first, .. } => {
                format!("a dump cannot be read: {}; if dumps are mixed up, {ONE_THREAD}", first.message)
            }
        }
    }
}

/// Why a difference between two dumps may be another pass's work.
#[derive(Clone, Copy)]
pub(crate) enum Gap<'a> {
    Undumped(&'a [String]),
    HiddenFunctions,
}

impl Gap<'_> {
    /// The names of all passes that may have made the difference, for use in place of the name of `pass`.
    pub(crate) fn suspects(self, pass: &str) -> String {
        match self {
            Self::Undumped([other]) if other == pass => pass.into(),
            Self::Undumped([other]) => format!("{other} or {pass}"),
            Self::Undumped(others) => format!("one of {} passes without a dump, or {pass}", others.len()),
            Self::HiddenFunctions => format!("{HIDDEN_PASS}, or {pass}"),
        }
    }

    pub(crate) fn clause(self) -> String {
        match self {
            Self::Undumped([other]) => format!("{other} ran first, and has no dump of the module"),
            Self::Undumped(others) => {
                format!("{} ran first, and have no dump of the module", a_few(others.iter().cloned()))
            }
            Self::HiddenFunctions => "a function changed whose passes are not in the log".into(),
        }
    }
}

/// The names of the variables that lost something, each once, the user's own first.
pub(crate) fn lost_variables(diff: &Diff) -> Vec<String> {
    let mut lost: Vec<_> =
        diff.roots.iter().flat_map(|change| &change.lost_variables).map(|lost| lost.variable).collect();
    lost.sort_by_cached_key(|&variable| !diff.before.ctx.is_own(variable));
    let names: IndexSet<&[u8]> =
        lost.into_iter().map(|variable| diff.before.name(Entity::Node(variable))).collect();
    names.into_iter().filter(|name| !name.is_empty()).map(visible).collect()
}

/// What happened to functions that a pass did not run on.
pub(crate) fn changes_elsewhere(diff: &Diff, changes: &[RootChange]) -> String {
    let functions = a_few(changes.iter().map(|change| names::readable(diff, change.root)));
    let lost = |count: fn(&RootChange) -> usize| {
        Some(changes.iter().map(count).sum()).filter(|&sum: &usize| sum > 0)
    };
    let losses = [
        lost(|change| change.lost_variables.len())
            .map(|count| format!("the location of {}", counted(count, "variable"))),
        lost(|change| change.lost_locations.len())
            .map(|count| format!("the !dbg of {}", counted(count, "instruction"))),
    ];
    let losses: String =
        losses.into_iter().flatten().map(|loss| format!(", and lost {loss} there")).collect();
    format!("passes that the log leaves out changed {functions}{losses}")
}

fn a_few(names: impl ExactSizeIterator<Item = String>) -> String {
    let others = names.len().saturating_sub(NAMED);
    let mut names: Vec<String> = names.take(NAMED).collect();
    names.extend((others > 0).then(|| format!("{others} more")));
    match names.split_last() {
        Some((last, first @ [_, ..])) => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}

/// The passes that touched metadata or may have, or with `all` each of them. They count from 1.
pub(crate) fn write_text(
    out: &mut dyn Write,
    passes: &[LoggedPass],
    ending: Option<&str>,
    all: bool,
) -> io::Result<()> {
    let mut line = |text: &str| writeln!(out, "{}", visible(text));
    let [damaging, changing, unknown] = [PassEffect::Damaged, PassEffect::Changed, PassEffect::Unknown]
        .map(|effect| passes.iter().filter(|pass| pass.effect == effect).count());
    let unknown = if unknown > 0 {
        format!(" The effect of {} is unknown.", counted(unknown, "pass"))
    } else {
        String::new()
    };
    line(&format!(
        "{} in the log: {damaging} damaged debug info, and {changing} more changed it.{unknown}",
        counted(passes.len(), "pass")
    ))?;
    let numbered = || passes.iter().zip(1usize..);
    if let Some((LoggedPass { name, unit, .. }, number)) =
        numbered().find(|(pass, _)| pass.effect == PassEffect::Damaged)
    {
        line(&format!(
            "The first to damage it is {name} on {}; `--pass {number}` shows how.",
            shortened(unit)
        ))?;
    }
    if passes.iter().any(|pass| pass.follows_gap) {
        line("Passes that the log leaves out changed it too.")?;
    }
    ending.map_or(Ok(()), &mut line)?;

    let width = passes.len().to_string().len();
    let listed = numbered().filter(|(pass, _)| all || pass.effect != PassEffect::None || pass.follows_gap);
    for (index, (pass, number)) in listed.enumerate() {
        if index == 0 {
            line("").and_then(|()| line("Passes"))?;
        }
        let sign = match pass.effect {
            PassEffect::Damaged => '!',
            PassEffect::Unknown => '?',
            _ if pass.follows_gap => '?',
            _ => ' ',
        };
        let lost = Some(a_few(pass.lost_variables.iter().map(|name| format!("`{name}`"))))
            .filter(|names| !names.is_empty());
        let lost = lost.map(|names| format!(" [{names}]")).unwrap_or_default();
        line(&format!(
            "  {sign} {number:width$} {} on {}: {}{lost}",
            pass.name,
            shortened(&pass.unit),
            pass.summary
        ))?;
    }
    Ok(())
}

pub(crate) fn write_json(
    out: &mut dyn Write,
    passes: &[LoggedPass],
    ending: Option<&str>,
    gate: Option<GateReport>,
) -> io::Result<()> {
    let entry = |(pass, number): (&LoggedPass, usize)| {
        let LoggedPass { name, unit, effect, summary, follows_gap, lost_variables, .. } = pass.clone();
        Pass { number, name, unit, effect, summary, follows_gap, lost_variables }
    };
    let passes = passes.iter().zip(1..).map(entry).collect();
    super::report::write_json(out, &TimelineDocument { passes, ending: ending.map(String::from), gate })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Report"))]
pub(crate) struct TimelineDocument {
    passes: Vec<Pass>,
    /// What the verifier said, if it stopped the compiler.
    ending: Option<String>,
    /// With `--fail-on`.
    gate: Option<GateReport>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Pass {
    /// Counted from 1.
    number: usize,
    name: String,
    /// What it ran on.
    unit: String,
    effect: PassEffect,
    summary: String,
    /// Since the last dump, passes that the log leaves out have changed other functions.
    follows_gap: bool,
    /// The names of the variables that lost a value, each once.
    lost_variables: Vec<String>,
}
