//! Finds *twins*: nodes that describe the same thing in the source, as a node and its copy do.

use foldhash::{HashMap, HashSet};

use super::Repairer;
use crate::format::text::Numbering;
use crate::hashing::hash_all;
use crate::ir::{Context, Key, Kind, Md, MdId, Metadata, Module};

pub(crate) fn are_twins(meta: &Metadata, a: MdId, b: MdId) -> bool {
    meta.kind(a) == meta.kind(b) && plain_slots(meta, a).eq(plain_slots(meta, b))
}

/// A digest that twins share.
pub(crate) fn outline(meta: &Metadata, node: MdId) -> u64 {
    hash_all(meta.kind(node), plain_slots(meta, node).map(crate::hashing::hash))
}

/// The slots without the nodes that copying may have replaced, which are all but the file.
fn plain_slots(meta: &Metadata, node: MdId) -> impl Iterator<Item = Md> {
    let file = meta.get(node, Key::File);
    meta.slots(node)
        .iter()
        .map(move |&slot| if slot.as_node().is_some() && slot != file { Md::NULL } else { slot })
}

/// The nodes that are directly in each unit and local scope.
#[derive(Default)]
pub(super) struct Twins {
    /// By parent and outline. Nothing where several are alike, as the blocks of one macro are.
    by_outline: HashMap<(MdId, u64), Option<MdId>>,
    inside: HashMap<MdId, Vec<MdId>>,
    attached: HashSet<MdId>,
}

impl Repairer<'_> {
    /// Builds the table of twins. It reads the whole module, so no body may be taken out at the time.
    pub(super) fn find_twins(&mut self) {
        self.twins.get_or_insert_with(|| Twins::of(self.ctx, self.module));
    }
}

impl Twins {
    fn of(ctx: &Context, module: &Module) -> Self {
        let (meta, mut twins) = (&ctx.meta, Self::default());
        twins.attached.extend(module.functions.iter().filter_map(|&function| ctx.subprogram(function)));
        for &node in Numbering::of_nodes(ctx, module).nodes() {
            let Some(parent) = parent(meta, node) else { continue };
            let key = (parent, outline(meta, node));
            twins.by_outline.entry(key).and_modify(|only| *only = None).or_insert(Some(node));
            twins.inside.entry(parent).or_default().push(node);
        }
        twins
    }

    /// The only twin of `node` in the scope `other`. Two variables that are twins in one scope differ in
    /// their types, so it cannot be known which of them is meant.
    pub fn within(&self, meta: &Metadata, node: MdId, other: MdId) -> Option<MdId> {
        let outline = outline(meta, node);
        let find = |parent| *self.by_outline.get(&(parent, outline))?;
        let is_clear = meta.kind(node) != Kind::LocalVariable || find(parent(meta, node)?).is_some();
        find(other).filter(|&twin| is_clear && are_twins(meta, node, twin))
    }

    /// Whether it is a function's subprogram, and so has a reason to exist beside its twin.
    pub fn is_attached(&self, node: MdId) -> bool {
        self.attached.contains(&node)
    }

    pub fn inside(&self, parent: MdId) -> &[MdId] {
        self.inside.get(&parent).map_or(&[], Vec::as_slice)
    }
}

fn parent(meta: &Metadata, node: MdId) -> Option<MdId> {
    match meta.kind(node) {
        Kind::Subprogram => meta.child(node, Key::Unit),
        Kind::LocalVariable | Kind::Label | Kind::LexicalBlock | Kind::LexicalBlockFile => {
            meta.child(node, Key::Scope)
        }
        _ => None,
    }
}
