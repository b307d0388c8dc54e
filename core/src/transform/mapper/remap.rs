//! Mapping what instructions and globals hold: operands, attachments and atom groups.

use cranelift_entity::EntityRef;
use foldhash::HashMap;

use super::Mapper;
use crate::ir::{AttachKind, Attachment, Body, GlobalId, InstId, Key, Kind, Md, MdId, Metadata, Value};
use crate::transform::trace::{Step, Via};

/// The images of locals and blocks. One that is missing maps to itself: a cloned body keeps its ids, and a
/// cloned block is mapped under `RF_IgnoreMissingLocals`.
pub(crate) type Locals = HashMap<Value, Value>;

/// The new number of each atom group. Groups are counted apart for each call site.
pub(super) struct AtomGroups {
    next: u64,
    images: HashMap<(Md, Md), u64>,
}

impl AtomGroups {
    pub(crate) fn new(meta: &Metadata) -> Self {
        let locations = (0..meta.count()).map(MdId::new).filter(|&node| meta.kind(node) == Kind::Location);
        let highest = locations.map(|location| meta.number(location, Key::AtomGroup)).max();
        Self { next: highest.unwrap_or(0).wrapping_add(1), images: HashMap::default() }
    }

    fn key(meta: &Metadata, location: Md) -> Option<(Md, Md)> {
        let location = location.as_node()?;
        let group = meta.get(location, Key::AtomGroup);
        (!group.is_null()).then(|| (meta.get(location, Key::InlinedAt), group))
    }
}

impl Mapper<'_> {
    /// Maps `insts`, which are copies in `body` of the instructions `originals` of `function`.
    pub(crate) fn instructions(
        &mut self,
        function: GlobalId,
        body: &mut Body,
        insts: &[InstId],
        originals: &[InstId],
        locals: &Locals,
    ) {
        if let Some(atoms) = &mut self.atoms {
            let real = insts.iter().map(|&id| &body.insts[id]).filter(|inst| !inst.opcode.is_debug_record());
            for key in real.filter_map(|inst| AtomGroups::key(&self.ctx.meta, inst.location)) {
                atoms.images.entry(key).or_insert_with(|| {
                    let group = atoms.next;
                    atoms.next = group.wrapping_add(1);
                    group
                });
            }
        }
        for (&id, &inst) in insts.iter().zip(originals) {
            let via = Via::Operand { function, inst };
            let is_record = body.insts[id].opcode.is_debug_record();
            body.update_operands(id, |value| {
                match value.as_node().filter(|_| is_record).map(|node| self.ctx.meta.kind(node)) {
                    // Unlike an intrinsic, a record keeps its expressions and the node that stands for no value.
                    Some(Kind::Tuple | Kind::Expression) => value,
                    _ => self.value(value, locals, via),
                }
            });

            let via = |kind| Via::Attachment { global: function, inst: Some(inst), kind };
            let location = body.insts[id].location;
            body.insts[id].location = self.metadata(location, via(AttachKind::DBG));
            for attachment in body.attachments_mut(id) {
                attachment.node = self.node(attachment.node, via(attachment.kind));
            }
            if !is_record
                && let Some(image) = self.with_new_atom_group(location, body.insts[id].location, function)
            {
                body.insts[id].location = image.into();
            }
        }
    }

    #[inline]
    fn value(&mut self, value: Value, locals: &Locals, via: Via) -> Value {
        match value {
            Value::Const(constant) => Value::Const(self.constant(constant)),
            Value::Meta(md) => Value::Meta(self.metadata(md, via)),
            _ if locals.is_empty() => value,
            Value::Wrapped(local) => match locals.get(&Value::Local(local)) {
                Some(&Value::Local(image)) => Value::Wrapped(image),
                Some(&Value::Const(image)) => Value::Meta(image.into()),
                _ => value,
            },
            _ => locals.get(&value).copied().unwrap_or(value),
        }
    }

    /// LLVM looks the group up by the *mapped* call site, so a location whose call site was copied
    /// keeps its number.
    #[inline]
    fn with_new_atom_group(&mut self, original: Md, mapped: Md, function: GlobalId) -> Option<MdId> {
        let meta = &mut self.ctx.meta;
        let group = *self.atoms.as_ref()?.images.get(&AtomGroups::key(meta, mapped)?)?;
        let (location, group) = (original.as_node()?, meta.int(group.into()));
        let image = meta.intern(Kind::Location, &meta.slots_with(mapped.as_node()?, Key::AtomGroup, group));
        if self.lineage.renumbered[image].is_none() {
            self.lineage.renumbered[image] = location.into();
            self.trace.record(Step::Renumbered { location, image, function });
        }
        Some(image)
    }

    /// Gives `image` the images of the attachments of `global`.
    pub(crate) fn attachments(&mut self, global: GlobalId, image: GlobalId) {
        let mut attachments = self.ctx.globals[global].attachments.clone();
        for Attachment { kind, node } in &mut attachments {
            *node = self.node(*node, Via::Attachment { global, inst: None, kind: *kind });
        }
        self.ctx.globals[image].attachments = attachments;
    }
}
