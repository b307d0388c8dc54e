//! A pass log as a series of diffs. A pass is held to account only for what the log shows it to
//! have done; the rest is said to be unknown, or the work of passes that the log leaves out.

use std::ops::Range;
use std::rc::Rc;

use crate::analysis::Analysis;
use crate::analysis::diff::{Diff, Entity, RootChange, Side, Version};
use crate::format::log::{Dump, Log, Pass};
use crate::format::text::{Diagnostic, ParseOptions, Span};
use crate::ir::AttrKind;
use crate::present::changes::changes;
use crate::present::data::{LoggedPass, PassEffect, Tone};
use crate::present::timeline::{self, Doubt, Gap, Unknown};
use crate::present::verdict;
use crate::transform::trace::Trace;

pub(crate) struct Timeline {
    log: Log,
    /// The module that was read last, as it is often the next to be compared with.
    latest: Option<(Range<usize>, Rc<Version>)>,
}

/// What one pass did.
pub(crate) struct PassDiff {
    pub(crate) diff: Diff,
    /// Where the two modules stand in the log. A first dump is both.
    pub(crate) dumps: [Range<usize>; 2],
    /// The pass, or all that may have made the difference.
    pub(crate) name: String,
    pub(crate) unit: String,
    pub(crate) doubt: Option<Doubt>,
    /// Whether passes that the log leaves out changed other functions. Those are not in the diff's roots.
    follows_gap: bool,
}

/// Why a pass has no diff.
pub(crate) struct Unreadable {
    /// A clause.
    pub(crate) reason: String,
    /// With places in the log. A log that is cut short has none.
    pub(crate) errors: Vec<Diagnostic>,
}

impl Timeline {
    pub(crate) fn read(text: &[u8]) -> Result<Self, String> {
        Log::read(text).map(|log| Self { log, latest: None }).map_err(timeline::unusable)
    }

    pub(crate) fn pass_count(&self) -> usize {
        self.log.passes.len()
    }

    /// A sentence about the way that the log ends, if that is remarkable.
    pub(crate) fn ending(&self, text: &[u8]) -> Option<String> {
        Some(timeline::verifier_message(&text[self.log.verifier_message.clone()?]))
    }

    /// How many bytes have to be parsed to judge a pass. Most leave the text as it was, and need none.
    pub(super) fn cost(&self, text: &[u8], pass: usize) -> usize {
        let pass = &self.log.passes[pass];
        if pass.before.is_none() || pass.is_idle(text) { 0 } else { pass.after.range.len() }
    }

    /// A pass's entry in the timeline.
    pub(crate) fn judge(&mut self, text: &[u8], pass: usize, options: ParseOptions) -> LoggedPass {
        let Pass { name, unit, before, .. } = &self.log.passes[pass];
        let plain = LoggedPass { name: name.clone(), unit: unit.clone(), ..LoggedPass::default() };
        let unknown = |reason: &str| LoggedPass {
            tone: Tone::Neutral,
            effect: PassEffect::Unknown,
            summary: format!("unknown, as {reason}"),
            ..plain.clone()
        };
        if before.is_none() {
            return unknown(&Unknown::FirstDump.clause());
        } else if self.cost(text, pass) == 0 {
            return LoggedPass { summary: "no change".into(), ..plain };
        }
        let PassDiff { diff, name, doubt, follows_gap, .. } = match self.diff(text, pass, options) {
            Ok(compared) => compared,
            Err(Unreadable { reason, .. }) => return LoggedPass { is_unreadable: true, ..unknown(&reason) },
        };
        let analysis = Analysis::new(diff, Trace::default());
        let (diff, own) = (&analysis.diff, analysis.own_findings());
        let (tone, effect, mut summary) = match changes(diff) {
            _ if let Some(gravest) = own.first() => {
                let tone = if gravest.is_fault() { Tone::Bad } else { Tone::Neutral };
                (tone, PassEffect::Damaged, verdict::damage(&analysis).join("; "))
            }
            // The counts of nodes would be those of other passes too.
            _ if follows_gap && diff.roots.is_empty() => {
                (Tone::Neutral, PassEffect::None, "no change in its own function".into())
            }
            _ if follows_gap => (Tone::Neutral, PassEffect::Changed, "its own function changed".into()),
            Some(changes) => (Tone::Neutral, PassEffect::Changed, changes),
            None => return LoggedPass { summary: "no change in metadata".into(), ..plain },
        };
        // Unlike a loss, a fault does not tell in which function's passes it arose.
        let name = if follows_gap && tone == Tone::Bad { Gap::HiddenFunctions.suspects(&name) } else { name };
        summary.extend(doubt.map(|doubt| format!("; {}", doubt.clause)));
        LoggedPass { name, tone, effect, summary, follows_gap, ..plain }
    }

    pub(crate) fn diff(
        &mut self,
        text: &[u8],
        pass: usize,
        options: ParseOptions,
    ) -> Result<PassDiff, Unreadable> {
        let Pass { before, after, .. } = &self.log.passes[pass];
        let (is_first, dumps) = (before.is_none(), [before.as_ref().unwrap_or(after).clone(), after.clone()]);
        if dumps[1].ends_log && dumps[0].has_nodes && !dumps[1].has_nodes {
            return Err(Unreadable { reason: Unknown::CutShort.clause(), errors: Vec::new() });
        }
        let (before, after) =
            (self.version(text, &dumps[0], options)?, self.version(text, &dumps[1], options)?);
        let mut diff = Diff::by_structure(before, after);

        let (earlier, pass) = (self.log.passes[..pass].last(), &self.log.passes[pass]);
        let elsewhere = take_changes_elsewhere(&mut diff, pass);
        let gap = match &pass.undumped[..] {
            _ if !diff.differs() => None,
            [] => self.may_follow_hidden_passes(&diff, earlier, pass).then_some(Gap::HiddenFunctions),
            passes => Some(Gap::Undumped(passes)),
        };
        let doubts = [
            is_first.then(|| Unknown::FirstDump.clause()),
            gap.map(Gap::clause),
            (!elsewhere.is_empty()).then(|| timeline::changes_elsewhere(&diff, &elsewhere)),
        ];
        Ok(PassDiff {
            name: gap.map_or_else(|| pass.name.clone(), |gap| gap.suspects(&pass.name)),
            unit: pass.unit.clone(),
            doubt: doubts
                .into_iter()
                .flatten()
                .reduce(|first, second| format!("{first}; {second}"))
                .map(|clause| Doubt { clause, is_total: is_first }),
            follows_gap: !elsewhere.is_empty(),
            dumps: dumps.map(|dump| dump.range),
            diff,
        })
    }

    fn version(
        &mut self,
        text: &[u8],
        dump: &Dump,
        options: ParseOptions,
    ) -> Result<Rc<Version>, Unreadable> {
        let (module, start) = (&text[dump.range.clone()], dump.range.start as u32);
        let known = self.latest.take().filter(|(known, _)| text[known.clone()] == *module);
        let version = known.map_or_else(|| Version::read(module, options), |known| Ok(known.1));
        self.latest = version.as_ref().ok().map(|version| (dump.range.clone(), version.clone()));
        version.map_err(|mut errors| {
            if dump.ends_log {
                return Unreadable { reason: Unknown::CutShort.clause(), errors: Vec::new() };
            }
            errors.iter_mut().for_each(|error| {
                error.span = Span { start: error.span.start + start, end: error.span.end + start }
            });
            let may_be_interleaved = self.log.has_several_modules;
            Unreadable { reason: Unknown::Syntax { first: &errors[0], may_be_interleaved }.clause(), errors }
        })
    }

    /// Whether a function changed that no pass of the log ran on, though others had their passes.
    /// `-filter-print-funcs` does that, and then hides the passes that ran on it.
    fn may_follow_hidden_passes(&self, diff: &Diff, earlier: Option<&Pass>, pass: &Pass) -> bool {
        // Between two module passes, the passes of the functions that are shown would have dumps.
        let is_next =
            self.log.shows_idle_passes && pass.is_on_module() && earlier.is_some_and(Pass::is_on_module);
        let is_hidden = |name: &[u8]| !self.log.functions.contains(&*String::from_utf8_lossy(name));
        !(pass.has_own_before || is_next || self.log.functions.is_empty())
            && diff.roots.iter().filter_map(|change| optimised_function(diff, change)).any(is_hidden)
    }
}

/// A pass that runs on one function cannot change another.
fn take_changes_elsewhere(diff: &mut Diff, pass: &Pass) -> Vec<RootChange> {
    // Some releases give a loop's name where others give its function's.
    let is_function = |name: &&str| {
        diff.after.module.functions.iter().any(|&id| diff.after.name(Entity::Global(id)) == name.as_bytes())
    };
    let Some(own) = pass.function().filter(is_function) else { return Vec::new() };
    let roots = std::mem::take(&mut diff.roots).into_iter();
    let elsewhere;
    (elsewhere, diff.roots) =
        roots.partition(|change| optimised_function(diff, change).is_some_and(|name| name != own.as_bytes()));
    elsewhere
}

/// The name of the function that changed, if it has a body on both sides and passes run on it.
fn optimised_function<'d>(diff: &'d Diff, change: &RootChange) -> Option<&'d [u8]> {
    let (Side::Result, Entity::Global(function)) = (change.root.side, change.root.entity) else {
        return None;
    };
    let is_optimised = diff.bodies(function).is_some()
        && diff.fate(change.root).is_none()
        && !diff.after.ctx.function_has(function, AttrKind::OptimizeNone);
    is_optimised.then(|| diff.after.name(change.root.entity))
}
