//! Merges similar functions. The first of a group, its *leader*, is cloned to `NAME__merged`, and all of them
//! become thunks.

use foldhash::HashMap;

use super::Merger;
use super::candidates::SUFFIX;
use super::outline::Outline;
use super::weave::weave;
use crate::ir::{AttachKind, AttrKind, GlobalId, Linkage, Properties, TypeId};
use crate::transform::clone::{Cloner, Mode};
use crate::transform::release::Fix;
use crate::transform::trace::{Action, Edit};

impl Merger<'_, '_> {
    /// Makes thunks of the groups, and gives the function that each group calls, by its leader.
    pub(super) fn merge_groups(&mut self, groups: &[Vec<&Outline>]) -> HashMap<GlobalId, GlobalId> {
        let clones = self.clone_leaders(groups);
        for group in groups {
            let (leader, merged) = (group[0].function, clones[&group[0].function]);
            self.adapt_header(leader, merged);

            group[1..].iter().for_each(|partner| self.note_loss(partner.function, merged));
            self.env.edit(merged, |editor| weave(editor, &mut self.layout, group));
            for (selector, member) in group.iter().enumerate() {
                self.make_thunk(member.function, merged, Some(selector));
            }
        }
        clones
    }

    fn clone_leaders(&mut self, groups: &[Vec<&Outline>]) -> HashMap<GlobalId, GlobalId> {
        let mode = Mode::ExtractingFunctions.under(self.env.behaviour);
        let mut cloner = Cloner::new(self.env.ctx, self.env.behaviour, self.env.trace);
        let mut clones = HashMap::default();
        for leader in groups.iter().map(|group| group[0].function) {
            let ctx = cloner.context();
            let name = ctx.syms.with_suffix(ctx.globals[leader].name, SUFFIX);
            let name = ctx.syms.first_unused(name, ".", |name| self.names.contains(&name));
            self.names.insert(name);
            clones.insert(leader, cloner.copy_function(leader, name, mode, &[]));
        }
        clones
    }

    /// Makes the clone internal, and adds the selector to its type.
    fn adapt_header(&mut self, leader: GlobalId, merged: GlobalId) {
        let ctx = &mut *self.env.ctx;
        if let Some(signature) = ctx.types.signature(ctx.globals[merged].value_type) {
            let params = [&ctx.types.lists[signature.params], &[TypeId::I32]].concat();
            let ty = ctx.types.function(signature.result, &params, false);
            (ctx.globals[merged].value_type, ctx.globals[merged].address_type) =
                (ty, ctx.address_type_like(merged, ty));
        }
        let Properties { section, partition, align, .. } = ctx.globals[merged].properties;
        ctx.globals[merged].properties =
            Properties { linkage: Linkage::Internal, section, partition, align, ..Properties::default() };
        ctx.globals[merged].attachments.retain(|attachment| attachment.kind == AttachKind::DBG);
        // One member may call another, and then the merged function calls itself.
        let attrs =
            ctx.globals[merged].function().map(|function| function.header.attrs.function).unwrap_or_default();
        let attrs = ctx.attrs_without(attrs, &[AttrKind::NoRecurse]);
        ctx.globals[merged]
            .function_mut()
            .into_iter()
            .for_each(|function| function.header.attrs.function = attrs);

        if let Some(subprogram) = ctx.subprogram(leader) {
            let keeps_subprogram = ctx.subprogram(merged) == Some(subprogram);
            let edit = Edit::new(Action::BodyMoved { from: leader, to: merged, keeps_subprogram });
            self.env.trace.record(edit.within(leader).about(subprogram).under(Fix::ExtractingFunctions));
        }
    }
}
