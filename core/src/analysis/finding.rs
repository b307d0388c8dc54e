//! A finding: one thing that is wrong with a result, whichever operation produced it.

use std::mem::{Discriminant, discriminant};

use serde::{Deserialize, Serialize};

use super::causes::Cause;
use super::diff::{Diff, Entity, Item, LostLine, RootChange, Site};
use super::verify::{Problem, Rule};
use crate::ir::InstId;
use crate::transform::passes::Pass;
use crate::transform::release::{Behaviour, Fix, Release};
use crate::transform::trace::{Abort, Edit, Effect, Unpinned};

#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) kind: FindingKind,
    pub(crate) gravity: Gravity,
    /// The input already had it. It does not count against the operation.
    pub(crate) inherited: bool,
    /// The items that it blames. The one that the others follow from comes first.
    pub(crate) subjects: Vec<Item>,
    pub(crate) evidence: Evidence,
    /// Why a duplicate was made. It is known only if there is a trace.
    pub(crate) copy_reason: Option<CopyReason>,
    /// Known once the operation has been run again under other fixes.
    pub(crate) remedy: Option<Remedy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FindingKind {
    Aborted(Abort),
    RunsDiffer,
    PassDamage(Misstep),
    /// The first `roots` subjects are of one kind and were copied for one reason. The others are the
    /// duplicates that their copying led to.
    Duplicated {
        roots: usize,
    },
    /// Problems that break this rule, and follow from no other finding.
    Breach(Rule),
    /// The mistake with this index in the examination, and the cause that its mends assume.
    Mistake(usize, Cause),
    /// Problems of the examined module that break this rule, and that no mistake explains.
    Unexplained(Rule),
    /// Nodes of the input were changed in place.
    Mutated,
    /// Declarations lost their attachments. One finding covers either variables or functions.
    AttachmentsDropped,
    IfuncsDropped,
    SourceFilenameDropped,
    /// The numbers are positions in [`Diff::roots`].
    SecondDeclares(usize),
    LostVariables(usize),
    LostLines(LineLoss, usize),
    /// The module has debug info, but has lost the `Debug Info Version` flag, without which LLVM drops it.
    LostVersion,
}

/// The way in which code of one function has come to lack a source location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum LineLoss {
    /// The function has no subprogram.
    Subprogram,
    Dropped,
    Zeroed,
    /// New instructions have no location.
    NeverGiven,
}

impl LineLoss {
    pub(crate) const ALL: [Self; 4] = [Self::Subprogram, Self::Dropped, Self::Zeroed, Self::NeverGiven];

    pub(crate) fn lines(self, change: &RootChange) -> &[LostLine] {
        match self {
            Self::Dropped => &change.lost_locations,
            Self::Zeroed => &change.zeroed_lines,
            Self::Subprogram | Self::NeverGiven => &[],
        }
    }

    pub(crate) fn instructions(self, change: &RootChange) -> Vec<InstId> {
        match self {
            Self::NeverGiven => change.unlocated.clone(),
            _ => self.lines(change).iter().map(|lost| lost.inst).collect(),
        }
    }

    pub(crate) fn count(self, change: &RootChange) -> usize {
        match self {
            Self::Subprogram => change.no_subprogram.iter().len(),
            Self::NeverGiven => change.unlocated.len(),
            _ => self.lines(change).len(),
        }
    }
}

/// How bad a finding is, the worst first. Only the first two are red.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Gravity {
    /// LLVM's verifier rejects it.
    Error,
    /// It is wrong, though LLVM accepts it.
    Fault,
    /// Debug info is gone that a correct optimisation may give up.
    Loss,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    /// They refer to the result's entities, or to the input's if the finding is inherited.
    pub(crate) problems: Vec<Problem>,
    pub(crate) edits: Vec<Edit>,
    /// An instruction that shows the finding better than the definition of a node does.
    pub(crate) witness: Option<Site>,
    /// The function, variable or named metadata in which it arose.
    pub(crate) holder: Option<Item>,
}

/// Why a duplicate was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CopyReason {
    Unpinned(Unpinned),
    /// It is uniqued, and one of its operands was mapped to something else.
    RefersToCopy,
}

/// One thing that a pass does wrong, however often it does it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Misstep {
    pub(crate) pass: Pass,
    pub(crate) effect: Effect,
    pub(crate) fix: Option<Fix>,
}

/// A finding's kind, without the ids and indices that depend on the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sort {
    Breach(Rule),
    PassDamage(Misstep),
    Mistake(Cause),
    LostLines(LineLoss),
    Other(Discriminant<FindingKind>),
}

/// One part of a finding, in a form that can be compared between two runs on the same input.
pub(crate) type Symptom = (Sort, Option<Entity>);

impl Finding {
    pub(super) fn new(kind: FindingKind, gravity: Gravity, subjects: Vec<Item>) -> Self {
        Self {
            kind,
            gravity,
            inherited: false,
            subjects,
            evidence: Evidence::default(),
            copy_reason: None,
            remedy: None,
        }
    }

    /// Whether it shows that the operation is wrong.
    pub(crate) fn is_fault(&self) -> bool {
        !self.inherited && self.gravity != Gravity::Loss
    }

    pub(crate) fn sort(&self) -> Sort {
        match self.kind {
            FindingKind::Breach(rule) | FindingKind::Unexplained(rule) => Sort::Breach(rule),
            FindingKind::Mistake(_, cause) => Sort::Mistake(cause),
            FindingKind::PassDamage(misstep) => Sort::PassDamage(misstep),
            FindingKind::LostLines(loss, _) => Sort::LostLines(loss),
            kind => Sort::Other(discriminant(&kind)),
        }
    }

    /// A run that has none of these symptoms is free of the finding. A loss or an inherited error has no
    /// symptoms, since no fix is sought for it.
    pub(crate) fn symptoms(&self, diff: &Diff) -> Vec<Symptom> {
        match self.kind {
            _ if !self.is_fault() => Vec::new(),
            FindingKind::Duplicated { .. }
            | FindingKind::AttachmentsDropped
            | FindingKind::IfuncsDropped
            | FindingKind::SecondDeclares(_) => {
                self.subjects.iter().map(|&item| (self.sort(), diff.both(item)[0])).collect()
            }
            _ => vec![(self.sort(), None)],
        }
    }
}

/// What removes a finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remedy {
    /// Switching on these fixes. There is one, unless it takes several to avoid a new finding.
    Fixes(Vec<String>),
    /// No fix removes it, but this later release does not have the finding.
    Release(u8),
    None,
}

impl Remedy {
    /// `behaviour` with this remedy applied.
    pub(crate) fn applied_to(&self, behaviour: Behaviour) -> Option<Behaviour> {
        match self {
            Self::Fixes(names) => names
                .iter()
                .try_fold(behaviour, |behaviour, name| Some(behaviour.switched(name.parse().ok()?, true))),
            Self::Release(major) => Some(Behaviour::of(Release::new(*major).ok()?).with_odr(behaviour.odr)),
            Self::None => None,
        }
    }
}
