//! The Clonescope engine: reads LLVM IR, clones it as LLVM does, and explains the result.

pub mod check;
pub mod clone;
pub mod diff;
pub mod explain;
pub mod ir;
pub mod limits;
pub mod link;
pub mod lit;
pub mod passes;
pub mod protocol;
mod reduce;
pub mod release;
pub mod run;
pub mod text;
