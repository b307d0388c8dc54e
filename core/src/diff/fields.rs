//! Comparing partners field by field. A reference is the same if it leads to the partner, whatever
//! has happened to that, so one edit is one changed node.

use cranelift_entity::EntityRef;
use foldhash::HashSet;

use super::{Basis, Diff, Item, SIDES, Thing};
use crate::analysis::matching::content;
use crate::analysis::matching::references::{self, Zipper};
use crate::ir::schema::Field;
use crate::ir::{Key, Md, MdId};
use crate::protocol::{self, Fate, Prose, Side, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    Same,
    /// It leads to an extra version of the same node.
    Copy,
    Different,
}

/// How many nodes of a list are named in one field.
const LISTED: usize = 12;

impl Diff {
    pub(super) fn is_regrouped(&self, before: MdId, after: MdId) -> bool {
        self.nodes.are_regrouped([&self.before, &self.after], before, after)
    }

    /// Of two references in the same place.
    pub(super) fn relation(&self, before: Option<MdId>, after: Option<MdId>) -> Relation {
        let Some((before, after)) = before.zip(after) else {
            return if before == after { Relation::Same } else { Relation::Different };
        };
        let (left, right) = (&*self.before.ctx, &*self.after.ctx);
        let is_same = match content::is_value(left, before) {
            true => content::value(left, before.into()) == content::value(right, after.into()),
            false => self.nodes.image(before) == Some(after) || self.is_regrouped(before, after),
        };
        if is_same {
            Relation::Same
        } else if self.nodes.origin(after) == Some(before) {
            Relation::Copy
        } else {
            Relation::Different
        }
    }

    fn slot_relation(&self, before: MdId, after: MdId, slot: usize) -> Relation {
        let (left, right) = (&*self.before.ctx, &*self.after.ctx);
        let Some((&old, &new)) = left.meta.slots(before).get(slot).zip(right.meta.slots(after).get(slot))
        else {
            return Relation::Different;
        };
        if self.basis != Basis::Structure && before == after {
            // A node that a clone changed in place.
            return if old == new { Relation::Same } else { Relation::Different };
        }
        match content::slot(left, before, slot) == content::slot(right, after, slot) {
            true => self.relation(content::target(left, old), content::target(right, new)),
            false => Relation::Different,
        }
    }

    /// Of two partners, leaving out the instructions of functions.
    pub(super) fn compare(&self, before: Thing, after: Thing) -> Relation {
        let worst = match (before, after) {
            (Thing::Node(before), Thing::Node(after)) => {
                let (left, right) = (&self.before.ctx.meta, &self.after.ctx.meta);
                if left.is_distinct(before) != right.is_distinct(after) {
                    return Relation::Different;
                }
                let slots = left.slots(before).len().max(right.slots(after).len());
                (0..slots).map(|slot| self.slot_relation(before, after, slot)).max()
            }
            _ => Zipper::default()
                .zip(references::own(&self.before, before), references::own(&self.after, after))
                .map(|(_, before, after)| self.relation(before, after))
                .max(),
        };
        worst.unwrap_or(Relation::Same)
    }

    /// The fields of a node, or the attachments or members of a root, on both sides.
    pub fn fields(&self, item: Item) -> Vec<protocol::Field> {
        let both = self.both(item);
        let row = |name: String, [before, after]: [Prose; 2], changed| protocol::Field {
            name,
            before,
            after,
            changed,
        };
        let mut rows = Vec::new();
        let mut lists: [Vec<Md>; 2] = Default::default();
        match item.thing {
            Thing::Global(_) => {
                let [before, after] = SIDES.map(|side| {
                    both[side as usize]
                        .map(|thing| references::own(self.version(side), thing))
                        .unwrap_or_default()
                });
                for (place, before, after) in Zipper::default().zip(before, after) {
                    let value = |side: Side| {
                        [before, after][side as usize].map(|node| self.value(side, None, node.into()))
                    };
                    let changed = !both.contains(&None) && self.relation(before, after) != Relation::Same;
                    rows.push(row(
                        place.to_string(),
                        SIDES.map(|side| value(side).into_iter().collect()),
                        changed,
                    ));
                }
            }
            Thing::Named(_) => {
                for side in SIDES {
                    if let Some(Thing::Named(named)) = both[side as usize] {
                        let nodes = &self.version(side).module.named_metadata[named.index()].nodes;
                        lists[side as usize].extend(nodes.iter().map(|&node| Md::from(node)));
                    }
                }
            }
            Thing::Node(node) => {
                let nodes = both.map(|thing| thing?.as_node());
                let meta = |side: Side| &self.version(side).ctx.meta;
                let distinct =
                    SIDES.map(|side| nodes[side as usize].map(|node| meta(side).is_distinct(node)));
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
                for (field, slot) in
                    kind.fields().iter().filter_map(|field| Some((field, kind.slot(field.key)?)))
                {
                    let values = SIDES.map(|side| Some(meta(side).slots(nodes[side as usize]?)[slot]));
                    let changed = nodes[0].zip(nodes[1]).is_some_and(|(before, after)| {
                        self.slot_relation(before, after, slot) != Relation::Same
                    });
                    if values
                        .iter()
                        .flatten()
                        .any(|&value| value != field.default || !value.is_null() && field.key == Key::SpFlags)
                    {
                        let value =
                            |side: Side| values[side as usize].map(|md| self.value(side, Some(field), md));
                        rows.push(row(
                            field.key.to_string(),
                            SIDES.map(|side| value(side).into_iter().collect()),
                            changed,
                        ));
                    }
                }
                lists = SIDES.map(|side| {
                    nodes[side as usize].map_or(Vec::new(), |node| meta(side).tail(node).to_vec())
                });
            }
        }
        if lists.iter().any(|list| !list.is_empty()) {
            rows.extend(self.member_rows(both, &lists));
        }
        rows
    }

    /// The members of a list. Of a long one that differs, it shows those that only one side has.
    fn member_rows(&self, both: [Option<Thing>; 2], lists: &[Vec<Md>; 2]) -> Option<protocol::Field> {
        let identity = |side: Side, md: Md| {
            let ctx = &self.version(side).ctx;
            let node = content::target(ctx, md).map(|node| self.canonical(Thing::Node(node).on(side)));
            (node, content::value(ctx, md))
        };
        let identities =
            SIDES.map(|side| lists[side as usize].iter().map(|&md| identity(side, md)).collect::<Vec<_>>());
        let changed = !both.contains(&None) && identities[0] != identities[1];
        let is_abridged = changed && lists.iter().any(|list| list.len() > LISTED);
        let [before, after] = SIDES.map(|side| {
            let (list, other) = (&lists[side as usize], &identities[1 - side as usize]);
            let common: HashSet<_> = other.iter().filter(|_| is_abridged).collect();
            let telling =
                list.iter().zip(&identities[side as usize]).filter(|(_, own)| !common.contains(own));
            let values: Vec<Span> = telling.take(LISTED).map(|(&md, _)| self.value(side, None, md)).collect();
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
        Some(protocol::Field { name: "members".into(), before, after, changed })
    }

    fn value(&self, side: Side, field: Option<&Field>, md: Md) -> Span {
        let version = self.version(side);
        match content::target(&version.ctx, md) {
            Some(node) => self.mention(Thing::Node(node).on(side)),
            None => Span::Code(version.snippet(|printer| match (md.as_node(), field) {
                (Some(expression), _) => printer.node_content(expression),
                (None, Some(field)) => printer.field_value(field, md),
                (None, None) => printer.metadata(md),
            })),
        }
    }

    /// The names of the fields in which a changed node differs, without printing their values.
    pub(super) fn changed_fields(&self, item: Item) -> Vec<&'static str> {
        let [Some(Thing::Node(before)), Some(Thing::Node(after))] = self.both(item) else {
            return Vec::new();
        };
        if self.fate(item) != Some(Fate::Changed) {
            return Vec::new();
        }
        let (left, right) = (&self.before.ctx.meta, &self.after.ctx.meta);
        let slots = 0..left.slots(before).len().max(right.slots(after).len());
        let differing = slots.filter(|&slot| self.slot_relation(before, after, slot) != Relation::Same);
        let mut names: Vec<_> = differing
            .map(|slot| right.kind(after).field_at(slot).map_or("members", |field| field.key.word()))
            .collect();
        names.dedup();
        names.extend((left.is_distinct(before) != right.is_distinct(after)).then_some("distinct"));
        names
    }
}
