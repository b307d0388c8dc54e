//! Narrows down the possible causes when there is only the verifier's output. Without the module no repair
//! can prove a cause, so the nodes that the verifier printed can only rule causes out.

use foldhash::{HashMap, HashSet};

use super::Cause;
use crate::format::complaint::Complaint;
use crate::format::verifier_output::{Objection, PrintedNode, VerifierOutput};
use crate::hashing::grouped;
use crate::ir::{Key, Kind};

/// Messages of the verifier that have the same possible causes.
pub(crate) struct Suspicion<'a> {
    /// At least one.
    pub objections: Vec<&'a Objection<'a>>,
    pub causes: Vec<Cause>,
    /// What the first objection shows.
    pub clue: Option<PrintedClue>,
}

/// What the printed nodes show beyond the verifier's message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PrintedClue {
    /// The location is one in an instruction's `!llvm.loop`.
    LoopLocation,
    /// The two subprograms are alike, and have the same unit.
    TwinSubprograms,
    /// They are alike, and each has its own unit.
    TwinsInTwoUnits,
    /// They are alike, and the unit of one is not listed.
    CopiedUnit,
    /// They describe two different functions.
    OtherFunction,
    /// The two variables have the same scope.
    OneScope,
    TwoScopes,
}

pub(crate) fn narrow<'a>(output: &'a VerifierOutput<'a>) -> Vec<Suspicion<'a>> {
    let saying = |complaint| output.objections.iter().filter(move |each| each.complaint == Some(complaint));
    let unlisted: HashSet<&[u8]> =
        saying(Complaint::UnlistedUnit).filter_map(|each| Some(each.nodes.first()?.label)).collect();

    // Code in a wrong subprogram leads to further messages, about that subprogram and about its unit.
    let mut strays: HashMap<&[u8], PrintedClue> = HashMap::default();
    for objection in saying(Complaint::WrongSubprogram) {
        if let Some(clue) = wrong_subprogram(objection, &unlisted)
            && let Some(stray) = objection.nodes_of(Kind::Subprogram).next_back()
        {
            let unit = stray.field(Key::Unit).filter(|_| clue == PrintedClue::CopiedUnit);
            [stray.label].into_iter().chain(unit).for_each(|label| _ = strays.entry(label).or_insert(clue));
        }
    }
    let judge = |objection: &'a Objection<'a>| {
        let Some(complaint) = objection.complaint else { return (objection, Vec::new(), None) };
        let stray = suspects(objection).into_iter().find_map(|label| strays.get(label).copied());
        let clue = stray.or_else(|| match complaint {
            Complaint::WrongSubprogram => wrong_subprogram(objection, &unlisted),
            Complaint::ConflictingArgument => conflicting_argument(objection),
            _ => None,
        });
        let complaint = if stray.is_some() { Complaint::WrongSubprogram } else { complaint };
        let fits = |cause: &Cause| {
            cause.complaints().contains(&complaint) && clue.is_none_or(|clue| clue.allows(*cause))
        };
        (objection, Cause::ALL.iter().copied().filter(fits).collect(), clue)
    };
    let suspicion = |(causes, mut group): (_, Vec<(&'a Objection<'a>, Vec<Cause>, _)>)| {
        group.sort_by_key(|judged| judged.0.complaint != Some(Complaint::WrongSubprogram));
        Suspicion { causes, clue: group[0].2, objections: group.iter().map(|judged| judged.0).collect() }
    };
    grouped(output.objections.iter().map(judge), |judged| judged.1.clone())
        .into_iter()
        .map(suspicion)
        .collect()
}

impl PrintedClue {
    fn allows(self, cause: Cause) -> bool {
        use Cause::*;
        match self {
            Self::LoopLocation => cause == LoopLocationsNotUpdated,
            Self::CopiedUnit => cause == DistinctNodesCopied,
            Self::TwinSubprograms | Self::TwinsInTwoUnits | Self::TwoScopes => {
                !matches!(cause, LoopLocationsNotUpdated | ArgumentNumberReused)
            }
            Self::OtherFunction => !matches!(cause, LoopLocationsNotUpdated | DistinctNodesCopied),
            // Two inlined bodies of one function bring the same variable, which is no conflict.
            Self::OneScope => cause == ArgumentNumberReused,
        }
    }
}

/// The labels (such as `!7`) of the nodes that would explain an objection if code were wrongly scoped in
/// them.
fn suspects<'a>(objection: &Objection<'a>) -> Vec<&'a [u8]> {
    let last = |kind| objection.nodes_of(kind).next_back().map(|node| node.label).into_iter().collect();
    match objection.complaint {
        Some(Complaint::WrongSubprogram | Complaint::MismatchedVariable | Complaint::MismatchedLabel) => {
            last(Kind::Subprogram)
        }
        Some(Complaint::UnlistedUnit) => last(Kind::CompileUnit),
        Some(Complaint::ConflictingArgument) => {
            objection.nodes.iter().filter_map(|node| node.field(Key::Scope)).collect()
        }
        _ => Vec::new(),
    }
}

/// LLVM prints the function's subprogram, the function, the instruction, the location, its scope,
/// and the subprogram around that.
fn wrong_subprogram(objection: &Objection, unlisted: &HashSet<&[u8]>) -> Option<PrintedClue> {
    let location = objection.nodes_of(Kind::Location).next()?;
    if objection.loop_branch.is_some_and(|own| own != location.label) {
        return Some(PrintedClue::LoopLocation);
    }
    let mut subprograms = objection.nodes_of(Kind::Subprogram);
    let (own, stray) = (subprograms.next()?, subprograms.next_back()?);
    // The unit is printed after the other fields, so a node that has it was not cut short before them.
    let units = [own.field(Key::Unit)?, stray.field(Key::Unit)?];
    Some(
        if [Key::Name, Key::LinkageName, Key::Line].into_iter().any(|key| own.field(key) != stray.field(key))
        {
            PrintedClue::OtherFunction
        } else if units[0] == units[1] {
            PrintedClue::TwinSubprograms
        } else if unlisted.contains(units[1]) {
            PrintedClue::CopiedUnit
        } else {
            PrintedClue::TwinsInTwoUnits
        },
    )
}

fn conflicting_argument(objection: &Objection) -> Option<PrintedClue> {
    let mut scopes = objection.nodes_of(Kind::LocalVariable).map(|node: &PrintedNode| node.field(Key::Scope));
    Some(if scopes.next()?? == scopes.next()?? { PrintedClue::OneScope } else { PrintedClue::TwoScopes })
}
