//! The report of `diff --fail-on`, the *gate* for CI. Each part of a finding is one *entry*: a line that has
//! no number which a pass, or an edit elsewhere in the source, would change. So a baseline can list it.

use std::io::{self, Write};

use serde::Serialize;

use super::data::counted;
use super::names;
use super::variables::coverage_line;
use crate::analysis::Analysis;
use crate::analysis::diff::{Diff, Entity, Item, NoSubprogram, RootChange, Side};
use crate::analysis::finding::{Finding, FindingKind, LineLoss};
use crate::analysis::variables::Coverage;
use crate::analysis::verify::{Culprit, Problem};
use crate::ir::{Enclosing, InstId, Key, MdId, keywords};
use crate::strings::visible;

/// How many entries a report lists, unless it is asked for all.
const LISTED: usize = 20;

keywords! {
    /// What a gate can fail on.
    pub enum FailureKind {
        Error = b"error",
        Warning = b"warning",
        Duplicate = b"duplicate",
        LostSubprogram = b"lost-subprogram",
        LostVariable = b"lost-variable",
        LostLocation = b"lost-location",
        NewWithoutLocation = b"new-without-location",
    }
}

pub(crate) struct Entry {
    /// The entry fails a gate that has any of these kinds. Its line starts with the first.
    pub kinds: &'static [FailureKind],
    pub line: String,
}

/// What a gate made of two modules or a log.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GateReport {
    /// The kinds that it fails on.
    pub kinds: Vec<&'static str>,
    /// The entries of those kinds that the baseline does not accept.
    pub failures: Vec<String>,
    /// How many it accepts.
    pub accepted: usize,
    /// The baseline's entries of those kinds that were not found.
    pub stale: Vec<String>,
    /// How many passes of a log could not be judged.
    pub unknown_passes: usize,
    /// Before and after.
    pub coverage: [Coverage; 2],
    /// Nothing failed, but a dump cannot be read or the verifier stopped the compiler.
    pub is_undecided: bool,
    #[serde(skip)]
    pub is_for_baseline: bool,
}

impl GateReport {
    pub(crate) fn write_text(&self, out: &mut dyn Write, all: bool) -> io::Result<()> {
        writeln!(out, "\nCoverage\n  {}", coverage_line(Some(self.coverage[0]), self.coverage[1]))?;
        for (heading, entries) in
            [("In the baseline, but no longer found", &self.stale), ("Not accepted", &self.failures)]
        {
            let shown = if all { entries.len() } else { entries.len().min(LISTED) };
            if shown > 0 {
                writeln!(out, "\n{heading}\n  {}", entries[..shown].join("\n  "))?;
            }
            if shown < entries.len() {
                writeln!(out, "  … and {} more; `--all` lists them", entries.len() - shown)?;
            }
        }
        let kinds = self.kinds.join(", ");
        match self.failures.len() {
            0 if self.is_undecided => write!(out, "\nUNDECIDED: the log does not show a whole run.")?,
            0 => write!(
                out,
                "\nPASS: nothing{} is of the kinds asked for ({kinds}).",
                if self.accepted > 0 { " new" } else { "" }
            )?,
            count => write!(out, "\nFAIL: {} of the kinds asked for ({kinds}).", counted(count, "entry"))?,
        }
        if self.accepted > 0 {
            write!(out, " The baseline accepts {}.", counted(self.accepted, "entry"))?;
        }
        if self.unknown_passes > 0 {
            write!(
                out,
                " That leaves out {} whose effect is unknown.",
                counted(self.unknown_passes, "pass")
            )?;
        }
        writeln!(out)
    }
}

/// The entries of all findings that the input did not already have. In a log, each names its `pass`.
pub(crate) fn entries(analysis: &Analysis, pass: Option<&str>) -> Vec<Entry> {
    let mut lister =
        Lister { diff: &analysis.diff, pass, enclosing: Enclosing::default(), entries: Vec::new() };
    analysis.own_findings().iter().for_each(|finding| lister.finding(finding));
    lister.entries
}

/// Normalises the spacing of a baseline's line, which an editor may have changed.
pub(crate) fn normal_line(line: &str) -> String {
    visible(line.split_whitespace().collect::<Vec<_>>().join(" "))
}

struct Lister<'a> {
    diff: &'a Diff,
    pass: Option<&'a str>,
    /// Of the input.
    enclosing: Enclosing,
    entries: Vec<Entry>,
}

impl Lister<'_> {
    fn add(&mut self, kinds: &'static [FailureKind], holder: Option<Item>, what: &str) {
        let holder = holder.map(|holder| names::label(self.diff, holder)).unwrap_or_default();
        let pass = self.pass.map(|pass| format!("by {pass}")).unwrap_or_default();
        self.entries
            .push(Entry { kinds, line: normal_line(&format!("{} {holder} {what} {pass}", kinds[0].word())) });
    }

    fn finding(&mut self, finding: &Finding) {
        use FailureKind::*;
        let diff = self.diff;
        finding.evidence.problems.iter().for_each(|problem| self.problem(problem));
        match finding.kind {
            FindingKind::Duplicated { .. } => {
                finding
                    .subjects
                    .iter()
                    .for_each(|&node| self.add(&[Duplicate], None, &described(diff, node)));
            }
            FindingKind::SecondDeclares(index) => {
                for &variable in &finding.subjects {
                    let what = format!("repeated-declare {}", names::detail(diff, variable));
                    self.add(&[Warning], Some(diff.roots[index].root), &what);
                }
            }
            FindingKind::LostVariables(index) => {
                let change = &diff.roots[index];
                for lost in &change.lost_variables {
                    let name = names::detail(diff, Entity::Node(lost.variable).on(Side::Input));
                    let extent = if lost.loss.is_partial() { "in part" } else { "" };
                    let what = format!("{name} {} {extent}", self.inlined_owner(change, lost.variable));
                    self.add(&[LostVariable], Some(change.root), &what);
                }
            }
            FindingKind::LostLines(loss, index) => self.lines(loss, &diff.roots[index]),
            FindingKind::LostVersion => {
                self.add(&[LostSubprogram, LostVariable, LostLocation], None, "all, with the version flag")
            }
            _ => {}
        }
    }

    fn problem(&mut self, problem: &Problem) {
        let kinds: &[FailureKind] =
            if problem.is_error() { &[FailureKind::Error] } else { &[FailureKind::Warning] };
        let (holder, node) = match problem.culprit {
            Culprit::Global(global) | Culprit::Inst(global, _) => {
                (Some(Entity::Global(global).on(Side::Result)), None)
            }
            Culprit::Node(node) => (None, Some(described(self.diff, Entity::Node(node).on(Side::Result)))),
            Culprit::Named(_) => (None, None),
        };
        self.add(kinds, holder, &format!("{} {}", problem.rule.word(), node.unwrap_or_default()));
    }

    fn lines(&mut self, loss: LineLoss, change: &RootChange) {
        use FailureKind::*;
        let (diff, root) = (self.diff, Some(change.root));
        match (loss, change.no_subprogram) {
            (LineLoss::Subprogram, Some(NoSubprogram::Lost)) => self.add(&[LostSubprogram], root, ""),
            (LineLoss::Subprogram, Some(NoSubprogram::NotCopied)) => {
                self.add(&[NewWithoutLocation, LostSubprogram], root, "function")
            }
            (LineLoss::Subprogram, _) => self.add(&[NewWithoutLocation], root, "function"),
            (LineLoss::NeverGiven, _) => {
                change
                    .unlocated
                    .iter()
                    .for_each(|&inst| self.add(&[NewWithoutLocation], root, opcode(diff, change, inst)));
            }
            (LineLoss::Dropped | LineLoss::Zeroed, _) => {
                for lost in loss.lines(change) {
                    let Some(location) =
                        diff.lost_location(change, lost).and_then(|item| item.entity.as_node())
                    else {
                        continue;
                    };
                    let what = format!(
                        "{} at {} {}",
                        opcode(diff, change, lost.inst),
                        self.offset(location),
                        self.inlined_owner(change, location)
                    );
                    self.add(&[LostLocation], root, &what);
                }
            }
        }
    }

    /// `+2:14`, for column 14, two lines below the line of the subprogram.
    fn offset(&mut self, location: MdId) -> String {
        let meta = &self.diff.before.ctx.meta;
        let start = self.enclosing.owner(meta, location).map_or(0, |owner| meta.number(owner, Key::Line));
        format!(
            "{:+}:{}",
            i128::from(meta.number(location, Key::Line)) - i128::from(start),
            meta.number(location, Key::Column)
        )
    }

    /// "of square", for a node of the input that belongs to another subprogram than the function's.
    fn inlined_owner(&mut self, change: &RootChange, node: MdId) -> String {
        let owner = self
            .enclosing
            .owner(&self.diff.before.ctx.meta, node)
            .map(|owner| Entity::Node(owner).on(Side::Input));
        let other = owner.filter(|&owner| Some(owner) != self.diff.lost_subprogram(change));
        other.map(|owner| format!("of {}", names::detail(self.diff, owner))).unwrap_or_default()
    }
}

fn opcode(diff: &Diff, change: &RootChange, inst: InstId) -> &'static str {
    let Entity::Global(function) = change.root.entity else { return "" };
    diff.after.ctx.globals[function].body().map_or("", |body| body.insts[inst].opcode.word())
}

/// `DISubprogram area`
fn described(diff: &Diff, node: Item) -> String {
    let name = String::from_utf8_lossy(diff.version(node.side).name(node.entity));
    format!("{} {name}", diff.kind(node).map_or("", |kind| kind.word()))
}
