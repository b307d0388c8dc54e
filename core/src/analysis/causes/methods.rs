//! Detects method definitions that have no `declaration:` although their class has an ODR identifier. A
//! frontend does that to all of its methods, so they count as one mistake.

use super::{Case, Cause, Clue, Mistake};
use crate::analysis::verify::{Problem, Rule};
use crate::ir::{Key, MdId};
use crate::transform::repair::Mend;

pub(super) fn find(case: &mut Case) -> Vec<Mistake> {
    let meta = case.meta;
    // With ODR uniquing, the verifier reports this under the rule for fields.
    let method = |problem: &Problem| {
        let [method, class] = *problem.related().collect::<Vec<_>>() else { return None };
        let is_member =
            meta.child(method, Key::Scope) == Some(class) && !meta.get(class, Key::Identifier).is_null();
        (is_member && meta.is_definition(method)).then_some((method, class))
    };
    let (problems, methods): (Vec<&Problem>, Vec<(MdId, MdId)>) = case
        .breaking(&[Rule::OdrDefinition, Rule::Field])
        .filter_map(|problem| Some((problem, method(problem)?)))
        .unzip();
    let Some(&(first, class)) = methods.first() else { return Vec::new() };
    let clue = Clue::Methods { first, class, count: methods.len() };
    let mends = methods.iter().map(|&(subprogram, _)| Mend::Declare { subprogram });
    vec![Mistake::behind(&problems, &[Cause::MethodWithoutDeclaration], clue).mended_by(mends)]
}
