//! The functions, blocks, modes, passes and fixes that the page offers to choose from.

use super::call::{block_names, caller_may, function_names};
use super::task::{Refusal, Task};
use crate::format::text::{Numbering, Parsed, Printer};
use crate::ir::{Context, Module};
use crate::present::functions;
use crate::protocol::{Choices, FixChoice, Operation};
use crate::transform::clone::Mode;
use crate::transform::passes::Pass;
use crate::transform::release::{Fix, Release};

/// The choices that do not depend on the input.
pub(crate) fn of(task: &Task) -> Choices {
    let (behaviour, consulted) = (task.behaviour, task.fixes());
    // A switched fix stays on offer, so that it can be switched back.
    let is_offered =
        |fix: &Fix| consulted.contains(fix) || behaviour.has(*fix) != fix.is_standard_in(behaviour.release);
    let mut fixes: Vec<Fix> = Fix::ALL.iter().copied().filter(is_offered).collect();
    fixes.sort_by_key(|fix| (fix.since().is_none(), fix.since()));
    let choice = |fix: Fix| FixChoice {
        name: fix.to_string(),
        summary: fix.summary().into(),
        since: fix.since().map(Release::major),
        standard: fix.is_standard_in(behaviour.release),
        moot: behaviour.mootness(fix),
    };
    let (no_parent, remap_named) = match &task.operation {
        Operation::CloneFunction { mode, .. } => caller_may(mode.as_ref().and_then(|mode| mode.parse().ok())),
        _ => (false, false),
    };
    Choices {
        no_parent,
        remap_named,
        modes: Mode::all_under(behaviour).map(|mode| mode.to_string()).collect(),
        passes: Pass::ALL.iter().map(Pass::to_string).collect(),
        fixes: fixes.into_iter().map(choice).collect(),
        ..Choices::default()
    }
}

/// Reads the input, and adds the choices that depend on it.
pub(crate) fn read_input(task: &Task, choices: &mut Choices) -> Result<(Context, Parsed), Refusal> {
    let (ctx, parsed) = task.read()?;
    add_for_input(choices, &ctx, &parsed.module, &task.operation);
    Ok((ctx, parsed))
}

fn add_for_input(choices: &mut Choices, ctx: &Context, module: &Module, operation: &Operation) {
    let functions = function_names(ctx, module);
    if let Operation::CloneFunction { function: name, .. } | Operation::CloneBlock { function: name, .. } =
        operation
        && let Some(&(function, _)) =
            functions.iter().find(|each| name.as_ref().is_none_or(|name| *name == each.1))
    {
        let numbering = Numbering::default();
        let mut printer = Printer::new(ctx, module, &numbering);
        printer.enter(function);
        for (body, &param) in ctx.globals[function]
            .body()
            .into_iter()
            .flat_map(|body| body.params.iter().map(move |param| (body, param)))
        {
            let ty = printer.snippet(|printer| printer.ty(body.insts[param].ty));
            choices.arguments.push(format!("{ty} {}", printer.snippet(|printer| printer.local_name(param))));
        }
        choices.blocks = block_names(ctx, module, function).into_iter().map(|(_, name)| name).collect();
    }
    let ranks = functions.iter().map(|&(function, _)| functions::remoteness(ctx, function)).collect();
    let listed = functions.into_iter().map(|(function, symbol)| functions::choice(ctx, function, symbol));
    choices.functions = super::focus::with_main(listed.collect(), ranks);
}
