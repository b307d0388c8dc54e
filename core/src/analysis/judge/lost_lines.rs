//! Findings for lost subprograms and lines, for new code without locations, and for a lost version flag.

use crate::analysis::diff::{Basis, Diff, Item, RootChange, Side};
use crate::analysis::finding::{Finding, FindingKind, Gravity, LineLoss};
use crate::analysis::verify::{Problem, Rule};
use crate::ir::{DEBUG_INFO_VERSION, MODULE_FLAGS};

/// One finding for each function and kind of loss, with the user's own functions and the largest losses
/// first. `is_blamed` says whether another finding already blames a pass for an item.
pub(super) fn by_function(diff: &Diff, is_blamed: impl Fn(Item) -> bool) -> Vec<Finding> {
    let mut findings = Vec::new();
    for loss in LineLoss::ALL {
        let mut changes: Vec<_> =
            diff.roots.iter().enumerate().filter(|(_, change)| loss.count(change) > 0).collect();
        changes.sort_by_cached_key(|(_, change)| {
            (!diff.is_own(change.root), std::cmp::Reverse(loss.count(change)))
        });
        findings.extend(
            changes.into_iter().filter_map(|(index, change)| finding(diff, loss, index, change, &is_blamed)),
        );
    }
    findings
}

fn finding(
    diff: &Diff,
    loss: LineLoss,
    index: usize,
    change: &RootChange,
    is_blamed: impl Fn(Item) -> bool,
) -> Option<Finding> {
    let nodes: Vec<Item> = match loss {
        LineLoss::Subprogram => diff.lost_subprogram(change).into_iter().collect(),
        _ => loss.lines(change).iter().filter_map(|lost| diff.lost_location(change, lost)).collect(),
    };
    if !nodes.is_empty() && nodes.iter().all(|&node| is_blamed(node)) {
        return None;
    }
    let subjects = [vec![change.root], nodes].concat();
    let mut finding = Finding::new(FindingKind::LostLines(loss, index), Gravity::Loss, subjects);
    finding.evidence.witness =
        loss.instructions(change).first().and_then(|&inst| diff.site(change, (Side::Result, inst)));
    finding.evidence.holder = Some(change.root);
    Some(finding)
}

/// If the input had the version flag, turns the warning about its absence in `problems` into a finding.
pub(super) fn version(diff: &Diff, problems: &mut Vec<Problem>) -> Option<Finding> {
    let had_flag = diff.basis == Basis::Structure
        && diff.before.module.flag(&diff.before.ctx, DEBUG_INFO_VERSION) == Some(3);
    let position = problems.iter().position(|problem| had_flag && problem.rule == Rule::MissingVersion)?;
    problems.remove(position);
    let flags =
        diff.before.ctx.syms.find(MODULE_FLAGS.as_bytes()).and_then(|name| diff.before.find_named(name));
    let subjects = flags.map(|flags| diff.canonical(flags.on(Side::Input)));
    Some(Finding::new(FindingKind::LostVersion, Gravity::Loss, subjects.into_iter().collect()))
}
