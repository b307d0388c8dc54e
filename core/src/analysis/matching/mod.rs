//! Finds the partners in two modules when there is no value map: first the globals, then their instructions,
//! then the nodes that these refer to. Hashes only propose partners. Fates come from comparing partners field
//! by field, so a poor match can overstate a difference but cannot hide one.

mod code;
pub(crate) mod content;
mod extraction;
mod globals;
mod inlining;
mod linking;
mod nodes;
mod partners;
mod positions;
pub(crate) mod references;
pub(crate) mod sequence;
mod signature;

pub(crate) use extraction::Extraction;
pub(crate) use globals::named_partners;
pub(crate) use inlining::{Inlining, Instance};
pub(crate) use linking::Linked;
pub(crate) use partners::{Code, Partners};
pub(crate) use positions::Positions;

use cranelift_entity::{EntitySet, SecondaryMap};

use crate::analysis::diff::{Entity, NamedId, SIDES, Version};
use crate::hashing::IndexMap;
use crate::ir::{GlobalId, MdId};
use extraction::Missing;
use signature::Signatures;

#[derive(Default)]
pub(crate) struct Matching {
    pub(crate) globals: Partners<GlobalId>,
    pub(crate) named: Partners<NamedId>,
    /// The partners of each function's instructions, keyed by its id in the result.
    pub(crate) code: SecondaryMap<GlobalId, Option<Code>>,
    /// Keyed by the new function.
    pub(crate) extractions: SecondaryMap<GlobalId, Option<Extraction>>,
    pub linked: Linked,
    /// Keyed by the caller in the result.
    pub inlinings: IndexMap<GlobalId, Inlining>,
    pub(crate) nodes: Partners<MdId>,
    /// The locations that inlining copied from a callee or a call.
    pub inlined_locations: EntitySet<MdId>,
}

impl Matching {
    pub(crate) fn of(before: &Version, after: &Version) -> Self {
        let sides = [Signatures::of(before), Signatures::of(after)];
        let linked = Linked::of(&sides);
        let mut matching = Self {
            globals: globals::partners(&sides, &linked.globals),
            linked,
            named: named_partners(before, after),
            ..Self::default()
        };
        matching.inlinings = inlining::inlinings([before, after], &matching.globals);
        let new_callees = extraction::new_callees(&sides[1], &matching.globals);
        for &function in &after.module.functions {
            let Some(source) = matching.globals.origin(function) else { continue };
            let Some(bodies) = before.ctx.globals[source].body().zip(after.ctx.globals[function].body())
            else {
                continue;
            };
            let mut moved_out = EntitySet::new();
            if let Some(callees) = new_callees.get(&function) {
                let mut missing = Missing::of(&sides, bodies.into());
                for (callee, body) in
                    callees.iter().filter_map(|&id| Some((id, after.ctx.globals[id].body()?)))
                {
                    let moved = missing.found_in(&sides[1], body);
                    moved_out.extend(moved.iter().map(|pair| pair.0));
                    matching.extractions[callee] =
                        (!moved.is_empty()).then_some(Extraction { source, moved });
                }
            }
            let inlined = matching.inlinings.get(&function).map(|inlining| &inlining.insts);
            matching.code[function] = Some(code::partners(&sides, bodies.into(), moved_out, inlined));
        }
        let copies = inlining::copied_locations(&sides, &matching.inlinings);
        matching.inlined_locations.extend(copies.iter().map(|copy| copy.1));
        matching.nodes = nodes::partners(&matching, &sides);
        copies.into_iter().for_each(|(original, copy)| matching.nodes.link(original, copy));
        matching
    }
}
