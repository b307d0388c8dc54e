//! What can be found out about one module or a pair.

pub(crate) mod matching;
pub(crate) mod reduce;
pub mod verify;
