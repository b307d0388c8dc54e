//! Shows what LLVM does to debug info, and why. It reads IR, bitcode and pass logs of releases 5 to 22, clones
//! a module as each of them does, diagnoses and repairs a broken one, and says what a pass lost.
//!
//! A [`run::Session`] answers a [`protocol::Request`] with a [`protocol::Report`]:
//!
//! ```
//! use clonescope::protocol::{Fate, Job, Report, Request, Settings};
//! use clonescope::run::Session;
//!
//! let module = "define void @f() {\n  ret void, !llvm.loop !0\n}\n!0 = distinct !{!0}";
//! let job = Job { input: Some(module.into()), second: None, settings: Settings::default() };
//! let Report::Run(run) = Session::default().answer(Request::Run(job)) else { unreachable!() };
//!
//! let outcome = run.outcome.expect("the module parses");
//! assert_eq!(outcome.fates, [(Fate::Copied, 1)]);
//! assert!(outcome.findings.is_empty());
//! ```
//!
//! The modules documented here are the library's interface. The others are public only for the
//! command line and the page, and change freely.

#[doc(hidden)]
pub mod analysis;
#[doc(hidden)]
pub mod format;
mod hashing;
#[doc(hidden)]
pub mod ir;
pub mod limits;
mod present;
#[doc(hidden)]
pub mod session;
#[doc(hidden)]
pub mod strings;
#[doc(hidden)]
pub mod transform;

pub use session::{lesson, link, markdown, protocol};

/// The engine's one door.
pub mod run {
    pub use crate::present::message::{Excerpt, Message};
    pub use crate::present::variables::Compared;
    pub use crate::session::Session;
    pub use crate::session::command::{Command, Document, Format, Gate, LogStream, Output, Reply, Status};
    pub use crate::session::opt::{Invocation, Usage};
    pub use crate::session::options::{OPTIONS, OptionSpec, Topic};
    pub use crate::session::package::{Answer, Call};
}
