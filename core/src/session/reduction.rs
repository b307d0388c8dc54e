//! Runs Reduce in a session, and decides whether a smaller module still has the same finding.

use std::mem::discriminant;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::reruns::Reruns;
use super::task::{Refusal, Task, Trial};
use super::{choices, equivalent, exported_test};
use crate::analysis::Analysis;
use crate::analysis::diff::{Diff, Entity, Item, SIDES, Side};
use crate::analysis::finding::{Finding, FindingKind, Gravity};
use crate::analysis::reduce::Reducer;
use crate::format::text::{self, Parsed};
use crate::hashing::hash;
use crate::ir::{Context, Key};
use crate::protocol::{Choices, Operation, Reduced, Reduction, Remedy};

/// How much text one slice of the search goes through, unless a single trial is more.
const SLICE_BYTES: usize = 1 << 20;

pub(crate) struct Reducing {
    reducer: Reducer,
    goal: Goal,
    trials: u32,
}

struct Goal {
    task: Task,
    /// The text that must stand above a module for the task to mean the same: the merging pass's flags.
    heading: String,
    wanted: Fingerprint,
    /// The finding's remedy, which may be that no fix helps. Only the fault of a clone or of passes has one.
    remedy: Option<Remedy>,
    /// The fingerprints of the findings before any cut. A candidate may have no others.
    known: HashSet<Fingerprint>,
    /// Whether both sides have the function in which it arose, so that the two can be compared.
    has_pair: bool,
}

/// Identifies a part of a finding in a way that a cut does not change. Each field is a digest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Fingerprint {
    /// What sort of finding it is, and why it arose.
    sort: u64,
    subject: Option<u64>,
}

/// Why a task's findings cannot be reduced, as a clause.
pub(super) fn obstacle(task: &Task) -> Option<&'static str> {
    matches!(&task.operation, Operation::CloneFunction { caller, .. } if !caller.pins.is_empty())
        .then_some("a clone with `--pin` cannot be reduced, since each cut renumbers the nodes")
}

impl Reducing {
    /// `finding` is one of those of the analysis, which is the task's.
    pub(crate) fn start(mut task: Task, analysis: &Analysis, finding: &Finding) -> Result<Self, Refusal> {
        if let Some(obstacle) = obstacle(&task) {
            return Err(Refusal::Settings(obstacle.into()));
        }
        if finding.inherited {
            return Self::of_error(task, analysis, finding);
        }
        let modules = match task.operation {
            Operation::Compare | Operation::PassLog { .. } | Operation::StreamedPass { .. } => {
                task.operation = Operation::Compare;
                let versions = SIDES.map(|side| analysis.diff.version(side));
                versions.map(|version| (Context::clone(&version.ctx), version.module.clone())).into()
            }
            _ => {
                let mut choices = Choices::default();
                let (ctx, parsed) = choices::read_input(&task, &mut choices)?;
                // The first function of a smaller module may be another.
                task.operation = equivalent::named(&task.operation, &choices);
                vec![(ctx, parsed.module)]
            }
        };
        task.focus = task.focus.filter(|_| analysis.diff.focus().is_some());
        let reducer = Reducer::new(modules, task.parse_options());
        let wanted = fingerprints(analysis, finding)[0];
        let mut goal = Goal {
            heading: exported_test::heading(&task),
            wanted,
            remedy: None,
            known: HashSet::default(),
            has_pair: false,
            task,
        };

        let task = goal.task_on(reducer.texts());
        let analysis = trial(&task, task.read()?)?.analysis;

        let index = goal.find(&analysis).ok_or_else(unprintable)?;
        goal.remedy = has_remedy(&analysis, &analysis.findings[index])
            .then(|| finding.remedy.clone().unwrap_or_else(|| remedy(&task, &analysis, index, &mut 0)));
        goal.known = guarded(&analysis).collect();
        goal.has_pair = has_pair(&analysis, index);
        Ok(Self { reducer, goal, trials: 0 })
    }

    /// Reduces for an error that the input already had, regardless of the operation. The error must keep its
    /// cause.
    fn of_error(task: Task, analysis: &Analysis, error: &Finding) -> Result<Self, Refusal> {
        let before = &analysis.diff.before;
        let input = Rc::new(text::print(&before.ctx, &before.module));
        let task = Task { input, operation: Operation::Diagnose, focus: None, ..task };
        let diagnosis = task.run()?.analysis;
        let blamed = error.subjects.first().map(|&subject| identity(&analysis.diff, subject));
        let explains = |finding: &&Finding| {
            let mut subjects = finding.subjects.iter().map(|&subject| identity(&diagnosis.diff, subject));
            finding.evidence.problems.iter().any(|problem| problem.rule == error.evidence.problems[0].rule)
                && blamed.is_none_or(|blamed| subjects.any(|subject| subject == blamed))
        };
        Self::start(task, &diagnosis, diagnosis.findings.iter().find(explains).ok_or_else(unprintable)?)
    }

    pub(crate) fn advance(&mut self) -> Reduction {
        let mut read = 0;
        while read < SLICE_BYTES && !self.reducer.is_done() {
            read += self.reducer.texts().iter().map(Vec::len).sum::<usize>() + 1;
            self.trials += 1;
            self.reducer.step(|texts, first| self.goal.is_met(texts, first, &mut read));
        }
        let texts = self.reducer.texts();
        let lines = texts.iter().map(|text| memchr::memchr_iter(b'\n', text).count() as u32).sum();
        Reduction {
            trials: self.trials,
            lines,
            result: self.reducer.is_done().then(|| self.goal.reduced(texts)),
        }
    }
}

impl Goal {
    fn task_on(&self, texts: &[impl AsRef<[u8]>]) -> Task {
        let input = Rc::new([self.heading.as_bytes(), texts[0].as_ref()].concat());
        let second = Rc::new(texts.get(1).map(|text| text.as_ref().to_vec()).unwrap_or_default());
        Task { input, second, ..self.task.clone() }
    }

    fn find(&self, analysis: &Analysis) -> Option<usize> {
        analysis.findings.iter().position(|finding| fingerprints(analysis, finding).contains(&self.wanted))
    }

    /// Whether a candidate still has the finding. The remedy is checked last, since that takes many runs,
    /// whose bytes are added to `read`.
    fn is_met(&self, texts: &[Vec<u8>], first: (Context, Parsed), read: &mut usize) -> bool {
        let task = self.task_on(texts);
        let Ok(Trial { analysis, .. }) = trial(&task, first) else { return false };
        let mut has_same_remedy =
            |index| self.remedy.as_ref().is_none_or(|known| remedy(&task, &analysis, index, read) == *known);
        guarded(&analysis).all(|fingerprint| self.known.contains(&fingerprint))
            && self
                .find(&analysis)
                .is_some_and(|index| has_pair(&analysis, index) >= self.has_pair && has_same_remedy(index))
    }

    fn reduced(&self, texts: &[Vec<u8>]) -> Reduced {
        // The printer escapes all that is not ASCII.
        let texts: Vec<String> =
            texts.iter().map(|text| String::from_utf8_lossy(text).trim_start().into()).collect();
        let task = self.task_on(&texts);
        let test = self.remedy.as_ref().and_then(|remedy| {
            let trial = trial(&task, task.read().ok()?).ok()?;
            exported_test::with_checks(&task, &texts[0], &trial, self.find(&trial.analysis)?, remedy)
        });
        Reduced {
            module: self.heading.clone() + &texts[0],
            second: texts.get(1).cloned(),
            test: test.unwrap_or_default(),
        }
    }
}

fn unprintable() -> Refusal {
    Refusal::Settings("that finding does not show once the module has been printed".into())
}

fn trial(task: &Task, input: (Context, Parsed)) -> Result<Trial, Refusal> {
    let mut trial = task.run_on(input)?;
    task.narrow(&mut trial.analysis).map(|()| trial)
}

/// The findings to which a cut must not add. A clone or a pass may treat a smaller module differently, as
/// long as no new kind of fault appears. Any other new finding would have been caused by the cut itself.
fn guarded(analysis: &Analysis) -> impl Iterator<Item = Fingerprint> {
    analysis.findings.iter().flat_map(|finding| {
        let mut fingerprints = fingerprints(analysis, finding);
        if analysis.history.is_known() && !finding.inherited {
            fingerprints.truncate(usize::from(finding.is_fault()));
            fingerprints.iter_mut().for_each(|fingerprint| fingerprint.subject = None);
        }
        fingerprints
    })
}

fn has_pair(Analysis { diff, findings, .. }: &Analysis, finding: usize) -> bool {
    let is_defined = |holder: Item, side: Side| {
        diff.both(holder)[side as usize]
            .and_then(Entity::as_global)
            .is_some_and(|function| diff.version(side).defines(function))
    };
    findings[finding]
        .evidence
        .holder
        .is_some_and(|holder| SIDES.into_iter().all(|side| is_defined(holder, side)))
}

/// Whether running again under other fixes can tell anything of a finding.
pub(super) fn has_remedy(analysis: &Analysis, finding: &Finding) -> bool {
    analysis.history.is_known() && finding.is_fault()
}

/// The fingerprints of a finding. There is at least one, and the first must be kept. A cut can itself break a
/// rule or lose a variable, so a finding without a remedy is identified by each thing that it blames.
fn fingerprints(analysis: &Analysis, finding: &Finding) -> Vec<Fingerprint> {
    let (diff, subjects) = (&analysis.diff, &finding.subjects);
    let sort = hash((finding.sort(), finding.copy_reason, finding.inherited));
    let holder = finding.evidence.holder.filter(|_| finding.gravity == Gravity::Loss);
    let holder = holder.map(|holder| identity(diff, holder));
    let mut telling: Vec<Item> = match finding.kind {
        FindingKind::Duplicated { roots } => subjects[..roots].into(),
        _ if has_remedy(analysis, finding) => Vec::new(),
        _ => subjects.clone(),
    };
    telling.sort_by_key(|subject| subject.entity.as_node().is_none());
    let manners: HashMap<Item, _> = match finding.kind {
        FindingKind::LostVariables(root) => {
            let lost = diff.roots[root].lost_variables.iter();
            lost.map(|lost| (Entity::Node(lost.variable).on(Side::Input), discriminant(&lost.loss))).collect()
        }
        _ => HashMap::default(),
    };
    let subjects =
        telling.iter().map(|subject| Some(hash((holder, identity(diff, *subject), manners.get(subject)))));
    subjects.chain(telling.is_empty().then_some(None)).map(|subject| Fingerprint { sort, subject }).collect()
}

/// A digest of the fields of an item that no cut changes.
fn identity(diff: &Diff, item: Item) -> u64 {
    let version = diff.version(item.side);
    let place = item
        .entity
        .as_node()
        .map(|node| [Key::Line, Key::Column].map(|key| version.ctx.meta.number(node, key)));
    hash((diff.kind(item), version.name(item.entity), place))
}

fn remedy(task: &Task, analysis: &Analysis, finding: usize, read: &mut usize) -> Remedy {
    let (mut search, mut reruns) = (task.remedies(analysis).only(finding), Reruns::default());
    while !search.advance(|behaviour| reruns.symptoms(task, behaviour)) {
        *read += task.input.len();
    }
    search.known()[0].clone()
}
