//! The one door to the engine, for the command line, the page's worker and the tests.

pub mod protocol;
