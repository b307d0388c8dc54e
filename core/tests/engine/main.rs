//! The engine's tests, in one binary because that is quickest to build. Their files are in the
//! top-level `tests` folder, and `docs/tests.md` says how to add and bless them.

mod agreement;
mod bitcode;
mod caller;
mod causes;
mod check;
mod clashes;
mod clone;
mod diff;
mod diff_properties;
mod docs;
mod exercise;
mod explain;
mod formats;
mod gate;
mod lessons;
mod lessons_recorded;
mod limits;
mod link;
mod lit;
mod logs;
mod matching;
#[cfg(unix)]
mod output;
mod passes;
mod reduce;
mod robustness;
mod session;
mod source;
pub mod support;
mod text;
mod transformations;
mod variables;
mod verifier_output;
mod workspace;
