//! Finding partners with no value map to go by: first the globals, then their instructions, then
//! the nodes that these hold. Hashes only propose partners. Fates come from comparing partners
//! field by field, so a poor match can overstate a difference but cannot hide one.

mod code;
pub mod content;
mod globals;
mod nodes;
mod partners;
pub mod references;
pub mod sequence;
mod signature;

pub use globals::named_partners;
pub use partners::{Code, Partners};

use cranelift_entity::{EntitySet, SecondaryMap};

use crate::analysis::diff::{Entity, NamedId, SIDES, Version};
use crate::ir::{GlobalId, MdId};
use signature::Signatures;

#[derive(Default)]
pub struct Matching {
    pub globals: Partners<GlobalId>,
    pub named: Partners<NamedId>,
    /// By the function's id in the result.
    pub code: SecondaryMap<GlobalId, Option<Code>>,
    pub nodes: Partners<MdId>,
    /// The extra versions of nodes that cloned functions hold.
    pub of_cloned_functions: EntitySet<MdId>,
}

impl Matching {
    pub fn of(before: &Version, after: &Version) -> Self {
        let sides = [Signatures::of(before), Signatures::of(after)];
        let mut matching = Self {
            globals: globals::partners(&sides),
            named: named_partners(before, after),
            ..Self::default()
        };
        for &function in after.module.functions.iter().filter(|&&function| after.defines(function)) {
            let origin =
                matching.globals.origin(function).and_then(|origin| before.ctx.globals[origin].body());
            if let Some(bodies) = origin.zip(after.ctx.globals[function].body()) {
                matching.code[function] = Some(code::partners(&sides, bodies.into()));
            }
        }
        (matching.nodes, matching.of_cloned_functions) = nodes::partners(&matching, &sides);
        matching
    }
}
