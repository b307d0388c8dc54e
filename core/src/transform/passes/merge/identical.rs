//! Merges equal functions. One keeps its body; the calls of the others go to it, and they are deleted or
//! become aliases or thunks.

use cranelift_entity::EntitySet;

use super::outline::Outline;
use super::{Merger, attachments, groups, locations};
use crate::ir::{Context, Definition, GlobalId, Linkage, Module, UnnamedAddr, Value};
use crate::transform::passes::replace::drop_from_metadata;

impl Merger<'_, '_> {
    /// Gives the functions that lost their bodies.
    pub(super) fn fold_identical(
        &mut self,
        module: &mut Module,
        outlines: &[Outline],
    ) -> EntitySet<GlobalId> {
        let (mut folded, mut deleted, mut replacements) = (EntitySet::new(), EntitySet::new(), Vec::new());
        for mut class in groups::identical(outlines) {
            // A class without such a member is left to be merged like similar functions.
            let Some(keeper) = class.iter().position(|member| self.can_stand_in(member.function)) else {
                continue;
            };
            class[..=keeper].rotate_right(1);
            let keeper = class[0].function;
            self.env.ctx.with_body(keeper, |ctx, body| {
                (0..class[0].insts.len())
                    .for_each(|position| attachments::keep_common(ctx, body, &class, position));
            });
            for member in &class[1..] {
                self.note_loss(member.function, keeper);
                replacements.push((member.function, keeper, self.redirect_calls(member.function, keeper)));
            }
        }
        for (function, keeper, is_uncalled) in replacements {
            folded.insert(function);
            let ctx = &mut *self.env.ctx;
            let (properties, target) = (ctx.globals[function].properties, &ctx.globals[keeper]);
            let can_alias = is_uncalled
                && properties.unnamed_addr == Some(UnnamedAddr::Global)
                && properties.comdat.is_empty()
                && target.properties.comdat.is_empty()
                && (target.properties.linkage == Linkage::External || target.properties.linkage.is_local());
            let is_unused = is_uncalled && !self.references.address_taken.contains(function);
            if is_unused && properties.linkage.is_local() && properties.comdat.is_empty() {
                deleted.insert(function);
            } else if can_alias && self.options.global_aliases {
                make_alias(ctx, function, keeper);
                module.aliases.push(function);
            } else {
                self.make_thunk(function, keeper, None);
            }
        }
        module.functions.retain(|&function| {
            !deleted.contains(function) && self.env.ctx.globals[function].function().is_some()
        });
        drop_from_metadata(self.env, module, &deleted);
        folded
    }

    /// Whether calling it from anywhere in the module is sure to run this body.
    fn can_stand_in(&self, function: GlobalId) -> bool {
        let properties = self.env.ctx.globals[function].properties;
        let may_be_discarded = properties.linkage.is_local() && !properties.comdat.is_empty();
        !may_be_discarded && !self.interposition.applies_to(self.env.ctx, function)
    }

    /// Redirects the calls of `function` to `keeper`, and says whether it could. The two must have exactly
    /// the same type.
    fn redirect_calls(&mut self, function: GlobalId, keeper: GlobalId) -> bool {
        let ctx = &mut *self.env.ctx;
        if ctx.globals[function].value_type != ctx.globals[keeper].value_type {
            return false;
        }
        for &(caller, call) in &self.references.calls[function] {
            let scope = ctx.subprogram(caller).filter(|_| ctx.subprogram(keeper).is_some());
            ctx.with_body(caller, |ctx, body| {
                if let Some(callee) = body.operands_mut(call).last_mut() {
                    *callee = Value::Const(ctx.globals[keeper].address);
                }
                body.insts[call].location =
                    locations::or_line_zero(&mut ctx.meta, body.insts[call].location, scope);
            });
        }
        true
    }
}

fn make_alias(ctx: &mut Context, function: GlobalId, target: GlobalId) {
    let (address, align) = (ctx.globals[target].address, ctx.globals[function].properties.align);
    if align.bytes() > ctx.globals[target].properties.align.bytes() {
        ctx.globals[target].properties.align = align;
    }
    let alias = &mut ctx.globals[function];
    alias.definition = Definition::Alias(address);
    alias.attachments.clear();
    (alias.properties.section, alias.properties.align) = Default::default();
}
