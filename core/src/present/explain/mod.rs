//! What is wrong with a clone, and why each node met its fate. All of it is read from the
//! cloner's [trace](crate::transform::trace); nothing here knows what any release does.

mod causes;
mod findings;
mod history;
mod names;
mod remedies;
mod replay;
mod sharing;
mod stories;
mod titles;

pub use findings::{Fault, Finding, Mark};
pub use remedies::{Remedies, remedy_sentence};

use crate::analysis::verify::Problem;
use crate::format::text::{Numbering, SourceMap};
use crate::hashing::IndexMap;
use crate::ir::{Context, MdId, Module};
use crate::transform::clone::{self, CloneCall, Cloned};
use crate::transform::lineage::Duplicate;
use crate::transform::release::Behaviour;
use history::History;

/// One traced clone.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// As the clone left it.
    pub ctx: &'a Context,
    pub input: &'a Module,
    /// The user's text, whose numbers the input's nodes go by.
    pub input_map: &'a SourceMap,
    /// What the verifier said of the input before it was cloned.
    pub input_problems: &'a [Problem],
    pub operation: &'a CloneCall,
    pub behaviour: Behaviour,
    pub cloned: &'a Cloned,
    pub trace: &'a crate::transform::trace::Trace,
    /// The numbering of the result.
    pub result: &'a Numbering,
}

/// Answers questions about one clone. Making one takes a pass over the trace.
pub struct Explainer<'a> {
    subject: Subject<'a>,
    history: History,
    /// By their originals, in the order of the result.
    duplicates: IndexMap<MdId, Duplicate>,
}

impl<'a> Explainer<'a> {
    pub fn new(subject: Subject<'a>) -> Self {
        let duplicates = subject.cloned.lineage.duplicates(subject.ctx, subject.result);
        let duplicates = duplicates.into_iter().map(|duplicate| (duplicate.original, duplicate)).collect();
        Self { subject, history: History::new(subject.trace), duplicates }
    }

    fn is_duplicated(&self, original: MdId) -> bool {
        self.duplicates.contains_key(&original)
    }
}

impl Subject<'_> {
    /// The marks of the findings that the same operation has under another behaviour, for
    /// [`Remedies`]. `pristine` is the context as it was before any clone.
    pub fn marks_under(&self, pristine: &Context, behaviour: Behaviour) -> Vec<Mark> {
        let mut ctx = pristine.clone();
        let mut trace = crate::transform::trace::Trace::full();
        let cloned = clone::run(&mut ctx, self.input, self.operation, behaviour, &mut trace);
        let result = Numbering::of(&ctx, &cloned.module);
        let again =
            Subject { ctx: &ctx, behaviour, cloned: &cloned, trace: &trace, result: &result, ..*self };
        Explainer::new(again).findings().iter().flat_map(Finding::marks).collect()
    }
}
