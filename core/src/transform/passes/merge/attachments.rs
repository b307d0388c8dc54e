//! Merges the attachments of instructions that become one.

use super::outline::Outline;
use crate::ir::{AttachKind, Attachment, Body, Context, Kind, Md, MdId};
use crate::transform::passes::strip::is_debug_attachment;

/// The merged instruction keeps only the attachments that all its sharers had. `body` is that of the first,
/// or a clone of it.
pub(super) fn keep_common(ctx: &Context, body: &mut Body, sharers: &[&Outline], position: usize) {
    let inst = sharers[0].insts[position];
    let hints = |node: MdId| {
        let is_hint = move |slot: &&Md| {
            slot.as_node().is_none_or(|child| child != node && ctx.meta.kind(child) != Kind::Location)
        };
        ctx.meta.slots(node).iter().filter(is_hint)
    };
    let agree = |ours: &Attachment, theirs: &Attachment| {
        ours == theirs
            || ([ours.kind, theirs.kind] == [AttachKind::LOOP; 2] && hints(ours.node).eq(hints(theirs.node)))
    };
    let is_common = |ours: &&Attachment| {
        let shares = |other: &&Outline| {
            let theirs = ctx.globals[other.function]
                .body()
                .map_or(&[][..], |body| body.attachments(other.insts[position]));
            theirs.iter().any(|theirs| agree(ours, theirs))
        };
        is_debug_attachment(&ctx.meta, ours.kind) || sharers[1..].iter().all(shares)
    };
    let kept: Vec<Attachment> = body.attachments(inst).iter().filter(is_common).copied().collect();
    body.set_attachments(inst, &kept);
}
