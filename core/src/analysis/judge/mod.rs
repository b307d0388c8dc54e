//! The judge, which makes the findings of every operation. It reads the diff, the trace and the verifier's
//! problems, and gives one finding for each root cause.

mod lost_lines;
pub(super) mod mistakes;
mod problems;
mod roots;

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::diff::{Diff, Entity, Item, RootChange, Side, Site};
use super::finding::{CopyReason, Finding, FindingKind, Gravity, Misstep};
use super::history::History;
use super::verify::{Problem, Rule};
use crate::hashing::{IndexMap, IndexSet, grouped};
use crate::ir::{GlobalId, Kind, MdId};
use crate::transform::trace::{Abort, Edit, Event, Omission, Step, Via};
use roots::Roots;

struct Judge<'a> {
    diff: &'a Diff,
    history: &'a History,
    findings: Vec<Finding>,
}

/// Errors and faults come first, each before those that it may explain. Losses follow, and then the errors
/// that the input already had.
pub(super) fn findings(diff: &Diff, history: &History) -> Vec<Finding> {
    let mut judge = Judge { diff, history, findings: Vec::new() };
    judge.stops();
    judge.pass_damage();
    let mut unexplained = judge.duplicates(problems::added(diff, history));
    judge.findings.extend(lost_lines::version(diff, &mut unexplained));
    judge.findings.extend(problems::by_rule(diff, Side::Result, unexplained));
    judge.original_and_omissions();
    judge.variables_and_locations();
    let known = diff
        .before
        .problems()
        .iter()
        .filter(|problem| problem.is_error() && problems::is_covered(diff, Side::Input, problem))
        .cloned();
    judge.findings.extend(problems::by_rule(diff, Side::Input, known));
    judge.findings.retain(|finding| is_covered(diff, finding));
    judge.findings.sort_by_key(|finding| (finding.inherited, !finding.is_fault()));
    judge.findings
}

/// Whether a finding concerns what the diff is narrowed to, or the whole module.
pub(super) fn is_covered(diff: &Diff, finding: &Finding) -> bool {
    let concerns = |item: &Item| diff.covers(*item) || matches!(item.entity, Entity::Named(_));
    finding.subjects.is_empty() || finding.subjects.iter().chain(&finding.evidence.holder).any(concerns)
}

impl Judge<'_> {
    fn add(&mut self, kind: FindingKind, gravity: Gravity, subjects: Vec<Item>) -> &mut Finding {
        self.findings.push_mut(Finding::new(kind, gravity, subjects))
    }

    /// An entity that the trace names, on the first side that has it.
    fn located(&self, entity: Entity) -> Option<Item> {
        [Side::Input, Side::Result]
            .into_iter()
            .find(|&side| self.diff.version(side).has(entity))
            .map(|side| entity.on(side))
    }

    /// The last version in the result of a global that the trace names. That is its clone, if it has one.
    fn cloned(&self, global: GlobalId) -> Option<Item> {
        let origin = Some(Entity::Global(global));
        let roots = self.diff.after.roots().map(|root| root.on(Side::Result));
        roots.filter(|&root| self.diff.partner(root) == origin).last()
    }

    fn stops(&mut self) {
        if let Some(abort) = self.history.trace.abort() {
            let subjects = self.located(Entity::Node(abort.node())).into_iter().collect();
            let (Abort::UnexpectedImport { function, .. } | Abort::SubprogramNotCloned { function, .. }) =
                abort;
            let holder = self.cloned(function);
            self.add(FindingKind::Aborted(abort), Gravity::Fault, subjects).evidence.holder = holder;
        }
        if self.history.trace.events().last() == Some(&Event::RunsDiffered) {
            self.add(FindingKind::RunsDiffer, Gravity::Fault, Vec::new());
        }
    }

    fn pass_damage(&mut self) {
        let damage = self.history.trace.edits().filter(|(_, edit)| edit.action.is_damage());
        let is_covered = |(_, edit): &(_, Edit)| {
            let function = edit.function.and_then(|function| self.located(Entity::Global(function)));
            function.is_none_or(|function| self.diff.covers(function))
        };
        let misstep =
            |&(pass, edit): &(_, Edit)| Misstep { pass, effect: edit.action.effect(), fix: edit.fix };
        for (misstep, edits) in grouped(damage.filter(is_covered), misstep) {
            let edits: Vec<Edit> = edits.into_iter().map(|(_, edit)| edit).collect();
            let subject = |edit: &Edit| Entity::of_edit(edit).find_map(|entity| self.located(entity));
            let subjects: IndexSet<Item> = edits.iter().filter_map(subject).collect();
            let witness = edits.iter().find_map(|edit| self.site(edit));
            let holder = edits[0].function.and_then(|function| self.located(Entity::Global(function)));
            let evidence = &mut self
                .add(FindingKind::PassDamage(misstep), Gravity::Fault, Vec::from_iter(subjects))
                .evidence;
            (evidence.edits, evidence.witness, evidence.holder) = (edits, witness, holder);
        }
    }

    /// The instruction that was edited, in the result unless it was removed.
    fn site(&self, edit: &Edit) -> Option<Site> {
        let (function, inst) = edit.function.zip(edit.inst)?;
        let has = |&side: &Side| {
            let version = self.diff.version(side);
            let body = version.has(Entity::Global(function)).then(|| version.ctx.globals[function].body());
            body.flatten().is_some_and(|body| body.walk().any(|each| each == inst))
        };
        Some(Site { side: [Side::Result, Side::Input].into_iter().find(has)?, function, inst })
    }

    /// Adds a finding for each reason for copying and each kind of node at which the copying began. A finding
    /// takes the problems that follow from it, and the other problems are returned.
    fn duplicates(&mut self, mut problems: Vec<Problem>) -> Vec<Problem> {
        /// Duplicates whose cause is not known cannot be said to share one.
        #[derive(PartialEq, Eq, Hash)]
        enum Group {
            Caused(CopyReason, Kind),
            Alone(MdId),
        }
        let diff = self.diff;
        let pairs: Vec<(MdId, MdId)> = diff.duplicates().collect();
        // Roots are followed only through a trace, and then the result's context has all the nodes.
        let meta = if self.history.is_known() { &diff.after.ctx.meta } else { &diff.before.ctx.meta };
        let mut roots = Roots::new(meta, self.history, pairs.iter().map(|pair| pair.0));
        let (mut groups, mut finding_of_root) =
            (IndexMap::<Group, [Vec<Item>; 2]>::default(), HashMap::default());
        for (original, duplicate) in pairs {
            let root = roots.of(original).unwrap_or(original);
            let key = roots
                .cause(root)
                .map_or(Group::Alone(root), |cause| Group::Caused(cause, family(meta.kind(root))));
            let group = groups.entry(key);
            finding_of_root.insert(root, self.findings.len() + group.index());
            group.or_default()[usize::from(root != original)].push(Entity::Node(duplicate).on(Side::Result));
        }
        for (group, items) in groups {
            let first = items[0].first().and_then(|&item| diff.partner(item)?.as_node());
            let holder = match first.and_then(|root| roots.start(root)) {
                Some(Via::Attachment { global, .. } | Via::Operand { function: global, .. }) => {
                    self.cloned(global)
                }
                Some(Via::Named(name)) => diff.after.find_named(name).map(|named| named.on(Side::Result)),
                _ => None,
            };
            let finding =
                self.add(FindingKind::Duplicated { roots: items[0].len() }, Gravity::Fault, items.concat());
            finding.evidence.holder = holder;
            if let Group::Caused(cause, _) = group {
                finding.copy_reason = Some(cause);
            }
        }

        let is_asserted = matches!(self.history.trace.abort(), Some(Abort::SubprogramNotCloned { .. }));
        problems.retain(|problem| {
            let root = problem.related().find_map(|node| roots.of(diff.nodes.origin(node)?));
            let explaining = root
                .map(|root| finding_of_root[&root])
                .filter(|&index| self.findings[index].copy_reason.is_some());
            let Some(index) =
                explaining.or((is_asserted && problem.rule == Rule::SharedSubprogram).then_some(0))
            else {
                return true;
            };
            let finding = &mut self.findings[index];
            finding.gravity = finding.gravity.min(problems::gravity(problem.rule));
            finding.evidence.problems.push(problem.clone());
            false
        });
        problems
    }

    /// Adds findings for what a clone changed in its input, and for what it failed to copy.
    fn original_and_omissions(&mut self) {
        let (mut mutated, mut dropped) = (IndexSet::default(), [Vec::new(), Vec::new()]);
        for step in self.history.steps() {
            match step {
                Step::Mutated { node, .. } => _ = mutated.insert(Entity::Node(node)),
                Step::AttachmentsDropped { global } => {
                    let is_function = self.diff.after.ctx.globals[global].function().is_some();
                    dropped[usize::from(is_function)].push(Entity::Global(global));
                }
                _ => {}
            }
        }
        let omissions = self.history.omissions();
        let ifuncs = omissions.iter().filter_map(|omission| match *omission {
            Omission::Ifunc(ifunc) => Some(Entity::Global(ifunc)),
            _ => None,
        });
        let [variables, functions] = dropped;
        for (kind, entities) in [
            (FindingKind::Mutated, Vec::from_iter(mutated)),
            (FindingKind::AttachmentsDropped, variables),
            (FindingKind::AttachmentsDropped, functions),
            (FindingKind::IfuncsDropped, ifuncs.collect()),
        ] {
            if !entities.is_empty() {
                self.add(
                    kind,
                    Gravity::Fault,
                    entities.into_iter().map(|entity| entity.on(Side::Input)).collect(),
                );
            }
        }
        if omissions.contains(&Omission::SourceFilename) {
            self.add(FindingKind::SourceFilenameDropped, Gravity::Fault, Vec::new());
        }
    }

    /// Adds a finding for each function and kind of damage, the largest first, unless a pass has already been
    /// blamed for all of it.
    fn variables_and_locations(&mut self) {
        let diff = self.diff;
        let by_passes =
            self.findings.iter().filter(|finding| matches!(finding.kind, FindingKind::PassDamage(_)));
        let blamed: HashSet<Item> =
            by_passes.flat_map(|finding| &finding.subjects).map(|&item| diff.canonical(item)).collect();
        let mut found = Vec::new();
        for (index, change) in diff.roots.iter().enumerate() {
            let RootChange { second_declares, lost_variables, .. } = change;
            let declared = second_declares.iter().map(|&(variable, inst)| {
                (Some(Entity::Node(variable).on(Side::Result)), Some((Side::Result, inst)))
            });
            let lost = lost_variables
                .iter()
                .map(|lost| (Some(Entity::Node(lost.variable).on(Side::Input)), lost.record));

            let sorts: [(_, _, Vec<_>); 2] = [
                (FindingKind::SecondDeclares(index), Gravity::Fault, declared.collect()),
                (FindingKind::LostVariables(index), Gravity::Loss, lost.collect()),
            ];
            for (rank, (kind, gravity, parts)) in sorts.into_iter().enumerate() {
                if parts
                    .iter()
                    .all(|(item, _)| item.is_some_and(|item| blamed.contains(&diff.canonical(item))))
                {
                    continue;
                }
                let subjects = parts.iter().filter_map(|part| part.0);
                let mut finding = Finding::new(kind, gravity, subjects.collect());
                (finding.evidence.witness, finding.evidence.holder) =
                    (parts[0].1.and_then(|record| diff.site(change, record)), Some(change.root));
                let is_of_library = matches!(kind, FindingKind::LostVariables(_))
                    && !diff.before.ctx.is_own(lost_variables[0].variable);
                found.push(((rank, is_of_library, Reverse(parts.len())), finding));
            }
        }
        found.sort_by_key(|(order, _)| *order);
        self.findings.extend(found.into_iter().map(|(_, finding)| finding));
        self.findings.extend(lost_lines::by_function(diff, |item| blamed.contains(&diff.canonical(item))));
    }
}

/// Maps all kinds of type to one kind, and both kinds of lexical block to another.
fn family(kind: Kind) -> Kind {
    match kind {
        _ if kind.is_type() => Kind::CompositeType,
        _ if kind.is_block() => Kind::LexicalBlock,
        _ => kind,
    }
}
