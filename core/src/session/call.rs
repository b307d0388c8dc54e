//! Resolves the names that a user gives to the functions, blocks and nodes of a module.

use foldhash::HashMap;

use crate::format::text::{self, Numbering, Printer, SourceMap};
use crate::hashing::IndexSet;
use crate::ir::{BlockId, ConstId, Context, GlobalId, Module};
use crate::protocol::{self, Operation};
use crate::strings::missing;
use crate::transform::clone::{Caller, CloneCall, Mode};

/// Looks up the names in a request. It is also an error if the operation is not a clone.
pub(crate) fn resolve(
    ctx: &mut Context,
    module: &Module,
    source_map: &SourceMap,
    request: &Operation,
) -> Result<CloneCall, String> {
    match request {
        Operation::CloneModule { only: None } => Ok(CloneCall::Module { only: None }),
        Operation::CloneModule { only: Some(names) } => {
            let known: HashMap<String, GlobalId> =
                global_names(ctx, module).map(|(id, name)| (name, id)).collect();
            let global = |name: &String| {
                known.get(name).copied().ok_or_else(|| missing("global", name, known.keys(), "the input has"))
            };
            Ok(CloneCall::Module { only: Some(names.iter().map(global).collect::<Result<_, _>>()?) })
        }
        Operation::CloneFunction { function, mode, constants, caller } => {
            let function = choose("function definition", function, function_names(ctx, module))?;
            let mode: Option<Mode> = mode.as_deref().map(str::parse).transpose()?;
            let caller = resolve_caller(caller, mode, source_map)?;
            match mode {
                None => Ok(CloneCall::Function {
                    function,
                    constants: resolve_constants(ctx, module, function, constants)?,
                    caller,
                }),
                Some(mode) if constants.is_empty() => Ok(CloneCall::FunctionInto { function, mode, caller }),
                Some(_) => {
                    Err("arguments can be mapped to constants by CloneFunction only, which takes no mode"
                        .into())
                }
            }
        }
        Operation::CloneBlock { function, block } => {
            let function = choose("function definition", function, function_names(ctx, module))?;
            Ok(CloneCall::Block {
                function,
                block: choose("block in that function", block, block_names(ctx, module, function))?,
            })
        }
        _ => Err("this operation is not a clone".into()),
    }
}

/// Whether the caller of a function's clone can leave the new function without a parent, and whether
/// it can remap named metadata.
pub(super) fn caller_may(mode: Option<Mode>) -> (bool, bool) {
    let stays = !mode.is_some_and(Mode::leaves_module);
    (stays && mode.is_some(), stays)
}

fn resolve_caller(caller: &protocol::Caller, mode: Option<Mode>, map: &SourceMap) -> Result<Caller, String> {
    let &protocol::Caller { no_parent, ref pins, remap_named } = caller;
    let (may_omit_parent, may_remap) = caller_may(mode);
    if no_parent && !may_omit_parent {
        return Err("`--no-parent` needs a `--mode` that stays in the module, such as `GlobalChanges` or, up to LLVM 12, `same-true`".into());
    } else if remap_named && !may_remap {
        return Err("`--remap-named` needs a clone that stays in the module".into());
    }
    let node = |&number| map.find_number(number).ok_or(format!("the input has no node `!{number}` to pin"));
    let pins: IndexSet<_> = pins.iter().map(node).collect::<Result<_, _>>()?;
    Ok(Caller { no_parent, pins: Vec::from_iter(pins), remap_named })
}

/// The functions that have a body, each with the name that a request calls it by.
pub(crate) fn function_names(ctx: &Context, module: &Module) -> Vec<(GlobalId, String)> {
    global_names(ctx, module).filter(|&(global, _)| ctx.globals[global].body().is_some()).collect()
}

/// The names of the globals. An unnamed one is named by the number that it is printed with.
fn global_names(ctx: &Context, module: &Module) -> impl Iterator<Item = (GlobalId, String)> {
    let mut numbers = 0_u32..;
    module.globals_as_printed().map(move |global| match ctx.globals[global].name {
        name if name.is_empty() => (global, numbers.next().unwrap_or(0).to_string()),
        name => (global, ctx.syms.text(name).into_owned()),
    })
}

/// The blocks of a function, each with its name, or the number that it is printed with.
pub(crate) fn block_names(ctx: &Context, module: &Module, function: GlobalId) -> Vec<(BlockId, String)> {
    let Some(body) = ctx.globals[function].body() else { return Vec::new() };
    let numbering = Numbering::default();
    let mut printer = Printer::new(ctx, module, &numbering);
    printer.enter(function);
    let name = |&block: &BlockId| match body.blocks[block].name {
        name if name.is_empty() => (block, printer.snippet(|printer| printer.block_name(block)).split_off(1)),
        name => (block, ctx.syms.text(name).into_owned()),
    };
    body.layout.iter().map(name).collect()
}

/// The candidate of that name, or without a name the first.
fn choose<T: Copy>(what: &str, name: &Option<String>, candidates: Vec<(T, String)>) -> Result<T, String> {
    let found = candidates.iter().find(|candidate| name.as_ref().is_none_or(|name| *name == candidate.1));
    found.map(|candidate| candidate.0).ok_or_else(|| match name {
        Some(name) => missing(what, name, candidates.iter().map(|candidate| &candidate.1), "the input has"),
        None => format!("the input has no {what}"),
    })
}

fn resolve_constants(
    ctx: &mut Context,
    module: &Module,
    function: GlobalId,
    written: &[(u32, String)],
) -> Result<Vec<(u32, ConstId)>, String> {
    let constant = |(position, text): &(u32, String)| {
        let body = ctx.globals[function].body();
        let ty = body.and_then(|body| Some(body.insts[*body.params.get(*position as usize)?].ty));
        let ty =
            ty.ok_or_else(|| format!("the function has no argument {position}; they are counted from 0"))?;
        let constant = text::parse_constant(ctx, module, ty, text.as_bytes());
        Ok((*position, constant.map_err(|error| format!("argument {position}: {error}"))?))
    };
    written.iter().map(constant).collect()
}
