//! One mistake in a module: its cause, its evidence, and its mends (the edits that repair it).

use super::Cause;
use crate::analysis::verify::{Culprit, Problem, WHOLE_FRAGMENT};
use crate::format::complaint::Complaint;
use crate::ir::{GlobalId, Kind, MdId, Metadata};
use crate::transform::repair::{CallSite, Mend};

#[derive(Clone, Debug)]
pub(crate) struct Mistake {
    /// The causes that fit the evidence. The mends assume the first.
    pub causes: &'static [Cause],
    pub clue: Clue,
    /// The node, instruction or global that shows the mistake best.
    pub place: Culprit,
    /// The verifier's problems that follow from it.
    pub problems: Vec<Problem>,
    pub mends: Vec<Mend>,
    /// The mends made those problems go away.
    pub is_mended: bool,
}

/// The evidence for a mistake.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Clue {
    SecondAttachment {
        function: GlobalId,
        kept: MdId,
        extra: MdId,
    },
    AttachedDeclaration {
        function: GlobalId,
        subprogram: MdId,
    },
    NoDefinition {
        function: GlobalId,
        subprogram: MdId,
        is_distinct: bool,
    },
    /// `function` has the subprogram of `keeper`. If `own` is set, the function's code is in that subprogram,
    /// which is attached to no function.
    Shared {
        function: GlobalId,
        keeper: GlobalId,
        subprogram: MdId,
        own: Option<MdId>,
    },
    /// A subprogram, unit or variable and its copy. `units` are their compile units, if those differ too.
    Copy {
        function: Option<GlobalId>,
        copy: MdId,
        original: MdId,
        units: Option<[MdId; 2]>,
    },
    Strays(Strays, Sign),
    Loops {
        function: GlobalId,
        foreign: MdId,
    },
    /// `count` calls have no location. The first of them calls `callee`.
    Calls {
        function: GlobalId,
        callee: GlobalId,
        count: usize,
    },
    /// `count` records have a variable of `declared_in` and a location in `located_in`.
    Records {
        function: GlobalId,
        variable: MdId,
        declared_in: MdId,
        located_in: MdId,
        count: usize,
    },
    Retained {
        subprogram: MdId,
        node: MdId,
        owner: MdId,
    },
    AssignIds {
        function: GlobalId,
        keeper: GlobalId,
        count: usize,
    },
    Arguments {
        function: GlobalId,
        kept: MdId,
        renumbered: MdId,
    },
    Fragment {
        variable: MdId,
        offset: u64,
        bits: u64,
        is_whole: bool,
    },
    /// The fragments of a variable extend to bit `reach`, and its type may come from another module. `keeper`
    /// is set if the type is defined in the main file of a unit other than the variable's.
    MergedType {
        variable: MdId,
        ty: MdId,
        reach: u64,
        keeper: Option<MdId>,
    },
    Methods {
        first: MdId,
        class: MdId,
        count: usize,
    },
    Temporary {
        node: MdId,
    },
    UnlistedUnit {
        unit: MdId,
        has_list: bool,
    },
    EmptyUnitList,
    /// The value of the `Debug Info Version` flag, if there is one.
    Version(Option<i64>),
}

/// The instructions and records of a function whose locations are in one *foreign* subprogram, that is, a
/// subprogram other than the function's own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strays {
    pub function: GlobalId,
    pub foreign: MdId,
    /// The function that the foreign subprogram is attached to.
    pub holder: Option<GlobalId>,
    /// The first of the locations in the foreign subprogram.
    pub location: MdId,
    /// Instructions and records in the foreign subprogram, and in the function's own.
    pub count: usize,
    pub own_count: usize,
}

/// The evidence for how code came to have locations in a foreign subprogram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    /// The function's own subprogram has no code, or is a twin (a copy) of the foreign one.
    NewSubprogram,
    /// The holder refers to the function, and no longer has the code.
    Outlined,
    /// The holder has the locations, but on other instructions.
    Borrowed,
    Inlined(CallSite),
}

impl Mistake {
    pub(super) fn new(causes: &'static [Cause], clue: Clue, place: impl Into<Culprit>) -> Self {
        Self { causes, clue, place: place.into(), problems: Vec::new(), mends: Vec::new(), is_mended: false }
    }

    /// A mistake that explains `problems`, which must not be empty. Its place is that of the first.
    pub(super) fn behind(problems: &[&Problem], causes: &'static [Cause], clue: Clue) -> Self {
        let mistake = Self::new(causes, clue, problems[0].culprit);
        Self { problems: problems.iter().copied().cloned().collect(), ..mistake }
    }

    pub(super) fn mended_by(self, mends: impl IntoIterator<Item = Mend>) -> Self {
        Self { mends: mends.into_iter().collect(), ..self }
    }

    /// The cause, if it is proved.
    pub fn cause(&self) -> Option<Cause> {
        match *self.causes {
            [only] if self.is_mended => Some(only),
            _ => None,
        }
    }

    /// The messages that LLVM's verifier prints for this mistake.
    pub fn complaints(&self, meta: &Metadata) -> impl Iterator<Item = Complaint> {
        let is_said = move |&complaint: &Complaint| match (complaint, self.clue) {
            (Complaint::MismatchedLabel | Complaint::MismatchedVariable, Clue::Records { variable, .. }) => {
                (complaint == Complaint::MismatchedLabel) == (meta.kind(variable) == Kind::Label)
            }
            (_, Clue::Fragment { is_whole, .. }) => (complaint == Complaint::FragmentIsWhole) == is_whole,
            (_, Clue::NoDefinition { is_distinct, .. }) => !is_distinct,
            (_, Clue::MergedType { .. }) => {
                let is_whole = complaint == Complaint::FragmentIsWhole;
                self.problems.iter().any(|problem| (problem.message_id() == WHOLE_FRAGMENT) == is_whole)
            }
            _ => {
                let rules = super::cause::rules_of(complaint);
                rules.is_empty() || self.problems.iter().any(|problem| rules.contains(&problem.rule))
            }
        };
        self.causes[0].complaints().iter().copied().filter(is_said)
    }

    /// Whether LLVM's verifier rejects it.
    pub fn is_error(&self) -> bool {
        matches!(self.clue, Clue::Temporary { .. } | Clue::AssignIds { .. })
            || self.problems.iter().any(Problem::is_error)
    }
}
