//! The IR. One [`Context`] owns the types, constants, globals and metadata of a module *and* its
//! clones, so two modules share a thing exactly when they hold the same id.

mod attribute_kinds;
pub(crate) mod attribute_words;
mod attributes;
mod body;
pub(crate) mod builder;
mod calling_convention;
mod chain;
mod constants;
mod debug;
mod dominators;
pub(crate) mod dwarf;
pub(crate) mod expression;
mod globals;
mod instructions;
mod intern;
mod interposition;
pub(crate) mod keyword;
mod layout;
mod loops;
mod metadata;
mod module;
mod ownership;
pub(crate) mod schema;
mod sizes;
mod types;
mod typing;
mod uniquing;
mod uses;

pub(crate) use attribute_kinds::{AttrKind, AttrPlace};
pub(crate) use attributes::*;
pub(crate) use body::*;
pub use body::{Block, BlockId, Body};
pub(crate) use calling_convention::CallingConvention;
pub(crate) use chain::{Chains, Cycle};
pub(crate) use constants::*;
pub(crate) use debug::*;
pub use dominators::Dominators;
pub(crate) use globals::*;
pub use instructions::Opcode;
pub(crate) use instructions::*;
pub use intern::Sym;
pub(crate) use intern::Symbols;
pub(crate) use interposition::Interposition;
pub(crate) use keyword::keywords;
pub(crate) use layout::{DataLayout, Extent};
pub(crate) use loops::Loops;
pub(crate) use metadata::*;
pub use module::Module;
pub(crate) use module::*;
pub use schema::{Key, Kind};
pub(crate) use sizes::Sizes;
pub(crate) use types::*;
pub(crate) use uniquing::Merges;
pub(crate) use uses::{Use, Uses};

use cranelift_entity::PrimaryMap;

/// The arenas. They only grow, and cloning the context snapshots every module in it.
#[derive(Clone, Default, Hash)]
pub struct Context {
    pub syms: Symbols,
    pub(crate) types: Types,
    pub(crate) consts: Constants,
    pub(crate) attrs: Attributes,
    pub meta: Metadata,
    pub globals: PrimaryMap<GlobalId, Global>,
    /// Whether composite types are uniqued by their identifier, which changes two verifier rules.
    pub odr_types: bool,
}
