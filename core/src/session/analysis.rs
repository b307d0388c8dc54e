//! One operation carried out: its diff, and what is wrong with it.

use super::Task;
use super::cloning::Cloning;
use super::pipeline::PassRun;
use super::timeline::Timeline;
use crate::analysis::diff::{Diff, Fault, Item, Site, Version};
use crate::format::text::{self, Diagnostic, Parsed};
use crate::hashing::hash;
use crate::ir::Context;
use crate::present::timeline::Doubt;
use crate::protocol::{Finding, Operation, Side, Story, Verdict};
use crate::transform::passes::Pipeline;
use crate::transform::release::Behaviour;

/// The most findings that go to the page.
pub const FINDINGS: usize = 200;

pub struct Analysis {
    pub diff: Diff,
    pub title: String,
    /// The text of each side, unless it is the user's own.
    pub texts: [Option<Vec<u8>>; 2],
    pub account: Account,
    /// Of a pass in a log.
    pub doubt: Option<Doubt>,
}

/// What explains the diff.
pub enum Account {
    Clone(Box<Cloning>),
    Passes(PassRun),
    Structure(Vec<Fault>),
}

/// Why there is no outcome.
pub enum Refusal {
    /// A clause.
    Settings(String),
    Syntax(Side, Vec<Diagnostic>),
}

/// Something that a finding consists of, the same from one run on an input to the next.
pub type Mark = u64;

/// What a finding is, in terms that hold for another input too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Essence {
    /// A digest of its kind and cause.
    pub sort: u64,
    /// A digest of the name of a node at the root of it.
    pub name: u64,
}

/// Reading the input gives the same ids each time, and costs little more than keeping a copy.
pub fn read(task: &Task) -> Result<(Context, Parsed), Refusal> {
    let mut ctx = Context::default();
    let parsed = text::parse(&mut ctx, &task.input, task.parse_options());
    Ok((ctx, parsed.map_err(|errors| Refusal::Syntax(Side::Input, errors))?))
}

impl Analysis {
    pub fn new(task: &Task, (ctx, parsed): (Context, Parsed), behaviour: Behaviour) -> Result<Self, Refusal> {
        match task.operation {
            Operation::Compare => {
                let second = Version::read(&task.second, task.parse_options());
                let second = second.map_err(|errors| Refusal::Syntax(Side::Result, errors))?;
                let diff = Diff::by_structure(Version::parsed(ctx.into(), parsed), second);
                Ok(Self::by_structure(diff, "Compare".into(), [None, None]))
            }
            Operation::Passes { ref passes, twice } => {
                let pipeline = Pipeline::from_names(passes, twice).map_err(Refusal::Settings)?;
                PassRun::analyse(task, pipeline, (ctx, parsed), behaviour)
            }
            _ => Cloning::analyse(task, ctx, parsed, behaviour),
        }
    }

    pub fn of_logged_pass(task: &Task, timeline: &mut Timeline, pass: usize) -> Result<Self, Refusal> {
        let count = timeline.pass_count();
        if pass >= count {
            return Err(Refusal::Settings(format!("the log has only {count} passes")));
        }
        let compared =
            timeline.diff(&task.input, pass, task.parse_options()).map_err(|unreadable| match unreadable
                .errors
                .is_empty()
            {
                true => Refusal::Settings(unreadable.reason),
                false => Refusal::Syntax(Side::Input, unreadable.errors),
            })?;
        let title = format!("After {} on {}", compared.name, compared.unit);
        let texts = compared.dumps.map(|dump| Some(task.input[dump].to_vec()));
        let account = Account::Structure(compared.diff.faults());
        Ok(Self { account, diff: compared.diff, title, texts, doubt: compared.doubt })
    }

    fn by_structure(diff: Diff, title: String, texts: [Option<Vec<u8>>; 2]) -> Self {
        Self { account: Account::Structure(diff.faults()), diff, title, texts, doubt: None }
    }

    pub fn verdict(&self) -> Verdict {
        let verdict = match &self.account {
            Account::Clone(cloning) => cloning.verdict(&self.diff),
            Account::Passes(ran) => ran.verdict(&self.diff),
            Account::Structure(faults) => self.diff.verdict(faults),
        };
        self.doubt.iter().fold(verdict, |verdict, doubt| doubt.qualify(verdict))
    }

    /// Each with what it blames, the item at the root of it first.
    pub fn findings(&self) -> Vec<(Finding, Vec<Item>)> {
        let diff = &self.diff;
        let finding = |title, culprits: Vec<Item>, inherited| {
            (Finding { title, node: culprits.first().map(|&item| diff.key(item)), inherited }, culprits)
        };
        match &self.account {
            Account::Passes(ran) => ran
                .findings
                .iter()
                .take(FINDINGS)
                .map(|told| finding(told.title.clone(), told.culprits.clone(), false))
                .collect(),
            Account::Clone(cloning) if cloning.findings.is_empty() => Vec::new(),
            Account::Clone(cloning) => {
                let (explainer, found) = (cloning.explainer(diff), cloning.findings.iter().take(FINDINGS));
                found
                    .map(|each| finding(explainer.title(each), Cloning::culprits(diff, each), each.inherited))
                    .collect()
            }
            Account::Structure(faults) => faults
                .iter()
                .take(FINDINGS)
                .map(|fault| finding(diff.fault_title(fault), diff.culprits(fault), false))
                .collect(),
        }
    }

    /// Of each finding, even those that do not go to the page.
    pub fn marks(&self) -> Vec<Vec<Mark>> {
        match &self.account {
            Account::Clone(cloning) => {
                cloning.findings.iter().map(|finding| finding.marks().iter().map(hash).collect()).collect()
            }
            Account::Passes(ran) => ran.findings.iter().map(|told| told.marks.clone()).collect(),
            Account::Structure(faults) => faults.iter().map(|fault| self.diff.marks(fault)).collect(),
        }
    }

    /// For each finding, one for each of its roots. The input's own faults have none, nor do those
    /// between two texts.
    pub fn essences(&self) -> Vec<Vec<Essence>> {
        match &self.account {
            Account::Clone(cloning) => cloning
                .findings
                .iter()
                .map(|finding| Cloning::essences(&self.diff.after.ctx, finding))
                .collect(),
            Account::Passes(ran) => {
                ran.findings.iter().map(|told| vec![Essence { sort: told.sort, name: 0 }]).collect()
            }
            Account::Structure(_) => Vec::new(),
        }
    }

    pub fn finding_story(&self, index: usize) -> Story {
        match &self.account {
            Account::Clone(cloning) => cloning.explainer(&self.diff).finding_story(&cloning.findings[index]),
            Account::Passes(ran) => ran.findings[index].story.clone(),
            Account::Structure(faults) => self.diff.fault_story(&faults[index]),
        }
    }

    /// The instruction that shows a finding better than the line of its node does.
    pub fn witness(&self, index: usize) -> Option<Site> {
        match &self.account {
            Account::Clone(_) => None,
            Account::Passes(ran) => ran.findings[index].witness,
            Account::Structure(faults) => self.diff.witness(&faults[index]),
        }
    }

    pub fn story(&self, item: Item) -> Story {
        match (&self.account, item.entity.as_node()) {
            (Account::Clone(cloning), Some(node)) => cloning.explainer(&self.diff).node_story(node),
            (Account::Passes(ran), _) => ran.story(&self.diff, item),
            _ => self.diff.story(item),
        }
    }

    pub fn cloning(&self) -> Option<&Cloning> {
        match &self.account {
            Account::Clone(cloning) => Some(cloning),
            _ => None,
        }
    }
}
