//! The known causes of verifier errors, and the messages that LLVM prints for each.

use crate::analysis::verify::Rule;
use crate::format::complaint::Complaint;
use crate::ir::keywords;

keywords! {
    /// The names appear in JSON, and stay the same from release to release.
    pub enum Cause {
        SubprogramNotCloned = b"subprogram-not-cloned",
        LocationsNotRescoped = b"locations-not-rescoped",
        MissingInlinedAt = b"missing-inlined-at",
        StaleBuilderLocation = b"stale-builder-location",
        DistinctNodesCopied = b"distinct-nodes-copied",
        LoopLocationsNotUpdated = b"loop-locations-not-updated",
        CallWithoutLocation = b"call-without-location",
        VariablesNotRemapped = b"variables-not-remapped",
        RecordLocationReplaced = b"record-location-replaced",
        RetainedNodesShared = b"retained-nodes-shared",
        AssignIdsNotRenewed = b"assign-ids-not-renewed",
        ArgumentNumberReused = b"argument-number-reused",
        BadFragment = b"bad-fragment",
        OdrTypeClash = b"odr-type-clash",
        AttachmentAddedTwice = b"attachment-added-twice",
        DeclarationKeepsSubprogram = b"declaration-keeps-subprogram",
        MissingDefinitionFlag = b"missing-definition-flag",
        MethodWithoutDeclaration = b"method-without-declaration",
        TemporaryNotReplaced = b"temporary-not-replaced",
        UnitNotListed = b"unit-not-listed",
        EmptyUnitList = b"empty-unit-list",
        MissingVersionFlag = b"missing-version-flag",
    }
}

impl Cause {
    /// The causes that can break this rule.
    pub(crate) fn behind(rule: Rule) -> impl Iterator<Item = Self> {
        let is_possible =
            move |cause: &Self| cause.complaints().iter().any(|&said| rules_of(said).contains(&rule));
        Self::ALL.iter().copied().filter(is_possible)
    }

    /// The verifier's messages that this cause can lead to, the most common first.
    pub fn complaints(self) -> &'static [Complaint] {
        use Complaint::*;
        match self {
            Self::SubprogramNotCloned => &[SharedSubprogram],
            Self::LocationsNotRescoped | Self::StaleBuilderLocation | Self::LoopLocationsNotUpdated => {
                &[WrongSubprogram]
            }
            Self::MissingInlinedAt => &[WrongSubprogram, ConflictingArgument],
            Self::DistinctNodesCopied => &[WrongSubprogram, UnlistedUnit, ConflictingArgument],
            Self::CallWithoutLocation => &[UnlocatedCall],
            Self::VariablesNotRemapped | Self::RecordLocationReplaced => {
                &[MismatchedVariable, MismatchedLabel]
            }
            Self::RetainedNodesShared => &[ForeignRetainedNode],
            Self::AssignIdsNotRenewed => &[AssignInstructionElsewhere, AssignRecordElsewhere],
            Self::ArgumentNumberReused => &[ConflictingArgument],
            Self::BadFragment => &[FragmentOutside, FragmentIsWhole],
            Self::OdrTypeClash => &[FragmentIsWhole, FragmentOutside],
            Self::AttachmentAddedTwice => &[SecondAttachment, SharedSubprogram],
            Self::DeclarationKeepsSubprogram => &[AttachedDeclaration],
            Self::MissingDefinitionFlag => &[UniquedAttachment],
            Self::MethodWithoutDeclaration => &[NestedDefinition],
            Self::TemporaryNotReplaced => &[ForwardDeclaration, UnresolvedNode],
            Self::UnitNotListed => &[UnlistedUnit],
            Self::EmptyUnitList | Self::MissingVersionFlag => &[InvalidVersion],
        }
    }
}

/// The rules that LLVM reports with this message. A rule that has many other messages is left out.
pub(super) fn rules_of(complaint: Complaint) -> &'static [Rule] {
    use Complaint::*;
    match complaint {
        WrongSubprogram => &[Rule::WrongSubprogram, Rule::LoopSubprogram],
        SharedSubprogram => &[Rule::SharedSubprogram],
        MismatchedVariable | MismatchedLabel => &[Rule::VariableSubprogram],
        UnlistedUnit => &[Rule::UnlistedUnit],
        ConflictingArgument => &[Rule::ConflictingArguments],
        _ => &[],
    }
}
