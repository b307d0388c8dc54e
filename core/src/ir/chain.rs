//! Follows links, such as a block's scope, to their end. Chains can be long and can be cycles, so
//! each answer is remembered and every link is followed once.

use cranelift_entity::{EntityRef, SecondaryMap};

/// The chains of one kind of link.
#[derive(Clone)]
pub(crate) struct Chains<Id: EntityRef> {
    ends: SecondaryMap<Id, Option<Result<Id, Cycle<Id>>>>,
    path: Vec<Id>,
}

/// The error for a chain that is a cycle. It names one member of the cycle, always the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cycle<Id>(pub Id);

impl<Id: EntityRef> Default for Chains<Id> {
    fn default() -> Self {
        Self { ends: SecondaryMap::new(), path: Vec::new() }
    }
}

impl<Id: EntityRef> Chains<Id> {
    /// Follows `link` from `start` to the end of the chain. Every call must pass the same `link`.
    pub(crate) fn end(&mut self, start: Id, link: impl Fn(Id) -> Option<Id>) -> Result<Id, Cycle<Id>> {
        let mut at = start;
        let end = loop {
            let Some(next) = link(at) else { break Ok(at) };
            if let Some(known) = self.ends[at] {
                break known;
            }
            self.ends[at] = Some(Err(Cycle(at)));
            self.path.push(at);
            at = next;
        };
        for passed in self.path.drain(..) {
            self.ends[passed] = Some(end);
        }
        end
    }
}
