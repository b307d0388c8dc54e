//! The names of the kinds of finding in JSON and SARIF. They stay the same between versions.

use crate::analysis::finding::{FindingKind, LineLoss};

pub(super) fn name(kind: FindingKind) -> &'static str {
    match kind {
        FindingKind::Aborted(_) => "aborted",
        FindingKind::RunsDiffer => "runs-differ",
        FindingKind::PassDamage(_) => "pass-damage",
        FindingKind::Duplicated { .. } => "duplicate",
        FindingKind::Breach(rule) | FindingKind::Unexplained(rule) => rule.word(),
        FindingKind::Mistake(_, cause) => cause.word(),
        FindingKind::Mutated => "original-changed",
        FindingKind::AttachmentsDropped => "lost-attachments",
        FindingKind::IfuncsDropped => "lost-ifuncs",
        FindingKind::SourceFilenameDropped => "lost-source-filename",
        FindingKind::SecondDeclares(_) => "second-declare",
        FindingKind::LostVariables(_) => "lost-variable",
        FindingKind::LostLines(LineLoss::Subprogram, _) => "lost-subprogram",
        FindingKind::LostLines(LineLoss::Dropped, _) => "lost-location",
        FindingKind::LostLines(LineLoss::Zeroed, _) => "line-zero",
        FindingKind::LostLines(LineLoss::NeverGiven, _) => "new-without-location",
        FindingKind::LostVersion => "lost-version",
    }
}
