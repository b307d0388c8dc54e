//! The transforms, which make one module from another: cloning and passes as each release of LLVM does them,
//! and repairs.

pub mod clone;
pub(crate) mod lineage;
mod mapper;
pub mod passes;
pub mod release;
pub(crate) mod repair;
pub mod trace;
