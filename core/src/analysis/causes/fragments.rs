//! Detects fragments that cover their whole variable or extend beyond it.

use foldhash::HashMap;

use super::{Case, Cause, Clue, Mistake};
use crate::analysis::verify::{Culprit, Problem, Rule, WHOLE_FRAGMENT};
use crate::ir::{COMPILE_UNITS, Key, MdId, Sizes, Sym, expression};
use crate::transform::repair::Mend;

/// A fragment that the verifier rejects, and the mend that drops it.
struct Fragment {
    offset: u64,
    bits: u64,
    is_whole: bool,
    dropped: Mend,
}

/// A fragment that starts at bit 0 can be dropped, so that the record describes the whole variable. Any other
/// needs a wider type.
pub(super) fn find(case: &mut Case) -> Vec<Mistake> {
    let by_variable = case.grouped(&[Rule::Fragment], |_, problem| problem.related().next());
    let mut linked = Linked::of(case);
    let mistake = |(variable, problems): (_, Vec<&Problem>)| {
        let all: Vec<Fragment> = problems.iter().filter_map(|problem| fragment(case, problem)).collect();
        if let Some(clash) = linked.as_mut().and_then(|linked| linked.clash(case, variable, &problems, &all))
        {
            return Some(clash);
        }
        let farthest =
            all.iter().filter(|fragment| fragment.offset > 0).max_by_key(|fragment| fragment.end());
        let width = farthest.map_or(0, Fragment::end);
        let whole = all.iter().filter(|fragment| fragment.offset == 0 && fragment.bits >= width);
        let widening = farthest.map(|_| Mend::Widen { variable, bits: width });
        let &Fragment { offset, bits, is_whole, .. } = farthest.or(all.first())?;
        let mistake = Mistake::behind(
            &problems,
            &[Cause::BadFragment],
            Clue::Fragment { variable, offset, bits, is_whole },
        );
        Some(mistake.mended_by(widening.into_iter().chain(whole.map(|fragment| fragment.dropped))))
    };
    by_variable.into_iter().filter_map(mistake).collect()
}

/// A module with several units, in which linking may have replaced a type by another of the same identifier.
struct Linked {
    /// The first unit of each main file.
    units: HashMap<Sym, MdId>,
    sizes: Sizes,
}

impl Linked {
    fn of(case: &Case) -> Option<Self> {
        let all = case.module.named(case.ctx, COMPILE_UNITS);
        let units = all.iter().rev().filter_map(|&unit| Some((filename(case, unit)?, unit))).collect();
        (all.len() > 1).then(|| Self { units, sizes: Sizes::default() })
    }

    /// Blames the merged type and keeps all fragments. A type from a header may be the right one, though.
    fn clash(
        &mut self,
        case: &mut Case,
        variable: MdId,
        problems: &[&Problem],
        all: &[Fragment],
    ) -> Option<Mistake> {
        let ty = self.sizes.sized_type(case.ctx, variable)?;
        let reach = all
            .iter()
            .map(Fragment::end)
            .max()
            .filter(|_| !case.meta.string(ty, Key::Identifier).is_empty())?;
        let own = case.owner(variable).and_then(|owner| filename(case, case.meta.child(owner, Key::Unit)?));
        let foreign = filename(case, ty).filter(|&file| own.is_some_and(|own| own != file));
        let keeper = foreign.and_then(|file| self.units.get(&file).copied());
        let causes: &[Cause] = if keeper.is_some() {
            &[Cause::OdrTypeClash]
        } else {
            &[Cause::OdrTypeClash, Cause::BadFragment]
        };
        // No fragment may cover its whole variable, so the original type was at least a byte larger.
        let bits =
            reach.saturating_add(if all.iter().any(|fragment| fragment.bits == reach) { 8 } else { 0 });
        let mistake = Mistake::behind(problems, causes, Clue::MergedType { variable, ty, reach, keeper });
        Some(mistake.mended_by([Mend::Widen { variable, bits }]))
    }
}

fn filename(case: &Case, node: MdId) -> Option<Sym> {
    Some(case.meta.string(case.meta.child(node, Key::File)?, Key::Filename))
}

impl Fragment {
    fn end(&self) -> u64 {
        self.offset.saturating_add(self.bits)
    }
}

fn fragment(case: &Case, problem: &Problem) -> Option<Fragment> {
    let (node, dropped) = match problem.culprit {
        Culprit::Node(expression) => {
            (case.meta.child(expression, Key::Expr)?, Mend::DropGlobalFragment { expression })
        }
        _ => {
            let (function, body, record) = case.blamed(problem)?;
            (case.ctx.debug_use(body, record)?.expression()?, Mend::DropFragment { function, record })
        }
    };
    let (offset, bits) = expression::fragment(&case.meta.expression(node)?)?;
    Some(Fragment { offset, bits, is_whole: problem.message_id() == WHOLE_FRAGMENT, dropped })
}
