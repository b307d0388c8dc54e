//! The fields of an item, on both sides.

use cranelift_entity::EntityRef;
use foldhash::HashSet;

use super::data::{self, Prose, Span};
use super::names;
use crate::analysis::diff::{Diff, Entity, Item, Relation, SIDES, Side};
use crate::analysis::matching::content;
use crate::analysis::matching::references::{self, Zipper};
use crate::ir::schema::Field;
use crate::ir::{Key, Md};

/// How many nodes of a list are named in one field.
const LISTED: usize = 12;

/// The fields of a node, or the attachments or members of a root, on both sides.
pub(crate) fn of(diff: &Diff, item: Item) -> Vec<data::Field> {
    let both = diff.both(item);
    let row =
        |name: String, [before, after]: [Prose; 2], changed| data::Field { name, before, after, changed };
    let mut rows = Vec::new();
    let mut lists: [Vec<Md>; 2] = Default::default();
    match item.entity {
        Entity::Global(_) => {
            let [before, after] = SIDES.map(|side| {
                both[side as usize]
                    .map(|entity| references::own(diff.version(side), entity))
                    .unwrap_or_default()
            });
            for (place, before, after) in Zipper::default().zip(before, after) {
                let value = |side: Side| {
                    [before, after][side as usize].map(|node| value(diff, side, None, node.into()))
                };
                let changed = !both.contains(&None) && diff.relation(before, after) != Relation::Same;
                rows.push(row(
                    place.to_string(),
                    SIDES.map(|side| value(side).into_iter().collect()),
                    changed,
                ));
            }
        }
        Entity::Named(_) => {
            for side in SIDES {
                if let Some(Entity::Named(named)) = both[side as usize] {
                    let nodes = &diff.version(side).module.named_metadata[named.index()].nodes;
                    lists[side as usize].extend(nodes.iter().map(|&node| Md::from(node)));
                }
            }
        }
        Entity::Node(node) => {
            let nodes = both.map(|entity| entity?.as_node());
            let meta = |side: Side| &diff.version(side).ctx.meta;
            let distinct = SIDES.map(|side| nodes[side as usize].map(|node| meta(side).is_distinct(node)));
            if let [Some(before), Some(after)] = distinct
                && before != after
            {
                rows.push(row(
                    "distinct".into(),
                    [before, after].map(|is| vec![Span::Code(is.to_string())]),
                    true,
                ));
            }
            let kind = meta(item.side).kind(node);
            for (field, slot) in kind.fields().iter().filter_map(|field| Some((field, kind.slot(field.key)?)))
            {
                let values = SIDES.map(|side| Some(meta(side).slots(nodes[side as usize]?)[slot]));
                let changed = nodes[0]
                    .zip(nodes[1])
                    .is_some_and(|(before, after)| diff.slot_relation(before, after, slot) != Relation::Same);
                if values
                    .iter()
                    .flatten()
                    .any(|&value| value != field.default || !value.is_null() && field.key == Key::SpFlags)
                {
                    let value =
                        |side: Side| values[side as usize].map(|md| value(diff, side, Some(field), md));
                    rows.push(row(
                        field.key.to_string(),
                        SIDES.map(|side| value(side).into_iter().collect()),
                        changed,
                    ));
                }
            }
            lists = SIDES
                .map(|side| nodes[side as usize].map_or(Vec::new(), |node| meta(side).tail(node).to_vec()));
        }
    }
    if lists.iter().any(|list| !list.is_empty()) {
        rows.extend(member_rows(diff, both, &lists));
    }
    rows
}

/// The members of a list. Of a long one that differs, it shows those that only one side has.
fn member_rows(diff: &Diff, both: [Option<Entity>; 2], lists: &[Vec<Md>; 2]) -> Option<data::Field> {
    let identities =
        SIDES.map(|side| lists[side as usize].iter().map(|&md| identity(diff, side, md)).collect::<Vec<_>>());
    let changed = !both.contains(&None) && identities[0] != identities[1];
    let is_abridged = changed && lists.iter().any(|list| list.len() > LISTED);
    let [before, after] = SIDES.map(|side| {
        let (list, other) = (&lists[side as usize], &identities[1 - side as usize]);
        let common: HashSet<_> = other.iter().filter(|_| is_abridged).collect();
        let telling = list.iter().zip(&identities[side as usize]).filter(|(_, own)| !common.contains(own));
        let values: Vec<Span> = telling.take(LISTED).map(|(&md, _)| value(diff, side, None, md)).collect();
        let others = list.len() - values.len();
        let mut prose: Prose =
            values.into_iter().flat_map(|value| [Span::Text(", ".into()), value]).skip(1).collect();
        match (prose.is_empty(), others) {
            (true, 0) if both[side as usize].is_some() => prose.push(Span::Text("none".into())),
            (_, 0) => {}
            (true, _) => prose.push(Span::Text(format!("{others} kept"))),
            (false, _) => prose.push(Span::Text(format!(" and {others} more"))),
        }
        prose
    });
    Some(data::Field { name: "members".into(), before, after, changed })
}

/// For each member of a tuple, whether its partner lacks it.
pub(super) fn unmatched_members(diff: &Diff, tuple: Item) -> Vec<bool> {
    let identities = |side: Side| {
        let node = diff.both(tuple)[side as usize].and_then(Entity::as_node);
        let members = node.map_or(&[][..], |node| diff.version(side).ctx.meta.tail(node));
        members.iter().map(move |&member| identity(diff, side, member))
    };
    let others: HashSet<_> = identities(SIDES[1 - tuple.side as usize]).collect();
    identities(tuple.side).map(|member| !others.contains(&member)).collect()
}

/// A key that is equal for corresponding members of the two sides.
fn identity(diff: &Diff, side: Side, member: Md) -> (Option<Item>, u64) {
    let ctx = &diff.version(side).ctx;
    let node = content::target(ctx, member).map(|node| diff.canonical(Entity::Node(node).on(side)));
    (node, content::value(ctx, member))
}

fn value(diff: &Diff, side: Side, field: Option<&Field>, md: Md) -> Span {
    let version = diff.version(side);
    match content::target(&version.ctx, md) {
        Some(node) => names::mention(diff, Entity::Node(node).on(side)),
        None => Span::Code(version.snippet(|printer| match (md.as_node(), field) {
            (Some(expression), _) => printer.node_content(expression),
            (None, Some(field)) => printer.field_value(field, md),
            (None, None) => printer.metadata(md),
        })),
    }
}
