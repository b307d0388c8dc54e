//! Attributes, and the interned sets of them on functions, calls and variables.

use std::ops::Index;

use cranelift_entity::entity_impl;

use super::intern::Lists;
use super::{AttrKind, ConstId, Context, GlobalId, Sym, TypeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Attribute {
    pub(crate) key: AttrKey,
    pub(crate) argument: AttrArgument,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AttrKey {
    Known(AttrKind),
    /// A word from a release after 22.
    Unknown(Sym),
    /// `"key"` or `"key"="value"`.
    Quoted(Sym),
    /// `#N`. It exists only while a module is read, as groups are defined after their uses.
    Group(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AttrArgument {
    None,
    Int(u64),
    /// `allocsize(0,1)`, `vscale_range(1,16)`
    Pair(u32, u32),
    Type(TypeId),
    /// `range(i32 0, 10)`
    Range(ConstId, ConstId),
    /// What stands between the brackets, evenly spaced: `argmem: read` for `memory`.
    Words(Sym),
    /// The value of a quoted attribute.
    Quoted(Sym),
}

/// Attributes in LLVM's order, one for each key. The default is the empty set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct AttrSet(u32);
entity_impl!(AttrSet);

impl AttrSet {
    pub(crate) fn is_empty(self) -> bool {
        self == Self::default()
    }
}

/// One set for each parameter, without the empty sets at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ParamAttrs(u32);
entity_impl!(ParamAttrs);

/// All the attributes of a function or call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct AttrList {
    pub(crate) function: AttrSet,
    pub(crate) result: AttrSet,
    pub(crate) params: ParamAttrs,
}

#[derive(Clone, Default, Hash)]
pub(crate) struct Attributes {
    sets: Lists<AttrSet, Attribute>,
    params: Lists<ParamAttrs, AttrSet>,
}

impl Index<AttrSet> for Attributes {
    type Output = [Attribute];

    fn index(&self, set: AttrSet) -> &[Attribute] {
        &self.sets[set]
    }
}

impl Attributes {
    pub(crate) fn get(&self, set: AttrSet, kind: AttrKind) -> Option<AttrArgument> {
        let found = self[set].iter().find(|attribute| attribute.key == AttrKey::Known(kind));
        found.map(|attribute| attribute.argument)
    }

    pub(crate) fn has(&self, set: AttrSet, kind: AttrKind) -> bool {
        self.get(set, kind).is_some()
    }

    pub(crate) fn intern_params(&mut self, sets: &[AttrSet]) -> ParamAttrs {
        let used = sets.iter().rposition(|set| !set.is_empty()).map_or(0, |last| last + 1);
        self.params.intern(&sets[..used])
    }

    pub(crate) fn params(&self, params: ParamAttrs) -> &[AttrSet] {
        &self.params[params]
    }

    pub(crate) fn param(&self, params: ParamAttrs, index: usize) -> AttrSet {
        self.params[params].get(index).copied().unwrap_or_default()
    }
}

impl Context {
    /// Whether a function has a function attribute.
    pub(crate) fn function_has(&self, function: GlobalId, kind: AttrKind) -> bool {
        self.globals[function]
            .function()
            .is_some_and(|function| self.attrs.has(function.header.attrs.function, kind))
    }

    pub(crate) fn attrs_without(&mut self, set: AttrSet, kinds: &[AttrKind]) -> AttrSet {
        let mut attributes = self.attrs[set].to_vec();
        attributes
            .retain(|attribute| !matches!(attribute.key, AttrKey::Known(kind) if kinds.contains(&kind)));
        self.attrs.sets.intern(&attributes)
    }

    /// Sorts `attributes` and interns them. Of two with one key, the later counts.
    pub(crate) fn attr_set(&mut self, attributes: &mut Vec<Attribute>) -> AttrSet {
        let rank = |attribute: &Attribute| -> (u8, u32, &[u8]) {
            match attribute.key {
                // A calling convention from a newer release is read as an attribute, and must stay first.
                AttrKey::Unknown(word) if self.syms[word].ends_with(b"cc") => (0, 0, &self.syms[word]),
                AttrKey::Known(kind) => (0, kind as u32 + 1, &[]),
                AttrKey::Unknown(word) => (1, 0, &self.syms[word]),
                AttrKey::Quoted(key) => (2, 0, &self.syms[key]),
                AttrKey::Group(number) => (3, number, &[]),
            }
        };
        if !attributes.is_sorted_by(|a, b| rank(a) < rank(b)) {
            attributes.reverse();
            attributes.sort_by_key(rank);
            attributes.dedup_by_key(|attribute| attribute.key);
        }
        self.attrs.sets.intern(attributes)
    }

    /// Whether some of a function's arguments lie at fixed places in the caller's memory.
    pub(crate) fn has_fixed_frame(&self, function: GlobalId) -> bool {
        let is_fixed =
            |&set| self.attrs.has(set, AttrKind::InAlloca) || self.attrs.has(set, AttrKind::Preallocated);
        self.globals[function]
            .function()
            .is_some_and(|function| self.attrs.params(function.header.attrs.params).iter().any(is_fixed))
    }
}
