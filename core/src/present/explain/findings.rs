//! The faults of a clone, one for each root cause.

use foldhash::HashMap;

use super::Explainer;
use super::causes::{Cause, Roots};
use crate::analysis::verify::{self, Culprit, Problem, Rule};
use crate::hashing::{IndexMap, grouped};
use crate::ir::{GlobalId, MdId};
use crate::present::wording::noun;
use crate::transform::clone::CloneCall;
use crate::transform::lineage::{Duplicate, Origin};
use crate::transform::trace::{Abort, Step};

#[derive(Clone, Debug)]
pub struct Finding {
    pub fault: Fault,
    /// What the verifier says as a result of it. They name the result's entities, unless the
    /// finding is inherited.
    pub problems: Vec<Problem>,
    /// The input already had this fault. It does not count against the clone.
    pub inherited: bool,
}

#[derive(Clone, Debug)]
pub enum Fault {
    Aborted(Abort),
    /// `roots` are of one kind and were copied for one reason. `followers` are the other
    /// duplicates that their copying led to.
    Duplicated {
        cause: Cause,
        roots: Vec<Duplicate>,
        followers: Vec<Duplicate>,
    },
    /// These nodes of the input were changed in place.
    Mutated(Vec<MdId>),
    /// These declarations of the input, all variables or all functions, lost their attachments.
    AttachmentsDropped(Vec<GlobalId>),
    IfuncsDropped(Vec<GlobalId>),
    SourceFilenameDropped,
    /// Only the problems, which break this rule.
    Verifier(Rule),
}

/// Something that a finding consists of, in terms that hold from one run on an input to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    Abort,
    Duplicate(MdId),
    Mutation,
    Dropped(GlobalId),
    SourceFilename,
    Breach(Rule),
}

impl Finding {
    /// The node at the root of it, if it is about a node.
    pub fn node(&self) -> Option<MdId> {
        match &self.fault {
            Fault::Aborted(abort) => Some(abort.node()),
            Fault::Duplicated { roots, .. } => Some(roots[0].copy),
            Fault::Mutated(nodes) => Some(nodes[0]),
            Fault::Verifier(_) => match self.problems[0].culprit {
                Culprit::Node(node) => Some(node),
                _ => self.problems[0].related().next(),
            },
            _ => None,
        }
    }

    pub fn duplicates(&self) -> impl Iterator<Item = Duplicate> {
        let (roots, followers): (&[_], &[_]) = match &self.fault {
            Fault::Duplicated { roots, followers, .. } => (roots, followers),
            _ => (&[], &[]),
        };
        roots.iter().chain(followers).copied()
    }

    /// A run that has none of these is free of the finding.
    pub fn marks(&self) -> Vec<Mark> {
        match &self.fault {
            _ if self.inherited => Vec::new(),
            Fault::Aborted(_) => vec![Mark::Abort],
            Fault::Duplicated { .. } => {
                self.duplicates().map(|duplicate| Mark::Duplicate(duplicate.original)).collect()
            }
            Fault::Mutated(_) => vec![Mark::Mutation],
            Fault::AttachmentsDropped(globals) | Fault::IfuncsDropped(globals) => {
                globals.iter().copied().map(Mark::Dropped).collect()
            }
            Fault::SourceFilenameDropped => vec![Mark::SourceFilename],
            Fault::Verifier(rule) => vec![Mark::Breach(*rule)],
        }
    }

    fn new(fault: Fault) -> Self {
        Self { fault, problems: Vec::new(), inherited: false }
    }
}

impl Explainer<'_> {
    /// The clone's own findings, the gravest first, and then the errors that the input had.
    pub fn findings(&self) -> Vec<Finding> {
        let subject = &self.subject;
        let mut roots = Roots::new(self);
        let mut findings: Vec<Finding> =
            subject.trace.abort().map(Fault::Aborted).map(Finding::new).into_iter().collect();
        let finding_of_root = self.add_duplicates(&mut roots, &mut findings);

        let mut unexplained = Vec::new();
        for problem in self.new_problems() {
            let original = |node| subject.cloned.lineage.origin(node).map_or(node, Origin::node);
            let root = problem.related().find_map(|node| roots.of(original(node)));
            let asserted = matches!(subject.trace.abort(), Some(Abort::SubprogramNotCloned { .. }))
                && problem.rule == Rule::SharedSubprogram;
            match root.map(|root| finding_of_root[&root]).or(asserted.then_some(0)) {
                Some(finding) => findings[finding].problems.push(problem),
                None => unexplained.push(problem),
            }
        }
        findings.extend(by_rule(unexplained, false));
        findings.extend(self.losses().map(Finding::new));
        findings.extend(by_rule(
            subject.input_problems.iter().filter(|problem| problem.is_error()).cloned(),
            true,
        ));
        findings
    }

    /// Adds a finding for each cause and kind of root, and gives the index of each root's finding.
    fn add_duplicates(&self, roots: &mut Roots, findings: &mut Vec<Finding>) -> HashMap<MdId, usize> {
        let mut groups = IndexMap::<(Cause, &str), [Vec<Duplicate>; 2]>::default();
        let mut finding_of_root = HashMap::default();
        for &duplicate in self.duplicates.values() {
            let root = roots.of(duplicate.original).unwrap_or(duplicate.original);
            let group = groups.entry((roots.cause(root), noun(self.subject.ctx.meta.kind(root))));
            finding_of_root.insert(root, findings.len() + group.index());
            group.or_default()[usize::from(root != duplicate.original)].push(duplicate);
        }
        let finding = |((cause, _), [roots, followers]): (_, [Vec<Duplicate>; 2])| {
            Finding::new(Fault::Duplicated { cause, roots, followers })
        };
        findings.extend(groups.into_iter().map(finding));
        finding_of_root
    }

    /// What the verifier says of the result and did not say of the input.
    fn new_problems(&self) -> Vec<Problem> {
        let (subject, lineage) = (&self.subject, &self.subject.cloned.lineage);
        let mut problems = verify::verify(subject.ctx, &subject.cloned.module);
        if lineage.block.is_some() {
            // Joining the copy to its function's edges and phis is the caller's job.
            problems.retain(|problem| problem.rule.is_debug_info());
        }
        if problems.is_empty() {
            return problems;
        }
        let images = subject.input.globals().filter_map(|global| Some((lineage.image(global)?, global)));
        let globals: HashMap<GlobalId, GlobalId> =
            images.chain(lineage.bodies.iter().map(|&(from, to)| (to, from))).collect();
        let insts: HashMap<_, _> = lineage.block.iter().flatten().map(|(&from, &to)| (to, from)).collect();
        let global = |global| globals.get(&global).copied().unwrap_or(global);
        verify::added(subject.input_problems, problems, |culprit| match culprit {
            Culprit::Node(node) => Culprit::Node(lineage.origin(node).map_or(node, Origin::node)),
            Culprit::Global(image) => Culprit::Global(global(image)),
            Culprit::Inst(function, inst) => {
                let is_in_copy = lineage.within == Some(function);
                Culprit::Inst(
                    global(function),
                    insts.get(&inst).copied().filter(|_| is_in_copy).unwrap_or(inst),
                )
            }
            Culprit::Named(_) => culprit,
        })
    }

    /// What the input or the result lost.
    fn losses(&self) -> impl Iterator<Item = Fault> {
        let (subject, cloned) = (&self.subject, self.subject.cloned);
        let is_module = matches!(subject.operation, CloneCall::Module { .. });
        let dropped = self.history.steps.iter().filter_map(|step| match *step {
            Step::AttachmentsDropped { global } => Some(global),
            _ => None,
        });
        let (functions, variables): (Vec<_>, Vec<_>) =
            dropped.partition(|&global| subject.ctx.globals[global].function().is_some());
        let ifuncs = subject
            .input
            .ifuncs
            .iter()
            .copied()
            .filter(|&ifunc| is_module && cloned.lineage.image(ifunc).is_none());
        let some = |globals: Vec<GlobalId>| (!globals.is_empty()).then_some(globals);
        [
            (!cloned.lineage.mutated.is_empty()).then(|| Fault::Mutated(cloned.lineage.mutated.clone())),
            some(variables).map(Fault::AttachmentsDropped),
            some(functions).map(Fault::AttachmentsDropped),
            some(ifuncs.collect()).map(Fault::IfuncsDropped),
            (is_module && cloned.module.source_filename != subject.input.source_filename)
                .then_some(Fault::SourceFilenameDropped),
        ]
        .into_iter()
        .flatten()
    }
}

fn by_rule(problems: impl IntoIterator<Item = Problem>, inherited: bool) -> impl Iterator<Item = Finding> {
    grouped(problems, |problem| problem.rule).into_iter().map(move |(rule, problems)| Finding {
        fault: Fault::Verifier(rule),
        problems,
        inherited,
    })
}
