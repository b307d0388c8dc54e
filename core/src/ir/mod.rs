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
pub mod dwarf;
pub mod expression;
mod globals;
mod instructions;
mod intern;
mod interposition;
pub(crate) mod keyword;
mod layout;
mod metadata;
mod module;
pub mod schema;
mod types;
mod typing;
mod uniquing;
mod uses;

pub use attribute_kinds::{AttrKind, AttrPlace};
pub use attributes::*;
pub use body::*;
pub use calling_convention::CallingConvention;
pub use chain::{Chains, Cycle};
pub use constants::*;
pub use debug::*;
pub use dominators::Dominators;
pub use globals::*;
pub use instructions::*;
pub use intern::{Sym, Symbols};
pub(crate) use interposition::Interposition;
pub(crate) use keyword::keywords;
pub use layout::{DataLayout, Extent};
pub use metadata::*;
pub use module::*;
pub use schema::{Key, Kind};
pub use types::*;
pub use uniquing::Merges;
pub use uses::{Use, Uses};

use cranelift_entity::PrimaryMap;

/// The arenas. They only grow, and cloning the context snapshots every module in it.
#[derive(Clone, Default)]
pub struct Context {
    pub syms: Symbols,
    pub types: Types,
    pub consts: Constants,
    pub attrs: Attributes,
    pub meta: Metadata,
    pub globals: PrimaryMap<GlobalId, Global>,
    /// Whether composite types are uniqued by their identifier, which changes two verifier rules.
    pub odr_types: bool,
}
