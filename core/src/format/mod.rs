//! What users bring, read into the IR, and the IR written back.

pub(crate) mod log;
pub mod text;
