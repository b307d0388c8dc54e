//! How each root's use of metadata differs between the sides: its attachments, and those of its instructions.

use super::locations::Expected;
use super::{Diff, Entity, Item, LostLine, NoSubprogram, Relation, SIDES, Side};
use crate::analysis::matching::content;
use crate::analysis::matching::references::{self, Zipper};
use crate::analysis::transformations::{Namer, Transformation};
use crate::analysis::variables::{LostVariable, Variables};
use crate::ir::{Body, GlobalId, InstId, MdId, Opcode, Value};

/// How a function, variable or named metadata differs in its use of metadata.
#[derive(Clone, Debug, PartialEq)]
pub struct RootChange {
    pub(crate) root: Item,
    pub(crate) renamed: bool,
    /// Whether its own attachments or members differ.
    pub(crate) holds_others: bool,
    /// Counts of instructions and debug records that have metadata.
    pub added: u32,
    pub removed: u32,
    pub changed: u32,
    /// How many of them are now in an extracted function.
    pub(crate) moved: u32,
    /// Instructions of the result that had a `!dbg` and have none.
    pub lost_locations: Vec<LostLine>,
    /// Instructions of the result that had a line and are now at line 0.
    pub(crate) zeroed_lines: Vec<LostLine>,
    /// New instructions without a `!dbg`.
    pub(crate) unlocated: Vec<InstId>,
    pub(crate) no_subprogram: Option<NoSubprogram>,
    pub(crate) transformations: Vec<Transformation>,
    pub lost_variables: Vec<LostVariable>,
    /// A variable of the result, and the declare that repeats an earlier one.
    pub(crate) second_declares: Vec<(MdId, InstId)>,
}

impl RootChange {
    pub(crate) fn none(root: Item) -> Self {
        let (lost_locations, lost_variables, second_declares) = Default::default();
        let (renamed, holds_others, added, removed, changed, moved) = Default::default();
        let (zeroed_lines, unlocated, no_subprogram, transformations) = Default::default();
        Self {
            root,
            zeroed_lines,
            unlocated,
            no_subprogram,
            transformations,
            renamed,
            holds_others,
            added,
            removed,
            changed,
            moved,
            lost_locations,
            lost_variables,
            second_declares,
        }
    }
}

impl Diff {
    /// The bodies of a function of the result and of its origin.
    pub(crate) fn bodies(&self, function: GlobalId) -> Option<[&Body; 2]> {
        let origin = self.globals.origin(function)?;
        Some([self.before.ctx.globals[origin].body()?, self.after.ctx.globals[function].body()?])
    }

    pub(crate) fn compare_usage(&mut self) {
        let (before, after) = (self.before.clone(), self.after.clone());
        let gone: Vec<_> = before
            .roots()
            .map(|root| root.on(Side::Input))
            .filter(|&root| self.partner(root).is_none())
            .collect();
        let mut variables = Variables::of(self);
        let mut changes = Vec::new();
        for root in after.roots().map(|root| root.on(Side::Result)).chain(gone) {
            let mut change = RootChange::none(root);
            let has_metadata = || !references::all(self.version(root.side), root.entity).is_empty();
            let mut differs = self.fate(root).is_some() && has_metadata();
            if let ([Some(old), Some(new)], None) = (self.both(root), self.fate(root)) {
                change.renamed = before.name(old) != after.name(new) && has_metadata();
                change.holds_others = self.compare(old, new) != Relation::Same;
                if let (Entity::Global(origin), Entity::Global(function)) = (old, new) {
                    self.compare_instructions([origin, function], &mut change);
                    variables.compare(self, function, &mut change);
                }
                differs = change != RootChange::none(root);
            }
            changes.push((differs, change));
        }
        variables.finish(self, changes.iter_mut().map(|(_, change)| change));
        let mut namer = Namer::new(self);
        let expected = Expected::of(self, namer.has_linked());
        for (differs, change) in &mut changes {
            *differs |= !change.lost_variables.is_empty();
            if *differs {
                change.transformations = namer.of(change);
            }
            if !namer.is_linked(change.root) {
                self.compare_locations(change, &expected);
            }
            *differs |= change.no_subprogram.is_some()
                || !(change.unlocated.is_empty() && change.zeroed_lines.is_empty());
        }
        self.roots = changes.into_iter().filter_map(|(differs, change)| differs.then_some(change)).collect();
    }

    fn compare_instructions(&mut self, functions: [GlobalId; 2], change: &mut RootChange) {
        let mut code = self.code[functions[1]].take().unwrap_or_default();
        let (left, right) = (&*self.before.ctx, &*self.after.ctx);
        let bodies = SIDES.map(|side| self.version(side).ctx.globals[functions[side as usize]].body());
        [change.removed, change.added] = SIDES.map(|side| {
            let Some(body) = bodies[side as usize] else { return 0 };
            body.walk().filter(|&inst| code.is_free(side, inst) && body.nodes(inst).next().is_some()).count()
                as u32
        });
        change.moved = code.moved_out.iter().count() as u32;
        if let [Some(before), Some(after)] = bodies {
            let mut zipper = Zipper::default();
            for (origin, inst) in after.walk().filter_map(|inst| Some((code.insts.origin(inst)?, inst))) {
                let places = zipper.zip(
                    references::of_instruction(left, before, origin),
                    references::of_instruction(right, after, inst),
                );
                let relation = places.map(|(_, old, new)| self.relation(old, new)).max();
                let mut operands =
                    content::operands(left, before, origin).zip(content::operands(right, after, inst));
                let keeps_values = operands.all(|operands| match operands {
                    (Value::Local(old), Value::Local(new)) | (Value::Wrapped(old), Value::Wrapped(new)) => {
                        code.insts.origin(new) == Some(old)
                    }
                    (Value::Meta(old), Value::Meta(new)) => self.keeps_unnamed_globals(old, new),
                    _ => true,
                });
                let keeps_code =
                    keeps_values && content::code(left, before, origin) == content::code(right, after, inst);
                let keeps_metadata = relation.is_none_or(|relation| relation == Relation::Same)
                    && (keeps_code || right.debug_use(after, inst).is_none());
                change.changed += u32::from(!keeps_metadata);
                if !(keeps_code && keeps_metadata) {
                    code.changed.insert(inst);
                }
                // A `phi` becomes no code, and passes replace one by another without a thought for its location.
                if !before.insts[origin].location.is_null()
                    && after.insts[inst].location.is_null()
                    && after.insts[inst].opcode != Opcode::Phi
                {
                    change.lost_locations.push(LostLine { inst, origin, excuse: None });
                }
            }
        }
        if bodies[1].is_some() {
            self.code[functions[1]] = Some(code);
        }
    }
}
