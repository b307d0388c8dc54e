//! Repairs debug info by applying [`Mend`]s. Any number of them take one walk over what they touch.

mod code;
mod mend;
mod merge;
mod nodes;
mod scopes;
mod twins;

pub(crate) use mend::{CallSite, Mend};
pub(crate) use twins::{are_twins, outline};

use std::rc::Rc;

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use foldhash::HashMap;

use crate::hashing::IndexMap;
use crate::ir::{AttachKind, Attachment, Context, Enclosing, GlobalId, Key, Kind, Md, MdId, Module, Sizes};
use code::Changes;
use twins::Twins;

/// A module under repair. Its context has the ids of the input's.
pub(crate) struct Repaired {
    pub ctx: Rc<Context>,
    pub module: Module,
    pub origins: Origins,
}

/// The node of the input that each new one was made from.
#[derive(Default)]
pub(crate) struct Origins(SecondaryMap<MdId, PackedOption<MdId>>);

impl Origins {
    /// The input's node that `node` was made from, or `node` itself if there is none.
    pub fn of(&self, node: MdId) -> MdId {
        self.0[node].expand().unwrap_or(node)
    }

    fn add(&mut self, node: MdId, model: MdId) {
        self.0[node] = self.of(model).into();
    }
}

impl Repaired {
    pub fn new(ctx: Context, module: Module) -> Self {
        Self { ctx: ctx.into(), module, origins: Origins::default() }
    }

    pub fn apply(&mut self, mends: impl IntoIterator<Item = Mend>) {
        let (ctx, module, origins) = (Rc::make_mut(&mut self.ctx), &mut self.module, &mut self.origins);
        let (twins, enclosing, sizes, moved, changes, retainers, replacements) = Default::default();
        let mut repairer = Repairer {
            ctx,
            module,
            origins,
            twins,
            enclosing,
            sizes,
            moved,
            changes,
            retainers,
            replacements,
        };
        mends.into_iter().for_each(|mend| repairer.start(mend));
        for (function, changes) in std::mem::take(&mut repairer.changes) {
            repairer.change_code(function, &changes);
        }
        // A subprogram is to retain the very nodes that its code now uses.
        repairer.twins = None;
        for subprogram in std::mem::take(&mut repairer.retainers) {
            repairer.own_retained_nodes(subprogram);
        }
        repairer.replace_everywhere();
    }
}

struct Repairer<'a> {
    ctx: &'a mut Context,
    module: &'a mut Module,
    origins: &'a mut Origins,
    /// Made when it is first needed.
    twins: Option<Twins>,
    enclosing: Enclosing,
    sizes: Sizes,
    /// The version of a local node in another subprogram.
    moved: HashMap<(MdId, MdId), MdId>,
    /// What is left for the walk over each function.
    changes: IndexMap<GlobalId, Changes>,
    /// The subprograms that are yet to get retained nodes of their own.
    retainers: Vec<MdId>,
    /// What is left for the walk over the whole module.
    replacements: IndexMap<MdId, MdId>,
}

impl Repairer<'_> {
    fn start(&mut self, mend: Mend) {
        match mend {
            Mend::Attach { function, subprogram } => self.attach(function, subprogram),
            Mend::CopySubprogram { function, unit } => self.copy_subprogram(function, unit),
            Mend::Define { subprogram, unit } => self.define(subprogram, unit),
            Mend::Rescope { function, from } => self.rescope(function, from),
            Mend::Inline { function, callee, site } => self.inline(function, callee, site),
            Mend::UpdateLoops { function } => self.update_loops(function),
            Mend::Locate { function, inst } => self.locate(function, inst),
            Mend::MoveVariable { function, record } => self.move_variable(function, record),
            Mend::MoveRecord { function, record, site } => self.move_record(function, record, site),
            Mend::OwnRetainedNodes { subprogram } => self.retainers.push(subprogram),
            Mend::Merge { copy, original } => self.merge(copy, original),
            Mend::RenewAssignId { function, id, to } => self.renew_assign_id(function, id, to),
            Mend::Renumber { variable, argument } => self.renumber(variable, argument),
            Mend::DropFragment { function, record } => self.drop_fragment(function, record),
            Mend::DropGlobalFragment { expression } => self.drop_global_fragment(expression),
            Mend::Widen { variable, bits } => self.widen(variable, bits),
            Mend::Declare { subprogram } => self.declare(subprogram),
            Mend::Resolve { node } => self.resolve(node),
            Mend::ListUnit { unit } => self.units().push(unit),
            Mend::RemoveUnitList => self.remove_unit_list(),
            Mend::SetVersion => self.set_version(),
        }
    }

    fn copy_subprogram(&mut self, function: GlobalId, unit: Option<MdId>) {
        let Some(old) = self.ctx.subprogram(function) else { return };
        let copy = self.ctx.meta.copy_as_distinct(old);
        self.origins.add(copy, old);
        unit.into_iter().for_each(|unit| self.define(copy, unit));
        self.attach(function, Some(copy));
        self.rescope(function, old);
        self.retainers.push(copy);
    }

    fn attach(&mut self, function: GlobalId, subprogram: Option<MdId>) {
        let attachments = &mut self.ctx.globals[function].attachments;
        attachments.retain(|attachment| attachment.kind != AttachKind::DBG);
        attachments.splice(..0, subprogram.map(|node| Attachment { kind: AttachKind::DBG, node }));
    }

    /// A node like `model` with different slots. It is distinct if the model is.
    fn like(&mut self, model: MdId, slots: &[Md]) -> MdId {
        let (count, meta) = (self.ctx.meta.count(), &mut self.ctx.meta);
        let node = match meta.is_distinct(model) {
            true => meta.new_distinct(meta.kind(model), slots),
            false => meta.intern(meta.kind(model), slots),
        };
        if meta.count() > count {
            self.origins.add(node, model);
        }
        node
    }

    /// A node like `model` with one field changed.
    fn with(&mut self, model: MdId, key: Key, value: impl Into<Md>) -> MdId {
        self.like(model, &self.ctx.meta.slots_with(model, key, value.into()))
    }

    /// Changes a field for all users of a node.
    fn change(&mut self, node: MdId, key: Key, value: Md) {
        if self.ctx.meta.is_distinct(node) {
            self.ctx.meta.set(node, key, value);
        } else {
            let changed = self.with(node, key, value);
            self.replacements.insert(node, changed);
        }
    }
}

/// The slots of a node of `kind`, with those of the fields that it has replaced.
fn filled(kind: Kind, slots: &[Md], fields: &[(Key, Md)]) -> Vec<Md> {
    let mut slots = slots.to_vec();
    for &(key, value) in fields {
        kind.slot(key).into_iter().for_each(|slot| slots[slot] = value);
    }
    slots
}
