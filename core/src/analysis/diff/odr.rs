//! Handles two modules of which only one has been through ODR type uniquing. `opt` and `llvm-link` make every
//! type with an identifier one distinct node as they load a module, and no pass should be blamed for that.

use std::rc::Rc;

use super::{SIDES, Side, Version};
use crate::format::text::{self, ParseOptions};
use crate::hashing::{IndexMap, grouped};
use crate::ir::{Context, Key, MdId};

impl Version {
    /// Parses the module that has not been uniqued a second time, with uniquing on.
    pub(crate) fn uniqued_alike(
        mut versions: [Rc<Self>; 2],
        texts: [&[u8]; 2],
        options: ParseOptions,
    ) -> [Rc<Self>; 2] {
        let Some(side) = side_to_unique(&versions) else { return versions };
        let mut ctx = Context::default();
        if let Ok(parsed) = text::parse(&mut ctx, texts[side as usize], ParseOptions { odr: true, ..options })
        {
            // Both sides are to be verified by the same rules.
            ctx.odr_types = options.odr;
            let mut version = Self::parsed(ctx.into(), parsed);
            Rc::get_mut(&mut version).into_iter().for_each(|version| version.is_uniqued_to_match = true);
            versions[side as usize] = version;
        }
        versions
    }

    fn types_by_identifier(&self) -> IndexMap<&[u8], Vec<MdId>> {
        let identifier = |&node: &MdId| &self.ctx.syms[self.ctx.meta.string(node, Key::Identifier)];
        grouped(self.nodes().filter(|node| !identifier(node).is_empty()), identifier)
    }
}

fn side_to_unique(versions: &[Rc<Version>; 2]) -> Option<Side> {
    let types = versions.each_ref().map(|version| version.types_by_identifier());
    let is_uniqued =
        |side: usize, nodes: &[MdId]| matches!(*nodes, [only] if versions[side].ctx.meta.is_distinct(only));
    SIDES.into_iter().find(|&side| {
        let (own, other) = (side as usize, 1 - side as usize);
        // Uniquing the result must not hide a type that a pass has doubled.
        (side == Side::Input || types[own].values().all(|nodes| nodes.len() == 1))
            && types[other].values().all(|nodes| is_uniqued(other, nodes))
            && types[own]
                .iter()
                .any(|(identifier, nodes)| !is_uniqued(own, nodes) && types[other].contains_key(identifier))
    })
}
