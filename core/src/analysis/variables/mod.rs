//! Works out at which source lines each variable has a value, what a change takes from it, and its history
//! over many changes.
//!
//! A *frame* is the code of one source function within an IR function: its own code, or code that was inlined
//! through one chain of calls. An *instance* is a variable in one frame.
//!
//! A function is analysed in three steps: [`scan`] gathers its code by frame and its records by variable,
//! [`flow`] finds where each record's value reaches, and [`lines`] sums that up by line. [`pairing`] compares
//! two versions, for the [`losses`] of a diff and for each step of a [`history`].

mod bits;
mod declarations;
mod flow;
mod following;
mod history;
mod lines;
mod losses;
mod pairing;
mod presence;
mod scan;

pub(crate) use declarations::{SourcePlace, instance_keys};
pub use history::Coverage;
pub(crate) use history::{Blame, Histories, PassChange, VariableHistory};
pub use losses::{Loss, LostVariable};
pub(crate) use losses::{Variables, loss};
pub(crate) use presence::Presence;
pub use presence::{LineRun, ValueState};

use std::rc::Rc;

use foldhash::HashMap;

use crate::ir::{Context, GlobalId, InstId, MdId};
use crate::limits;

/// The variables of one function of the IR.
#[derive(Default)]
pub(crate) struct FunctionVariables {
    frames: Vec<Frame>,
    by_key: HashMap<FrameKey, usize>,
    calls: Vec<InlinedCall>,
}

/// The code of a source function: the function's own, or what was inlined through one chain of
/// calls. Copies of one call, as unrolling makes, count together.
struct Frame {
    key: FrameKey,
    /// The index of the innermost of the calls.
    call: Option<usize>,
    /// The source lines that have code, in ascending order.
    lines: Vec<u32>,
    instances: Vec<Instance>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct FrameKey {
    subprogram: MdId,
    /// A digest of the file's name. Line numbers compare only within a file.
    file: u64,
    /// A digest of the source positions of the calls.
    path: u64,
}

/// One location in an `inlinedAt` chain.
#[derive(Clone, Copy)]
struct InlinedCall {
    location: MdId,
    caller: MdId,
    /// A digest of its own position.
    position: u64,
    outer: Option<usize>,
}

/// The factor by which each call further out weighs more in a path's digest. The digest is a sum, so that the
/// digest of the inner calls alone is available while the chain is followed outwards.
const PATH_FACTOR: u64 = 0x9E37_79B9_7F4A_7C15;

/// A variable in one frame.
struct Instance {
    variable: MdId,
    records: Vec<InstId>,
    /// How many of the records give a location.
    located_records: u32,
    /// In how many of the frame's copies some record gives it a location, and in how many none does.
    located_copies: u32,
    unlocated_copies: u32,
    in_slot: bool,
    /// How many bits of its data no record gives, though others are given.
    missing_bits: u64,
    stretches: Vec<Stretch>,
}

/// Consecutive lines of a frame that are in a variable's scope, and at which it has the same state.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Stretch {
    first: u32,
    last: u32,
    seen: Seen,
}

bitflags::bitflags! {
    /// The state of a variable at one instruction, or the union of its states at the instructions of a line.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    struct Seen: u8 {
        const WHOLE = 1;
        const SOME_BITS = 2;
        const NO_VALUE = 4;
        /// On some path to here, no record has described it.
        const UNSET = 8;
    }
}

impl Seen {
    fn has_value(self) -> bool {
        self.intersects(Self::WHOLE | Self::SOME_BITS)
    }
}

impl Instance {
    fn is_located(&self) -> bool {
        self.located_copies > 0
    }
}

impl FunctionVariables {
    /// The calls through which a frame was inlined, the innermost first.
    fn calls_of(&self, frame: &Frame) -> impl Iterator<Item = &InlinedCall> {
        let indices = std::iter::successors(frame.call, |&call| self.calls[call].outer);
        indices.take(limits::INLINED_CALLS).map(|call| &self.calls[call])
    }
}

/// Caches the results for one module.
#[derive(Default)]
pub(crate) struct Memo {
    functions: HashMap<GlobalId, Rc<FunctionVariables>>,
    scopes: scan::Scopes,
    data: bits::TypeData,
}

impl Memo {
    pub(crate) fn function(&mut self, ctx: &Context, function: GlobalId) -> Rc<FunctionVariables> {
        let work_out = || {
            let body = ctx.globals[function].body().filter(|_| ctx.subprogram(function).is_some());
            body.map(|body| lines::sum_up(ctx, body, &mut self.scopes, &mut self.data))
                .unwrap_or_default()
                .into()
        };
        self.functions.entry(function).or_insert_with(work_out).clone()
    }
}
