//! A module: lists of things that the context owns.

use std::hash::{Hash, Hasher};

use super::{Context, Definition, GlobalId, MdId, Sym, keywords};
use crate::hashing::IndexMap;

keywords! {
    pub(crate) enum ComdatSelection {
        Any = b"any", ExactMatch = b"exactmatch", Largest = b"largest", SameSize = b"samesize",
        NoDeduplicate = b"nodeduplicate",
        /// The spelling of `nodeduplicate` up to LLVM 12.
        NoDuplicates = b"noduplicates",
    }
}

/// `!llvm.dbg.cu = !{!0}`
#[derive(Clone, Debug, Hash)]
pub(crate) struct NamedMetadata {
    pub(crate) name: Sym,
    pub(crate) nodes: Vec<MdId>,
}

/// The choices of syntax that the IR itself does not record. They follow the text a module was
/// read from, and where that does not show them, the release it was read for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spelling {
    /// The address of a global or an `alloca` is `T*`, not `ptr`.
    pub(crate) typed_pointers: bool,
    /// A subprogram has `isLocal:` and its like, not `spFlags:`.
    pub(crate) separate_subprogram_flags: bool,
    /// A subprogram has `variables:`, not `retainedNodes:`.
    pub(crate) variables_field: bool,
    /// A `DIExpression` has a number, and is not written inline.
    pub(crate) numbered_expressions: bool,
    /// The number of an unnamed block is a comment, not a label.
    pub(crate) implicit_block_numbers: bool,
    /// A definition leaves out the numbers of its unnamed parameters.
    pub(crate) implicit_parameter_numbers: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Module {
    pub id: Sym,
    pub(crate) source_filename: Sym,
    pub(crate) data_layout: Sym,
    pub(crate) triple: Sym,
    /// Lines of `module asm`, each ending in a newline.
    pub(crate) assembly: Vec<u8>,
    pub(crate) comdats: IndexMap<Sym, ComdatSelection>,
    pub variables: Vec<GlobalId>,
    pub functions: Vec<GlobalId>,
    pub(crate) aliases: Vec<GlobalId>,
    pub(crate) ifuncs: Vec<GlobalId>,
    pub(crate) named_metadata: Vec<NamedMetadata>,
    pub spelling: Spelling,
}

/// The named metadata that lists a module's compile units.
pub(crate) const COMPILE_UNITS: &str = "llvm.dbg.cu";
pub(crate) const MODULE_FLAGS: &str = "llvm.module.flags";
pub(crate) const DEBUG_INFO_VERSION: &str = "Debug Info Version";
/// The only version of debug info that releases 5 to 22 keep.
pub(crate) const KEPT_VERSION: i64 = 3;

impl Hash for Module {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self {
            id,
            source_filename,
            data_layout,
            triple,
            assembly,
            comdats,
            variables,
            functions,
            aliases,
            ifuncs,
            named_metadata,
            spelling,
        } = self;
        (id, source_filename, data_layout, triple, assembly, comdats.as_slice()).hash(state);
        (variables, functions, aliases, ifuncs, named_metadata, spelling).hash(state);
    }
}

impl Module {
    /// Variables, functions, aliases, then ifuncs.
    pub fn globals(&self) -> impl Iterator<Item = GlobalId> {
        [&self.variables, &self.functions, &self.aliases, &self.ifuncs].into_iter().flatten().copied()
    }

    /// Like [`Self::globals`], but with the functions last.
    pub(crate) fn globals_as_printed(&self) -> impl Iterator<Item = GlobalId> {
        [&self.variables, &self.aliases, &self.ifuncs, &self.functions].into_iter().flatten().copied()
    }

    /// Appends a global to the list of its kind. An undeclared one belongs in none.
    pub(crate) fn add(&mut self, ctx: &Context, global: GlobalId) {
        match ctx.globals[global].definition {
            Definition::Undeclared => {}
            Definition::Variable(_) => self.variables.push(global),
            Definition::Function(_) => self.functions.push(global),
            Definition::Alias(_) => self.aliases.push(global),
            Definition::IFunc(_) => self.ifuncs.push(global),
        }
    }

    /// The nodes of `!name`, or none if the module lacks it.
    pub(crate) fn named(&self, ctx: &Context, name: &str) -> &[MdId] {
        let found = self.named_metadata.iter().find(|named| ctx.syms[named.name] == *name.as_bytes());
        found.map_or(&[], |named| &named.nodes)
    }

    /// The nodes of `!name`, which is added if the module lacks it.
    pub(crate) fn named_mut(&mut self, name: Sym) -> &mut Vec<MdId> {
        let found = self.named_metadata.iter().position(|named| named.name == name);
        let index = found.unwrap_or_else(|| {
            self.named_metadata.push(NamedMetadata { name, nodes: Vec::new() });
            self.named_metadata.len() - 1
        });
        &mut self.named_metadata[index].nodes
    }

    /// The value of an integer module flag.
    pub(crate) fn flag(&self, ctx: &Context, name: &str) -> Option<i64> {
        let name = ctx.syms.find(name.as_bytes())?;
        self.named(ctx, MODULE_FLAGS).iter().find_map(|&flag| match *ctx.meta.slots(flag) {
            [_, key, value] if key.as_string() == Some(name) => ctx.consts.as_int(value.as_const()?),
            _ => None,
        })
    }

    /// The address space that the data layout gives under `letter`: `P` for code, `A` for the
    /// stack and `G` for globals.
    pub(crate) fn address_space(&self, ctx: &Context, letter: char) -> u32 {
        let layout = ctx.syms.text(self.data_layout);
        layout.rsplit('-').find_map(|part| part.strip_prefix(letter)?.parse().ok()).unwrap_or(0)
    }
}
