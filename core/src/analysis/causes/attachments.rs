//! Detects a wrong `!dbg` on a function: a second one, one left behind after the body was deleted, or one
//! that is not a subprogram definition.

use super::{Case, Cause, Clue, Mistake};
use crate::analysis::verify::{Culprit, Problem, Rule};
use crate::ir::{AttachKind, COMPILE_UNITS, GlobalId, Key, Kind, MdId};
use crate::transform::repair::Mend;

pub(super) fn find(case: &mut Case) -> Vec<Mistake> {
    let blamed = case.grouped(&[Rule::Attachment, Rule::Scope], |case, problem| match problem.culprit {
        Culprit::Global(global) => Some(global),
        // A distinct subprogram that is not a definition is reported only through the nodes in its scope.
        Culprit::Node(node) if problem.rule == Rule::Scope => case
            .holder(case.meta.child(node, Key::Scope)?)
            .filter(|&function| is_only_declared(case, function)),
        _ => None,
    });
    blamed.into_iter().filter_map(|(function, problems)| mistake(case, function, &problems)).collect()
}

fn is_only_declared(case: &Case, function: GlobalId) -> bool {
    case.ctx.subprogram(function).is_some_and(|subprogram| !case.meta.is_definition(subprogram))
}

fn mistake(case: &mut Case, function: GlobalId, problems: &[&Problem]) -> Option<Mistake> {
    let (global, meta) = (&case.ctx.globals[function], case.meta);
    let subprogram = global.function().and(case.ctx.subprogram(function))?;
    let attached = global.attachments.iter().filter(|attachment| attachment.kind == AttachKind::DBG);
    let attached: Vec<MdId> = attached.map(|attachment| attachment.node).collect();
    let (causes, clue, mend): (&[Cause], _, _) = if global.is_declaration() {
        let clue = Clue::AttachedDeclaration { function, subprogram };
        (&[Cause::DeclarationKeepsSubprogram], clue, Mend::Attach { function, subprogram: None })
    } else if attached.len() > 1 {
        let kept = case.first_home(function).filter(|home| attached.contains(home)).unwrap_or(subprogram);
        let extra = attached.iter().copied().find(|&other| other != kept).unwrap_or(kept);
        let clue = Clue::SecondAttachment { function, kept, extra };
        (&[Cause::AttachmentAddedTwice], clue, Mend::Attach { function, subprogram: Some(kept) })
    } else if is_only_declared(case, function) {
        let first = case.module.named(case.ctx, COMPILE_UNITS).first().copied();
        let unit = meta
            .child(subprogram, Key::Unit)
            .or(first)
            .filter(|&unit| meta.kind(unit) == Kind::CompileUnit)?;
        let clue = Clue::NoDefinition { function, subprogram, is_distinct: meta.is_distinct(subprogram) };
        // A class still needs the declaration of its method.
        let mend = match meta.child(subprogram, Key::Scope).is_some_and(|scope| meta.kind(scope).is_type()) {
            true => Mend::CopySubprogram { function, unit: Some(unit) },
            false => Mend::Define { subprogram, unit },
        };
        (&[Cause::MissingDefinitionFlag], clue, mend)
    } else {
        return None;
    };
    Some(Mistake { place: function.into(), ..Mistake::behind(problems, causes, clue).mended_by([mend]) })
}
