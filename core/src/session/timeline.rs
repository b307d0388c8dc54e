//! Treats a pass log as a series of diffs, and judges each as its bytes arrive. A pass is blamed only for
//! what the log shows it to have done; the rest is reported as unknown, or as the work of passes that the log
//! leaves out. No module is kept for long, so a caller that wants to show a pass supplies its dumps again.

use std::collections::VecDeque;
use std::rc::Rc;

use super::focus;
use crate::analysis::Analysis;
use crate::analysis::diff::{Diff, Entity, RootChange, Side, Version};
use crate::analysis::variables::Coverage;
use crate::analysis::variables::{Blame, Histories};
use crate::format::log::{self, Dump, LogReader, Pass, Unusable};
use crate::format::text::{Diagnostic, ParseOptions};
use crate::ir::{AttrKind, GlobalId};
use crate::limits;
use crate::present::changes::changes;
use crate::present::data::{LoggedPass, PassEffect, Tone, plain};
use crate::present::timeline::{self, Doubt, Gap, Unknown};
use crate::present::variables::function_title;
use crate::present::{transformations, verdict};
use crate::transform::release::Behaviour;
use crate::transform::trace::Trace;

pub(crate) struct Timeline {
    reader: LogReader,
    ledger: Ledger,
    bytes: u64,
    /// Set once the log has ended, or has turned out to be unusable.
    outcome: Option<Result<(), Unusable>>,
}

/// A callback for each pass that has a diff, called as the pass is judged.
pub(crate) type Observer<'a> = &'a mut dyn FnMut(&LoggedPass, &Analysis);

/// All that is kept of the passes.
struct Ledger {
    behaviour: Behaviour,
    passes: Vec<LoggedPass>,
    accounts: Vec<Account>,
    histories: Histories,

    /// For each module, the last dump that could be read; the latest first.
    versions: VecDeque<(Dump, Rc<Version>)>,
    focus: Option<Focus>,
    /// The only pass to judge, and its modules once it has come.
    chosen: Option<usize>,
    chosen_dumps: Option<[Rc<[u8]>; 2]>,
}

/// The function that each pass's diff is narrowed to.
struct Focus {
    name: String,
    /// The symbols of that function and its copies, in any dump so far.
    symbols: foldhash::HashSet<String>,
    /// Why the name was not found, when it last was not.
    error: Option<String>,
}

impl Focus {
    /// Narrows an analysis to the function, and says whether either module has it.
    fn narrow(&mut self, analysis: &mut Analysis) -> bool {
        let found = focus::find(&analysis.diff, &self.name).map_err(|error| self.error = Some(error));
        if let Ok(function) = found {
            analysis.narrow(function);
            self.symbols.extend(focus::symbols(&analysis.diff));
        }
        found.is_ok()
    }
}

/// What is needed to show a pass, besides its dumps.
#[derive(Default)]
struct Account {
    /// The name of the pass, or of all passes that may have made the difference.
    name: String,
    doubt: Option<Doubt>,
    lines_above: [u32; 2],
    unreadable: Option<String>,
    is_cut_short: bool,
}

/// The modules before and after a pass. For the first dump of a module, both are that dump.
#[derive(Clone)]
pub(crate) struct Dumps {
    pub texts: [Rc<[u8]>; 2],
    /// How many lines of the log come before each.
    pub lines_above: [u32; 2],
}

/// What one pass did.
pub(crate) struct PassDiff {
    pub diff: Diff,
    pub dumps: Dumps,
    /// "After SROAPass on main"
    pub title: String,
    pub doubt: Option<Doubt>,
}

/// Why a pass has no diff.
pub(crate) struct Unreadable {
    /// A clause.
    pub reason: String,
    /// With places in `text`. A log that is cut short has none.
    pub errors: Vec<Diagnostic>,
    pub text: Rc<[u8]>,
    pub lines_above: u32,
}

impl Timeline {
    pub(crate) fn new(behaviour: Behaviour) -> Self {
        Self { reader: LogReader::default(), ledger: Ledger::new(behaviour), bytes: 0, outcome: None }
    }

    /// A timeline that judges only this pass, and keeps its dumps.
    pub(crate) fn for_pass(behaviour: Behaviour, pass: usize) -> Self {
        let mut timeline = Self::new(behaviour);
        timeline.ledger.chosen = Some(pass);
        timeline
    }

    pub(crate) fn in_focus(mut self, function: Option<String>) -> Self {
        self.ledger.focus = function.map(|name| Focus { name, symbols: Default::default(), error: None });
        self
    }

    /// A clause, if no dump had the function in focus.
    pub(crate) fn focus_error(&self) -> Option<String> {
        self.ledger.focus.as_ref().filter(|focus| focus.symbols.is_empty())?.error.clone()
    }

    /// The coverage of the variables in focus, at the first dump and at the last.
    pub(crate) fn coverage(&self) -> [Coverage; 2] {
        let focus = self.ledger.focus.as_ref().filter(|focus| !focus.symbols.is_empty());
        self.ledger.histories.coverage(|row| focus.is_none_or(|focus| focus.symbols.contains(&*row.symbol)))
    }

    /// Takes the next bytes of the file, or `None` at its end. An error is a clause.
    pub(crate) fn feed(&mut self, bytes: Option<&[u8]>, observer: Observer) -> Result<(), String> {
        if self.outcome.is_none() {
            self.bytes += bytes.map_or(0, |bytes| bytes.len() as u64);
            let read = self.reader.read(bytes, &mut |reader, pass| self.ledger.add(reader, &pass, observer));
            if read.is_err() || bytes.is_none() {
                self.outcome = Some(read);
                self.ledger.versions.clear();
            }
        }
        self.outcome.unwrap_or(Ok(())).map_err(timeline::unusable)
    }

    pub(crate) fn bytes_read(&self) -> u64 {
        self.bytes
    }

    pub(crate) fn passes(&self) -> &[LoggedPass] {
        &self.ledger.passes
    }

    /// `None` if the log is of no use.
    pub(crate) fn histories(&self) -> Option<&Histories> {
        self.outcome.is_none_or(|outcome| outcome.is_ok()).then_some(&self.ledger.histories)
    }

    pub(crate) fn into_histories(self) -> Histories {
        self.ledger.histories
    }

    /// A sentence about the way that the log ends, if that is remarkable.
    pub(crate) fn ending(&self) -> Option<String> {
        self.reader.verifier_message.as_deref().map(timeline::verifier_message)
    }

    /// The modules of the pass that [`Self::for_pass`] was given.
    pub(crate) fn chosen_dumps(&self) -> Option<[Rc<[u8]>; 2]> {
        self.ledger.chosen_dumps.clone()
    }

    /// The text of some bytes that were cut from the file.
    pub(crate) fn text_of(&self, bytes: &[u8]) -> Rc<[u8]> {
        self.reader.text_of(bytes).into()
    }

    /// `pass` must be one of the log's.
    pub(crate) fn diff(&self, pass: usize, texts: [Rc<[u8]>; 2]) -> Result<PassDiff, Unreadable> {
        let (Account { name, doubt, lines_above, unreadable, is_cut_short }, unit) =
            (&self.ledger.accounts[pass], &self.ledger.passes[pass].unit);
        let refuse = |side: usize, errors: Vec<Diagnostic>| {
            let first =
                errors.first().map(|first| Unknown::Syntax { first, may_be_interleaved: false }.clause());
            let reason = unreadable.clone().or(first).unwrap_or_default();
            Unreadable { reason, errors, text: texts[side].clone(), lines_above: lines_above[side] }
        };
        if *is_cut_short {
            return Err(refuse(1, Vec::new()));
        }
        let read = |side: usize| {
            Version::read(&texts[side], self.ledger.options()).map_err(|errors| refuse(side, errors))
        };
        let mut diff = Diff::by_structure(read(0)?, read(1)?);
        take_changes_elsewhere(&mut diff, unit);
        let dumps = Dumps { texts, lines_above: *lines_above };
        Ok(PassDiff { diff, dumps, title: format!("After {name} on {unit}"), doubt: doubt.clone() })
    }
}

impl Ledger {
    fn new(behaviour: Behaviour) -> Self {
        let (passes, accounts, focus, versions, chosen, chosen_dumps) = Default::default();
        Self {
            behaviour,
            passes,
            accounts,
            histories: Histories::new(function_title),
            focus,
            versions,
            chosen,
            chosen_dumps,
        }
    }

    fn options(&self) -> ParseOptions<'static> {
        ParseOptions::new("", self.behaviour)
    }

    fn add(&mut self, reader: &LogReader, pass: &Pass, observer: Observer) {
        let dumps = pass.dumps();
        let mut entry = LoggedPass {
            name: pass.name.clone(),
            unit: pass.unit.clone(),
            dumps: dumps.map(|dump| dump.bytes.clone()),
            ..LoggedPass::default()
        };
        let lines_above = dumps.map(|dump| dump.lines_above.try_into().unwrap_or(0));
        let mut account = Account { name: pass.name.clone(), lines_above, ..Account::default() };
        if self.chosen.is_none_or(|chosen| chosen == self.passes.len()) {
            self.chosen_dumps = self.chosen.map(|_| dumps.map(|dump| dump.text.clone()));
            self.judge(reader, pass, &mut entry, &mut account, observer);
        }
        self.passes.push(entry);
        self.accounts.push(account);
    }

    fn judge(
        &mut self,
        reader: &LogReader,
        pass: &Pass,
        entry: &mut LoggedPass,
        account: &mut Account,
        observer: Observer,
    ) {
        let mut give_up = |reason: &str| {
            (entry.tone, entry.effect, entry.summary) =
                (Tone::Neutral, PassEffect::Unknown, format!("unknown, as {reason}"));
        };
        let [before, after] = pass.dumps();
        let versions = match after.ends_log && before.has_nodes && !after.has_nodes {
            true => Err(Vec::new()),
            false => self.catch_up(before).and_then(|before| Ok([before, self.version(after)?])),
        };
        match versions {
            Err(errors) => {
                account.is_cut_short = after.ends_log && (errors.is_empty() || self.version(after).is_err());
                let unknown = match errors.first().filter(|_| !account.is_cut_short) {
                    Some(first) => {
                        Unknown::Syntax { first, may_be_interleaved: reader.has_several_modules() }
                    }
                    None => Unknown::CutShort,
                };
                give_up(account.unreadable.insert(unknown.clause()));
                entry.is_unreadable = true;
            }
            Ok(_) if pass.before.is_none() => {
                give_up(
                    &account
                        .doubt
                        .insert(Doubt { clause: Unknown::FirstDump.clause(), is_total: true })
                        .clause,
                );
            }
            Ok(_) if pass.is_idle() => entry.summary = "no change".into(),
            Ok([old, new]) => {
                self.remember(after, new.clone());
                let mut analysis = Analysis::new(
                    self.attribute(reader, pass, Diff::by_structure(old, new), entry, account),
                    Trace::default(),
                );
                if self.focus.as_mut().is_some_and(|focus| !focus.narrow(&mut analysis)) {
                    return entry.summary = "no such function".into();
                }
                sum_up(&analysis, account, entry);
                observer(entry, &analysis);
            }
        }
    }

    /// Decides which pass is responsible for a difference, and adds it to the histories of the variables.
    fn attribute(
        &mut self,
        reader: &LogReader,
        pass: &Pass,
        mut diff: Diff,
        entry: &mut LoggedPass,
        account: &mut Account,
    ) -> Diff {
        let elsewhere = take_changes_elsewhere(&mut diff, &pass.unit);
        // `-filter-print-funcs` hides the passes that ran on other functions.
        let has_hidden_function = || {
            let mut changed = diff.roots.iter().filter_map(|change| optimised_function(&diff, change));
            changed.any(|name| !reader.shows_passes_of(name))
        };
        let gap = match &pass.undumped[..] {
            [] => (pass.may_follow_hidden_passes && has_hidden_function()).then_some(Gap::HiddenFunctions),
            passes => Some(Gap::Undumped(passes)),
        };
        let suspects = gap.map_or_else(|| pass.name.clone(), |gap| gap.suspects(&pass.name));
        let (own, index) = (own_function(&diff, &pass.unit), Some(self.passes.len() as u32));
        let [by_pass, by_others] =
            [&*suspects, timeline::HIDDEN_PASS].map(|pass| Blame { index, pass: pass.into() });
        let blame = |function: Option<GlobalId>| {
            if own.is_none() || function == own { by_pass.clone() } else { by_others.clone() }
        };
        self.histories.follow(pass.after.module, &diff, &elsewhere, blame);

        let gap = gap.filter(|_| diff.differs());
        let doubts = gap
            .map(Gap::clause)
            .into_iter()
            .chain((!elsewhere.is_empty()).then(|| timeline::changes_elsewhere(&diff, &elsewhere)));
        account.doubt = doubts
            .reduce(|first, second| format!("{first}; {second}"))
            .map(|clause| Doubt { clause, is_total: false });
        if gap.is_some() {
            account.name = suspects;
        }
        (entry.follows_gap, entry.lost_variables) = (!elsewhere.is_empty(), timeline::lost_variables(&diff));
        diff
    }

    /// Reads the dump before a pass. If the histories of the variables end at another dump, they are first
    /// extended to this one.
    fn catch_up(&mut self, dump: &Dump) -> Result<Rc<Version>, Vec<Diagnostic>> {
        let version = self.version(dump)?;
        match self.remember(dump, version.clone()) {
            Some(last) if Rc::ptr_eq(&last, &version) => {}
            Some(last) => {
                let blame =
                    Blame { index: Some(self.passes.len() as u32), pass: timeline::UNSEEN_PASS.into() };
                self.histories
                    .follow(dump.module, &Diff::by_structure(last, version.clone()), &[], |_| blame.clone());
            }
            None => self.histories.begin(dump.module, &version),
        }
        Ok(version)
    }

    fn version(&self, dump: &Dump) -> Result<Rc<Version>, Vec<Diagnostic>> {
        let known = self.versions.iter().find(|(known, _)| known.is_same(dump));
        known.map_or_else(|| Version::read(&dump.text, self.options()), |known| Ok(known.1.clone()))
    }

    /// Keeps a dump's module, and returns the version of the same module that it replaces.
    fn remember(&mut self, dump: &Dump, version: Rc<Version>) -> Option<Rc<Version>> {
        let known = self.versions.iter().position(|(known, _)| known.module == dump.module);
        let last = known.and_then(|index| self.versions.remove(index));
        self.versions.push_front((dump.clone(), version));
        self.versions.truncate(limits::LOG_MODULES);
        last.map(|last| last.1)
    }
}

fn sum_up(analysis: &Analysis, account: &Account, entry: &mut LoggedPass) {
    let (diff, own, follows_gap) = (&analysis.diff, analysis.own_findings(), entry.follows_gap);
    (entry.tone, entry.effect, entry.summary) = match changes(diff) {
        _ if let Some(gravest) = own.first() => {
            let tone = if gravest.is_fault() { Tone::Bad } else { Tone::Neutral };
            (tone, PassEffect::Damaged, verdict::damage(analysis).join("; "))
        }
        // The counts of nodes would be those of other passes too.
        _ if follows_gap && diff.roots.is_empty() => {
            (Tone::Neutral, PassEffect::None, "no change in its own function".into())
        }
        _ if follows_gap => (Tone::Neutral, PassEffect::Changed, "its own function changed".into()),
        Some(changes) => (Tone::Neutral, PassEffect::Changed, changes),
        None => return entry.summary = "no change in metadata".into(),
    };
    let story: String = transformations::summary(diff).iter().map(|clause| plain(clause) + "; ").collect();
    entry.summary.insert_str(0, &story);
    // Unlike a loss, a fault does not show which function's passes caused it.
    let is_anyones = follows_gap && entry.tone == Tone::Bad;
    entry.name = if is_anyones { Gap::HiddenFunctions.suspects(&account.name) } else { account.name.clone() };
    entry.summary.extend(account.doubt.iter().map(|doubt| format!("; {}", doubt.clause)));
}

/// The only function that a function or loop pass can have changed. Some releases give a loop's name where
/// others give its function's.
fn own_function(diff: &Diff, unit: &str) -> Option<GlobalId> {
    let name = log::function_of(unit)?.as_bytes();
    diff.after.module.functions.iter().copied().find(|&id| diff.after.name(Entity::Global(id)) == name)
}

/// Removes the changes in other functions from a diff, since a pass that runs on one function cannot have
/// made them.
fn take_changes_elsewhere(diff: &mut Diff, unit: &str) -> Vec<RootChange> {
    let Some(own) = own_function(diff, unit) else { return Vec::new() };
    let roots = std::mem::take(&mut diff.roots).into_iter();
    let elsewhere;
    (elsewhere, diff.roots) = roots.partition(|change| {
        optimised_function(diff, change).is_some() && change.root.entity != Entity::Global(own)
    });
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
