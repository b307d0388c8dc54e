//! The functions of a run: which exist, which one is in focus, and at which the panes open.

use super::call::function_names;
use crate::analysis::diff::{Diff, Entity, Item, SIDES};
use crate::hashing::IndexMap;
use crate::present::functions::{self, remoteness};
use crate::present::panes::Layout;
use crate::present::source_names::{self, Length};
use crate::protocol::FunctionChoice;
use crate::strings::missing;

/// The input's functions and then the result's, each with its symbol.
fn defined(diff: &Diff) -> impl Iterator<Item = (Item, String)> {
    SIDES.into_iter().flat_map(|side| {
        let version = diff.version(side);
        let named = function_names(&version.ctx, &version.module).into_iter();
        named.map(move |(function, symbol)| (Entity::Global(function).on(side), symbol))
    })
}

/// The function with this symbol, or else the only one with this source name.
pub(super) fn find(diff: &Diff, name: &str) -> Result<Item, String> {
    let all: Vec<(Item, String)> = defined(diff).collect();
    if let Some(&(function, _)) = all.iter().find(|(_, symbol)| symbol == name) {
        return Ok(function);
    }
    let is_called_so = |(item, _): &&(Item, String)| {
        let ctx = &diff.version(item.side).ctx;
        item.entity.as_global().and_then(|function| ctx.subprogram(function)).is_some_and(|subprogram| {
            source_names::short(ctx, subprogram) == name
                || source_names::qualified(ctx, subprogram, Length::Folded) == name
        })
    };
    let mut namesakes = all.iter().filter(is_called_so);
    match namesakes.next() {
        Some((function, symbol)) => {
            match namesakes.find(|(other, _)| diff.both(*other)[0] != diff.both(*function)[0]) {
                Some((_, other)) => Err(format!(
                    "`{name}` names several functions; give a symbol, such as `{symbol}` or `{other}`"
                )),
                None => Ok(*function),
            }
        }
        None => Err(missing("function definition", name, all.iter().map(|(_, symbol)| symbol), "there is")),
    }
}

/// The symbols of the functions that a diff has been narrowed to.
pub(super) fn symbols(diff: &Diff) -> foldhash::HashSet<String> {
    defined(diff).filter(|&(function, _)| diff.covers(function)).map(|(_, symbol)| symbol).collect()
}

/// One entry for each symbol that either side defines.
pub(super) fn choices(diff: &Diff, layout: &Layout) -> Vec<FunctionChoice> {
    let (mut choices, mut ranks) = (IndexMap::<String, FunctionChoice>::default(), Vec::new());
    for (item, symbol) in defined(diff) {
        let (ctx, Entity::Global(function)) = (&diff.version(item.side).ctx, item.entity) else { continue };
        let choice = choices.entry(symbol).or_insert_with_key(|symbol| {
            ranks.push(remoteness(ctx, function));
            functions::choice(ctx, function, symbol.clone())
        });
        choice.lines[item.side as usize] = layout.extent(diff, item);
    }
    with_main(choices.into_values().collect(), ranks)
}

/// Marks the choice of the lowest rank.
pub(super) fn with_main(mut choices: Vec<FunctionChoice>, ranks: Vec<impl Ord>) -> Vec<FunctionChoice> {
    if let Some((main, _)) = choices.iter_mut().zip(ranks).min_by(|one, other| one.1.cmp(&other.1)) {
        main.is_main = true;
    }
    choices
}
