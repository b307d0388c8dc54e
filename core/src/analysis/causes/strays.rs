//! Detects *strays*: code whose locations are in a subprogram other than its function's. LLVM has one message
//! for three mistakes: the code moved and kept its scopes, it was inlined without `inlinedAt:`, or it is new
//! and got a location that was left over from another function.

use foldhash::{HashMap, HashSet};

use super::{Case, Cause, Clue, Mistake, Sign, Strays};
use crate::analysis::verify::{Problem, Rule};
use crate::hashing::{IndexMap, IndexSet};
use crate::ir::dwarf::FLAGS;
use crate::ir::{Body, GlobalId, InstId, Key, MdId, Opcode};
use crate::transform::repair::{CallSite, Mend, are_twins};

/// The instructions and records of a function that lie in one foreign subprogram.
struct Stretch {
    insts: Vec<InstId>,
    site: CallSite,
}

/// The code of the *holder*, the function that the foreign subprogram is attached to.
#[derive(Default)]
struct Holdings {
    locations: HashSet<MdId>,
    code: HashSet<(MdId, Action)>,
    globals: HashSet<GlobalId>,
}

pub(super) fn find(case: &mut Case) -> Vec<Mistake> {
    let (mut mistakes, mut holdings) = (Vec::new(), HashMap::default());
    let blamed = case.grouped(&[Rule::WrongSubprogram, Rule::ConflictingArguments], stray);
    for (function, blamed) in crate::hashing::grouped(blamed, |((function, _), _)| *function) {
        let Some((body, own)) = case.ctx.globals[function].body().zip(case.ctx.subprogram(function)) else {
            continue;
        };
        let (stretches, own_count) = stretches(case, body, own);
        for ((_, foreign), mut problems) in blamed {
            let Some(Stretch { insts, site }) = stretches.get(&foreign) else { continue };
            let Some(location) = case.location(body, insts[0]) else { continue };
            let holder = case.holder(foreign);
            let strays = Strays { function, foreign, holder, location, count: insts.len(), own_count };
            let held = holdings.entry(holder).or_insert_with(|| Holdings::of(case, holder));
            let (causes, sign) =
                tell_apart(case, &strays, own, Overlap::of(case, body, insts, held), held, *site);
            let mends = match sign {
                Sign::NewSubprogram | Sign::Outlined => vec![Mend::Rescope { function, from: foreign }],
                Sign::Borrowed => insts.iter().map(|&inst| Mend::Locate { function, inst }).collect(),
                Sign::Inlined(site) => vec![Mend::Inline { function, callee: foreign, site }],
            };
            problems.sort_by_key(|problem| problem.rule);
            mistakes.push(Mistake::behind(&problems, causes, Clue::Strays(strays, sign)).mended_by(mends));
        }
    }
    mistakes
}

/// The function and the foreign subprogram that a problem is about. If only records are left of a callee, the
/// verifier reports only its conflicting arguments.
fn stray(case: &mut Case, problem: &Problem) -> Option<(GlobalId, MdId)> {
    let function = problem.culprit.global()?;
    let own = case.ctx.subprogram(function)?;
    let foreign = match problem.rule {
        Rule::WrongSubprogram => problem.related().nth(1),
        _ => problem.related().filter_map(|variable| case.owner(variable)).find(|&owner| owner != own),
    };
    Some((function, foreign?))
}

/// The code in each foreign subprogram, and how much code is in `own`.
fn stretches(case: &mut Case, body: &Body, own: MdId) -> (IndexMap<MdId, Stretch>, usize) {
    let (mut stretches, mut own_count) = (IndexMap::<MdId, Stretch>::default(), 0);
    // The last location in `own`, and the strays that have come since.
    let (mut previous, mut since) = (None, IndexSet::default());
    for inst in body.walk() {
        let Some((location, home)) = case.location(body, inst).zip(case.home(body, inst)) else { continue };
        let variable = case.ctx.debug_use(body, inst).and_then(|debug_use| debug_use.variable());
        if home == own {
            own_count += 1;
            for foreign in since.drain(..) {
                let stretch: &mut Stretch = &mut stretches[&foreign];
                stretch.site = better_site(case, stretch.site, foreign, location);
            }
            previous = Some(location);
        } else if variable.is_none_or(|variable| case.owner(variable) == case.owner(location)) {
            let stretch =
                stretches.entry(home).or_insert(Stretch { insts: Vec::new(), site: CallSite::Unknown });
            stretch.insts.push(inst);
            stretch.site =
                previous.map_or(stretch.site, |previous| better_site(case, stretch.site, home, previous));
            since.insert(home);
        }
    }
    (stretches, own_count)
}

/// A neighbouring instruction that was inlined from the same callee gives the real call site. Any other
/// neighbour only gives a line for a guess.
fn better_site(case: &mut Case, site: CallSite, callee: MdId, neighbour: MdId) -> CallSite {
    let known = case.meta.child(neighbour, Key::InlinedAt).filter(|_| case.owner(neighbour) == Some(callee));
    let line = case.outermost_site(neighbour).filter(|&place| case.meta.number(place, Key::Line) != 0);
    match (site, known, line) {
        (CallSite::Known(_), ..) => site,
        (_, Some(known), _) => CallSite::Known(known),
        (CallSite::Unknown, _, Some(place)) => CallSite::Beside(place),
        _ => site,
    }
}

impl Holdings {
    fn of(case: &Case, holder: Option<GlobalId>) -> Self {
        let mut held = Self::default();
        let Some(body) = holder.and_then(|holder| case.ctx.globals[holder].body()) else { return held };
        for inst in body.walk() {
            if let Some(location) = case.location(body, inst) {
                held.locations.insert(location);
                held.code.insert((location, action(case, body, inst)));
            }
            let constants = body.operands(inst).iter().filter_map(|value| value.as_const());
            held.globals.extend(constants.filter_map(|constant| case.ctx.consts.as_global(constant)));
        }
        held
    }
}

/// What an instruction does: its opcode, and the function that it calls by name.
type Action = (Opcode, Option<GlobalId>);

/// Instructions that inlining turns into one another have the same action.
fn action(case: &Case, body: &Body, inst: InstId) -> Action {
    let opcode = match body.insts[inst].opcode {
        Opcode::Ret | Opcode::Resume | Opcode::Switch => Opcode::Br,
        Opcode::Invoke => Opcode::Call,
        other => other,
    };
    (opcode, case.ctx.called_global(body, inst))
}

/// How the stray code compares with the holder's code.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Overlap {
    /// The holder has most of the same code.
    Copied,
    /// The holder has it too, but it is all at one location, and the holder has much more.
    Slight,
    /// The holder has the same locations, but on other code.
    Borrowed,
    Little,
}

impl Overlap {
    fn of(case: &Case, body: &Body, insts: &[InstId], held: &Holdings) -> Self {
        let located = insts.iter().filter_map(|&inst| Some((inst, case.location(body, inst)?)));
        let is_held = |&(inst, location): &(InstId, MdId)| {
            // Inlining can make a call direct, and adds intrinsics such as lifetime markers.
            let (opcode, callee) = action(case, body, inst);
            [callee, None].into_iter().any(|callee| held.code.contains(&(location, (opcode, callee))))
                || callee
                    .is_some_and(|callee| case.ctx.syms[case.ctx.globals[callee].name].starts_with(b"llvm."))
        };
        let locations: HashSet<MdId> = located.clone().map(|(_, location)| location).collect();
        let has_records = insts.iter().any(|&inst| case.ctx.debug_use(body, inst).is_some());
        // A builder gives one location to all that it makes, and some of that may match by chance.
        let is_uniform = locations.len() == 1 && !has_records;
        if located.filter(is_held).count() >= if is_uniform { insts.len() } else { insts.len() / 2 + 1 } {
            if is_uniform && held.code.len() > 2 * insts.len() + 1 { Self::Slight } else { Self::Copied }
        } else if !has_records && locations.is_subset(&held.locations) {
            Self::Borrowed
        } else {
            Self::Little
        }
    }
}

fn tell_apart(
    case: &Case,
    strays: &Strays,
    own: MdId,
    overlap: Overlap,
    held: &Holdings,
    site: CallSite,
) -> (&'static [Cause], Sign) {
    use Cause::*;
    let (meta, foreign) = (case.meta, strays.foreign);
    let is_called = held.globals.contains(&strays.function);
    let retained =
        |subprogram| meta.child(subprogram, Key::RetainedNodes).filter(|&list| !meta.slots(list).is_empty());
    let has_own_variables = retained(own).is_some() && retained(own) != retained(foreign);
    let is_artificial = meta.number(own, Key::Flags) & const { FLAGS.known("Artificial") } != 0;
    let line = meta.number(own, Key::Line);
    let is_made_up = is_artificial || line == 0 || line == meta.number(foreign, Key::Line);
    match (strays.own_count, overlap) {
        _ if matches!(site, CallSite::Known(_)) => (&[MissingInlinedAt], Sign::Inlined(site)),
        (0, _)
            if are_twins(meta, own, foreign)
                && strays.holder.is_none()
                && retained(own).is_none_or(|_| has_own_variables) =>
        {
            (&[LocationsNotRescoped, DistinctNodesCopied], Sign::NewSubprogram)
        }
        _ if are_twins(meta, own, foreign) => (&[LocationsNotRescoped], Sign::NewSubprogram),
        (_, Overlap::Little) if is_called => (&[LocationsNotRescoped], Sign::Outlined),
        // An outliner gives the new call a location from the code that it extracted.
        (own_count, Overlap::Borrowed) if is_called && is_made_up && own_count <= strays.count => {
            (&[LocationsNotRescoped], Sign::Outlined)
        }
        (0, Overlap::Copied) if is_called && is_made_up => (&[LocationsNotRescoped], Sign::NewSubprogram),
        (own_count, Overlap::Borrowed) if is_called && (is_made_up || own_count == 0) => {
            (&[LocationsNotRescoped, StaleBuilderLocation], Sign::Outlined)
        }
        (_, Overlap::Borrowed) => (&[StaleBuilderLocation], Sign::Borrowed),
        (0, Overlap::Slight) => (&[LocationsNotRescoped, StaleBuilderLocation], Sign::NewSubprogram),
        (_, Overlap::Slight) => (&[MissingInlinedAt, StaleBuilderLocation], Sign::Inlined(site)),
        // A function that only made a call has no code of its own once that call is inlined.
        (0, _) if has_own_variables || overlap == Overlap::Copied && !is_made_up => {
            (&[LocationsNotRescoped, MissingInlinedAt], Sign::NewSubprogram)
        }
        (0, _) => (&[LocationsNotRescoped], Sign::NewSubprogram),
        _ => (&[MissingInlinedAt], Sign::Inlined(site)),
    }
}
