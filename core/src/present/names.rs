//! The names of items: their [keys](NodeKey), and their titles in boxes and reports.

use cranelift_entity::EntityRef;

use crate::analysis::diff::{Diff, Entity, Item, SIDES, Side};
use crate::ir::dwarf::TAGS;
use crate::ir::{Definition, GlobalId, Key, Kind, MdId};
use crate::present::data::{NodeKey, Prose, Span, counted};
use crate::present::source_names::{self, Length};
use crate::present::wording::{kind_name, text};
use crate::strings::cut_to;

/// The name of a function or type as its node has it, folded and cut to a length that can be read.
pub(crate) fn brief(name: &str) -> String {
    shortened(&source_names::folded(name))
}

/// Mangled names and template arguments can run to thousands of characters.
pub(crate) fn shortened(text: &str) -> String {
    cut_to(text, 72)
}

fn prefix(side: Side) -> &'static str {
    if side == Side::Input { "in:" } else { "out:" }
}

/// An item that has no number or name in its text is keyed by its id: `in:#4`, `out:@2`.
pub(crate) fn key(diff: &Diff, item: Item) -> NodeKey {
    let item = diff.canonical(item);
    let (version, side) = (diff.version(item.side), prefix(item.side));
    match item.entity {
        Entity::Node(node) => match version.number(node) {
            Some(number) => format!("{side}{number}"),
            None => format!("{side}#{}", node.index()),
        },
        Entity::Global(global) if version.name(item.entity).is_empty() => {
            format!("{side}@{}", global.index())
        }
        _ => label(diff, item),
    }
}

/// The item as the key names it, which for a node need not be [canonical](canonical).
pub(crate) fn find(diff: &Diff, key: &str) -> Option<Item> {
    SIDES.into_iter().rev().find_map(|side| {
        let version = diff.version(side);
        let entity = match key.strip_prefix(prefix(side)).map(|rest| (rest, rest.split_at_checked(1))) {
            Some((_, Some(("#", id)))) => {
                let id = id.parse().ok().filter(|&id| id < version.ctx.meta.count())?;
                Entity::Node(MdId::new(id))
            }
            Some((_, Some(("@", id)))) => {
                let id: usize = id.parse().ok()?;
                Entity::Global(version.module.globals().find(|global: &GlobalId| global.index() == id)?)
            }
            Some((number, _)) => Entity::Node(version.source_map().find_number(number.parse().ok()?)?),
            None => version.roots().find(|&root| label(diff, root.on(side)) == key)?,
        };
        Some(entity.on(side))
    })
}

/// How its own side's text refers to it: `!4`, `@area`, `!llvm.dbg.cu`.
pub(crate) fn label(diff: &Diff, item: Item) -> String {
    let version = diff.version(item.side);
    let name = String::from_utf8_lossy(version.name(item.entity));
    match item.entity {
        Entity::Node(node) => version.number(node).map_or("!…".into(), |number| format!("!{number}")),
        Entity::Global(global) if name.is_empty() => version.snippet(|printer| printer.global_name(global)),
        Entity::Global(_) => format!("@{name}"),
        Entity::Named(_) => format!("!{name}"),
    }
}

/// Its [label], or what the source calls it if that is a mangled symbol: `geo::area(…)`.
pub(crate) fn readable(diff: &Diff, item: Item) -> String {
    let name = demangled(diff, item, Length::Folded).unwrap_or_else(|| label(diff, item));
    shortened(&name)
}

/// A function that has lost its subprogram is named after the one that it had.
fn demangled(diff: &Diff, item: Item, length: Length) -> Option<String> {
    let symbol = diff.version(item.side).name(item.entity);
    SIDES.into_iter().zip(diff.both(item)).rev().find_map(|(side, entity)| {
        let version = diff.version(side);
        let global = entity.filter(|&entity| version.name(entity) == symbol)?.as_global()?;
        source_names::of_global(&version.ctx, global, length)
    })
}

/// All that the source calls it, if that is more than [`readable`] or [`detail`] says.
pub(crate) fn full_name(diff: &Diff, item: Item) -> Option<String> {
    let ctx = &diff.version(item.side).ctx;
    let name = match item.entity {
        Entity::Node(node) if matches!(ctx.meta.kind(node), Kind::LocalVariable | Kind::Label) => {
            return None;
        }
        Entity::Node(node) if ctx.meta.string(node, Key::Name).is_empty() => return None,
        Entity::Node(node) => source_names::qualified(ctx, node, Length::Full),
        _ => demangled(diff, item, Length::Full)?,
    };
    Some(name).filter(|name| *name != readable(diff, item) && *name != detail(diff, item))
}

pub(crate) fn mention(diff: &Diff, item: Item) -> Span {
    Span::Node { text: readable(diff, item), key: key(diff, item) }
}

/// “area”, for a node that has a name.
pub(crate) fn source_name(diff: &Diff, item: Item) -> Option<Prose> {
    let is_named =
        diff.kind(item)? == Kind::CompileUnit || !diff.version(item.side).name(item.entity).is_empty();
    let name = is_named.then(|| detail(diff, item)).filter(|name| !name.is_empty())?;
    Some(text(format!("“{}”", shortened(&name))))
}

/// “area” if it has a name, and else its number.
pub(crate) fn quoted(diff: &Diff, item: Item) -> Prose {
    source_name(diff, item).unwrap_or_else(|| mention(diff, item).into())
}

/// `sum.c:12`, of a location.
pub(crate) fn source_place(diff: &Diff, item: Item) -> String {
    let (ctx, node) = (&diff.version(item.side).ctx, item.entity.as_node());
    let line = || format!("line {}", node.map_or(0, |node| ctx.meta.number(node, Key::Line)));
    node.and_then(|node| source_names::place(ctx, node)).unwrap_or_else(line)
}

pub(crate) fn file_and_line(diff: &Diff, item: Item) -> Option<(String, u64)> {
    source_names::file_and_line(&diff.version(item.side).ctx, item.entity.as_node()?)
}

/// `!4 → !8 Subprogram`, `@area`, or `@area → @area.1`.
pub(crate) fn title(diff: &Diff, item: Item) -> String {
    let both = diff.both(item);
    let mut labels: Vec<String> =
        SIDES.into_iter().filter_map(|side| Some(readable(diff, both[side as usize]?.on(side)))).collect();
    match diff.kind(item) {
        Some(kind) => format!("{} {}", labels.join(" → "), kind_name(kind)),
        None => {
            labels.dedup();
            labels.join(" → ")
        }
    }
}

/// The second line of its box: its [detail], and for a location its function too.
pub(crate) fn caption(diff: &Diff, item: Item) -> String {
    match item.entity {
        Entity::Node(node) if diff.kind(item) == Some(Kind::Location) => {
            source_names::position(&diff.version(item.side).ctx, node)
        }
        _ => detail(diff, item),
    }
}

/// A few words that tell it from others of its kind: `area`, `2:12`, `no subprogram`.
pub(crate) fn detail(diff: &Diff, item: Item) -> String {
    let version = diff.version(item.side);
    let (ctx, meta) = (&version.ctx, &version.ctx.meta);
    let node = match item.entity {
        Entity::Node(node) => node,
        Entity::Named(_) => return "named metadata".into(),
        Entity::Global(global) => {
            return String::from(match ctx.globals[global].definition {
                Definition::Function(_) if !version.defines(global) => "declaration",
                Definition::Function(_) if ctx.subprogram(global).is_none() => "no subprogram",
                Definition::Function(_) => "function",
                Definition::Variable(_) => "variable",
                _ => "alias",
            });
        }
    };
    let name_of =
        |holder: Option<MdId>, key| holder.map(|holder| ctx.syms.text(meta.string(holder, key)).into_owned());
    let detail = match meta.kind(node) {
        Kind::Location | Kind::LexicalBlock => {
            Some(format!("{}:{}", meta.number(node, Key::Line), meta.number(node, Key::Column)))
        }
        Kind::File => name_of(Some(node), Key::Filename),
        Kind::CompileUnit | Kind::LexicalBlockFile => name_of(meta.child(node, Key::File), Key::Filename),
        Kind::GlobalVariableExpression => name_of(meta.child(node, Key::Var), Key::Name),
        Kind::ImportedEntity => name_of(meta.child(node, Key::Entity), Key::Name),
        Kind::Tuple => match meta.slots(node).iter().find_map(|member| member.as_string()) {
            Some(string) => Some(ctx.syms.text(string).into_owned()),
            None => Some(counted(meta.slots(node).len(), "member")),
        },
        Kind::Subprogram if !meta.string(node, Key::Name).is_empty() => {
            Some(source_names::qualified(ctx, node, Length::Folded))
        }
        _ => Some(source_names::short(ctx, node)),
    };
    let tag = || Some(TAGS.name(meta.as_int(meta.get(node, Key::Tag))? as u64)?.replace('_', " "));
    detail.filter(|detail| !detail.is_empty()).or_else(tag).unwrap_or_default()
}
