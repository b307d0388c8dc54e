//! The boxes and edges of a folded graph.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::fold::{Folded, Holder};
use super::{Family, Vertex, is_distinct};
use crate::analysis::diff::{Basis, Entity, Fate, Item, SIDES, Side};
use crate::analysis::matching::references::{self, Place};
use crate::present::data::{EdgeKind, Graph, GraphBox, GraphEdge, Shape, counted};
use crate::present::names;

/// How many edges to or from groups a box keeps. Nearly every kind refers to nearly every other.
const GROUP_EDGES: usize = 2;

/// A box, with what is in it.
struct Drawn {
    holder: Holder,
    members: Vec<Vertex>,
}

impl Drawn {
    fn is_group(&self) -> bool {
        matches!(self.holder, Holder::Group(_))
    }
}

/// The references from one box to another.
struct Link<'a> {
    places: Vec<Place<'a>>,
    kind: EdgeKind,
    weight: u32,
}

impl<'a> Folded<'a> {
    pub(crate) fn draw(&self, matches: &[Vertex], culprits: &[Vertex], step: &dyn Fn(Item) -> u32) -> Graph {
        let own =
            self.shown.iter().map(|&vertex| Drawn { holder: Holder::Own(vertex), members: vec![vertex] });
        let groups = (0..self.groups.len() as u32)
            .map(|group| Drawn { holder: Holder::Group(group), members: self.members(group).collect() });
        let mut drawn: Vec<Drawn> = own.chain(groups).filter(|drawn| !drawn.members.is_empty()).collect();
        drawn.sort_by_key(|drawn| (drawn.is_group(), drawn.members[0]));

        let holders = |vertices: &[Vertex]| -> HashSet<Holder> {
            vertices.iter().filter_map(|&vertex| self.holders[vertex as usize]).collect()
        };
        let [matched, blamed, spotlit] = [matches, culprits, &self.spotlit].map(holders);
        let boxes = drawn.iter().map(|drawn| GraphBox {
            matched: matched.contains(&drawn.holder),
            spotlit: spotlit.contains(&drawn.holder),
            culprit: blamed.contains(&drawn.holder),
            step: drawn.members.iter().map(|&member| step(self.overlay.item(member))).max().unwrap_or(0),
            ..self.describe(drawn)
        });
        let is_hidden = |&vertex: &Vertex| {
            let facts = self.overlay.facts(vertex);
            facts.family != Family::Root && !facts.is_aside && !self.has_own_box(vertex)
        };
        Graph {
            boxes: boxes.collect(),
            edges: self.edges(&drawn),
            hidden: self.overlay.vertices().filter(is_hidden).count() as u32,
            ..Graph::default()
        }
    }

    fn describe(&self, drawn: &Drawn) -> GraphBox {
        let (diff, overlay, members) = (self.diff, self.overlay, &drawn.members);
        let (item, facts) = (overlay.item(members[0]), overlay.facts(members[0]));
        let fate =
            facts.fate.filter(|_| members.iter().all(|&member| overlay.facts(member).fate == facts.fate));
        let share = members.iter().filter_map(|member| self.shares.get(member)).sum::<usize>();
        let share = (share > 0).then(|| counted(share, "node"));
        let (key, shape, title, detail, folded) = match drawn.holder {
            Holder::Own(vertex) => {
                let shape = match facts.family {
                    Family::Root => Shape::Root,
                    _ if is_distinct(diff, item) => Shape::Distinct,
                    _ => Shape::Uniqued,
                };
                let hidden =
                    overlay.successors(vertex).into_iter().filter(|&target| !self.has_own_box(target));
                let folded = if self.split.contains(&vertex) { 0 } else { hidden.count() };
                (
                    names::key(diff, item),
                    shape,
                    names::title(diff, item),
                    share.unwrap_or_else(|| names::caption(diff, item)),
                    folded,
                )
            }
            Holder::Group(group) => {
                let is_function = |&member: &Vertex| {
                    let Item { side, entity } = overlay.item(member);
                    matches!(entity, Entity::Global(global) if diff.version(side).defines(global))
                };
                let noun = match facts.family {
                    _ if members.iter().any(|&member| overlay.facts(member).family != facts.family) => "node",
                    Family::Root if members.iter().all(is_function) => "more function",
                    family => family.noun(),
                };
                let example = || match names::caption(diff, item) {
                    detail if detail.is_empty() || facts.family <= Family::Tuple => String::new(),
                    detail => format!("{detail}, …"),
                };
                let key = self.groups[group as usize].key.clone();
                (
                    key,
                    Shape::Group,
                    counted(members.len(), noun),
                    share.unwrap_or_else(example),
                    members.len(),
                )
            }
        };
        GraphBox {
            key,
            shape,
            title,
            detail,
            fate,
            folded: folded as u32,
            matched: false,
            spotlit: false,
            culprit: false,
            step: 0,
        }
    }

    fn edges(&self, drawn: &[Drawn]) -> Vec<GraphEdge> {
        let (diff, overlay) = (self.diff, self.overlay);
        let index: HashMap<Holder, u32> = drawn.iter().map(|drawn| drawn.holder).zip(0..).collect();
        let box_of = |vertex: Vertex| self.holders[vertex as usize].map(|holder| index[&holder]);
        let family = |drawn: &Drawn| overlay.facts(drawn.members[0]).family;

        let causes: HashSet<(u32, u32)> =
            self.causes.iter().filter_map(|&(from, to)| box_of(from).zip(box_of(to))).collect();
        let (mut edges, mut spares) = (Vec::new(), Vec::new());
        for (source, from) in drawn.iter().zip(0..) {
            let mut allowance = 0..GROUP_EDGES;
            for (to, mut link) in self.links(source, &box_of) {
                if link.kind == EdgeKind::Plain && causes.contains(&(from, to)) {
                    link.kind = EdgeKind::Cause;
                }
                let label = link.places.iter().map(Place::to_string).collect::<Vec<_>>().join(", ");
                let (edge, target) = (GraphEdge { from, to, label, kind: link.kind }, &drawn[to as usize]);
                let is_among_many = link.kind != EdgeKind::Cause
                    && (source.is_group()
                        || target.is_group()
                        || self.shares.contains_key(&source.members[0]));
                match is_among_many {
                    _ if source.is_group() && from == to => {}
                    true if family(source) >= family(target)
                        && (target.is_group() || !self.shares.is_empty()) => {}
                    true if allowance.next().is_none() => spares.push((link.weight, edge)),
                    _ => edges.push(edge),
                }
            }
        }

        // Every box gets a path that leads to it, if necessary through nodes that are not shown.
        spares.sort_by_key(|&(weight, _)| Reverse(weight));
        let mut reached: HashSet<u32> =
            edges.iter().filter(|edge| edge.from != edge.to).map(|edge| edge.to).collect();
        edges.extend(spares.into_iter().map(|(_, edge)| edge).filter(|edge| reached.insert(edge.to)));
        for (target, to) in drawn.iter().zip(0..) {
            let first = target.members[0];
            if !reached.contains(&to) {
                let above = overlay.ancestors(first).filter_map(box_of).find(|&from| from != to);
                edges.extend(above.map(|from| GraphEdge {
                    from,
                    to,
                    label: "…".into(),
                    kind: EdgeKind::Plain,
                }));
            }
            if !target.is_group() && overlay.facts(first).fate == Some(Fate::Duplicated) {
                let twin =
                    diff.twin(overlay.item(first)).and_then(|twin| box_of(overlay.vertex(diff, twin)?));
                edges.extend(twin.map(|twin| GraphEdge {
                    from: to,
                    to: twin,
                    label: String::new(),
                    kind: EdgeKind::Twin,
                }));
            }
        }
        edges.sort_by_key(|edge| (edge.from, edge.to));
        edges
    }

    /// The boxes that one refers to, those with most references first.
    fn links(&self, source: &Drawn, box_of: &dyn Fn(Vertex) -> Option<u32>) -> Vec<(u32, Link<'a>)> {
        let overlay = self.overlay;
        let (mut links, mut lists) = (BTreeMap::<u32, Link>::new(), HashSet::default());
        // The first of a group lends the names of its fields to the group's edges.
        let named = self.references(source.members[0]);
        let others = source.members[1..].iter().flat_map(|&member| overlay.targets(member));
        for (place, target, kind) in
            named.into_iter().chain(others.map(|&target| (Place::Member, target, EdgeKind::Plain)))
        {
            let targets = match overlay.facts(target).is_list && self.holders[target as usize].is_none() {
                true if lists.insert(target) => overlay.targets(target),
                true => &[],
                false => std::slice::from_ref(&target),
            };
            for to in targets.iter().filter_map(|&target| box_of(target)) {
                let link = links.entry(to).or_insert(Link { places: Vec::new(), kind, weight: 0 });
                link.weight += 1;
                if link.kind != kind {
                    link.kind = EdgeKind::Plain;
                }
                let room =
                    if matches!(place, Place::Field(_)) { 2 } else { usize::from(place != Place::Member) };
                if link.places.len() < room && !link.places.contains(&place) {
                    link.places.push(place);
                }
            }
        }
        let mut links: Vec<_> = links.into_iter().collect();
        links.sort_by_key(|(_, link)| Reverse(link.weight));
        links
    }

    /// What a vertex refers to on either side.
    fn references(&self, vertex: Vertex) -> Vec<(Place<'a>, Vertex, EdgeKind)> {
        let (diff, item) = (self.diff, self.overlay.item(vertex));
        let both = diff.both(item);
        let lists =
            SIDES.map(|side| both[side as usize].map(|entity| references::all(diff.version(side), entity)));
        let [before, after] = lists.each_ref().map(|list| list.iter().flatten().copied());
        let may_differ = !both.contains(&None)
            && diff.basis != Basis::PartialLineage
            && matches!(self.overlay.facts(vertex).fate, None | Some(Fate::Changed));
        let as_before = |(place, node)| (place, diff.nodes.origin(node));
        let had: HashSet<_> = before.clone().map(|(place, node)| (place, Some(node))).collect();
        let has: HashSet<_> = after.clone().map(as_before).collect();
        let new = after.map(|reference| {
            let is_added = may_differ && !had.contains(&as_before(reference));
            (reference, Side::Result, if is_added { EdgeKind::Added } else { EdgeKind::Plain })
        });
        let old = before.filter_map(|reference @ (place, node)| match item.side {
            Side::Input => Some((reference, Side::Input, EdgeKind::Plain)),
            Side::Result => (may_differ && !has.contains(&(place, Some(node)))).then_some((
                reference,
                Side::Input,
                EdgeKind::Removed,
            )),
        });
        let located = new.chain(old).filter_map(|((place, node), side, kind)| {
            Some((place, self.overlay.vertex(diff, Entity::Node(node).on(side))?, kind))
        });
        located.collect()
    }
}
