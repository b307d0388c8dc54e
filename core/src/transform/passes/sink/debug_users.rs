//! What happens to the debug users of an instruction that sinks. Nearly every release from 7 to 18
//! changed this.

use foldhash::HashSet;

use super::Sinker;
use crate::ir::{BlockId, DebugKind, InstId};
use crate::transform::passes::replace::wrap;
use crate::transform::release::Fix;
use crate::transform::trace::{Action, Edit, Occasion};

impl Sinker<'_, '_> {
    /// Updates the debug users that stay behind, and returns those that are to follow `inst` in `target`.
    pub(super) fn split_debug_users(
        &mut self,
        inst: InstId,
        source: BlockId,
        target: BlockId,
    ) -> Vec<InstId> {
        let mut in_source = self.editor.debug_users(inst);
        in_source.retain(|&user| self.editor.block_of(user) == Some(source));
        let followers = if self.editor.has(Fix::SalvageWhenSinking) {
            self.copy_and_salvage(inst, in_source.clone(), target)
        } else if self.editor.has(Fix::SinkDebugUsers) {
            for &user in &in_source {
                self.editor.record(user, |editor| {
                    Edit::new(Action::RecordSunk(editor.local(inst))).under(Fix::SalvageWhenSinking)
                });
            }
            return in_source;
        } else {
            Vec::new()
        };
        let fix = Some(Fix::SinkDebugUsers).filter(|&fix| !self.editor.has(fix));
        for user in self.editor.debug_users(inst) {
            if self.editor.block_of(user) == Some(source) {
                self.editor.record(user, |editor| {
                    Edit::new(Action::RecordLeftBehind(editor.local(inst))).under(fix)
                });
            }
        }
        followers
    }

    /// `in_source` has the newest use first.
    fn copy_and_salvage(&mut self, inst: InstId, mut in_source: Vec<InstId>, target: BlockId) -> Vec<InstId> {
        if self.editor.has(Fix::SinkLastValueOnly) {
            in_source = self.last_of_each_variable(in_source);
        } else if !self.editor.has(Fix::SalvageAllSunkUsers) {
            in_source.reverse();
        }
        let mut copied = Vec::new();
        for user in in_source {
            match self.kind(user) {
                Some(DebugKind::Assign) => {}
                Some(DebugKind::Declare) if self.editor.has(Fix::KeepSingleDeclare) => {
                    self.leave_declare(user, inst)
                }
                _ => copied.push(user),
            }
        }
        let to_salvage = if self.editor.has(Fix::SalvageAllSunkUsers) && !copied.is_empty() {
            let spared = Some(target).filter(|_| self.editor.has(Fix::SpareTargetUsers));
            self.editor
                .debug_users(inst)
                .into_iter()
                .filter(|&user| self.editor.block_of(user) != spared)
                .collect()
        } else {
            copied.clone()
        };
        copied.retain(|_| self.salvager.has_budget(self.editor));
        let copies = copied.into_iter().map(|user| self.copy(user, inst)).collect();
        to_salvage.into_iter().for_each(|user| {
            self.salvager.salvage(self.editor, user, inst, Occasion::Sunk, Fix::SalvageWhenSinking)
        });
        copies
    }

    fn copy(&mut self, user: InstId, inst: InstId) -> InstId {
        let is_declare = self.kind(user) == Some(DebugKind::Declare);
        let fix = if is_declare { Fix::KeepSingleDeclare } else { Fix::SalvageWhenSinking };
        self.editor.record(user, |editor| {
            Edit::new(Action::RecordCopied { value: editor.local(inst), is_declare }).under(fix)
        });
        self.editor.duplicate(user)
    }

    /// A declare is neither copied nor moved. Some releases point the declare of a cast at the cast's
    /// operand.
    fn leave_declare(&mut self, declare: InstId, inst: InstId) {
        if self.editor.opcode(inst).is_cast() && !self.editor.has(Fix::SinkLastValueOnly) {
            let mut operands = self.editor.body.operands(declare).to_vec();
            operands[0] = wrap(self.editor.body.operands(inst)[0]);
            self.editor.set_operands(declare, &operands);
            self.editor.record(declare, |editor| {
                Edit::new(Action::DeclaredPastCast(editor.local(inst))).under(Fix::KeepSingleDeclare)
            });
        }
    }

    /// The last user for each variable, in the order of the block. Each fragment and each inlined copy counts
    /// as a variable of its own.
    fn last_of_each_variable(&self, mut users: Vec<InstId>) -> Vec<InstId> {
        let (ctx, body) = (&*self.editor.ctx, &self.editor.body);
        let mut seen = HashSet::default();
        users.sort_by_key(|&user| std::cmp::Reverse(self.blocks.rank(user)));
        users.retain(|&user| {
            let Some(debug_use) = ctx.debug_use(body, user) else { return false };
            debug_use.kind == DebugKind::Declare || seen.insert(ctx.piece(body, user, debug_use))
        });
        users.reverse();
        users
    }

    fn kind(&self, user: InstId) -> Option<DebugKind> {
        Some(self.editor.ctx.debug_use(&self.editor.body, user)?.kind)
    }
}
