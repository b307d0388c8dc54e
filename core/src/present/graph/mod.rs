//! One graph of both sides, folded until it is small enough to read. The [`Overlay`] is built once; each
//! query then [chooses](fold) what gets a box, and [draws](draw) the edges between the boxes.

mod draw;
mod fold;
mod portrait;
mod story;

use cranelift_entity::EntityRef;

use crate::analysis::diff::{Diff, Entity, Fate, Item, SIDES, Side};
use crate::analysis::matching::{content, references};

use crate::analysis::Analysis;
use crate::hashing::{IndexMap, IndexSet};
use crate::ir::{Key, Kind};
use crate::present::data::{Graph, GraphQuery};
use crate::present::wording::kind_name;
use crate::present::{functions, names};

/// An index into the overlay, whose vertices are in the order of a breadth-first walk from the roots.
type Vertex = u32;

/// Every root and node of both sides. Two partners share one vertex.
pub(crate) struct Overlay {
    items: Vec<Item>,
    /// For the nodes, globals and named metadata of each side, by index: one more than the vertex.
    places: [[Vec<u32>; 3]; 2],
    facts: Vec<Facts>,
    /// What vertex `n` refers to lies in `targets` between entries `n` and `n + 1`.
    starts: Vec<u32>,
    targets: Vec<Vertex>,
    /// Whether there is a node of each kind.
    kinds: [bool; Kind::ALL.len()],
}

#[derive(Clone, Copy)]
struct Facts {
    /// The vertex before it on a shortest path from a root, and that root.
    parent: Option<Vertex>,
    owner: Vertex,
    fate: Option<Fate>,
    family: Family,
    /// A tuple that only holds the list of a field. It is drawn as edges.
    is_list: bool,
    /// It is outside the focus, or was not part of a partial clone. It is drawn only on request.
    is_aside: bool,
}

/// The kinds that share a box in an overview, in the order in which they refer to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Family {
    Root,
    Tuple,
    AssignId,
    Location,
    Variable,
    Label,
    Block,
    Subprogram,
    Unit,
    Global,
    Import,
    Type,
    Other,
}

impl Family {
    fn of(kind: Option<Kind>) -> Self {
        use Kind::*;
        match kind {
            None => Self::Root,
            Some(Tuple) => Self::Tuple,
            Some(AssignId) => Self::AssignId,
            Some(Location) => Self::Location,
            Some(LocalVariable) => Self::Variable,
            Some(Label) => Self::Label,
            Some(LexicalBlock | LexicalBlockFile) => Self::Block,
            Some(Subprogram) => Self::Subprogram,
            Some(CompileUnit) => Self::Unit,
            Some(GlobalVariable | GlobalVariableExpression) => Self::Global,
            Some(ImportedEntity) => Self::Import,
            Some(kind) if (BasicType..=TemplateValueParameter).contains(&kind) => Self::Type,
            Some(_) => Self::Other,
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Root => "more root",
            Self::Tuple => "Tuple",
            Self::AssignId => "AssignID",
            Self::Location => "Location",
            Self::Variable => "LocalVariable",
            Self::Label => "Label",
            Self::Block => "LexicalBlock",
            Self::Subprogram => "Subprogram",
            Self::Unit => "CompileUnit",
            Self::Global => "Global",
            Self::Import => "Import",
            Self::Type => "Type",
            Self::Other => "other node",
        }
    }
}

/// Something that a finding blames.
#[derive(Clone, Copy)]
struct Blamed {
    vertex: Vertex,
    /// The root in which the finding arose, if that is known.
    holder: Option<Vertex>,
}

impl Overlay {
    pub(crate) fn new(diff: &Diff) -> Self {
        let (items, places, facts, targets) = Default::default();
        let mut overlay = Self { items, places, facts, starts: vec![0], targets, kinds: [false; _] };
        let roots = SIDES
            .into_iter()
            .rev()
            .flat_map(|side| diff.version(side).roots().map(move |root| root.on(side)));
        let mut roots: Vec<Item> = roots.filter(|&root| diff.canonical(root) == root).collect();
        // A node belongs to the first root that leads to it, so those that matter most go first.
        roots.sort_by_cached_key(|&root| (is_aside(diff, root), !is_own(diff, root)));
        for roots in roots.chunk_by(|&one, &next| is_aside(diff, one) == is_aside(diff, next)) {
            roots.iter().for_each(|&root| _ = overlay.enter(diff, root, None));
            overlay.walk(diff);
        }
        overlay
    }

    /// Adds everything that is reachable from the vertices whose targets are not yet known.
    fn walk(&mut self, diff: &Diff) {
        let has_removed = diff.before.nodes().any(|node| diff.nodes.image(node).is_none());
        let mut nodes = Vec::new();
        while let Some(&item) = self.items.get(self.starts.len() - 1) {
            let vertex = self.starts.len() as Vertex - 1;
            for (side, entity) in SIDES.into_iter().zip(diff.both(item)).rev() {
                let (version, is_own) = (diff.version(side), side == item.side);
                match entity.filter(|_| is_own || has_removed) {
                    Some(Entity::Node(node)) => nodes.extend(version.ctx.meta.children(node)),
                    Some(root) => {
                        nodes.extend(references::all(version, root).into_iter().map(|(_, node)| node))
                    }
                    None => {}
                }
                nodes.dedup();
                for node in nodes.drain(..).filter(|&node| !content::is_value(&version.ctx, node)) {
                    let target = diff.canonical(Entity::Node(node).on(side));
                    if is_own || target.side == Side::Input {
                        let target = self.enter(diff, target, Some(vertex));
                        self.targets.push(target);
                    }
                }
            }
            self.starts.push(self.targets.len() as u32);
        }
    }

    fn enter(&mut self, diff: &Diff, item: Item, parent: Option<Vertex>) -> Vertex {
        let (table, index) = place(item.entity);
        let places = &mut self.places[item.side as usize][table];
        places.resize(places.len().max(index + 1), 0);
        let is_new = places[index] == 0;
        if is_new {
            self.items.push(item);
            places[index] = self.items.len() as u32;
        }
        let vertex = places[index] - 1;
        if is_new {
            let (kind, fate) = (diff.kind(item), diff.fate(item));
            let above = parent.map(|parent| self.facts(parent));
            let is_list = kind == Some(Kind::Tuple)
                && !is_distinct(diff, item)
                && fate != Some(Fate::Changed)
                && above.is_some_and(|above| above.family > Family::Tuple);
            let owner = above.map_or(vertex, |above| above.owner);
            self.facts.push(Facts {
                parent,
                owner,
                fate,
                family: Family::of(kind),
                is_list,
                is_aside: is_aside(diff, item),
            });
            kind.inspect(|&kind| self.kinds[kind as usize] = true);
        }
        vertex
    }

    pub(crate) fn graph(&self, analysis: &Analysis, query: &GraphQuery) -> Graph {
        let diff = &analysis.diff;
        let (matches, culprits) = (self.matches(diff, query), self.culprits(analysis));
        let folded = fold::fold(analysis, self, query, matches.as_deref(), &culprits);
        let blamed: Vec<Vertex> = culprits.iter().map(|culprit| culprit.vertex).collect();
        let step = |item: Item| item.entity.as_node().map_or(0, |node| analysis.history.settled_after(node));
        let mut graph = folded.draw(matches.as_deref().unwrap_or_default(), &blamed, &step);
        graph.matches = matches.map(|matches| matches.len() as u32);
        graph.kinds = Kind::ALL
            .iter()
            .filter(|&&kind| self.kinds[kind as usize])
            .map(|&kind| kind_name(kind).into())
            .collect();
        graph.kinds.sort();
        graph
    }

    /// The most important first: a few of each finding, and then the rest.
    fn culprits(&self, Analysis { diff, findings, .. }: &Analysis) -> Vec<Blamed> {
        const FEW: usize = 2;
        let mut ranked = Vec::new();
        for finding in findings {
            let holder = finding.evidence.holder.and_then(|holder| self.vertex(diff, holder));
            let vertices = finding.subjects.iter().filter_map(|&item| self.vertex(diff, item));
            ranked
                .extend(vertices.enumerate().map(|(rank, vertex)| (rank >= FEW, Blamed { vertex, holder })));
        }
        ranked.sort_by_key(|&(is_late, _)| is_late);
        ranked.into_iter().map(|(_, culprit)| culprit).collect()
    }

    /// The path from a culprit's parent up to its holder, or up to any root if the holder does not reach it.
    fn way_to(&self, Blamed { vertex, holder }: Blamed) -> Vec<Vertex> {
        let mut parents: IndexMap<Vertex, Option<Vertex>> =
            holder.map(|holder| (holder, None)).into_iter().collect();
        let mut visited = 0;
        while let Some((&from, _)) = parents.get_index(visited).filter(|_| !parents.contains_key(&vertex)) {
            self.targets(from).iter().for_each(|&target| _ = parents.entry(target).or_insert(Some(from)));
            visited += 1;
        }
        match parents.get(&vertex) {
            Some(&parent) => std::iter::successors(parent, |above| parents[above]).collect(),
            None => self.ancestors(vertex).collect(),
        }
    }

    /// What the query's search and filters accept, if it has any.
    fn matches(&self, diff: &Diff, query: &GraphQuery) -> Option<Vec<Vertex>> {
        let search = query.search.trim().to_lowercase();
        if search.is_empty() && query.kind.is_none() && query.fate.is_none() {
            return None;
        }
        let number = search.strip_prefix('!').unwrap_or(&search).parse::<u32>().ok();
        let is_found = |item: Item| {
            let version = diff.version(item.side);
            match (item.entity, number) {
                (Entity::Node(node), Some(_)) => version.number(node) == number,
                (Entity::Node(node), None) => {
                    [Key::Name, Key::LinkageName, Key::Filename].iter().any(|&key| {
                        let name = version.ctx.meta.string(node, key);
                        !name.is_empty() && version.ctx.syms.text(name).to_lowercase().contains(&search)
                    })
                }
                (_, Some(_)) => false,
                (_, None) => [names::label, names::readable]
                    .iter()
                    .any(|name| name(diff, item).to_lowercase().contains(&search)),
            }
        };
        let accepts = |&vertex: &Vertex| {
            let item = self.item(vertex);
            let mut sides =
                SIDES.into_iter().zip(diff.both(item)).filter_map(|(side, entity)| Some(entity?.on(side)));
            query
                .fate
                .is_none_or(|fate| self.facts(vertex).fate == Some(fate) && item.entity.as_node().is_some())
                && query.kind.as_deref().is_none_or(|kind| diff.kind(item).map(kind_name) == Some(kind))
                && (search.is_empty() || sides.any(is_found))
        };
        Some(self.vertices().filter(|&vertex| !self.facts(vertex).is_aside).filter(accepts).collect())
    }

    fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.items.len() as Vertex
    }

    fn vertex(&self, diff: &Diff, item: Item) -> Option<Vertex> {
        let Item { side, entity } = diff.canonical(item);
        let (table, index) = place(entity);
        self.places[side as usize][table].get(index)?.checked_sub(1)
    }

    fn item(&self, vertex: Vertex) -> Item {
        self.items[vertex as usize]
    }

    fn facts(&self, vertex: Vertex) -> Facts {
        self.facts[vertex as usize]
    }

    /// From its parent up to its root.
    fn ancestors(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        std::iter::successors(self.facts(vertex).parent, |&above| self.facts(above).parent)
    }

    fn targets(&self, vertex: Vertex) -> &[Vertex] {
        &self.targets[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }

    /// What it refers to, through lists, each once.
    fn successors(&self, vertex: Vertex) -> IndexSet<Vertex> {
        let through =
            self.targets(vertex).iter().flat_map(|target: &Vertex| match self.facts(*target).is_list {
                true => self.targets(*target),
                false => std::slice::from_ref(target),
            });
        let is_left_behind =
            |target: Vertex| self.item(target).side == Side::Input && self.facts(target).fate.is_none();
        through.copied().filter(|&target| is_left_behind(vertex) || !is_left_behind(target)).collect()
    }
}

fn is_aside(diff: &Diff, item: Item) -> bool {
    !diff.covers(item) || item.side == Side::Input && diff.fate(item).is_none()
}

fn is_own(diff: &Diff, root: Item) -> bool {
    root.entity.as_global().is_none_or(|global| functions::is_own(&diff.version(root.side).ctx, global))
}

fn is_distinct(diff: &Diff, item: Item) -> bool {
    item.entity.as_node().is_some_and(|node| diff.version(item.side).ctx.meta.is_distinct(node))
}

fn place(entity: Entity) -> (usize, usize) {
    match entity {
        Entity::Node(node) => (0, node.index()),
        Entity::Global(global) => (1, global.index()),
        Entity::Named(named) => (2, named.index()),
    }
}
