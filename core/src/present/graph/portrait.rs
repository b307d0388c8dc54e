//! The graph that a large module opens with when nothing is wrong: one function, with an example of each part
//! of its debug info.

use super::fold::Folded;
use super::{Family, Vertex};
use crate::analysis::diff::{Entity, Item, Side};
use crate::hashing::IndexSet;
use crate::ir::{Key, Kind, MdId};
use crate::present::{functions, names, source_names};

/// How many of the function's variables get a box.
const VARIABLES: usize = 2;

impl Folded<'_> {
    /// Shows the portrait, and says whether there was a function with debug info to show.
    pub(super) fn show_portrait(&mut self) -> bool {
        let (diff, overlay) = (self.diff, self.overlay);
        let Some(root) = functions::first_to_show(diff) else { return false };
        let (ctx, meta) = (&*diff.after.ctx, &diff.after.ctx.meta);
        let Some(function) = root.entity.as_global() else { return false };
        let Some((subprogram, body)) = ctx.subprogram(function).zip(ctx.globals[function].body()) else {
            return false;
        };
        [root].into_iter().chain(diff.twin(root)).for_each(|version| self.show_with_subprogram(version));

        let mut nodes: Vec<MdId> = meta.child(subprogram, Key::Unit).into_iter().collect();
        let variables = body.walk().filter_map(|inst| ctx.debug_use(body, inst)?.variable());
        let variables: IndexSet<MdId> = variables
            .filter(|&variable| source_names::subprogram_of(ctx, variable) == Some(subprogram))
            .collect();
        nodes.extend(variables.iter().take(VARIABLES));
        nodes.extend(variables.first().and_then(|&variable| meta.child(variable, Key::Type)));

        // Inlining is what is most worth seeing, the more so the plainer it is.
        let locations = body.walk().filter_map(|inst| body.insts[inst].location.as_node());
        let remoteness = |&location: &MdId| {
            let (scope, site) = (source_names::filed(ctx, location), meta.child(location, Key::InlinedAt));
            let is_nested = site.is_none_or(|site| meta.child(site, Key::InlinedAt).is_some());
            (
                meta.number(location, Key::Column) == 0,
                is_nested,
                !ctx.is_own(scope),
                meta.kind(scope) != Kind::Subprogram,
            )
        };
        if let Some(location) = locations.min_by_key(remoteness) {
            let site = meta.child(location, Key::InlinedAt);
            nodes.extend(
                [Some(location), site, site.and(source_names::subprogram_of(ctx, location))]
                    .into_iter()
                    .flatten(),
            );
            nodes.extend(site.and_then(|site| meta.child(site, Key::Scope)));
        }
        nodes.into_iter().for_each(|node| self.show_node(node));

        let vertex = |item: Item| overlay.vertex(diff, item);
        let is_its = |node: Vertex| {
            let facts = overlay.facts(node);
            Some(facts.owner) == vertex(root) && matches!(facts.family, Family::Location | Family::Variable)
        };
        self.group_by_kind(&names::key(diff, root), self.loose(is_its));
        let others = diff.after.module.functions.iter().filter(|&&other| diff.after.defines(other));
        let others = others.filter_map(|&other| vertex(Entity::Global(other).on(Side::Result)));
        let mut others: Vec<Vertex> = others.filter(|&other| !overlay.facts(other).is_aside).collect();
        others.sort_unstable();
        self.group("group:roots".into(), others);
        true
    }
}
