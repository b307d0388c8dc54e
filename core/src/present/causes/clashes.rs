//! The diagnosis of types that clash when modules are linked, and the verdict on several modules.

use super::note;
use crate::analysis::causes::Cause;
use crate::analysis::clashes::{Clash, Fragment, IdentifiedType, Named, Role, TypeLayout, TypeMember};
use crate::format::complaint::Complaint;
use crate::hashing::IndexSet;
use crate::present::data::{Diagnosis, Prose, Tone, Verdict, counted, marked_up, plain, prose};
use crate::present::names::shortened;
use crate::present::wording::{abridged, code, sentence, text};
use crate::strings::visible;

/// How many other definitions, and how many broken fragments, a diagnosis describes.
const DESCRIBED: usize = 4;

/// A diagnosis for each of the first `most` clashes. `modules` are the names of the modules.
pub(crate) fn of_clashes(clashes: &[Clash], modules: &[&str], most: usize) -> Vec<Diagnosis> {
    let mut told: Vec<_> = clashes.iter().take(most).map(|clash| diagnosis(clash, modules)).collect();
    if let Some(last) = told.last_mut().filter(|_| clashes.len() > most) {
        last.evidence.push(text(format!("Only the first {most} of {} clashes are listed.", clashes.len())));
    }
    told
}

fn diagnosis(Clash { kept: (keeper, kept), others, broken }: &Clash, modules: &[&str]) -> Diagnosis {
    let module = |index: usize| text(visible(modules[index]));
    let keeping = prose(
        "Linked in this order, all modules get the type from {}: {}, of {}.",
        [module(*keeper), described(&kept.source), bits(kept.layout.size)],
    );
    let differing = |alike: &Vec<(usize, &IdentifiedType)>| {
        let (index, other) = alike[0];
        let more = (alike.len() > 1).then(|| format!(" and {}", counted(alike.len() - 1, "more module")));
        prose(
            "In {}{}, {} {}.",
            [
                module(index),
                text(more.unwrap_or_default()),
                described(&other.source),
                difference(&other.layout, &kept.layout),
            ],
        )
    };
    let breaking = |&(index, fragment): &(usize, &Fragment)| {
        let fault = if fragment.lies_outside(kept) {
            "lies outside the variable"
        } else {
            "covers the whole variable"
        };
        prose(
            "In {}, variable {} has a fragment of {} at offset {}, which after linking {}.",
            [
                module(index),
                described(&fragment.variable),
                bits(fragment.size),
                text(fragment.offset.to_string()),
                text(fault),
            ],
        )
    };
    let complaint = |(_, fragment): &(usize, &Fragment)| match fragment.lies_outside(kept) {
        true => Complaint::FragmentOutside,
        false => Complaint::FragmentIsWhole,
    };
    let complaints: IndexSet<Complaint> = broken.iter().map(complaint).collect();
    let mut evidence = vec![keeping];
    evidence.extend(abridged(others.values(), DESCRIBED, differing));
    evidence.extend(abridged(broken.iter(), DESCRIBED, breaking));
    let mut outcome = String::new();
    match broken.len() {
        0 => evidence.push(text(
            "LLVM’s verifier accepts that, but a debugger shows their variables with the wrong type.",
        )),
        count => outcome = format!(", and linking them breaks {}", counted(count, "fragment")),
    }
    Diagnosis {
        is_error: !broken.is_empty(),
        title: prose(
            "The modules disagree on the type {} with the identifier {}{}.",
            [quoted(&kept.source.name), code(shortened(&visible(&kept.identifier))), text(outcome)],
        ),
        evidence,
        causes: vec![note(Cause::OdrTypeClash)],
        is_proved: true,
        llvm_says: complaints.into_iter().map(|complaint| complaint.wordings()[0].into()).collect(),
        ..Diagnosis::default()
    }
}

/// The first way in which `other` differs from `kept`, worded to follow the type's name in a sentence.
fn difference(other: &TypeLayout, kept: &TypeLayout) -> Prose {
    if other.size != kept.size {
        return prose("has {}", [bits(other.size)]);
    }
    let same = other.members.iter().zip(&*kept.members).take_while(|(ours, theirs)| ours == theirs).count();
    match [other, kept].map(|layout| layout.members.get(same)) {
        [Some(ours), Some(theirs)] if member(ours) == member(theirs) => {
            prose("gives another type to {}", [member(ours)])
        }
        [Some(ours), Some(theirs)] => prose("has {} in place of {}", [member(ours), member(theirs)]),
        [Some(ours), None] => prose("also has {}", [member(ours)]),
        [None, theirs] => prose("lacks {}", theirs.map(member)),
    }
}

fn member(TypeMember { name, role }: &TypeMember) -> Prose {
    match *role {
        Role::Field { offset, size, .. } => {
            prose("the member {} of {} at offset {}", [quoted(name), bits(size), text(offset.to_string())])
        }
        Role::Base { offset } => text(format!("a base class at offset {offset}")),
        Role::Enumerator { value } => {
            prose("the enumerator {} with the value {}", [quoted(name), text(value.to_string())])
        }
    }
}

/// “Cell” (cell.h:3)
fn described(Named { name, file, line, .. }: &Named) -> Prose {
    match line {
        0 => quoted(name),
        _ => prose("{} ({})", [quoted(name), text(format!("{}:{line}", visible(file)))]),
    }
}

fn quoted(name: &str) -> Prose {
    text(if name.is_empty() { "(unnamed)".into() } else { format!("“{}”", shortened(&visible(name))) })
}

fn bits(count: u64) -> Prose {
    text(counted(count, "bit"))
}

/// The diagnosis that one of the other modules has errors of its own.
pub(crate) fn of_broken_module(name: &str, errors: usize) -> Diagnosis {
    let advice = format!("It has {}. Open it as the input to see why.", counted(errors, "error"));
    of_module(prose("The module {} does not verify by itself.", [text(visible(name))]), text(advice))
}

/// `reason` is a clause.
pub(crate) fn of_unreadable_module(name: &str, reason: &str) -> Diagnosis {
    let title = prose("The file {} cannot be read, so its types are unknown.", [text(visible(name))]);
    of_module(title, sentence(marked_up(reason)))
}

fn of_module(title: Prose, evidence: Prose) -> Diagnosis {
    Diagnosis { is_error: true, title, evidence: vec![evidence], ..Diagnosis::default() }
}

/// `alone` is the verdict on the input by itself, and `found` is what the others add, errors first.
pub(crate) fn verdict_on_link(mut alone: Verdict, found: &[Diagnosis], modules: usize) -> Verdict {
    match found.first() {
        Some(first) if alone.tone != Tone::Bad => {
            return Verdict {
                tone: if first.is_error { Tone::Bad } else { Tone::Neutral },
                headline: plain(&first.title),
                detail: text("The input by itself has no error."),
            };
        }
        Some(_) => {
            alone.detail.extend(text(format!(" The other modules add {}.", counted(found.len(), "finding"))))
        }
        None => alone.detail.extend(text(format!(" No types clash among the {modules} modules."))),
    }
    alone
}
