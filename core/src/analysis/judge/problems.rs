//! Findings for the verifier's problems that the result has and the input did not.

use foldhash::HashSet;

use crate::analysis::diff::{Diff, Entity, Item, Side, Site};
use crate::analysis::finding::{Evidence, Finding, FindingKind, Gravity};
use crate::analysis::history::History;
use crate::analysis::verify::{Culprit, Problem, Rule};
use crate::format::text::Severity;
use crate::hashing::grouped;
use crate::transform::trace::Omission;

pub(super) fn added(diff: &Diff, history: &History) -> Vec<Problem> {
    let old = diff.before.problems();
    let known: HashSet<_> = old.iter().map(|problem| (problem.message_id(), problem.culprit)).collect();
    let known_rules: HashSet<Rule> = old.iter().map(|problem| problem.rule).collect();
    let redeclaring = diff.roots.iter().filter(|change| !change.second_declares.is_empty());
    let redeclaring: HashSet<Entity> = redeclaring.map(|change| change.root.entity).collect();
    // Joining a cloned block to its function's edges and phis is the caller's job.
    let checks_code = !history.omissions().contains(&Omission::Edges);
    let is_added = |problem: &&Problem| match (problem.rule, problem.culprit) {
        (rule, _) if !checks_code && !rule.is_debug_info() => false,
        (Rule::RepeatedDeclare, Culprit::Inst(function, _))
            if redeclaring.contains(&Entity::Global(function)) =>
        {
            false
        }
        (rule, culprit) => match origin(diff, culprit) {
            Some(origin) => !known.contains(&(problem.message_id(), origin)),
            // New code may be a copy of code that had the warning.
            None => problem.is_error() || !known_rules.contains(&rule),
        },
    };
    let covered = diff.after.problems().iter().filter(|problem| is_covered(diff, Side::Result, problem));
    covered.filter(is_added).cloned().collect()
}

/// Whether a problem is within the diff's focus. Named metadata concerns every function.
pub(super) fn is_covered(diff: &Diff, side: Side, problem: &Problem) -> bool {
    match problem.culprit {
        Culprit::Node(node) => diff.covers(Entity::Node(node).on(side)),
        Culprit::Global(global) | Culprit::Inst(global, _) => diff.covers(Entity::Global(global).on(side)),
        Culprit::Named(_) => true,
    }
}

fn origin(diff: &Diff, culprit: Culprit) -> Option<Culprit> {
    match culprit {
        Culprit::Node(node) => diff.nodes.origin(node).map(Culprit::Node),
        Culprit::Global(global) => diff.globals.origin(global).map(Culprit::Global),
        Culprit::Inst(function, inst) => {
            Some(Culprit::Inst(diff.globals.origin(function)?, diff.inst_model(function, inst)?))
        }
        Culprit::Named(name) => diff.before.ctx.syms.find(&diff.after.ctx.syms[name]).map(Culprit::Named),
    }
}

pub(super) fn gravity(rule: Rule) -> Gravity {
    match rule {
        _ if rule.severity() == Severity::Error => Gravity::Error,
        // Correct passes leave such records, and the back end drops them.
        Rule::UseBeforeDefinition | Rule::DeclareTarget => Gravity::Loss,
        _ => Gravity::Fault,
    }
}

/// One finding for each rule that the problems break, errors first.
pub(super) fn by_rule(diff: &Diff, side: Side, problems: impl IntoIterator<Item = Problem>) -> Vec<Finding> {
    let finding = |(rule, problems): (Rule, Vec<Problem>)| {
        let subjects = problems.iter().filter_map(|problem| blamed(diff, side, problem)).collect();
        let mut finding = Finding::new(FindingKind::Breach(rule), gravity(rule), subjects);
        finding.inherited = side == Side::Input;
        finding.evidence = evidence(side, problems[0].culprit, problems);
        finding
    };
    let mut findings: Vec<Finding> =
        grouped(problems, |problem| problem.rule).into_iter().map(finding).collect();
    findings.sort_by_key(|finding| finding.gravity);
    findings
}

/// The evidence for some problems of one side. `place` is where they show best.
pub(super) fn evidence(side: Side, place: Culprit, problems: Vec<Problem>) -> Evidence {
    let witness = match place {
        Culprit::Inst(function, inst) => Some(Site { side, function, inst }),
        _ => None,
    };
    let holder = place.global().map(|global| Entity::Global(global).on(side));
    Evidence { problems, witness, holder, ..Evidence::default() }
}

/// The item to mark for a problem of one side.
pub(super) fn blamed(diff: &Diff, side: Side, problem: &Problem) -> Option<Item> {
    let node = problem.related().next().filter(|_| problem.culprit.global().is_some());
    item(diff, side, node.map_or(problem.culprit, Culprit::Node))
}

/// The item for a culprit. For an instruction, that is its function.
pub(super) fn item(diff: &Diff, side: Side, culprit: Culprit) -> Option<Item> {
    let entity = match culprit {
        Culprit::Node(node) => Entity::Node(node),
        Culprit::Global(global) | Culprit::Inst(global, _) => Entity::Global(global),
        Culprit::Named(name) => diff.version(side).find_named(name)?,
    };
    Some(entity.on(side))
}
