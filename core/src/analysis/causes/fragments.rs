//! Fragments that are all of their variable, or reach beyond it.

use super::{Case, Cause, Clue, Mistake};
use crate::analysis::verify::{Culprit, Problem, Rule, WHOLE_FRAGMENT};
use crate::ir::{Key, expression};
use crate::transform::repair::Mend;

/// A fragment that the verifier objects to, and the mend that drops it.
struct Fragment {
    offset: u64,
    bits: u64,
    is_whole: bool,
    dropped: Mend,
}

/// One that starts at bit 0 can stand for the whole variable. Any other needs a wider type.
pub(super) fn find(case: &mut Case) -> Vec<Mistake> {
    let by_variable = case.grouped(&[Rule::Fragment], |_, problem| problem.related().next());
    let mistake = |(variable, problems): (_, Vec<&Problem>)| {
        let all: Vec<Fragment> = problems.iter().filter_map(|problem| fragment(case, problem)).collect();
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
