//! Finds *clashes*: types that share an `identifier:` across modules, but differ. LLVM's linker makes them
//! one node, which has the fields of the first definition, and so changes the size of variables in the other
//! modules.

mod layout;
mod summary;

pub(crate) use layout::{Role, TypeLayout, TypeMember};
pub(crate) use summary::{Fragment, IdentifiedType, Named, Summary};

use crate::hashing::IndexMap;
use crate::transform::release::Release;

/// The types that the modules have under one identifier. Each entry comes with the index of its module.
pub(crate) struct Clash<'a> {
    /// The first definition, or if there is none the first declaration.
    pub kept: (usize, &'a IdentifiedType),
    /// The definitions that differ from that one, by the digest of their layout.
    pub others: IndexMap<u64, Vec<(usize, &'a IdentifiedType)>>,
    /// The fragments that do not fit the type that is kept.
    pub broken: Vec<(usize, &'a Fragment)>,
}

/// Finds the clashes among `modules`, which are in the order of linking. Those that break a fragment come
/// first.
pub(crate) fn find<'a>(modules: &[&'a Summary], release: Release) -> Vec<Clash<'a>> {
    let merges =
        |clash: &Clash, ty: &IdentifiedType| clash.kept.1.tag == ty.tag || release.merges_types_of_any_tag();
    let mut all = IndexMap::<&[u8], Clash>::default();
    for (index, module) in modules.iter().enumerate() {
        for ty in &module.types {
            let new = || Clash { kept: (index, ty), others: IndexMap::default(), broken: Vec::new() };
            let clash = all.entry(&ty.identifier).or_insert_with(new);
            let kept = clash.kept.1;
            if ty.is_declaration || !merges(clash, ty) {
                continue;
            } else if kept.is_declaration {
                clash.kept = (index, ty);
            } else if kept.layout.digest != ty.layout.digest {
                clash.others.entry(ty.layout.digest).or_default().push((index, ty));
            }
        }
    }
    for (index, module) in modules.iter().enumerate() {
        for fragment in &module.fragments {
            let ty = &module.types[fragment.ty];
            let clash = &mut all[&ty.identifier[..]];
            if clash.kept.0 != index && merges(clash, ty) && !fragment.fits(clash.kept.1) {
                clash.broken.push((index, fragment));
            }
        }
    }
    let is_real = |clash: &Clash| !clash.others.is_empty() || !clash.broken.is_empty();
    let mut clashes: Vec<Clash> = all.into_values().filter(is_real).collect();
    clashes.sort_by_key(|clash| clash.broken.is_empty());
    clashes
}

impl<'a> Clash<'a> {
    /// The place that shows the clash best: the first definition that differs, or else the first fragment
    /// that no longer fits.
    pub(crate) fn place(&self) -> (usize, &'a Named) {
        let other = self.others.values().flatten().next().map(|&(module, ty)| (module, &ty.source));
        let broken = self.broken.first().map(|&(module, fragment)| (module, &fragment.variable));
        other.or(broken).unwrap_or((self.kept.0, &self.kept.1.source))
    }
}
