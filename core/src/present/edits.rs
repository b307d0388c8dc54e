//! Describes in a sentence what a pass did to one piece of debug info.

use super::data::{Prose, marked_up, prose};
use super::wording::{code, text};
use crate::ir::{Context, GlobalId};
use crate::transform::trace::{Action, DeadValue, Local, Occasion, Salvage};

pub(crate) fn sentence(ctx: &Context, action: Action) -> Prose {
    let global = |global: GlobalId| match ctx.syms.text(ctx.globals[global].name) {
        name if name.is_empty() => text("an unnamed function"),
        _ => code(super::source_names::or_symbol(ctx, global)),
    };
    let local = |local: Local| match local {
        Local::Named(name) => code(format!("%{}", ctx.syms.text(name))),
        Local::Argument(position) => text(format!("argument {position}")),
        Local::Unnamed(opcode) => prose("an unnamed {}", [code(opcode.word())]),
    };
    match action {
        Action::NamedMetadataStripped(name) => {
            prose("Stripping removes {}.", [code(format!("!{}", ctx.syms.text(name)))])
        }
        Action::FunctionStripped(function) => {
            prose("Stripping removes the subprogram, variables and locations of {}.", [global(function)])
        }
        Action::DeadGlobalRemoved => {
            marked_up("No global variable has this description, and it is not a constant.")
        }
        Action::DeadUnitRemoved => marked_up("No function or global variable belongs to this compile unit."),
        Action::GlobalDeleted(gone) => {
            prose("Metadata named {}, which was deleted or replaced by a new function.", [global(gone)])
        }
        Action::AttachmentLeftBehind => marked_up(
            "Only the subprogram moves to the function with the new signature; its other attachments are lost.",
        ),
        Action::MarkedNocall(function) => prose(
            "The signature of {} changed, so `DW_CC_nocall` in its type tells debuggers not to call it.",
            [global(function)],
        ),
        Action::ResultNotHandedOn { result, .. } => prose(
            "The call was replaced, and as no code used {}, the old call was deleted without handing on its uses.",
            [local(result)],
        ),
        Action::ArgumentNotHandedOn { function, argument } => prose(
            "The body of {} moved to a new function, and metadata does not follow {} from one function to another.",
            [global(function), local(argument)],
        ),
        Action::ValueRemoved { value, what, is_marked } => {
            let what = match what {
                DeadValue::Argument => "The argument",
                DeadValue::Result => "The result of the call",
                DeadValue::PartOfResult => "The result of the call, or a part of it,",
            };
            let template = match is_marked {
                true => "{} is not needed and was removed, so {} has no value.",
                false => "{} is not needed and was removed, and a debugger is told that {} is zero.",
            };
            prose(template, [text(what), local(value)])
        }
        Action::ArgumentNotPassed { argument, is_marked } => prose(
            "The function ignores {}, so callers no longer pass it{}.",
            [local(argument), text(if is_marked { "" } else { ", but a debugger still shows it" })],
        ),
        Action::ReturnNotLocated => {
            marked_up("The `ret` was rebuilt for the new result type, and the new one was given no location.")
        }
        Action::Salvaging { value, occasion, result } => {
            let occasion = match occasion {
                Occasion::Removed => "was removed",
                Occasion::Sunk => "moved to a later block",
                Occasion::MadeConditional => "now runs for only some callers",
            };
            let result = match result {
                Salvage::Done => ", so the variable is computed from its operands",
                Salvage::Killed => ", and no expression can stand in for it",
                Salvage::Deleted => {
                    " and its description with it, so a debugger goes on showing the variable's earlier value"
                }
            };
            prose("The instruction that computes {} {}{}.", [local(value), text(occasion), text(result)])
        }
        Action::RecordSunk(value) => prose(
            "It follows {} to a later block, so the variable's earlier value shows until then.",
            [local(value)],
        ),
        Action::RecordLeftBehind(value) => prose(
            "It stays behind when {} moves to a later block, and now comes before the definition.",
            [local(value)],
        ),
        Action::RecordCopied { value, is_declare: true } => prose(
            "When {} moved to a later block its `dbg.declare` was copied there, but a variable may have only one.",
            [local(value)],
        ),
        Action::RecordCopied { value, is_declare: false } => prose(
            "A copy follows {} to a later block, and gives the variable that value from there on.",
            [local(value)],
        ),
        Action::DeclaredPastCast(cast) => prose(
            "The cast {} moved to a later block, so its one `dbg.declare` now names the cast's operand.",
            [local(cast)],
        ),
        Action::BodyMoved { from, to, keeps_subprogram } => prose(
            "The body of {} moved to {} with {}its subprogram, and the thunk that is left has none.",
            [global(from), global(to), text(if keeps_subprogram { "" } else { "a copy of " })],
        ),
        Action::CodeShared { function, holder } => prose(
            "The code of {} now runs in {}, which describes another function's variables, so its own are lost.",
            [global(function), global(holder)],
        ),
        Action::Woven { partner, keeps_line: true } => prose(
            "An instruction of {} keeps its line, as if inlined at the instruction in its place.",
            [global(partner)],
        ),
        Action::Woven { partner, keeps_line: false } => prose(
            "An instruction of {} loses its location, as the instruction in its place has none.",
            [global(partner)],
        ),
    }
}
