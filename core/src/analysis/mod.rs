//! What can be found out about one module or a pair.

pub mod diff;
pub(crate) mod matching;
pub(crate) mod reduce;
pub mod variables;
pub mod verify;
