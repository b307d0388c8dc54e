//! The use lists of the locals in a body. The lists share one pool, and are newest first as in LLVM. An entry
//! is not removed when its user changes: it goes stale, and is unlinked when it is next met.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};

use super::{Body, InstId, Value};

/// One operand of one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Use {
    pub(crate) user: InstId,
    pub(crate) position: usize,
}

#[derive(Default)]
pub(crate) struct Uses {
    entries: PrimaryMap<EntryId, Entry>,
    locals: SecondaryMap<InstId, Local>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct EntryId(u32);
entity_impl!(EntryId);

#[derive(Clone, Copy)]
struct Entry {
    user: InstId,
    position: u32,
    /// The user's version when the entry was made.
    version: u32,
    next: PackedOption<EntryId>,
}

#[derive(Clone, Copy, Default)]
struct Local {
    /// The first entry of its real uses, and of those wrapped in metadata.
    first: [PackedOption<EntryId>; 2],
    real_count: u32,
    /// Goes up whenever its own operands change.
    version: u32,
}

const REAL: usize = 0;
const WRAPPED: usize = 1;

impl Uses {
    pub(crate) fn of(body: &Body) -> Self {
        let mut uses = Self::default();
        uses.locals.resize(body.insts.len());
        body.walk().for_each(|inst| uses.enter(body, inst));
        uses
    }

    /// Records the uses in an instruction's operands.
    pub(crate) fn enter(&mut self, body: &Body, user: InstId) {
        for (position, operand) in body.operands(user).iter().enumerate() {
            body.members(operand).iter().for_each(|&value| self.add(value, Use { user, position }));
        }
    }

    /// Forgets the operands of an instruction, which are about to change.
    pub(crate) fn leave(&mut self, body: &Body, user: InstId) {
        self.locals[user].version += 1;
        for operand in body.operands(user) {
            if let Value::Local(local) = *operand {
                self.locals[local].real_count = self.locals[local].real_count.saturating_sub(1);
            }
        }
    }

    /// Records one use.
    pub(crate) fn add(&mut self, value: Value, Use { user, position }: Use) {
        let (local, list) = match value {
            Value::Local(local) => (local, REAL),
            Value::Wrapped(local) => (local, WRAPPED),
            _ => return,
        };
        let (version, next) = (self.locals[user].version, self.locals[local].first[list]);
        let entry = self.entries.push(Entry { user, position: position as u32, version, next });
        self.locals[local].first[list] = entry.into();
        self.locals[local].real_count += u32::from(list == REAL);
    }

    /// Uses by metadata do not count.
    pub(crate) fn count(&self, local: InstId) -> usize {
        self.locals[local].real_count as usize
    }

    pub(crate) fn real(&mut self, local: InstId) -> Vec<Use> {
        self.list(local, REAL)
    }

    /// The uses by metadata, such as that of a `#dbg_value`.
    pub(crate) fn wrapped(&mut self, local: InstId) -> Vec<Use> {
        self.list(local, WRAPPED)
    }

    /// Forgets all uses of a local, which the caller then points elsewhere.
    pub(crate) fn clear(&mut self, local: InstId) {
        self.locals[local] = Local { version: self.locals[local].version, ..Local::default() };
    }

    fn list(&mut self, local: InstId, list: usize) -> Vec<Use> {
        let (mut found, mut previous) = (Vec::new(), None);
        let mut cursor = self.locals[local].first[list];
        while let Some(id) = cursor.expand() {
            let Entry { user, position, version, next } = self.entries[id];
            match previous {
                _ if version == self.locals[user].version => {
                    found.push(Use { user, position: position as usize });
                    previous = Some(id);
                }
                Some(previous) => self.entries[previous].next = next,
                None => self.locals[local].first[list] = next,
            }
            cursor = next;
        }
        found
    }
}
