//! `strip-debug`: LLVM's `StripDebugInfo`, which removes all debug info and leaves the code alone.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::Env;
use crate::ir::{AttachKind, Attachment, Body, Context, InstId, Kind, Md, MdId, Metadata, Module};
use crate::transform::trace::{Action, Edit};

pub(super) fn run(env: &mut Env, module: &mut Module) {
    let Env { ctx, trace, .. } = env;
    let is_debug_info = |name: &[u8]| name.starts_with(b"llvm.dbg.") || name == b"llvm.gcov";
    for named in module.named_metadata.extract_if(.., |named| is_debug_info(&ctx.syms[named.name])) {
        for node in named.nodes {
            trace.record(Edit::new(Action::NamedMetadataStripped(named.name)).about(node));
        }
    }
    for global in module.globals() {
        if let Some(subprogram) = ctx.subprogram(global) {
            trace.record(Edit::new(Action::FunctionStripped(global)).within(global).about(subprogram));
        }
        ctx.globals[global].attachments.retain(|attachment| attachment.kind != AttachKind::DBG);
        ctx.with_body(global, strip_body);
    }
}

fn strip_body(ctx: &mut Context, body: &mut Body) {
    let mut loops = LoopStripper::default();
    for block in body.layout.clone() {
        let mut insts: Vec<InstId> = std::mem::take(&mut body.blocks[block].insts);
        insts.retain(|&inst| ctx.debug_use(body, inst).is_none());
        for &inst in &insts {
            body.insts[inst].location = Md::NULL;
            let kept = body.attachments(inst).iter().filter_map(|&attachment| match attachment.kind {
                AttachKind::LOOP => {
                    Some(Attachment { node: loops.strip(&mut ctx.meta, attachment.node)?, ..attachment })
                }
                kind => (!is_debug_attachment(&ctx.meta, kind)).then_some(attachment),
            });
            let kept: Vec<Attachment> = kept.collect();
            body.set_attachments(inst, &kept);
        }
        body.blocks[block].insts = insts;
    }
}

/// The attachments of an instruction, other than its location, that are debug info.
pub(super) fn is_debug_attachment(meta: &Metadata, kind: AttachKind) -> bool {
    matches!(&meta.attach_kinds[kind], b"DIAssignID" | b"heapallocsite")
}

/// Takes the locations out of loop IDs, and out of the lists of properties nested in them.
#[derive(Default)]
struct LoopStripper {
    /// Nothing for a node that held only locations. One that is being worked on maps to itself.
    images: HashMap<MdId, Option<MdId>>,
}

impl LoopStripper {
    fn strip(&mut self, meta: &mut Metadata, root: MdId) -> Option<MdId> {
        let mut work = vec![(root, false)];
        while let Some((node, has_images)) = work.pop() {
            if has_images {
                let image = self.rebuild(meta, node);
                self.images.insert(node, image);
            } else if let Entry::Vacant(image) = self.images.entry(node) {
                image.insert((meta.kind(node) != Kind::Location).then_some(node));
                if meta.kind(node) == Kind::Tuple {
                    work.push((node, true));
                    work.extend(meta.children(node).map(|child| (child, false)));
                }
            }
        }
        self.images[&root]
    }

    fn rebuild(&self, meta: &mut Metadata, node: MdId) -> Option<MdId> {
        let image = |&slot: &Md| slot.as_node().map_or(Some(slot), |child| self.images[&child].map(Md::from));
        let slots: Vec<Md> = meta.slots(node).iter().filter_map(image).collect();
        if slots == meta.slots(node) {
            return Some(node);
        } else if slots.iter().all(|&slot| slot == node.into()) {
            return None;
        } else if !meta.is_distinct(node) {
            return Some(meta.intern(Kind::Tuple, &slots));
        }
        let copy = meta.new_distinct(Kind::Tuple, &slots);
        if slots[0] == node.into() {
            meta.set_slot(copy, 0, copy.into());
        }
        Some(copy)
    }
}
