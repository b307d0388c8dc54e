//! Transformations in the program's terms: "“square” was inlined twice into “total”".

use super::data::{Prose, Span, counted, plain, prose};
use super::names;
use super::source_names::{self, Length};
use super::wording::{code, listed, text};
use crate::analysis::diff::{Diff, Entity, Item, Side};
use crate::analysis::transformations::Transformation;
use crate::hashing::IndexSet;
use crate::ir::{GlobalId, Key, Kind};

/// Up to how many transformations of one kind a verdict names each.
const NAMED: usize = 2;

/// A clause for each transformation, or one for a kind of which there are many.
pub(crate) fn summary(diff: &Diff) -> Vec<Prose> {
    let all = diff.transformations();
    let clauses = |kind: &[(Item, &Transformation)]| match kind.len() <= NAMED {
        true => kind.iter().map(|&(root, each)| clause(diff, root, each)).collect(),
        false => vec![in_bulk(diff, kind)],
    };
    all.chunk_by(|one, next| one.1.kind() == next.1.kind()).flat_map(clauses).collect()
}

pub(crate) fn clause(diff: &Diff, root: Item, transformation: &Transformation) -> Prose {
    let (it, subject) = (name(diff, root), name(diff, subject(root, transformation)));
    // A copy has its original's name in the source.
    let symbol = |item| {
        Prose::from(Span::Node {
            text: names::shortened(&names::label(diff, item)),
            key: names::key(diff, item),
        })
    };
    match *transformation {
        Transformation::Inlined { ref sites, .. } => {
            prose("{} was inlined{} into {}", [subject, times(sites.len()), it])
        }
        Transformation::Extracted { .. } => {
            prose("part of {} was extracted into {}", [subject, symbol(root)])
        }
        Transformation::Cloned { .. } => prose("{} was cloned as {}", [subject, symbol(root)]),
        Transformation::Unrolled { start, copies } => {
            let place = text(names::source_place(diff, Entity::Node(start).on(Side::Input)));
            prose("the loop at {} in {} was unrolled{}", [place, it, times(copies.unwrap_or(1) as usize)])
        }
        Transformation::Merged { into } => {
            let (old, into) =
                (diff.both(root)[0].map_or(root, |old| old.on(Side::Input)), global(into, Side::Result));
            let sides = [old, into].map(|function| name(diff, function));
            // Overloads and instances of a template can have one name in the source.
            let is_clear = plain(&sides[0]) != plain(&sides[1]);
            prose("{} was merged into {}", if is_clear { sides } else { [old, into].map(symbol) })
        }
        Transformation::Linked { functions: 0, .. } => prose("{} was linked in", [subject]),
        Transformation::Linked { functions, .. } => {
            prose("{} was linked in, with {}", [subject, text(counted(functions, "function"))])
        }
    }
}

/// What was inlined, extracted from, cloned, merged or linked in; or the function with the loop.
pub(crate) fn subject(root: Item, transformation: &Transformation) -> Item {
    match *transformation {
        Transformation::Inlined { callee: node, .. } | Transformation::Linked { unit: node, .. } => {
            Entity::Node(node).on(Side::Result)
        }
        Transformation::Extracted { source: function } | Transformation::Cloned { origin: function } => {
            global(function, Side::Input)
        }
        Transformation::Unrolled { .. } | Transformation::Merged { .. } => root,
    }
}

/// Of several transformations of one kind.
fn in_bulk(diff: &Diff, all: &[(Item, &Transformation)]) -> Prose {
    let some = |items: IndexSet<Item>, noun| match items.len() <= NAMED {
        true => listed(items.into_iter().map(|item| name(diff, item))),
        false => text(counted(items.len(), noun)),
    };
    let roots = some(all.iter().map(|each| each.0).collect(), "function");
    let subjects = |noun| some(all.iter().map(|&(root, each)| subject(root, each)).collect(), noun);
    let count = |noun| text(counted(all.len(), noun));
    match all[0].1 {
        Transformation::Inlined { .. } => {
            let sites = all.iter().map(|each| match each.1 {
                Transformation::Inlined { sites, .. } => sites.len(),
                _ => 0,
            });
            let calls = text(counted(sites.sum::<usize>(), "call"));
            prose("{} to {} were inlined into {}", [calls, subjects("function"), roots])
        }
        Transformation::Extracted { .. } => {
            prose("{} were extracted from {}", [count("part"), subjects("function")])
        }
        Transformation::Cloned { .. } => prose("{} were made of {}", [count("clone"), subjects("function")]),
        Transformation::Unrolled { .. } => prose("{} were unrolled in {}", [count("loop"), roots]),
        Transformation::Merged { .. } => prose("{} were merged into others", [count("function")]),
        Transformation::Linked { .. } => prose("{} were linked in", [count("compile unit")]),
    }
}

fn global(id: GlobalId, side: Side) -> Item {
    Entity::Global(id).on(side)
}

/// A function goes by what the source calls it, if that is known.
fn name(diff: &Diff, item: Item) -> Prose {
    let ctx = &diff.version(item.side).ctx;
    let subprogram = match item.entity {
        Entity::Global(function) => ctx.subprogram(function),
        entity => entity.as_node().filter(|&node| ctx.meta.kind(node) == Kind::Subprogram),
    };
    match subprogram {
        Some(node) if !ctx.meta.string(node, Key::Name).is_empty() => {
            text(format!("“{}”", names::shortened(&source_names::qualified(ctx, node, Length::Folded))))
        }
        Some(node)
            if item.entity.as_node().is_some() && !ctx.meta.string(node, Key::LinkageName).is_empty() =>
        {
            code(names::shortened(&ctx.syms.text(ctx.meta.string(node, Key::LinkageName))))
        }
        _ => names::quoted(diff, item),
    }
}

fn times(count: usize) -> Prose {
    match count {
        1 => Prose::new(),
        2 => text(" twice"),
        _ => text(format!(" {count} times")),
    }
}
