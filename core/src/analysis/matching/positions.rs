//! Hashes of a location's source position that can be compared between two modules. They leave out what
//! passes change as a side effect: lexical blocks, discriminators, atom groups and the identity of call
//! sites.

use cranelift_entity::SecondaryMap;

use crate::hashing::hash;
use crate::ir::{Chains, Context, Enclosing, Key, MdId};

pub(crate) struct Positions<'a> {
    ctx: &'a Context,
    enclosing: Enclosing,
    calls: Chains<MdId>,
    known: SecondaryMap<MdId, Option<u64>>,
}

impl<'a> Positions<'a> {
    pub fn new(ctx: &'a Context) -> Self {
        Self { ctx, enclosing: Enclosing::default(), calls: Chains::default(), known: SecondaryMap::new() }
    }

    /// The subprogram whose source a location is in.
    pub fn owner(&mut self, location: MdId) -> Option<MdId> {
        self.enclosing.owner(&self.ctx.meta, location)
    }

    /// The location itself, or the call in its function through which it was inlined.
    pub fn outermost(&mut self, location: MdId) -> Option<MdId> {
        self.calls.end(location, |at| self.ctx.meta.child(at, Key::InlinedAt)).ok()
    }

    /// A hash of a subprogram's source name and linkage name.
    pub fn names(&self, subprogram: MdId) -> u64 {
        hash([Key::Name, Key::LinkageName].map(|key| &self.ctx.syms[self.ctx.meta.string(subprogram, key)]))
    }

    /// A hash that is the same for every inlined copy of a location.
    pub fn in_source(&mut self, location: MdId) -> u64 {
        let owner = self.owner(location).map(|owner| self.names(owner));
        hash((owner, self.line_and_column(location)))
    }

    /// A hash that includes the calls through which the location was inlined. It is the same in a clone of
    /// its function.
    pub fn in_function(&mut self, location: MdId) -> u64 {
        let (mut path, mut next) = (Vec::new(), Some(location));
        while let Some(at) = next.filter(|&at| self.known[at].is_none()) {
            // That ends the walk if the chain is a cycle.
            self.known[at] = Some(0);
            path.push(at);
            next = self.ctx.meta.child(at, Key::InlinedAt);
        }
        let mut outer = next.and_then(|at| self.known[at]);
        for at in path.into_iter().rev() {
            outer = Some(match outer {
                Some(site) => hash((self.in_source(at), site)),
                None => hash(self.line_and_column(at)),
            });
            self.known[at] = outer;
        }
        outer.unwrap_or_default()
    }

    fn line_and_column(&self, location: MdId) -> [u64; 2] {
        [Key::Line, Key::Column].map(|key| self.ctx.meta.number(location, key))
    }
}
