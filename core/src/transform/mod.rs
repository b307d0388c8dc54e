//! What makes one module from another, as each release of LLVM does it.

pub mod clone;
pub(crate) mod lineage;
mod mapper;
pub mod passes;
pub mod release;
pub(crate) mod repair;
pub mod trace;
