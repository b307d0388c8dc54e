//! The findings of a module that was diagnosed: its mistakes, and the problems that no mistake explains.

use super::problems::{self, by_rule};
use crate::analysis::causes::{Examination, Mistake};
use crate::analysis::diff::{Diff, Entity, Side};
use crate::analysis::finding::{Finding, FindingKind, Gravity};
use crate::analysis::verify::Problem;
use crate::hashing::IndexSet;

/// Errors come first. Subjects and problems name the input's entities.
pub(in crate::analysis) fn findings(diff: &Diff, examination: &Examination) -> Vec<Finding> {
    let finding = |(index, mistake): (usize, &Mistake)| {
        let place = examination.in_input(mistake.place);
        let errors: Vec<_> =
            mistake.problems.iter().map(|problem| examination.in_terms_of_input(problem)).collect();
        let own = problems::item(diff, Side::Input, place).filter(|_| place.global().is_none());
        let spoken_of =
            errors.iter().take(1).flat_map(Problem::related).map(|node| Entity::Node(node).on(Side::Input));
        let blamed = errors.iter().filter_map(|problem| problems::blamed(diff, Side::Input, problem));
        let function = problems::item(diff, Side::Input, place);
        let subjects: IndexSet<_> = own.into_iter().chain(spoken_of).chain(blamed).chain(function).collect();
        let gravity = if mistake.is_error() { Gravity::Error } else { Gravity::Fault };
        let mut finding =
            Finding::new(FindingKind::Mistake(index, mistake.causes[0]), gravity, Vec::from_iter(subjects));
        finding.evidence = problems::evidence(Side::Input, place, errors);
        finding
    };
    let mut findings: Vec<Finding> = examination.mistakes.iter().enumerate().map(finding).collect();
    for finding in by_rule(diff, Side::Input, examination.unexplained.iter().cloned()) {
        let kind = FindingKind::Unexplained(finding.evidence.problems[0].rule);
        findings.push(Finding { kind, inherited: false, ..finding });
    }
    findings.sort_by_key(|finding| finding.gravity);
    findings
}
