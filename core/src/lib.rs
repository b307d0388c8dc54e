//! The Clonescope engine: reads LLVM IR, clones it as LLVM does, and explains the result.

pub mod run;
