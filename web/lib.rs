//! What the page shares with its two workers: the engine, and the graph layout.

pub mod layout;
pub mod worker;
