//! The functions as the function picker lists them, and which of them to show first.

use foldhash::HashSet;

use super::data::FunctionChoice;
use super::source_names::{self, Length};
use crate::analysis::diff::{Diff, Entity, Item, Side};
use crate::ir::{Context, GlobalId, Key};

/// How the symbols of compilers and standard libraries start, for functions that have no line.
const FOREIGN: [&str; 8] = ["__", "_GLOBAL_", "_ZSt", "_ZNSt", "_ZNKSt", "_ZN3std", "_ZN4core", "_ZN5alloc"];

/// The picker's entry for a function. The caller fills in its lines, and whether it is the main one.
pub(crate) fn choice(ctx: &Context, function: GlobalId, symbol: String) -> FunctionChoice {
    let source = ctx.subprogram(function).and_then(|subprogram| source_names::file_and_line(ctx, subprogram));
    FunctionChoice {
        name: source_names::of_global(ctx, function, Length::Folded).unwrap_or_else(|| symbol.clone()),
        symbol,
        source: source.map(|(file, line)| (file, line as u32)),
        is_own: is_own(ctx, function),
        ..FunctionChoice::default()
    }
}

pub(super) fn is_own(ctx: &Context, function: GlobalId) -> bool {
    let symbol = &ctx.syms[ctx.globals[function].name];
    match ctx.subprogram(function).filter(|&subprogram| ctx.meta.number(subprogram, Key::Line) > 0) {
        // A thunk has a line, but no name.
        Some(subprogram) => ctx.is_own(subprogram) && !ctx.meta.string(subprogram, Key::Name).is_empty(),
        None => !FOREIGN.iter().any(|start| symbol.starts_with(start.as_bytes())),
    }
}

/// Ranks a function by how likely a reader came for it. The user's `main` is lowest, then their others.
pub(crate) fn remoteness(ctx: &Context, function: GlobalId) -> impl Ord + use<> {
    let name = ctx.subprogram(function).map(|subprogram| &ctx.syms[ctx.meta.string(subprogram, Key::Name)]);
    (!is_own(ctx, function), name.is_none(), name != Some(b"main"))
}

/// The function to show if there is no finding: one of the user's own that is new or has changed.
pub(crate) fn first_to_show(diff: &Diff) -> Option<Item> {
    let changed: HashSet<Item> = diff.roots.iter().map(|change| change.root).collect();
    let version = &diff.after;
    let item = |function| Entity::Global(function).on(Side::Result);
    let functions = version.module.functions.iter().copied();
    let functions = functions.filter(|&function| version.defines(function) && diff.covers(item(function)));
    let is_as_it_was = |item: Item| diff.fate(item).is_none() && !changed.contains(&item);
    functions
        .min_by_key(|&function| (is_as_it_was(item(function)), remoteness(&version.ctx, function)))
        .map(item)
}
